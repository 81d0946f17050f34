package format

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
)

// Life 1.05 is blocks of "." and "*", each after a line "#P x y". Life 1.06 is a
// line "x y" for each live cell. Files mix the two up, so one reader takes both.

type lifReader struct {
	*metadata
	cells *treeBuilder
	x, y  int64 // where the next row of a block starts
	any   bool  // some line has given cells
	// marked says that a line has named the format. Only then can other text stand among the cells.
	marked bool
}

func readLif(s *source, opts Options) (pattern.Data, error) {
	r := &lifReader{metadata: newMetadata(s, opts), cells: newTreeBuilder(s.room())}
	for line, ok := s.nextFilled(); ok; line, ok = s.nextFilled() { // an empty row is written as a dot
		if r.any && beginsPattern(line) {
			r.warnOfAnother()
			break
		}
		err := r.readLine(line)
		if err == nil && r.cells.Err() != nil {
			err = errorAt(s.line, "%w", r.cells.failure())
		}
		if err != nil {
			return r.d, err
		}
	}
	if !r.any {
		r.opts.warnAt(s.line, noCellsWarning)
	}
	return r.cells.finish(r.d, s.line)
}

func (r *lifReader) readLine(line []byte) error {
	switch {
	case line[0] == '#':
		return r.comment(string(line[1:]))
	case r.marked && isRemark(line):
		r.warnOnce("%.40q is neither cells nor a comment, and is kept as a comment", line)
		return r.addComment(string(line))
	case line[0] == '.' || line[0] == '*' || line[0] == 'O':
		return r.row(line)
	}
	x, y, err := r.point(line)
	if err == nil {
		r.cells.Or(x, y, 1)
		r.any = true
	}
	return err
}

// isRemark reports whether a line is words, which Golly passes over.
func isRemark(line []byte) bool {
	return strings.IndexByte(digits+"+-.*", line[0]) < 0 && isProse(line) && !isRLEHeader(line)
}

func (r *lifReader) comment(line string) (err error) {
	if text, ok := cutRuleTag(line, 'R'); ok {
		return r.setRule(text)
	}
	switch kind, text := tagged(line); {
	case isLifMark([]byte("#" + line)), line == "Life":
		r.marked = true
	case kind == 'N' && text == "": // the normal rule
		r.d.Rule, r.d.Topology = rule.Life(), geom.Topology{}
	case kind == 'P' && text == "": // the block goes on below the last
	case kind == 'P', kind == 0 && len(line) > 1 && line[0] == 'P' && strings.IndexByte("+-"+digits, line[1]) >= 0:
		r.x, r.y, err = r.point([]byte(line[1:]))
	case kind == 'D':
		err = r.labelled(text)
	default:
		err = r.note(line)
	}
	return err
}

// isLifMark reports whether a line starts as "#Life 1.05" and "#Life 1.06" do.
func isLifMark(line []byte) bool {
	const mark = "#Life"
	if len(line) < len(mark) || !bytes.EqualFold(line[:len(mark)], []byte(mark)) {
		return false
	}
	return bytes.HasPrefix(bytes.TrimLeft(line[len(mark):], " \t"), []byte("1.0"))
}

func isLife106Mark(line []byte) bool { return isLifMark(line) && bytes.Contains(line, []byte("1.06")) }

// isLife105 reports whether a text that lacks the mark is rows below the comments of Life 1.05.
func isLife105(head []byte, _ Options) bool {
	body, placed := afterHashComments(head)
	if len(body) == 0 || body[0] != '.' && body[0] != '*' {
		return false
	}
	return placed || bytes.HasPrefix(firstLine(head), []byte("#Li")) && isLifHead(head)
}

// isLifHead reports whether the comments at the start of a text have a line that only Life 1.05 gives a meaning.
func isLifHead(head []byte) bool {
	for line := range bytes.Lines(bytes.TrimSpace(head)) {
		line = bytes.TrimSpace(line)
		if !bytes.HasPrefix(line, []byte{'#'}) {
			break
		}
		if kind, _ := tagged(string(line[1:])); strings.IndexByte("DNPR", kind) >= 0 || string(line) == "#Life" {
			return true
		}
	}
	return false
}

// cutPoint reads the two numbers that a line starts with.
func cutPoint(line []byte) (x, y int64, rest []byte, ok bool) {
	var numbers [2]int64
	rest = bytes.TrimSpace(line)
	for i := range numbers {
		end := bytes.IndexFunc(rest, isSeparator)
		if end < 0 {
			end = len(rest)
		}
		n, err := strconv.ParseInt(string(rest[:end]), 10, 64)
		if err != nil || n > maxCoordinate || n < -maxCoordinate {
			return 0, 0, nil, false
		}
		numbers[i] = n
		rest = bytes.TrimLeftFunc(rest[end:], isSeparator)
	}
	return numbers[0], numbers[1], rest, true
}

func startsWithPoint(text []byte) bool {
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	_, _, rest, ok := cutPoint(line)
	return ok && len(rest) == 0
}

func (r *lifReader) point(line []byte) (x, y int64, err error) {
	x, y, rest, ok := cutPoint(line)
	switch {
	case !ok || len(rest) > 0 && !r.marked:
		return 0, 0, errorAt(r.line, "%.60q must be two whole numbers, x and y, from -2^57 to 2^57",
			bytes.TrimSpace(line))
	case len(rest) > 0 && rest[0] != '#':
		r.warnOnce("%.40q stands after x and y, and is ignored", rest)
	}
	return x, y, nil
}

func (r *lifReader) row(line []byte) error {
	for i, c := range line {
		switch c {
		case '*', 'O':
			r.cells.Or(r.x+int64(i), r.y, 1)
		case '.', ' ':
		default:
			return errorAt(r.line, "cell %d of the row is neither \".\" nor \"*\"", i+1)
		}
	}
	r.y++
	r.any = true
	return nil
}
