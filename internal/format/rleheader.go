package format

import (
	"bytes"
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
)

// RLE's header, "x = 3, y = 3, rule = B3/S23", and the line "#CXRLE Pos=x,y Gen=n" are both lists of settings.

// A setting is "key = value". The key is in lower case.
type setting struct{ key, value string }

// maxSettings is the most that are read from a line. No program writes more than five.
const maxSettings = 100

// settings finds each word that stands before a "=". Its value reaches to the next such word.
func settings(line string) (list []setting) {
	valueStart := 0
	for at := 0; at < len(line) && len(list) < maxSettings; at++ {
		if line[at] != '=' {
			continue
		}
		before := strings.TrimRightFunc(line[valueStart:at], unicode.IsSpace)
		value := strings.TrimRightFunc(before, unicode.IsLetter)
		key := strings.ToLower(before[len(value):])
		if key == "" || strings.HasPrefix(line[at:], "==") { // that is the padding of a MAP rule
			continue
		}
		if len(list) > 0 {
			list[len(list)-1].value = strings.TrimFunc(value, isSeparator)
		}
		valueStart = at + 1
		list = append(list, setting{key, strings.TrimFunc(line[valueStart:], isSeparator)})
	}
	return list
}

// placement reads "Pos=x,y Gen=n".
func (r *rleReader) placement(line string) error {
	for _, s := range settings(line) {
		ok := true
		switch {
		case strings.HasPrefix(s.key, "pos"):
			var okX, okY bool
			x, y, _ := strings.Cut(s.value, ",")
			r.d.X, okX = parseInteger(strings.TrimSpace(x))
			r.d.Y, okY = parseInteger(firstWord(y))
			r.d.Placed = true
			ok = okX && okY
		case strings.HasPrefix(s.key, "gen"):
			r.d.Generation, ok = parseGeneration(s.value)
		}
		if !ok {
			return errorAt(r.line, "%.40q must be Pos=x,y or Gen=n, in whole numbers", strings.TrimSpace(line))
		}
	}
	return nil
}

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}

// parseGeneration reads the first word of text, whose digits may be grouped by commas.
func parseGeneration(text string) (*big.Int, bool) {
	return parseInteger(strings.ReplaceAll(firstWord(text), ",", ""))
}

func isRLEHeader(line []byte) bool {
	if len(line) == 0 || line[0]|0x20 != 'x' {
		return false
	}
	rest, equals := bytes.CutPrefix(bytes.TrimSpace(line[1:]), []byte{'='})
	return equals && bytes.ContainsAny(rest, "0123456789")
}

// header reads the size and the rule, and passes over other settings. It returns the body, if that is on the same line.
func (r *rleReader) header(line string) (body string, err error) {
	line, body = cutBody(line)
	line, _, _ = strings.Cut(line, " #")
	line = withRuleSign(line)
	r.headed = true
	r.w, r.h = -1, -1
	for _, s := range settings(line) {
		switch s.key {
		case "x":
			r.w, err = r.side(s)
		case "y":
			r.h, err = r.side(s)
		case "rule", "rules":
			err = r.setRule(s.value)
		}
		if err != nil {
			return "", err
		}
	}
	if r.w < 0 || r.h < 0 {
		r.warnOnce("the header %.60q should be like \"x = 3, y = 3, rule = B3/S23\"; the cells give the size", line)
		r.w, r.h = max(r.w, 0), max(r.h, 0)
	}
	r.left, r.top = headerCorner(r.w, r.h, r.d.Topology)
	return body, nil
}

// withRuleSign supplies the "=" after "rule", which Golly does without.
func withRuleSign(line string) string {
	const key = "rule"
	at := strings.IndexAny(line, "rR")
	if at < 0 || !strings.EqualFold(line[at:min(at+len(key), len(line))], key) {
		return line
	}
	value := line[at+len(key):]
	if strings.HasPrefix(strings.TrimLeft(value, "s \t"), "=") {
		return line
	}
	return line[:at] + "rule = " + strings.TrimLeft(value, " \t:")
}

// cutBody parts a header from the runs that follow it where a line break was lost.
func cutBody(line string) (header, body string) {
	end := strings.IndexByte(line, '!')
	if end < 0 {
		return line, ""
	}
	start := strings.LastIndexAny(line[:end], " \t") + 1
	for { // there may have been more line breaks
		before := strings.TrimRight(line[:start], " \t")
		word := strings.LastIndexAny(before, " \t") + 1
		if word == 0 || !strings.Contains(before[word:], "$") {
			break
		}
		start = word
	}
	if start == 0 || strings.Contains(line[:start], " #") || !isLineOfRuns([]byte(line[start:])) {
		return line, ""
	}
	return line[:start], line[start:]
}

// side returns the header's x or y, or a negative number if that is no size.
func (r *rleReader) side(s setting) (int, error) {
	rest := strings.TrimLeft(s.value, "+-"+digits)
	n, err := strconv.Atoi(s.value[:len(s.value)-len(rest)])
	if n > maxSide || errors.Is(err, strconv.ErrSyntax) {
		return 0, errorAt(r.line, "the header's %s, %.40q, must be a whole number from 0 to 2^40", s.key, s.value)
	}
	if rest != "" {
		r.warnOnce("%.40q after the header's %s is ignored", strings.TrimLeftFunc(rest, isSeparator), s.key)
	}
	return n, nil
}

// headerCorner returns the top-left cell that Golly gives to a pattern with a header and no position. On a bounded
// grid, the header's size is centred if it is known and fits. If not, the pattern starts where the grid does.
func headerCorner(w, h int, grid geom.Topology) (x, y int) {
	fits := func(size, side int) bool { return size > 0 && (size <= side || side == 0) }
	if grid.Shape != geom.Plane && fits(w, grid.Width) && fits(h, grid.Height) {
		return -(w / 2), -(h / 2)
	}
	return -(grid.Width / 2), -(grid.Height / 2)
}

// place gives a pattern on a bounded grid its default position.
func (r *rleReader) place() {
	if r.d.Placed || r.d.Topology.Shape == geom.Plane {
		return
	}
	r.d.X, r.d.Y = pattern.Plus(r.d.X, r.left), pattern.Plus(r.d.Y, r.top)
	r.d.Placed = true
	if fitsOnlyIfCentred(r.d, r.w, r.h) {
		r.d.X, r.d.Y = big.NewInt(int64(-(r.w / 2))), big.NewInt(int64(-(r.h / 2)))
		r.warnOnce("the frame is larger than the bounded grid, and is centred so that all cells lie on that; " +
			"Golly starts it at the grid's corner, and drops some")
	}
}

// fitsOnlyIfCentred reports whether d, at the corner that Golly gives to a header of w x h, has cells off its bounded
// grid, and would have none if that header were centred. Vida's first release writes such files, with no position.
func fitsOnlyIfCentred(d pattern.Data, w, h int) bool {
	x, y := headerCorner(w, h, d.Topology)
	isCentred := x == -(w/2) && y == -(h/2)
	if d.Topology.Shape == geom.Plane || w == 0 || h == 0 || isCentred {
		return false
	}
	return d.CheckInside() != nil && d.Moved(-(w/2)-x, -(h/2)-y).CheckInside() == nil
}
