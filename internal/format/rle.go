package format

import (
	"bytes"
	"cmp"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/pattern"
)

// RLE has comments that start with "#", a header such as "x = 3, y = 3, rule =
// B3/S23", and a body of runs. This file reads all but the body.

// looksLikeRLE reports whether comments lead to a header or to a body of runs.
// When the caller expects a grid, only a header counts.
func looksLikeRLE(head []byte, expectGrid bool) bool {
	tagged := false // there has been a comment of the format's own kind
	for len(head) > 0 {
		line, rest, _ := bytes.Cut(head, []byte{'\n'})
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0:
		case isRLEHeader(line):
			return true
		case line[0] == '#':
			// A row of a grid may start with "#" too.
			tagged = tagged || len(line) > 2 && bytes.ContainsRune([]byte("CcNODRrP"), rune(line[1])) &&
				(line[2] == ' ' || bytes.HasPrefix(line, []byte("#CXRLE"))) && countSymbols(line) > 2
		default:
			return !expectGrid && (looksLikeRuns(head) || tagged && bytes.ContainsAny(line, "$!") && !bytes.ContainsRune(line, ' '))
		}
		head = rest
	}
	return tagged && !expectGrid
}

func isRLEHeader(line []byte) bool {
	if len(line) == 0 || line[0]|0x20 != 'x' {
		return false
	}
	rest, equals := bytes.CutPrefix(bytes.TrimSpace(line[1:]), []byte{'='})
	return equals && bytes.ContainsAny(rest, "0123456789")
}

func looksLikeRuns(text []byte) bool {
	body, _, ended := bytes.Cut(text, []byte{'!'})
	if len(bytes.Trim(body, "0123456789bo$? \t\n\u00a0")) > 0 || !bytes.ContainsAny(body, "bo") {
		return false
	}
	if ended { // unless "o" and "!" are the two symbols of a grid
		return countSymbols(text) > 2 || bytes.Count(text, []byte{'!'}) == 1
	}
	return countSymbols(body) > 2 && (bytes.ContainsRune(body, '$') || bytes.ContainsRune(body, 'b'))
}

type rleReader struct {
	*sheet
	w, h   int // from the header
	headed bool
}

func readRLE(s *source, opts Options) (pattern.Data, error) {
	r := &rleReader{sheet: newSheet(s, opts)}
	for {
		// Peeking keeps a body that is one long line from being held in memory.
		head, _ := s.in.Peek(1)
		if len(head) > 0 && !bytes.ContainsAny(head, "#\n") && (r.headed || !bytes.ContainsAny(head, "xX \t") && head[0] < utf8.RuneSelf) {
			return r.readBody(nil)
		}
		line, ok := s.next()
		line = bytes.TrimSpace(line)
		var err error
		switch {
		case !ok && !r.headed:
			return r.d, errorAt(s.line, "there are comments, but no pattern")
		case !ok:
			return r.readBody(nil)
		case len(line) == 0:
		case line[0] == '#':
			err = r.comment(string(line[1:]))
		case isRLEHeader(line) && r.headed:
			err = errorAt(s.line, "there is a second header, before any cells")
		case isRLEHeader(line):
			err = r.header(string(line))
		default:
			s.line--
			return r.readBody(append(bytes.Clone(line), '\n'))
		}
		if err != nil {
			return r.d, err
		}
	}
}

func (r *rleReader) comment(line string) error {
	if fields, ok := strings.CutPrefix(line, "CXRLE"); ok {
		return r.placement(fields)
	}
	if kind, text := tagged(line); kind == 'r' {
		return r.setRule(text)
	}
	return r.note(line)
}

// placement reads "Pos=x,y Gen=n".
func (r *rleReader) placement(fields string) error {
	fields = strings.NewReplacer(" = ", "=", "= ", "=", " =", "=", ", ", ",").Replace(fields)
	for field := range strings.FieldsSeq(fields) {
		key, value, _ := strings.Cut(field, "=")
		ok := true
		switch key {
		case "Pos":
			var okY bool
			x, y, _ := strings.Cut(value, ",")
			r.d.X, ok = parseInteger(x)
			r.d.Y, okY = parseInteger(y)
			r.d.Placed, ok = true, ok && okY
		case "Gen":
			r.d.Generation, ok = parseInteger(value)
		}
		if !ok {
			return errorAt(r.line, "%.40q must be Pos=x,y or Gen=n, in whole numbers", field)
		}
	}
	return nil
}

func (r *rleReader) header(line string) error {
	r.headed = true
	sizes, name, hasRule := line, "", false
	if i := strings.IndexAny(line, "rR"); i >= 0 && strings.EqualFold(line[i:min(i+4, len(line))], "rule") {
		sizes, name, hasRule = line[:i], line[i+4:], true
	}
	fields := strings.FieldsFunc(strings.ToLower(sizes), func(c rune) bool { return c == '=' || isSeparator(c) })
	if len(fields) != 4 || fields[2] != "y" {
		return errorAt(r.line, "the header %.60q should be like \"x = 3, y = 3, rule = B3/S23\"", line)
	}
	for i, side := range []*int{&r.w, &r.h} {
		n, err := strconv.Atoi(fields[2*i+1])
		if err != nil || n < 0 || n > maxSide {
			return errorAt(r.line, "the header's %s, %.40q, must be a whole number from 0 to 2^40", fields[2*i], fields[2*i+1])
		}
		*side = n
	}
	if !hasRule {
		return nil
	}
	return r.setRule(strings.TrimRight(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(name), "=")), " \t,"))
}

// place gives a pattern on a bounded grid its default position.
func (r *rleReader) place() {
	if !r.d.Placed && r.d.Bounds.Shape != 0 {
		frame := r.d.Frame()
		r.d.X, r.d.Y = pattern.Centred(big.NewInt(cmp.Or(int64(r.w), frame.W.Int64())), big.NewInt(cmp.Or(int64(r.h), frame.H.Int64())))
		r.d.Placed = true
	}
}

// trailer keeps the text after the final "!" as comments.
func (r *rleReader) trailer() error {
	r.line--
	for line, ok := r.nextFilled(); ok; line, ok = r.nextFilled() {
		if isRLEHeader(line) {
			r.opts.warn("line %d: another pattern begins here, and only the first is read", r.line)
			return nil
		}
		keep := r.addComment
		if line[0] == '#' {
			keep, line = r.note, line[1:]
		}
		if err := keep(string(line)); err != nil {
			return err
		}
	}
	return nil
}
