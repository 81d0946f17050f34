package format

import (
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// A flat list is painted as one row. This file gives it its shape, from its sizes or from where its lines end.

// rowBreaks records how semicolons and the ends of lines cut a list of cells into runs. If that list is the whole
// array, then the runs may be its rows.
type rowBreaks struct {
	count, cells       int // the runs, and the cells in them
	width              int // of the first run
	odd                int // the number of the first run of another width, from 1, or 0
	oddWidth, oddLine  int
	semicolons, commas bool
	whole              bool // the runs are certainly rows
}

// add records a break on a line, given how many of the list's cells stand before it.
func (b *rowBreaks) add(cells, line int) {
	width := cells - b.cells
	if width == 0 {
		return
	}
	b.count++
	b.cells = cells
	if b.count == 1 {
		b.width = width
	}
	if width != b.width && b.odd == 0 {
		b.odd = b.count
		b.oddWidth = width
		b.oddLine = line
	}
}

// pattern returns the grid that has been read. Flat says that it was one list of cells, or one string.
func (a *arrayReader) pattern(flat bool) (pattern.Data, error) {
	opts := a.opts
	if a.isBinary() && opts.Alive|1 != '1' {
		opts.Alive = 0 // they were numbers or booleans, and no symbols
	}
	d, err := a.resolved(a.w, a.h, opts)
	if err != nil {
		return d, err
	}
	d.FirstLine = a.firstLine
	if flat && a.unread != "" {
		return d, errorAt(a.firstLine, "%q may say how the list makes a grid; give a list of rows", a.unread)
	}
	a.completeSides(a.w*a.h, flat)
	if a.breaks.whole || flat && (a.breaks.semicolons || !a.given()) {
		d, err = a.foldAtBreaks(d)
		if err != nil {
			return d, err
		}
	}
	if flat && a.byColumns && a.rows > 0 {
		a.rows, a.columns = a.columns, a.rows
	}
	d, err = a.shape(d, flat && d.Cells.H == 1, opts)
	if err != nil {
		return d, err
	}
	if flat && a.byColumns && a.rows > 0 {
		d, err = transposed(d, opts)
		if err != nil {
			return d, err
		}
	}
	a.warnOfOtherReadings(d, flat)
	return d, nil
}

// foldAtBreaks makes rows of the runs of a flat list, unless the list was only wrapped to fit the page.
func (a *arrayReader) foldAtBreaks(d pattern.Data) (pattern.Data, error) {
	b := a.breaks
	square := squareSide(a.w)
	switch {
	case b.count <= 1, !b.semicolons && b.width == 1 && b.odd == 0:
		return d, nil
	case b.odd != 0 && !b.semicolons && square > 0 && (b.commas || b.odd == b.count && b.width > square):
		return d, nil
	case b.odd != 0:
		return d, raggedRow(b.oddLine, b.odd, b.oddWidth, b.width)
	case !b.semicolons && square > 0 && square != b.width && a.opts.Format == "":
		a.opts.warnAt(a.firstLine, "read as a row a line, %d x %d cells (%v says so); "+
			"for a square, put its side, %d, on a line before the list", b.width, b.count, formatHint(Bits), square)
	}
	return fold(d, b.width, a.opts.Memory)
}

// warnOfOtherReadings warns of what else the array may mean.
func (a *arrayReader) warnOfOtherReadings(d pattern.Data, flat bool) {
	if !flat && !a.given() && (a.anyString || a.loose) {
		warnOfFlatCases(d, a.isBinary(), Bits, a.opts)
	}
	warnOfLostSymbols(d, a.symbols, Bits, a.opts)
	if seen := a.pairsSeen; seen.mayBeCoordinates() && seen.tuples && !flat && a.opts.Format == "" && a.h > 2 {
		a.opts.warnAt(a.firstLine, "read as rows of two cells (%v says so); for coordinates, %v",
			formatHint(Bits), advice.SetFormat.With(Life106))
	}
}
