package format

import (
	"bytes"
	"strings"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// A grid is text in two symbols, with no header. Spaces, commas and semicolons
// cut each line into fields. Fields of one symbol each are the cells of one
// row; otherwise each field is a row. A number before or after the grid gives
// its side or its area, and two numbers before it its rows and columns.

type gridReader struct {
	*source
	*painter
	sizing
	opts      Options
	w, h      int
	firstLine int
	lastLine  int
	indent    int
	failure   error

	commas      bool // the first line is cells parted by commas or semicolons
	parted      bool // some line is cells parted by anything
	spacedRows  int  // the first line of rows parted by white space, or 0
	joinedRows  int  // the first line of several rows that may be a whole case, or 0
	sizeInside  bool // a line that was read as rows may be the size of a case
	joinedLines int  // those of several rows
	wholeCases  bool // a line of several rows makes a square
}

// readRows reads any of the forms that give each cell, row by row.
func readRows(s *source, opts Options) (pattern.Data, error) {
	head := s.head()
	if start, ok := findArray(head); ok {
		return readArray(s, start, opts)
	}
	if layout, ok := findTable(head, opts); ok {
		return readTable(s, layout, opts)
	}
	return readGrid(s, opts)
}

func readGrid(s *source, opts Options) (pattern.Data, error) {
	head := s.head()
	line := s.line + 1
	if separator, mark, ok := onEmptyCells(head, opts.Alive); ok {
		seen := surveyRows(head, separator)
		d, err := readMarked(s, opts, separator, mark)
		if err == nil {
			seen.warnOfBlankLine(line, CSV, opts)
		}
		return d, err
	}
	if live, ok := onSpaces(head, opts.Alive); ok {
		if opts.Alive == 0 && !opts.MostlyDead {
			return pattern.Data{}, errorAt(line,
				"the spaces could be dead cells or could part cells; if they are dead, %v", advice.SetAlive.With(live))
		}
		return readRagged(s, opts, ' ', live, nil)
	}
	g := &gridReader{source: s, painter: newPainter(opts), opts: opts}
	mayBeList := opts.Format == "" && surveyPairs(head).pairs > 2
	var d pattern.Data
	err := g.readLines()
	if err == nil {
		d, err = g.pattern()
	}
	if err != nil && mayBeList {
		err = withClause(err, "; for coordinates, %v, or %v if the first line is their size",
			advice.SetFormat.With(Life106), advice.Format.With(SizedList))
	}
	return d, err
}

// nextLine returns the next line that has fields: one without fields at the end of the input, or after a failure.
func (g *gridReader) nextLine() splitLine {
	for g.failure == nil {
		text, ok := g.nextFilled()
		if !ok {
			break
		}
		var line splitLine
		err := g.hold(len(text))
		if err == nil {
			line, err = splitRow(text)
		}
		if err != nil {
			g.failure = errorAt(g.line, "%w", err)
		} else if line.count > 0 {
			line.number = g.line
			return line
		}
	}
	return splitLine{}
}

// readLines reads a line ahead, since only the last field of the last line can be a size.
func (g *gridReader) readLines() error {
	line := g.nextLine()
	ahead := g.nextLine()
	var third splitLine // it has been read ahead as well, unless it is empty
	advance := func() {
		line, ahead, third = ahead, third, splitLine{}
		if ahead.count == 0 {
			ahead = g.nextLine()
		}
	}
	if isLoneNumber(line) && isLoneNumber(ahead) {
		third = g.nextLine()
	}
	switch {
	case g.opts.Format == CSV:
	case g.takeSides(line, ahead):
		advance()
	case g.takeSideLines(line, ahead, third):
		advance()
		advance()
	}
	if g.opts.Format == Table && g.rows == 0 && g.failure == nil {
		return errorAt(line.number, "the first line of a table must hold its rows and columns")
	}
	var before []byte // the last field of the line before
	for first := true; line.count > 0; first = false {
		if first {
			line = g.withoutLeadingSize(line, ahead)
		}
		if ahead.count == 0 && line.count > 0 {
			line = g.withoutEnding(line, before)
		}
		if line.count > 0 {
			before = line.last()
			if err := g.addLine(line); err != nil {
				return g.explain(err, line)
			}
		}
		advance()
	}
	if g.h == 0 && g.failure == nil {
		return errorAt(g.line, "there are no cells")
	}
	return g.failure
}

func (g *gridReader) addLine(line splitLine) error {
	cells := line.count > 1 && line.isCells()
	switch {
	case g.h == 0:
		g.firstLine = line.number
		g.indent = line.indent
		g.commas = cells && !line.spaced
	case line.indent != g.indent:
		return errorAt(line.number, "%w", errEmptyCell)
	case line.number > g.lastLine+1:
		return errorAt(g.lastLine+1, "a blank line stands inside the grid")
	}
	g.lastLine = line.number
	g.parted = g.parted || cells
	g.sizeInside = g.sizeInside || isSizeLine(line)
	joined := line.count > 1 && !cells
	if joined && line.spaced && g.spacedRows == 0 {
		g.spacedRows = line.number
	}
	if g.spacedRows != 0 && g.firstLine != g.lastLine {
		return errorAt(g.spacedRows, "a space stands inside a row")
	}
	if !joined {
		return g.addRow(line.joined(), line.number)
	}
	g.joinedLines++
	square := line.count == line.firstWidth()
	g.wholeCases = g.wholeCases || square
	if g.joinedRows == 0 && (square || !line.continued && line.number == g.firstLine) {
		g.joinedRows = line.number
	}
	for row := range line.fields() {
		if err := g.addRow(row, line.number); err != nil {
			return err
		}
	}
	return nil
}

func (g *gridReader) addRow(row []byte, line int) error {
	if err := g.paint(row, g.h, line); err != nil {
		return err
	}
	width := g.width(row)
	if g.h > 0 && width != g.w {
		return raggedRow(line, g.h+1, width, g.w)
	}
	if g.h == 0 {
		g.expect(width, g.rows)
	}
	g.w = width
	g.h++
	return nil
}

// explain adds to the error about a line that another case may start there.
func (g *gridReader) explain(err error, line splitLine) error {
	complete := g.h > 1 && g.h == g.w || g.h > 0 && g.h == g.rows
	flat := squareSide(g.w) > 0 && (g.h == 1 || squareSide(line.firstWidth()) > 0)
	sized := g.sizeInside || isSizeLine(line)
	blank := g.h > 0 && line.number > g.lastLine+1
	heading := isProse(line.text) || isRuledLine(line.text)
	if complete || flat || sized || blank || heading || g.joinedRows != 0 || g.spacedRows != 0 {
		return g.opts.maybeCases(err)
	}
	return err
}

// isRuledLine reports whether a line is drawn across a table, or between cases.
func isRuledLine(line []byte) bool {
	return bytes.ContainsAny(line, "-=─━═") && !bytes.ContainsFunc(line, func(r rune) bool {
		boxDrawing := r >= '─' && r <= '╿'
		return !boxDrawing && !strings.ContainsRune("-=+:| \t\n", r)
	})
}

// pattern returns the grid that has been read, in the shape that is meant.
func (g *gridReader) pattern() (pattern.Data, error) {
	d, err := g.resolved(g.w, g.h, g.opts)
	if err != nil {
		return d, err
	}
	d.FirstLine = g.firstLine
	d.RowPerLine = g.lastLine-g.firstLine+1 == g.h
	d = g.withoutColumnCount(d)
	// One line of a CSV file is a row, and needs no warning to say so.
	flat := g.h == 1 && (!g.commas || g.opts.Square || g.given())
	d, err = g.shape(d, flat, g.opts)
	if err != nil && (g.h > 1 || len(g.sizes) == 1 && g.sizes[0].value == 1 || g.rows == 1) {
		return d, g.opts.maybeCases(err) // the size may be a count of cases
	}
	if err == nil {
		err = g.checkJoinedRows()
	}
	if err != nil {
		return d, err
	}
	if !g.parted && d.RowPerLine && !g.given() {
		warnOfFlatCases(d, g.isBinary(), Bits, g.opts)
	}
	warnOfLostSymbols(d, g.symbols, Bits, g.opts)
	return d, nil
}

// checkJoinedRows decides whether several lines of joined rows are one grid. They may be if they make a square.
func (g *gridReader) checkJoinedRows() error {
	if g.joinedRows == 0 || g.firstLine == g.lastLine || g.given() || g.opts.Format != "" {
		return nil
	}
	const reading = "one grid of %d x %d cells (%v says so)" + ifCases
	if g.joinedLines > 1 && (g.wholeCases || g.w != g.h) {
		return errorAt(g.joinedRows, "this line of joined rows may be a whole case, or part of "+reading,
			g.w, g.h, formatHint(Bits), g.opts.eachHint())
	}
	g.opts.warnAt(g.joinedRows, "read as part of "+reading, g.w, g.h, formatHint(Bits), g.opts.eachHint())
	return nil
}
