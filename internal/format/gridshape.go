package format

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A size is a number that stands beside a grid, and gives its side or its area.
type size struct {
	text  string
	value int
	line  int
}

// A sizing is all that the input says of a grid's size, apart from the cells themselves.
type sizing struct {
	sizes         []size
	rows, columns int // both or neither
	sidesLine     int
}

func (z sizing) given() bool { return z.rows > 0 || len(z.sizes) > 0 }

func parseSize(field []byte) (int, bool) {
	if len(field) == 0 || len(field) > 18 || field[0] < '1' || field[0] > '9' {
		return 0, false
	}
	value, err := strconv.Atoi(string(field))
	return value, err == nil
}

// parseSides reads a line such as "3 4" or "3x4".
func parseSides(line splitLine) (rows, columns int, ok bool) {
	const longest = 48 // bytes: two sizes, and what parts them
	if line.count > 3 || line.words || len(line.text) > longest || line.count == 1 && isBinary(line.text) {
		return 0, 0, false
	}
	fields := bytes.FieldsFunc(line.text, func(r rune) bool { return r == ' ' || r == 'x' || r == '×' })
	if len(fields) != 2 {
		return 0, 0, false
	}
	rows, okRows := parseSize(fields[0])
	columns, okColumns := parseSize(fields[1])
	return rows, columns, okRows && okColumns
}

// squareSide returns the side of a square of the given area, or 0 if there is none but a single cell.
func squareSide(cells int) int {
	if side := int(math.Round(math.Sqrt(float64(cells)))); side > 1 && side*side == cells {
		return side
	}
	return 0
}

// shape folds a flat string or list where that is meant, and checks the sizes. Flat says that d may be one.
func (z sizing) shape(d pattern.Data, flat bool, opts Options) (_ pattern.Data, err error) {
	w, h := d.Cells.W, d.Cells.H
	side := squareSide(w)
	switch {
	case flat && z.rows > 0 && w%z.rows == 0 && w/z.rows == z.columns:
		d, err = fold(d, z.columns, opts.Memory)
	case z.rows > 0 && (z.rows != h || z.columns != w) && (z.rows != w || z.columns != h):
		err = errorAt(z.sidesLine, "the size, %d rows and %d columns, disagrees with the grid, which has %s of %s",
			z.rows, z.columns, plural(h, "row"), plural(w, "cell"))
	case !flat || side == 0 || z.rows > 0:
	case len(z.sizes) > 0 || opts.Square && opts.Format == "":
		d, err = fold(d, side, opts.Memory)
	case opts.Format == "":
		opts.warnAt(d.FirstLine, "read as one row of %d cells (%v says so); "+
			"for a square, put its side, %d, before it",
			w, formatHint(Bits), side)
	}
	if err != nil {
		return d, err
	}
	return d, z.checkSizes(d.Cells.W, d.Cells.H, d.Cells.H != h)
}

func (z sizing) checkSizes(w, h int, folded bool) error {
	for _, s := range z.sizes {
		if w == h && s.value == w || s.value == w*h && (w == h || h > 1) {
			continue
		}
		found := fmt.Sprintf("is %d x %d", w, h)
		if folded || h == 1 {
			found = "has " + plural(w*h, "cell") + " in one row"
		}
		if folded {
			found += fmt.Sprintf(", or %d x %d", w, h)
		}
		if isBinary([]byte(s.text)) && len(s.text) > 1 {
			return errorAt(s.line, "the grid %s, so %s is neither a row of it nor its size", found, s.text)
		}
		return errorAt(s.line, "the size, %d, disagrees with the grid, which %s", s.value, found)
	}
	return nil
}

// fold cuts a pattern of one row into rows of the given width.
func fold(d pattern.Data, width int, memory budget.Memory) (pattern.Data, error) {
	height := d.Cells.W / width
	need := grid.Bytes(d.Cells.W, 1) + grid.Bytes(width, height)
	if d.Unknown != nil {
		need *= 2
	}
	if err := memory.Check(need, "a frame of %d x %d cells", width, height); err != nil {
		return d, errorAt(d.FirstLine, "%w", err)
	}
	for _, g := range []**grid.Grid{&d.Cells, &d.Unknown} {
		if *g == nil {
			continue
		}
		row := (*g).Row(0)
		folded := grid.New(width, height)
		for y := range height {
			for x := 0; x < width; x += 64 {
				folded.Row(y).Or(x, row.Bits(y*width+x, min(64, width-x)))
			}
		}
		*g = folded
	}
	d.RowPerLine = d.RowPerLine && height == 1
	return d, nil
}
