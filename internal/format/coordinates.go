package format

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"strconv"
	"sync"
	"unicode"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// A list of coordinates has a line "x y" for each live cell, as Life 1.06 does, but is not marked as that format.
// It may have a header, a size and a count above it, and an end marker below.

func isListFormat(name string) bool { return name == Life106 || name == SizedList || name == EndedList }

// isCoordinateList reports whether a text that lacks the mark of Life 1.06 is pairs of numbers.
func isCoordinateList(head []byte, opts Options) bool {
	body, _ := afterHashComments(head)
	if opts.Alive == 0 && looksLikeCoordinates(body) {
		return true
	}
	return string(firstLine(head)) == "#Life" && startsWithPoint(body)
}

// readCoordinates reads a list of live cells.
func readCoordinates(s *source, opts Options) (pattern.Data, error) {
	head := s.head()
	if start, ok := findArray(head); ok {
		return readArray(s, start, opts)
	}
	if opts.Format != SizedList && opts.Format != EndedList && isLifFile(head) {
		return readLif(s, opts)
	}
	notes := newMetadata(s, opts)
	points := newPointList(opts)
	order := 0 // of the header, as axisOrder gives it
	ended := false
	for before := 0; ; before = s.line {
		line, ok := s.nextFilled()
		if !ok {
			break
		}
		numbers, n := lineNumbers(line)
		var err error
		switch {
		case line[0] == '#' && !isFailedPair(line):
			err = notes.note(string(line[1:]))
		case n == 0 && len(bytes.TrimFunc(line, isSeparator)) == 0: // a spreadsheet's empty row
		case ended:
			err = opts.maybeCases(errorAt(s.line, "more text follows the end of the list"))
		case n < 2 && points.count > 0 && endsList(line):
			ended = true
		case n == 2:
			if order < 0 {
				numbers[0], numbers[1] = numbers[1], numbers[0]
			}
			if points.count > 0 && s.line > before+1 {
				points.secondCase = cmp.Or(points.secondCase, s.line)
			}
			err = points.add([2]int64(numbers[:2]), s.line)
		case n == 1 && order != 0 && bytes.ContainsAny(line, ",;"): // an empty field beside a number, as in ",3"
			err = errorAt(s.line, "%.60q has only one of x and y; if it is a count, remove it", line)
		case n > 0 && points.count <= 1:
			err = points.addHeader(numbers[:n], s.line)
		case points.count == 0 && axisOrder(line) != 0:
			order = axisOrder(line)
		default:
			err = errorAt(s.line, "%.60q must be two whole numbers, x and y, from -2^57 to 2^57", line)
			if n == 1 {
				err = opts.maybeCases(err)
			}
		}
		if err != nil {
			return pattern.Data{}, err
		}
	}
	return points.pattern(notes.d)
}

// isLifFile reports whether the text has the comments or the rows of Life 1.05 or 1.06.
func isLifFile(head []byte) bool {
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0, isFailedPair(line):
		case isLifMark(line), bytes.IndexByte([]byte(".*O"), line[0]) >= 0:
			return true
		case len(line) > 1 && line[0] == '#' && unicode.IsLetter(rune(line[1])):
			return true
		}
	}
	return false
}

// failedFormula matches what a spreadsheet shows in place of a value, such as #N/A, #DIV/0!, #NAME? or #WERT!.
var failedFormula = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^#(N/[AD]|NV|[¡¿]?\p{Lu}{3,}(/0)?[!?])$`)
})

// isFailedPair reports whether a line that starts as a comment does is a pair whose first number is a failed formula.
func isFailedPair(line []byte) bool {
	const longest = 60 // bytes
	if line[0] != '#' || len(line) > longest {
		return false
	}
	fields := bytes.FieldsFunc(line, isSeparator)
	if len(fields) != 2 || !failedFormula().Match(fields[0]) {
		return false
	}
	_, isNumber := parseCoordinate(fields[1])
	return isNumber || failedFormula().Match(fields[1])
}

// endsList reports whether a line marks the end of a list, and can be no cell.
func endsList(line []byte) bool {
	return isEndWord(line) || string(line) == "-1" || string(line) == "0"
}

// parseCoordinate reads a whole number, which may be written as a float.
func parseCoordinate(text []byte) (int64, bool) {
	const longest = 32 // bytes
	if len(text) == 0 || len(text) > longest || !unicode.IsDigit(rune(text[0])) && text[0] != '-' && text[0] != '+' {
		return 0, false
	}
	if bytes.IndexByte(text, '.') < 0 {
		n, err := strconv.ParseInt(string(text), 10, 64)
		if err == nil || bytes.IndexByte(text, '+') <= 0 { // R writes 100000 as 1e+05
			return n, err == nil && n >= -maxCoordinate && n <= maxCoordinate
		}
	}
	const exact = 1 << 53 // beyond this a float may have been rounded
	n, err := strconv.ParseFloat(string(text), 64)
	return int64(n), err == nil && n == math.Trunc(n) && math.Abs(n) < exact
}

