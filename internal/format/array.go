package format

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// An array is a grid as a program prints it. Whatever the language, a list of cells or a string is a row, and a list
// of rows is the grid. Brackets of any kind make a list, and names before them mean nothing. The whole input counts
// as a list too, so the outer brackets may be missing.

// A rank is what a list turns out to be.
type rank int

const (
	noCells rank = iota // an object that holds other things
	oneRow
	wholeGrid
)

// minWrapped is the fewest cells that fill a line of 75 columns. A list with fewer a line was not wrapped to fit.
const minWrapped = 10

// maxNesting bounds the brackets that are open at once. Real arrays have a few.
const maxNesting = 64

type arrayReader struct {
	lexer
	*painter
	sizing
	opts      Options
	w, h      int
	firstLine int
	lastLine  int // that of the last row
	nesting   int
	complete  bool // a whole grid has been read
	anyString bool // some row was a string
	loose     bool // the rows have no brackets around them all
	previewed bool
	points    *pointList // set if the array holds coordinates
	pairsSeen preview

	pending []byte    // cells of the present row that are not painted yet
	painted int       // the cells before them
	breaks  rowBreaks // of the last list of cells
	members           // what an object or a call says beside the cells
}

// A list is what has been read since an opening bracket.
type list struct {
	opener  byte // 0 for the whole input
	named   bool
	cells   int
	rows    int
	strings int // of the rows
	grids   int
	keyed   bool
	breaks  rowBreaks
	pair    [2]int64
}

func readArray(s *source, start arrayStart, opts Options) (pattern.Data, error) {
	for i, number := range start.numbers {
		start.numbers[i] = size{strconv.Itoa(number.value), number.value, s.line + 1 + number.line}
	}
	a := &arrayReader{lexer: newLexer(s, start.offset), painter: newPainter(opts), opts: opts}
	a.firstLine = a.line
	found, err := a.readList(&list{})
	a.release()
	switch err = cmp.Or(a.err, err); {
	case err != nil:
		return pattern.Data{}, err
	case found == noCells:
		return pattern.Data{}, errorAt(a.firstLine, "there are no cells")
	case a.points != nil:
		a.points.header = start.numbers
		if a.rows > 0 && a.columns > 0 {
			a.points.header = []size{{value: a.columns, line: a.sidesLine}, {value: a.rows, line: a.sidesLine}}
		}
		return a.points.pattern(pattern.New(nil))
	}
	if len(start.numbers) == 2 {
		a.rows, a.columns, a.sidesLine = start.numbers[0].value, start.numbers[1].value, start.numbers[0].line
	} else {
		a.sizes = append(a.sizes, start.numbers...)
	}
	return a.pattern(found == oneRow)
}

func (a *arrayReader) fail(format string, args ...any) error { return errorAt(a.line, format, args...) }

// readList reads up to the bracket that closes l.
func (a *arrayReader) readList(l *list) (rank, error) {
	before := openToken // the last token but for the ends of lines
	for {
		if l.cells > 0 && a.points == nil {
			if err := a.readPlainCells(l, &before); err != nil {
				return 0, err
			}
		}
		var err error
		t := a.next()
		switch t.kind {
		case endToken, closeToken:
			return a.closeList(l, t)
		case newlineToken:
			l.breaks.add(l.cells, a.line-1)
			if err := a.paintPending(a.line - 1); err != nil {
				return 0, err
			}
			continue
		case rowEndToken:
			l.breaks.add(l.cells, a.line)
			l.breaks.semicolons = true
		case commaToken:
			l.breaks.commas = true
			if before == commaToken || before == openToken {
				err = a.fail("a value is missing before a comma")
			}
		case openToken:
			err = a.readInner(l, t)
		case keyToken:
			err = a.readMember(l, string(t.text[:min(len(t.text), 40)]))
		default:
			err = a.readValue(l, t)
		}
		if err != nil {
			return 0, err
		}
		before = t.kind
		if t.kind == openToken || t.kind == keyToken {
			before = closeToken // what it began has been read
		}
	}
}

// readPlainCells is the quick way through a large array: 0 and 1, each after a comma or a space or both.
func (a *arrayReader) readPlainCells(l *list, before *tokenKind) error {
	for *before == wordToken {
		a.refill()
		text, count := a.view, len(a.pending)
		for len(text) > 3 && len(a.pending) < pieceCells {
			n := 1
			if text[0] == ',' && text[1] == ' ' {
				n = 2
			}
			after := text[n+1]
			if text[0] != ',' && text[0] != ' ' || text[n]|1 != '1' || after != ',' && after != ' ' {
				break
			}
			a.pending = append(a.pending, text[n])
			text = text[n+1:]
		}
		l.cells += len(a.pending) - count
		l.breaks.commas = l.breaks.commas || len(text) < len(a.view) && a.view[0] == ','
		a.view = text
		if len(a.pending) < pieceCells {
			break
		}
		if err := a.paintPending(a.line); err != nil {
			return err
		}
	}
	return nil
}

