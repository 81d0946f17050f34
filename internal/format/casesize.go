package format

import (
	"bytes"
)

// Numbers above cases are sizes or a count, and lines of square length are rows or flat strings.
// Only what follows them tells which.

// A gridSize is a size above a grid.
type gridSize struct {
	lines   int // that it takes, with blank ones below it
	rows    int
	isSplit bool // its rows and its columns are on lines of their own
	isFlat  bool // all rows are on one line
}

// sizeAt returns the size that starts i lines ahead, or nil if the line below does not bear one out.
func (c *cutter) sizeAt(i int) *gridSize {
	line := c.peek(i)
	if line.numbers == nil || line.kind != rowLine {
		return nil
	}
	below := c.filledFrom(i + 1)
	a, b := line.numbers[0], line.numbers[len(line.numbers)-1]
	second := c.peek(below)
	isSplit := line.isOneNumber() && second.isOneNumber() &&
		!c.confirms(line, second, a) && !c.confirms(line, second, a*a)
	if isSplit {
		b = second.numbers[0]
		below = c.filledFrom(below + 1)
	}
	if len(line.numbers) == 1 && line.mayBeCells() && c.peek(below-1).kind == blankLine { // such as a row "10"
		return nil
	}
	row := c.peek(below)
	size := &gridSize{lines: below - i, isSplit: isSplit}
	switch {
	case c.confirms(line, row, b) && row.kind == rowLine: // "2 3" above "010"
		size.rows = a
		return size
	case c.confirms(line, row, a) && row.kind == rowLine: // "3 2" above "010"
		size.rows = b
		return size
	case a < 1<<20 && b < 1<<20 && c.confirms(line, row, a*b): // "2 3" above "010101"
		size.rows = 1
		size.isFlat = true
		return size
	}
	return nil
}

// confirms reports whether a line below a size can be a row with that number of cells.
// A size that is just like the line is one more row.
func (c *cutter) confirms(size, row *caseLine, cells int) bool {
	isRow := (row.kind == rowLine || row.kind == wholeLine) && (row.numbers == nil || row.mayBeCells())
	isAlike := size.mayBeCells() && size.width == cells
	return isRow && row.width == cells && !isAlike
}

// isOneNumber reports whether the line can be a count or a side. A longer line of 0 and 1 is cells.
func (l *caseLine) isOneNumber() bool {
	const mostDigits = 8
	return len(l.numbers) == 1 && l.width <= mostDigits
}

// takeCount takes the first line if it is a judge's count of the cases, and returns it.
func (c *cutter) takeCount() *caseLine {
	c.skipBlanks()
	first := c.peek(0)
	switch {
	case !first.isOneNumber():
		return nil
	case c.opts.OBI && !c.isOBICount():
		return nil
	case c.opts.OBI:
	case first.mayBeCells() && !c.isBinaryCount():
		c.possibleCount = first
		return nil
	case c.isFirstSize():
		return nil
	}
	return c.take()
}

// isBinaryCount reports whether a first line of 0 and 1 is a number, and not a row or a flat string.
func (c *cutter) isBinaryCount() bool {
	first := c.peek(0)
	below := c.filledFrom(1)
	next := c.peek(below)
	isRound := string(bytes.TrimRight(first.text, "0")) == "1" // as counts mostly are
	standsAlone := below > 1
	isLikeNext := next.fields == 1 && next.width == first.width && next.mayBeCells() && c.sizeAt(below) == nil
	switch {
	case next.kind == endOfInput || first.numbers[0] == 0:
		return false
	case isLikeNext: // "100" above "010"
		return isRound && first.width > 1 && (standsAlone || c.areSquaresAt(1, first.width))
	case isRound: // "100" above "010101010"
		return true
	case first.isFlat(): // "1011" above "010101010"
		return false
	}
	return !standsAlone || c.opts.Square // "111" above a blank line is a blinker, unless only squares are expected
}

// areSquaresAt reports whether two square grids of a side, parted by blank lines, start i lines ahead.
func (c *cutter) areSquaresAt(i, side int) bool {
	for range 2 {
		for end := i + side; i < end; i++ {
			if c.peek(i).width != side {
				return false
			}
		}
		if !c.endsGrid(i) {
			return false
		}
		i = c.filledFrom(i)
	}
	return true
}

