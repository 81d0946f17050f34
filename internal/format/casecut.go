package format

import (
	"bytes"
	"math"
	"slices"
)

// A cutter finds where each case ends.
type cutter struct {
	*caseLines
	opts  CaseOptions
	cases int // that have been cut

	present *Case
	last    *caseLine // of the present case
	// inList says that each line is a case, up to the next blank line.
	inList bool
	// hasGrids says that grids have been parted by blank lines, so that further rows are not flat strings.
	hasGrids bool
	// possibleCount is the first line, if it was read as cells and might have been a count.
	possibleCount *caseLine
}

// add takes the next line into the present case. Of one that is too large, only the error is kept.
func (c *cutter) add() *caseLine {
	line := c.take()
	into := c.present
	c.last = line
	switch {
	case into.err != nil:
	case line.tooLong || checkCaseSize(len(into.text)+len(line.raw), c.opts.Options) != nil:
		into.text = nil
		into.err = errorAt(into.Line, "%w", caseTooLarge(c.opts.Options))
	case into.text == nil:
		into.text = line.raw
	default:
		into.text = append(into.text, line.raw...)
	}
	return line
}

// addWhile takes lines for as long as they pass a test.
func (c *cutter) addWhile(belongs func(*caseLine) bool) {
	for c.peek(0).kind != endOfInput && belongs(c.peek(0)) {
		c.add()
	}
}

// next returns the next case, or nil at the end of the input.
func (c *cutter) next() *Case {
	if c.skipBlanks() {
		c.inList = false
	}
	if c.peek(0).isTitle() {
		title := c.take()
		c.skipBlanks()
		c.inList = false
		if next := c.peek(0); next.kind == endOfInput || next.isTitle() {
			return &Case{Line: title.number, err: errorAt(title.number, "no case follows the title %.40q", title.text)}
		}
	}
	c.present = &Case{Line: c.peek(0).number}
	c.last = nil
	notes := c.addNotes()
	first := c.peek(0)
	switch {
	case first.kind == endOfInput && (c.cases > 0 || c.last == nil): // comments may close a file
		return nil
	case first.kind == markLine, notes.placed && first.kind == rowLine && first.numbers == nil:
		c.addMarked()
	case c.opts.OBI && c.cases > 0 && c.isTerminator():
		return nil
	case first.kind == runsLine:
		c.addRuns()
	case c.opts.OBI:
		c.addOBI()
	case first.kind == wholeLine:
		c.addLine()
	case notes.plaintext && first.isPlaintextRow():
		c.addPlaintext()
	case opensArray(first.text, c.opts.Alive):
		c.addArray()
	case c.inList && c.sizeAt(0) == nil:
		c.addLine()
	default:
		c.addGrid()
	}
	return c.present
}

// notes is what the comments above a case say of its format.
type notes struct{ plaintext, placed bool }

// addNotes takes the comments above a case.
func (c *cutter) addNotes() (n notes) {
	c.addWhile(func(l *caseLine) bool {
		if l.kind == commentLine || c.last != nil && c.last.kind == commentLine && string(l.text) == "#" {
			n.plaintext = n.plaintext || l.text[0] == '!'
			n.placed = n.placed || bytes.HasPrefix(l.text, []byte("#P "))
			return true
		}
		return l.kind == blankLine
	})
	return n
}

// addLine takes a line that is a whole case.
func (c *cutter) addLine() {
	line := c.add()
	c.inList = true
	c.present.isFlat = line.isFlat()
	isString := line.kind == rowLine && line.fields == 1 && line.width > 1
	if isString && !line.isFlat() && c.opts.Format == "" {
		c.present.doubt = doubt{Kind: tookAsRow, Width: line.width}
	}
}

// addMarked takes a file in a format that has no end but the start of the next.
func (c *cutter) addMarked() {
	c.add()
	c.skims = true
	c.addWhile(func(l *caseLine) bool { return !l.beginsFile() })
	c.skims = false
}

// addRuns takes RLE, which ends at its "!". One that lacks it ends where the next begins.
func (c *cutter) addRuns() {
	isEnded := func() bool { return c.last.kind != commentLine && bytes.IndexByte(c.last.text, '!') >= 0 }
	hasHeader := isRLEHeader(c.add().text)
	c.skims = true
	defer func() { c.skims = false }()
	for !isEnded() {
		next := c.peek(0)
		if next.kind == endOfInput || next.beginsFile() || !hasHeader && next.kind == blankLine {
			return
		}
		if next.kind == commentLine && c.commentsLeadToHeader() {
			return
		}
		c.add()
	}
	c.inList = !hasHeader
	if hasHeader && c.opts.MayBeSingle { // people's files have remarks after the "!"
		c.addWhile(func(l *caseLine) bool {
			return !l.beginsFile() && (l.kind != commentLine || !c.commentsLeadToHeader())
		})
	}
}

// commentsLeadToHeader reports whether the comments ahead are those of the next RLE.
func (c *cutter) commentsLeadToHeader() bool {
	i := 0
	for i < maxTitleLines && (c.peek(i).kind == commentLine || c.peek(i).kind == blankLine) {
		i++
	}
	return isRLEHeader(c.peek(i).text)
}

// addPlaintext takes rows among which a blank line is an empty row. So only the next case's comments end them.
func (c *cutter) addPlaintext() {
	c.addWhile(func(l *caseLine) bool {
		if l.kind == commentLine {
			return c.last.kind != blankLine && !bytes.HasPrefix(l.text, []byte("!Name:")) && l.text[0] == '!'
		}
		isDamagedRow := c.last.kind != blankLine && l.kind != runsLine
		return l.kind == blankLine || l.isPlaintextRow() || isDamagedRow
	})
}