func (a *arrayReader) paintPending(line int) error {
	if len(a.pending) == 0 {
		return nil
	}
	err := a.paintAt(a.pending, a.painted, a.h, line)
	a.painted += utf8.RuneCount(a.pending)
	a.pending = a.pending[:0]
	return err
}

// readInner reads a list within l.
func (a *arrayReader) readInner(l *list, opener token) error {
	if l.cells > 0 {
		return a.fail("row %d has both cells and lists", a.h+1)
	}
	if a.complete && l.opener == 0 {
		return a.textFollows()
	}
	if a.nesting == maxNesting {
		return a.fail("more than %d brackets are open", maxNesting)
	}
	inner := &list{opener: opener.text[0], named: opener.named}
	if !a.previewed {
		if err := a.chooseReading(inner, l.opener == 0); err != nil {
			return err
		}
	}
	if l.opener == 0 && l.rows > 0 {
		if err := a.checkLooseRow(l); err != nil {
			return err
		}
	}
	a.nesting++
	found, err := a.readList(inner)
	a.nesting--
	switch {
	case err != nil:
		return err
	case found == oneRow:
		l.rows++
	case found == wholeGrid && l.rows > 0:
		return a.fail("row %d is a list of rows, and those before it are not", l.rows+1)
	case found == wholeGrid:
		l.grids++
	}
	return nil
}

// checkLooseRow makes sure that a list with no brackets around it and its neighbours is a row of the same grid.
func (a *arrayReader) checkLooseRow(l *list) error {
	a.loose = true
	switch {
	case a.blankAbove:
		return a.opts.maybeCases(errorAt(a.lastLine+1, "a blank line stands inside the grid"))
	case a.points == nil && (a.line == a.lastLine) != (a.lastLine == a.firstLine) && l.rows > 1,
		a.points == nil && a.breaks.count > 1 && a.breaks.width < minWrapped:
		return a.opts.maybeCases(a.fail("the lists are neither on one line nor on a line each"))
	}
	return nil
}

// chooseReading decides, where the array's values start, whether they are cells or coordinates.
func (a *arrayReader) chooseReading(l *list, loose bool) error {
	far := listPairs
	if loose {
		far = loosePairs
	}
	seen := previewArray(a.ahead(), l.opener, far)
	if seen.keyed {
		return nil
	}
	a.previewed, a.pairsSeen = true, seen
	free := a.opts.Format == "" && a.opts.Alive == 0
	switch {
	case isListFormat(a.opts.Format), free && seen.isCoordinates():
		a.points = newPointList(a.opts)
		a.points.bracketed = true
	case free && seen.mayBeCoordinates() && seen.others > 0 && !seen.isCells():
		return a.fail("the pairs may be coordinates (%v says so), or rows with a cell that is not 0 or 1", formatHint(Life106))
	}
	return nil
}

// readValue reads a word or a string: a cell, a row, or a part of the language.
func (a *arrayReader) readValue(l *list, t token) error {
	text := t.text
	if t.kind == wordToken && len(text) > 1 && isScalarType(text) && bytes.HasPrefix(a.view, []byte{'('}) {
		return a.readScalar(l)
	}
	cell := text
	if len(text) != 1 && utf8.RuneCount(text) != 1 {
		cell = literalCell(text)
	}
	word, filled := t.kind == wordToken, l.rows+l.grids > 0
	switch {
	case word && l.cells == 0 && !a.complete && text[0] != '.' && a.isLabel(text):
		return nil
	case word && filled && l.opener == 0 && (isEndWord(text) || string(text) == ">"):
		a.complete = true
		return nil
	case word && filled && l.named && l.opener == '(' && isTypeName(text):
		return nil
	case isEllipsis(text) && word && (l.cells > 0 || len(text) != a.w || a.isBinary()): // else it is a row of dots
		return a.fail(`"%s" stands for cells that were left out; print the whole array`, text)
	case l.opener == 0 && word, a.complete && l.grids > 0 && cell != nil:
		return a.textFollows()
	case a.points != nil:
		return a.readCoordinate(l, text, l.cells)
	case cell != nil && filled && (word || l.rows > l.strings):
		return a.fail("row %d is not a list", l.rows+1)
	case cell != nil && !filled:
		return a.addCell(l, cell)
	case l.cells == 0 && len(text) > 0 && (!word || isDrawnRow(text)):
		return a.addString(l, text)
	}
	return a.fail("cell %d of row %d is %.20q, and not 0, 1, false or true", l.cells+1, a.h+1, text)
}

// readScalar reads the brackets of np.int64(1) and its like, and the value in them.
func (a *arrayReader) readScalar(l *list) error {
	a.next()
	t := a.next()
	if t.kind != wordToken && t.kind != stringToken || isScalarType(t.text) {
		return a.fail("cell %d of row %d has no value", l.cells+1, a.h+1)
	}
	if err := a.readValue(l, t); err != nil {
		return err
	}
	if a.next().kind != closeToken {
		return a.fail("cell %d of row %d has more than one value", l.cells, a.h+1)
	}
	return nil
}