// lineNumbers returns the numbers of a line that is one, two or three of them. For any other line n is 0.
func lineNumbers(line []byte) (numbers [3]int64, n int) {
	first, second, ok := bytes.Cut(line, []byte{' '})
	if ok { // the usual line, without the search for separators
		x, okX := parseCoordinate(first)
		y, okY := parseCoordinate(second)
		if okX && okY {
			return [3]int64{x, y}, 2
		}
	}
	for field := range bytes.FieldsFuncSeq(line, isSeparator) {
		number, ok := parseCoordinate(unquoted(field))
		if !ok || n == len(numbers) {
			return numbers, 0
		}
		numbers[n] = number
		n++
	}
	return numbers, n
}

// coordinateIndex returns 0 for a name of the x coordinate, 1 for one of y, and else -1.
func coordinateIndex(name []byte) int {
	if len(name) > len("column") {
		return -1
	}
	switch string(bytes.ToLower(name)) {
	case "x", "col", "column":
		return 0
	case "y", "row":
		return 1
	}
	return -1
}

// axisOrder returns 1 for a header such as "x,y", -1 for one such as "row col", and 0 for any other line.
func axisOrder(line []byte) int {
	if len(line) > 40 || isBinary(line) {
		return 0
	}
	names := bytes.FieldsFunc(line, isSeparator)
	if len(names) != 2 {
		return 0
	}
	first, second := coordinateIndex(unquoted(names[0])), coordinateIndex(unquoted(names[1]))
	if first < 0 || second < 0 {
		return 0
	}
	return second - first
}

// A pairSurvey is what the first lines of a text show, if they may be a list of coordinates.
type pairSurvey struct {
	pairs  int
	others int  // the numbers in them that cannot be cells, or the size of a grid
	marked bool // a header, a count or a word for the end says that they are a list
}

// surveyedLines is how many lines tell a list of coordinates from a grid.
const surveyedLines = 49

func surveyPairs(text []byte) (seen pairSurvey) {
	if !bytes.ContainsFunc(text[:min(len(text), 200)], partsFields) {
		return seen
	}
	count := int64(0)
	lines := 0
	first := true
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		lines++
		if lines > surveyedLines || seen.pairs > 0 && isEndWord(line) {
			seen.marked = seen.marked || lines <= surveyedLines
			break
		}
		numbers, n := lineNumbers(line[:min(len(line), 80)])
		switch {
		case len(bytes.TrimFunc(line, isSeparator)) == 0:
			continue
		case first && axisOrder(line) != 0:
			seen.marked = len(line) < len("row,col")
		case n == 2 && isNumberedRow(line):
			return pairSurvey{}
		case n == 2 && len(line) <= 60:
			seen.pairs++
			for field := range bytes.FieldsFuncSeq(line, isSeparator) {
				if !isBinary(unquoted(field)) && literalCell(field) == nil && (!first || field[0] == '-') {
					seen.others++
				}
			}
		case seen.others > 1 && endsList(line):
			return seen
		case n > 0 && seen.pairs <= 1 && lines <= 4 && numbers[0] > 0 && len(line) <= 50 && (n == 1 || first):
			count = numbers[n-1]
			seen.pairs = 0
			seen.others = 0
		case seen.marked, seen.others > 1 && seen.pairs > 2:
			return seen // the reader has more to say of this line than that of grids
		default:
			return pairSurvey{}
		}
		first = false
	}
	if seen.pairs == 1 && count > 1 && !seen.marked { // the last row of a grid in digits, and its area
		return pairSurvey{}
	}
	seen.marked = seen.marked || seen.pairs > 2 && count == int64(seen.pairs)
	return seen
}

// isNumberedRow reports whether two numbers are like "2 010": only the second has a leading zero, and it may be cells.
func isNumberedRow(line []byte) bool {
	fields := bytes.FieldsFunc(line, isSeparator)
	label, row := fields[0], fields[len(fields)-1]
	return len(row) >= 3 && len(label) < len(row) && row[0] == '0' && isBinary(row)
}

// refuseCellRecords returns an error for a header such as "x,y,alive", whose table is no grid
// and no list of live cells.
func refuseCellRecords(header []byte, line int) error {
	names := bytes.FieldsFunc(header[:min(len(header), 80)], isSeparator)
	if len(names) != 3 || axisOrder(bytes.Join(names[:2], []byte{','})) == 0 || len(unquoted(names[2])) < 2 {
		return nil
	}
	return errorAt(line, "a table with the columns %.40q is not read; keep the rows of the live cells, "+
		"and the first two columns", header)
}

// looksLikeCoordinates reports whether the lines are pairs of numbers, which cannot be a grid with a size line.
func looksLikeCoordinates(text []byte) bool {
	seen := surveyPairs(text)
	first, _, _ := bytes.Cut(text, []byte{'\n'})
	named := seen.marked && axisOrder(bytes.TrimSpace(first)) != 0 && gridSymbols(text).n > 2
	return seen.others > 1 || seen.others == 1 && seen.marked || named // one alone might be a slip in a grid
}