// opensArray reports whether a line leaves a bracket open, other than as a symbol of a grid.
func opensArray(text []byte, alive rune) bool {
	isSymbol := bytes.ContainsRune([]byte("[](){}"), alive) || len(text) > 2 && countSymbols(text) <= 2
	return bracketDepth(text) > 0 && !isSymbol
}

// addArray takes lines until their brackets close. An array that is cut short ends where the next begins.
func (c *cutter) addArray() {
	first := c.add()
	opening := first.text[:min(2, len(first.text))]
	for depth := bracketDepth(first.text); depth > 0; depth += bracketDepth(c.add().text) {
		next := c.peek(0)
		startsAlike := len(opening) == 2 && bytes.HasPrefix(next.text, opening) && bracketDepth(opening) == 2
		if next.kind == endOfInput || next.kind == blankLine || startsAlike {
			return
		}
	}
}

// addGrid takes rows, with the size or the title that may stand above them. They may turn out to be flat strings.
func (c *cutter) addGrid() {
	size := c.sizeAt(0)
	if size == nil && c.areFlatStrings() {
		c.addLine()
		return
	}
	for c.peek(0).kind == proseLine && c.peek(1).kind != wholeLine && !c.endsGrid(1) {
		c.add()
		size = c.sizeAt(0)
	}
	rows := 0
	if size != nil {
		for range size.lines {
			c.add()
		}
	}
	for ; rows == 0 || !c.endsGrid(0) && !c.startsAnother(size, rows); rows++ {
		c.add()
		if size != nil && size.isFlat {
			c.inList = true
			return
		}
	}
	if rows == 1 && size == nil {
		c.readLoneRow()
	}
	c.hasGrids = c.hasGrids || rows > 1
	if size != nil && rows == size.rows && c.isTerminator() {
		c.take()
	}
}

// readLoneRow decides whether a line between blank ones, such as "1111", is a flat string or a pattern of one row.
// Where grids need not be squares, one in other symbols, such as "OOOO", is a row.
func (c *cutter) readLoneRow() {
	if c.opts.Square || c.opts.Format != "" || !c.last.isFlat() || !c.last.mayBeCells() {
		return
	}
	c.present.isFlat = true
	c.present.doubt = doubt{Kind: tookAsSquare}
}

// endsGrid reports whether the line that is i ahead can be no part of a grid above it.
func (c *cutter) endsGrid(i int) bool {
	next := c.peek(i)
	return next.kind == endOfInput || next.kind == blankLine || next.beginsFile()
}

// startsAnother reports whether the next line begins a case, though no blank line ends the rows above it.
func (c *cutter) startsAnother(size *gridSize, rows int) bool {
	next := c.peek(0)
	isFull := size != nil && rows >= size.rows
	switch {
	case next.isTitle():
		return true
	case size == nil && len(c.last.numbers) == 2: // "2 3" above "2 4": coordinates
		return false
	case next.kind == wholeLine, next.kind == commentLine: // "010,101,010", or "# the next"
		return true
	case next.kind == runsLine: // "3o!"
		return bytes.HasSuffix(next.text, []byte{'!'})
	case next.numbers == nil: // one more row
		return false
	case isFull && c.isTerminator():
		return true
	case next.mayBeCells(): // "10" is a size only above a row of ten, and where it cannot be a row itself
		return (isFull || next.width != c.last.width) && c.sizeAt(0) != nil
	}
	return !c.endsGrid(1) // "3" is the size of the next grid, unless none follows
}

// isTerminator reports whether the input ends with a judge's "0" or "0 0".
func (c *cutter) isTerminator() bool {
	numbers := c.peek(0).numbers
	return numbers != nil && slices.Max(numbers) == 0 && c.peek(c.filledFrom(1)).kind == endOfInput
}

// addOBI takes N and Q, on one line or two, and then N rows.
func (c *cutter) addOBI() {
	if c.peek(0).kind == proseLine && !c.endsGrid(1) { // a title
		c.add()
	}
	header := c.add()
	if len(header.numbers) == 1 && len(c.peek(0).numbers) == 1 {
		c.add()
	}
	side := math.MaxInt // without an N, all up to the next case is one bad case
	if header.numbers != nil {
		side = header.numbers[0]
		c.addWhile(func(l *caseLine) bool { return l.kind == blankLine })
	}
	for rows := 0; rows < side && !c.endsGrid(0) && !c.peek(0).isTitle() && !c.isOBIHeader(side); rows++ {
		c.add()
	}
	// Rows too many make this case bad, and are no case of their own. But an answer does not wait for them.
	for len(header.numbers) == 2 && c.hasArrived() && c.peek(0).width == side && c.peek(0).fields == c.last.fields {
		if c.isOBIHeader(side) || c.isTerminator() || side <= 2 { // "1 1" may be the next header
			break
		}
		c.add()
	}
}

// isOBIHeader reports whether the next line is an N and a Q, and not a row of a grid of some side.
func (c *cutter) isOBIHeader(side int) bool {
	next := c.peek(0)
	mayBeRow := side == 2 && next.mayBeCells() // "1 1"
	return next.fields == 2 && len(next.numbers) == 2 && !mayBeRow && c.peek(1).width == next.numbers[0]
}