func isEllipsis(text []byte) bool {
	return string(text) == "..." || string(text) == "…" || string(text) == "⋮"
}

// isTypeName reports whether a word may name the type of an array's cells.
func isTypeName(word []byte) bool {
	name := bytes.ToLower(word[:min(len(word), 40)])
	return bytes.Contains(name, []byte("int")) || bytes.Contains(name, []byte("bool")) ||
		bytes.Contains(name, []byte("float"))
}

func (a *arrayReader) textFollows() error {
	return a.opts.maybeCases(a.fail("more text follows the array"))
}

func (a *arrayReader) readCoordinate(l *list, text []byte, index int) error {
	n, ok := parseCoordinate(text)
	if !ok || l.cells >= 2 || l.rows+l.grids > 0 {
		return a.fail("%.20q is not one of a pair of whole numbers, x and y, from -2^57 to 2^57", text)
	}
	l.pair[index] = n
	l.cells++
	return nil
}

func (a *arrayReader) addCell(l *list, cell []byte) error {
	if a.complete {
		return a.textFollows()
	}
	if c := cell[0]; c >= '2' && c <= '9' && (a.opts.Alive < '2' || a.opts.Alive > '9') && !a.opts.MostlyDead {
		return a.fail("cell %d of row %d is %q, and not 0, 1, false or true", l.cells+1, a.h+1, cell)
	}
	a.pending = append(a.pending, cell...)
	l.cells++
	if len(a.pending) >= pieceCells {
		return a.paintPending(a.line)
	}
	return nil
}

// addString adds a row that is one string. Its cells may be parted, unless the spaces may be the dead cells.
func (a *arrayReader) addString(l *list, text []byte) error {
	if a.complete {
		return a.textFollows()
	}
	if err := a.hold(len(text)); err != nil {
		return a.fail("%w", err)
	}
	text = visible(text)
	if bytes.ContainsFunc(text, isSeparator) && bytes.ContainsFunc(text, hasSymbolForDead) {
		if line, err := splitRow(text); err == nil && line.isCells() {
			text = line.joined()
		}
	}
	if err := a.paint(text, a.h, a.line); err != nil {
		return err
	}
	l.rows++
	l.strings++
	a.anyString, a.breaks = true, rowBreaks{}
	return a.endRow(utf8.RuneCount(text))
}

func hasSymbolForDead(r rune) bool { return usuallyDead(r) || r == '1' || r == ',' }

func (a *arrayReader) endRow(width int) error {
	if a.h > 0 && width != a.w {
		err := a.fail("row %d has %s, but the rows before it have %d", a.h+1, plural(width, "cell"), a.w)
		if squareSide(width) > 0 && squareSide(a.w) > 0 {
			err = a.opts.maybeCases(err)
		}
		return err
	}
	if a.h == 0 {
		a.expect(width, 0)
	}
	a.w, a.h, a.lastLine, a.painted = width, a.h+1, a.line, 0
	return nil
}

// closeList ends l at a closing bracket or at the end of the input, and says what it was.
func (a *arrayReader) closeList(l *list, t token) (rank, error) {
	switch {
	case t.kind == endToken && l.opener != 0:
		return 0, errorAt(a.line-a.lineEnds, "the array is cut short")
	case t.kind == closeToken && strings.IndexByte("])}", t.text[0]) != strings.IndexByte("[({", l.opener):
		return 0, a.fail("%q closes no bracket of its kind", t.text)
	case l.cells > 0 && a.points != nil:
		if l.cells != 2 {
			return 0, a.fail("a list has one number, and not x and y")
		}
		if a.complete {
			return 0, a.textFollows()
		}
		a.lastLine = a.line
		return oneRow, a.points.add(l.pair, a.line)
	case l.cells > 0:
		return a.closeCells(l)
	case l.grids == 0 && l.rows == 0 && !l.keyed && l.opener != 0:
		return 0, a.fail("a list has no cells")
	case l.grids == 0 && l.rows == 0:
		return noCells, nil
	case l.rows == 1 && (l.opener == 0 || l.keyed || l.strings == 1 || l.named && l.opener == '('):
		return oneRow, nil // it only wraps the row
	}
	a.complete = true
	return wholeGrid, nil
}

func (a *arrayReader) closeCells(l *list) (rank, error) {
	if err := a.paintPending(a.line); err != nil {
		return 0, err
	}
	l.breaks.add(l.cells, a.line)
	a.breaks = l.breaks
	if !l.breaks.semicolons || l.breaks.width == 1 && l.breaks.odd == 0 {
		return oneRow, a.endRow(l.cells)
	}
	// Semicolons part the rows of a grid, which is painted as one row and folded later.
	if a.h > 0 {
		return 0, a.textFollows()
	}
	a.complete, a.breaks.whole = true, true
	return wholeGrid, a.endRow(l.cells)
}
