package format

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// This file says what one line of an input of many cases is, without a look at any other.

// A lineKind is what one line, by itself, says about where cases begin and end.
type lineKind int

const (
	endOfInput  lineKind = iota
	blankLine            // also a Markdown fence, or a divider such as "==="
	commentLine          // it belongs to the case below
	proseLine            // a title, or a bad case
	wholeLine            // a case by itself: joined rows, a matrix, an apgcode or a name
	runsLine             // the header of RLE, or runs
	markLine             // the first of a format that goes on to the next such line, such as "[M2]"
	rowLine              // anything else
)

// A caseLine is one line of an input of many cases.
type caseLine struct {
	raw, text []byte // text is trimmed
	number    int
	kind      lineKind
	fields    int
	// width is how many cells the line has as a row, or in all if it is joined rows.
	width int
	// numbers is set if the line is one or two whole numbers, as a size or a count is.
	numbers []int
	tooLong bool // so raw is empty
}

// classifiedBytes is how much of a line is cut into fields. It is far above any size, and keeps their memory small.
const classifiedBytes = 64 << 10

func (l *caseLine) classify(opts Options) {
	l.text = bytes.TrimSpace(l.raw)
	if len(l.text) > 0 && isBinary(l.text) { // the usual row
		l.kind = rowLine
		l.fields = 1
		l.width = len(l.text)
		l.numbers = wholeNumbers([][]byte{l.text})
		return
	}
	head := l.text[:min(len(l.text), classifiedBytes)]
	fields := bytes.FieldsFunc(head, isSeparator)
	l.numbers = wholeNumbers(fields)
	l.kind = l.kindOf(head, fields, opts)
	for field := range bytes.FieldsFuncSeq(l.text, isSeparator) {
		l.fields++
		l.width += utf8.RuneCount(unquoted(field))
	}
	if l.fields > 1 && l.kind != wholeLine {
		l.width = l.fields
	}
}

func (l *caseLine) kindOf(head []byte, fields [][]byte, opts Options) lineKind {
	switch {
	case len(head) == 0, isFence(head), isDivider(head, opts):
		return blankLine
	case isFormatMark(head), isPlainNetpbmMark(head):
		return markLine
	case isComment(head):
		return commentLine
	case l.isJoinedRows(fields, opts), isWholeArray(l.text):
		return wholeLine
	case isRLEHeader(head), opts.Alive == 0 && looksLikeRuns(head):
		return runsLine
	}
	if _, named := namedLine(head); named {
		return wholeLine
	}
	if isProse(head) && bracketDepth(head) == 0 {
		return proseLine
	}
	return rowLine
}

func isFence(text []byte) bool {
	return bytes.HasPrefix(text, []byte("```")) && !bytes.ContainsFunc(bytes.TrimLeft(text, "`"), isNotWord)
}

// isDivider reports whether a line is dashes or the like, and cannot be a row in the symbols that are expected.
func isDivider(text []byte, opts Options) bool {
	const shortest = 3 // which is narrower than any scene of the arrowslit
	isRuled := len(text) >= shortest && (text[0] == '-' || text[0] == '=') && bytes.Count(text, text[:1]) == len(text)
	return isRuled && opts.Alive == 0 && (!opts.MostlyDead || len(text) == shortest)
}

// isComment tells a comment from a row that starts with the same symbol.
func isComment(text []byte) bool {
	switch text[0] {
	case '#':
		isTag := len(text) > 1 && strings.IndexByte("CcDNOP", text[1]) >= 0 && (len(text) == 2 || text[2] == ' ')
		return isTag || bytes.ContainsFunc(text, unicode.IsLetter) && !isRowOfSymbols(text)
	case '!':
		return len(text) == 1 || countSymbols(text) > 2 || text[1] == ' ' && bytes.Count(text, []byte{'!'}) == 1
	}
	return false
}

// isRowOfSymbols reports whether a text is two symbols at most, with or without separators.
func isRowOfSymbols(text []byte) bool {
	return countSymbols(bytes.Join(bytes.FieldsFunc(text, isSeparator), nil)) <= 2
}

// wholeNumbers returns the fields as numbers, if they are one or two such as 3, 3 4 or 3x4. None has a leading zero.
func wholeNumbers(fields [][]byte) []int {
	if len(fields) == 1 {
		if rows, columns, crossed := bytes.Cut(fields[0], []byte{'x'}); crossed {
			fields = [][]byte{rows, columns}
		}
	}
	if len(fields) > 2 {
		return nil
	}
	var numbers []int
	for _, field := range fields {
		if len(field) == 0 || len(field) > 1 && field[0] == '0' || len(bytes.TrimLeft(field, digits)) > 0 {
			return nil
		}
		n, _ := strconv.Atoi(string(field[:min(len(field), 18)])) // a longer one is no size, and its value is of no use
		numbers = append(numbers, n)
	}
	return numbers
}

