package format

import (
	"cmp"
	"strconv"
	"strings"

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
	err = cmp.Or(a.err, err)
	switch {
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
		a.rows, a.columns = start.numbers[0].value, start.numbers[1].value
		a.sidesLine = start.numbers[0].line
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
	a.previewed = true
	a.pairsSeen = seen
	free := a.opts.Format == "" && a.opts.Alive == 0
	switch {
	case isListFormat(a.opts.Format), free && seen.isCoordinates():
		a.points = newPointList(a.opts)
		a.points.bracketed = true
	case free && seen.mayBeCoordinates() && seen.others > 0 && !seen.isCells():
		return a.fail("the pairs may be coordinates (%v says so), or rows with a cell that is not 0 or 1",
			formatHint(Life106))
	}
	return nil
}

func (a *arrayReader) endRow(width int) error {
	if a.h > 0 && width != a.w {
		err := raggedRow(a.line, a.h+1, width, a.w)
		if squareSide(width) > 0 && squareSide(a.w) > 0 {
			err = a.opts.maybeCases(err)
		}
		return err
	}
	if a.h == 0 {
		a.expect(width, 0)
	}
	a.w = width
	a.h++
	a.lastLine = a.line
	a.painted = 0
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
	a.complete = true
	a.breaks.whole = true
	return wholeGrid, a.endRow(l.cells)
}
