package format

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// RLE has comments that start with "#", a header such as "x = 3, y = 3, rule =
// B3/S23", and a body of runs. This file recognises it, and reads the comments.

// isRLE reports whether comments lead to a header or to a body of runs.
// When the caller expects a grid, only a header counts.
func isRLE(head []byte, opts Options) bool {
	expectGrid := opts.Alive != 0
	hasComment := false // there has been a comment of the format's own kind
	for len(head) > 0 {
		line, rest, _ := bytes.Cut(head, []byte{'\n'})
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0:
		case isRLEHeader(line):
			return true
		case line[0] == '#':
			hasComment = hasComment || isRLEComment(line)
		case expectGrid:
			return false
		default:
			return looksLikeRuns(head) || hasComment && mayBeRuns(line)
		}
		head = rest
	}
	return hasComment && !expectGrid
}

// mayBeRuns reports whether a line is one word that ends a row or a body, or a whole body with a remark after it.
func mayBeRuns(line []byte) bool {
	word, _, spaced := bytes.Cut(line, []byte{' '})
	if spaced {
		return bytes.HasSuffix(word, []byte{'!'}) && bytes.ContainsRune(word, '$')
	}
	return bytes.ContainsAny(word, "$!")
}

// isRLEComment tells a comment such as "#C words" from a row of a grid, which may start with "#" too.
func isRLEComment(line []byte) bool {
	if len(line) <= 2 || strings.IndexByte("CcNODRrP", line[1]) < 0 {
		return false
	}
	if _, ok := cutRuleTag(string(line[1:]), 'r'); ok {
		return countSymbols(line) > 2
	}
	return (line[2] == ' ' || bytes.HasPrefix(line, []byte("#CXRLE"))) && countSymbols(line) > 2
}

const (
	digits = "0123456789"
	// runSymbols is all that a body with no header is known by.
	runSymbols = digits + "bo$? \t\n\u00a0"
)

func looksLikeRuns(text []byte) bool {
	body, _, ended := bytes.Cut(text, []byte{'!'})
	if len(bytes.Trim(body, runSymbols)) > 0 || !bytes.ContainsAny(body, "bo") {
		return false
	}
	if ended { // unless "o" and "!" are the two symbols of a grid
		return countSymbols(text) > 2 || bytes.Count(text, []byte{'!'}) == 1
	}
	if countSymbols(body) > 2 && bytes.ContainsAny(body, "$b") {
		return true
	}
	return isOneRun(bytes.TrimSpace(body))
}

// isOneRun reports whether the text is a count above 1, and "o".
func isOneRun(text []byte) bool {
	count, ok := bytes.CutSuffix(text, []byte{'o'})
	return ok && len(bytes.Trim(count, digits)) == 0 && len(count) > 0 && count[0] != '0' && string(count) != "1"
}

type rleReader struct {
	*metadata
	headed bool
	// The header gives a size, and on a bounded grid a top-left cell.
	w, h, left, top int
}

func readRLE(s *source, opts Options) (pattern.Data, error) {
	r := &rleReader{metadata: newMetadata(s, opts)}
	for !r.atBody() {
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
		case isRLEHeader(line):
			if r.headed {
				r.warnOnce("a second header stands before any cells, and replaces the first")
			}
			var body string
			body, err = r.header(string(line))
			if body != "" {
				s.line--
				return r.readBody([]byte(body + "\n"))
			}
		default:
			s.line--
			return r.readBody(append(line[:len(line):len(line)], '\n'))
		}
		if err != nil {
			return r.d, err
		}
	}
	return r.readBody(nil)
}

// atBody reports whether the next line can only be runs. It peeks, so a body that is one long line is never held.
func (r *rleReader) atBody() bool {
	head, _ := r.in.Peek(peekedIndent)
	head = bytes.TrimLeft(head, " \t")
	if len(head) == 0 || head[0] == '#' || head[0] == '\n' || head[0] >= utf8.RuneSelf {
		return false
	}
	if head[0]|0x20 != 'x' {
		return true
	}
	line, _, _ := bytes.Cut(head, []byte{'\n'})
	return len(bytes.TrimSpace(line)) > 1 && !bytes.ContainsRune(line, '=')
}

// peekedIndent is how many bytes of a line tell runs from a header. With more indentation, the line is read whole.
const peekedIndent = 256

func (r *rleReader) comment(line string) error {
	if fields, ok := strings.CutPrefix(line, "CXRLE"); ok {
		return r.placement(fields)
	}
	if text, ok := cutRuleTag(line, 'r'); ok {
		return r.setRule(text)
	}
	return r.note(line)
}

// cutRuleTag returns the rule of a comment such as "r 23/3", "r23/3" or "rule = 23/3", whose first letter is the tag.
func cutRuleTag(line string, tag byte) (text string, ok bool) {
	if kind, text := tagged(line); kind == tag {
		return text, true
	}
	if line == "" || line[0] != tag {
		return "", false
	}
	text = strings.TrimLeft(strings.TrimPrefix(line[1:], "ule"), " \t=:")
	return text, strings.Contains(firstWord(text), "/") && startsWithRule(text) || isWholeRule(text)
}

func isWholeRule(text string) bool {
	_, rest, ok := cutRule(text)
	return ok && rest == ""
}

// trailer keeps the text after the final "!" as comments.
func (r *rleReader) trailer() error {
	r.line--
	for line, ok := r.nextFilled(); ok; line, ok = r.nextFilled() {
		if beginsPattern(line) || isLineOfRuns(line) {
			r.warnOfAnother()
			return nil
		}
		keep := r.addComment
		if line[0] == '#' {
			keep = r.note
			line = line[1:]
		}
		if err := keep(string(line)); err != nil {
			return err
		}
	}
	return nil
}

// isLineOfRuns tells a line of a body from a remark.
func isLineOfRuns(line []byte) bool {
	runs, _, ended := bytes.Cut(line, []byte{'!'})
	if len(bytes.Trim(runs, runSymbols+".ABCDEF")) > 0 || !bytes.ContainsAny(runs, "oA") {
		return false
	}
	return ended || bytes.ContainsRune(runs, '$')
}