// beginsFile reports whether the line is one that only the start of a file has.
func (l *caseLine) beginsFile() bool { return l.kind == markLine || isRLEHeader(l.text) }

func (l *caseLine) isPlaintextRow() bool { return len(bytes.Trim(l.text, ".Oo*?")) == 0 }

// mayBeCells reports whether the line has nothing but 0, 1 and separators.
func (l *caseLine) mayBeCells() bool {
	return !bytes.ContainsFunc(l.text, func(r rune) bool { return r != '0' && r != '1' && !isSeparator(r) })
}

// isTitle reports whether the line names the case below it, as "Case 1:", "Test #2", "Grid 3" and "# 4" do.
func (l *caseLine) isTitle() bool {
	if number, ok := bytes.CutPrefix(l.text, []byte("# ")); ok && len(bytes.Trim(number, digits)) == 0 {
		return true
	}
	if l.kind != proseLine {
		return false
	}
	word := bytes.TrimRight(l.text, "#. "+digits)
	isNumbered := len(word) < len(l.text) && l.fields == 2 && len(l.text)-len(word) <= len(" #100000")
	return bytes.HasSuffix(l.text, []byte{':'}) || isNumbered && !bytes.ContainsFunc(word, isNotLetter)
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// isFlatList reports whether the line could be a square grid as one list, such as "0,1,0,1,0,1,0,1,0".
func (l *caseLine) isFlatList() bool {
	return l.kind == rowLine && l.fields > 1 && squareSide(l.width) >= 3
}

// isFlat reports whether the line could be a square grid as a flat string.
func (l *caseLine) isFlat() bool {
	return l.kind == rowLine && l.fields == 1 && squareSide(l.width) > 0
}

// isJoinedRows reports whether the line is like "010,101,010", or like "3 010101010".
func (l *caseLine) isJoinedRows(fields [][]byte, opts Options) bool {
	if len(fields) == 2 {
		for i, field := range fields {
			size, isNumber := parseSize(field)
			cells := utf8.RuneCount(fields[1-i])
			if isNumber && cells > 3 && (cells == size || cells == size*size) && isRun(fields[1-i], opts) {
				return squareSide(cells) > 0
			}
		}
	}
	if l.numbers != nil && !bytes.ContainsAny(l.text, ",;") { // such as "10 10"
		return false
	}
	rows := 0
	for _, field := range fields {
		if isRun(bytes.Trim(field, `"`), opts) {
			rows++
		}
	}
	return rows > 1 && 2*rows >= len(fields)
}

// isRun reports whether a field is several cells with nothing between them. A number such as 1.0 or 0. is not.
func isRun(field []byte, opts Options) bool {
	switch {
	case utf8.RuneCount(field) < 2:
		return false
	case isBinary(field):
		return true
	case bytes.ContainsAny(field, digits) && bytes.ContainsAny(field, ".[](){}'"):
		return false
	case opts.Alive != 0 || opts.MostlyDead:
		return countSymbols(field) <= 2
	}
	return !bytes.ContainsFunc(field, func(r rune) bool {
		return !usuallyAlive(r) && !usuallyDead(r) && r != unknownSymbol && r != 'x' && !isInvisible(r)
	})
}

// bracketDepth returns how many more brackets a text opens than it closes.
func bracketDepth(text []byte) (depth int) {
	for _, c := range text {
		switch c {
		case '[', '{', '(':
			depth++
		case ']', '}', ')':
			depth--
		}
	}
	return depth
}

// isWholeArray reports whether a line is a whole matrix in brackets, and not just a row of one.
func isWholeArray(text []byte) bool {
	first, last := bytes.IndexAny(text, "[{("), bytes.LastIndexAny(text, "]})")
	isHeaderOfR := bytes.HasPrefix(text, []byte("[,"))
	if first < 0 || last < first || isHeaderOfR || bracketDepth(text) != 0 {
		return false
	}
	inside := text[first+1 : last]
	if bytes.ContainsAny(inside, "[{(;") {
		return true
	}
	// A list of strings is whole unless each is one cell.
	inside = bytes.ReplaceAll(inside[:min(len(inside), classifiedBytes)], []byte{'\''}, []byte{'"'})
	_, quoted, _ := bytes.Cut(inside, []byte{'"'})
	quoted, _, _ = bytes.Cut(quoted, []byte{'"'})
	return utf8.RuneCount(quoted) > 1
}

// namedLine returns the pattern that a line stands for, if it is a name or an apgcode.
func namedLine(text []byte) (pattern.Data, bool) {
	if len(text) > classifiedBytes {
		return pattern.Data{}, false
	}
	text = bytes.TrimSpace(text)
	if len(text) < 3 || !bytes.ContainsFunc(text, unicode.IsLetter) || bytes.ContainsAny(text, "$\n") {
		return pattern.Data{}, false
	}
	return Named(string(text))
}