// isFirstSize reports whether the first line is the size of the first grid: just that many rows follow it.
func (c *cutter) isFirstSize() bool {
	size := c.sizeAt(0)
	if size == nil {
		return false
	}
	end := size.lines + size.rows
	if !c.fitsAhead(size.rows, c.peek(size.lines).width) {
		return true
	}
	isLikeFirstRow := func(i int) bool { return c.peek(i).mayBeCells() && c.peek(i).width == c.peek(size.lines).width }
	for i := size.lines; i < end; i++ {
		if c.endsGrid(i) || !isLikeFirstRow(i) && c.sizeAt(i) != nil {
			return false
		}
	}
	if c.peek(c.filledFrom(end)).kind == endOfInput {
		// Such as 9 above nine strings of 9 cells: an input that is said to hold many cases does.
		return c.opts.MayBeSingle || size.rows == 1 || !c.peek(size.lines).isFlat()
	}
	if next := c.sizeAt(c.filledFrom(end)); next != nil {
		// Of two lines, the first is a count unless the next size has two as well.
		return !size.isSplit || next.isSplit && !isLikeFirstRow(end)
	}
	return c.endsGrid(end)
}

// isOBICount reports whether a first line of one number is a count, and not an N whose Q is on the next line.
func (c *cutter) isOBICount() bool {
	first := c.peek(0)
	i := c.filledFrom(1)
	if second := c.peek(i); len(second.numbers) != 1 {
		return true
	}
	third := c.peek(i + 1)
	if len(third.numbers) != 1 {
		return false
	}
	// The third line is the first row if there is no count, and Q if there is one.
	isRow := third.mayBeCells() && third.width == first.numbers[0]
	return !isRow || first.numbers[0] == 1 && c.peek(i+2).width == c.peek(i).numbers[0]
}

// bytesPerLineAhead is the memory of a line that is looked ahead at, besides its text.
const bytesPerLineAhead = 200

func (c *cutter) fitsAhead(lines, width int) bool {
	return c.opts.Memory.Fits(textCopies * float64(lines) * float64(width+bytesPerLineAhead))
}

// areFlatStrings reports whether the lines up to the next blank one are each a case, and not the rows of one grid.
func (c *cutter) areFlatStrings() bool {
	isFlat := func(l *caseLine) bool { return l.isFlat() || c.opts.Square && l.isFlatList() }
	if c.opts.Format != "" || !isFlat(c.peek(0)) && !isFlat(c.peek(1)) {
		return false
	}
	// A grid is seldom more than twice as high as it is wide, unless it is narrow.
	width := max(c.peek(0).width, c.peek(1).width)
	tallest := max(2*width, 64)
	endsBlock := func(i int) bool { return c.endsGrid(i) || c.peek(i).isTitle() || c.peek(i).kind == commentLine }
	lines := 0
	flats := 0
	widths := map[int]bool{}
	for ; lines <= tallest && !endsBlock(lines) && c.fitsAhead(lines, width); lines++ {
		if line := c.peek(lines); isFlat(line) {
			flats++
			widths[line.width] = true
		}
	}
	isRagged := flats < lines
	isParted := endsBlock(lines) && c.peek(c.filledFrom(lines)).kind != endOfInput
	switch {
	case 2*flats < lines: // most are not of square length
		return false
	case len(widths) > 1 && !isRagged: // "0110" above "010101010"
		return true
	case c.hasGrids:
		return false
	case !endsBlock(lines): // too many for a grid
		return true
	case c.opts.Square && lines > 1 && width >= 25 && 4*lines <= width: // too few, even if blank lines part them
		return true
	case lines == 1, isParted, c.cases > 0 && lines == width: // blank lines part the cases
		return false
	case isRagged: // one of the strings is damaged
		return true
	}
	isGrid, kind := c.guessLoneBlock(lines, width)
	if kind != "" {
		c.present.doubt = doubt{Kind: kind, Width: width, Lines: lines}
	}
	return !isGrid
}

// guessLoneBlock says whether lines of one square length, with no blank line, are a grid or flat strings.
// It also returns a kind of doubt, where they look like the other as well.
func (c *cutter) guessLoneBlock(lines, width int) (isGrid bool, doubtKind string) {
	isLikeGrid := lines == width
	isShortList := c.peek(0).fields > 1 && width < 25 // such lines are mostly rows
	if !c.opts.Square || isShortList {                // the grids need not be squares
		isLikeGrid = 4*lines >= width && lines <= 4*width
	}
	isDrawing := !c.opts.Square && !c.peek(0).mayBeCells() // flat strings are seldom in dots
	switch {
	case !isLikeGrid:
		return false, ""
	case c.cases > 0, c.opts.MostlyDead, (c.opts.MayBeSingle || isShortList) && lines == width:
		return true, ""
	case c.opts.MayBeSingle:
		return true, tookAsFile
	case isDrawing, isShortList:
		return true, tookAsGrid
	}
	return false, tookAsFlatCases
}
