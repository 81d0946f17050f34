package format

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
)

// A grid is text in two symbols, with no header. Spaces, commas and semicolons
// cut each line into fields. Fields of one symbol each are the cells of one
// row; otherwise each field is a row. A number before or after the grid gives
// its side or its area, and a first line of two numbers its rows and columns.

// A size is a number that stands beside a grid.
type size struct {
	text  string
	value int
	line  int
}

type gridReader struct {
	*source
	*painter
	opts       Options
	w, h       int
	firstLine  int
	lastLine   int
	sizes      []size
	sides      []int // from a first line of two numbers
	sidesLine  int
	indent     int
	failure    error
	spacedRows int // the first line of rows parted by white space, or 0
}

// readRows reads any of the forms that give each cell, row by row.
func readRows(_ string, s *source, head []byte, opts Options) (pattern.Data, error) {
	if looksLikeMatrix(head) {
		return readMatrix(s)
	}
	return readGrid(s, opts)
}

func readGrid(s *source, opts Options) (pattern.Data, error) {
	if separator, mark, ok := onEmptyCells(s.head(), opts.Alive); ok {
		return readMarked(s, opts, separator, mark)
	}
	if live, ok := onSpaces(s.head(), opts.Alive); ok {
		if opts.Alive == 0 && !opts.Sparse {
			return pattern.Data{}, errorAt(s.line+1,
				"the spaces could be dead cells or could part cells; if they are dead, say --alive '%c'", live)
		}
		return readRagged(s, opts, ' ', live, nil)
	}
	g := &gridReader{source: s, painter: newPainter(opts), opts: opts}
	if err := g.readLines(); err != nil {
		return pattern.Data{}, err
	}
	d, err := g.finish(g.w, g.h)
	if err == nil {
		err = g.settle(d, opts)
	}
	if err != nil {
		return d, err
	}
	return g.shape(d)
}

// nextLine returns the next line that has fields: one without fields at the end of the input, or after a failure.
func (g *gridReader) nextLine() splitLine {
	for g.failure == nil {
		text, ok := g.nextFilled()
		if !ok {
			break
		}
		line, err := splitRow(text)
		if line.number = g.line; err != nil {
			g.failure = errorAt(g.line, "%w", err)
		} else if len(line.fields) > 0 {
			return line
		}
	}
	return splitLine{}
}

// takeSides records a first line such as "3 4" or "3x4", unless it can be part of the grid.
func (g *gridReader) takeSides(line, next splitLine) bool {
	fields := line.fields
	if len(fields) <= 3 {
		fields = bytes.FieldsFunc(bytes.Join(fields, []byte{' '}), func(r rune) bool { return r == ' ' || r == 'x' || r == '×' })
	}
	if len(fields) != 2 || next.fields == nil || line.words || bytes.ContainsAny(next.fields[0], "x×") {
		return false
	}
	rows, okRows := parseSize(fields[0])
	columns, okColumns := parseSize(fields[1])
	likeARow := len(fields[1]) == len(next.fields[0]) && (isBinary(fields[1]) || unicode.IsDigit(g.opts.Alive))
	if !okRows || !okColumns || likeARow && (len(fields[1]) > 1 || len(next.fields) == 2) {
		return false
	}
	g.sides, g.sidesLine = []int{rows, columns}, line.number
	return true
}

// readLines reads a line ahead, since only the last field of the last line can be a size.
func (g *gridReader) readLines() error {
	line, ahead := g.nextLine(), g.nextLine()
	if g.takeSides(line, ahead) {
		line, ahead = ahead, g.nextLine()
	}
	var before []byte // the last field of the line before
	for first := true; line.fields != nil; first = false {
		if first {
			g.takeLeadingSize(&line, ahead)
		}
		if n := len(line.fields); ahead.fields == nil && n > 0 {
			if n > 1 {
				before = line.fields[n-2]
			}
			if before != nil && g.takeSize(line.fields[n-1], before, line.number) {
				line.fields = line.fields[:n-1]
			}
		}
		if len(line.fields) > 0 {
			before = line.fields[len(line.fields)-1]
			if err := g.addLine(line); err != nil {
				return err
			}
		}
		line, ahead = ahead, g.nextLine()
	}
	if g.h == 0 && g.failure == nil {
		return errorAt(g.line, "there are no cells")
	}
	return g.failure
}

func (g *gridReader) takeLeadingSize(line *splitLine, ahead splitLine) {
	rest := slices.Concat(line.fields[1:min(3, len(line.fields))], ahead.fields[:min(2, len(ahead.fields))])
	if len(rest) == 0 {
		return
	}
	// In "1111 4" both fields are numbers, and the shorter one is the size.
	if _, number := parseSize(rest[0]); number && len(rest) == 1 && len(rest[0]) < len(line.fields[0]) {
		return
	}
	if g.takeSize(line.fields[0], rest[0], line.number) {
		line.fields = line.fields[1:]
	}
}

// takeSize records a field as a size if it is a number, and cannot be a row or a cell like its neighbour.
func (g *gridReader) takeSize(field, neighbour []byte, line int) bool {
	value, ok := parseSize(field)
	if !ok {
		return false
	}
	if utf8.RuneCount(neighbour) == len(field) {
		digits := isBinary(field) || unicode.IsDigit(g.opts.Alive)
		if len(field) > 1 || digits && (unicode.IsDigit(rune(neighbour[0])) || neighbour[0] == unknownSymbol) {
			return false
		}
	}
	g.sizes = append(g.sizes, size{string(field), value, line})
	return true
}

func parseSize(field []byte) (int, bool) {
	if len(field) > 18 || field[0] < '1' || field[0] > '9' {
		return 0, false
	}
	value, err := strconv.Atoi(string(field))
	return value, err == nil
}

func (g *gridReader) addLine(line splitLine) error {
	switch {
	case g.h == 0:
		g.firstLine, g.indent = line.number, line.indent
	case line.indent != g.indent:
		return errorAt(line.number, "%w", errEmptyCell)
	case line.number > g.lastLine+1:
		return errorAt(g.lastLine+1, "a blank line stands inside the grid")
	}
	g.lastLine = line.number
	rows := line.fields
	if len(rows) > 1 && line.isCells() {
		rows = [][]byte{bytes.Join(rows, nil)}
	}
	if len(rows) > 1 && line.spaced && g.spacedRows == 0 {
		g.spacedRows = line.number
	}
	if g.spacedRows != 0 && g.firstLine != g.lastLine {
		return errorAt(g.spacedRows, "a space stands inside a row")
	}
	for _, row := range rows {
		if err := g.paint(row, g.h, line.number); err != nil {
			return err
		}
		width := utf8.RuneCount(row)
		if g.h > 0 && width != g.w {
			return errorAt(line.number, "row %d has %s, but the rows before it have %d", g.h+1, plural(width, "cell"), g.w)
		}
		g.w, g.h = width, g.h+1
	}
	return nil
}

// shape folds a flat string into a square where that is meant, and checks the sizes.
func (g *gridReader) shape(d pattern.Data) (pattern.Data, error) {
	side := int(math.Round(math.Sqrt(float64(g.w))))
	found := fmt.Sprintf("is %d x %d", g.w, g.h)
	if g.h == 1 {
		found = "has " + plural(g.w, "cell") + " in one row"
	}
	switch {
	case g.sides == nil:
	case g.h == 1 && g.w%g.sides[0] == 0 && g.w/g.sides[0] == g.sides[1]:
		d.Cells, d.Unknown = fold(d.Cells, g.sides[1]), fold(d.Unknown, g.sides[1])
	case !slices.Equal(g.sides, []int{g.h, g.w}) && !slices.Equal(g.sides, []int{g.w, g.h}):
		return d, errorAt(g.sidesLine, "the size, %d rows and %d columns, disagrees with the grid, which has %s of %s",
			g.sides[0], g.sides[1], plural(g.h, "row"), plural(g.w, "cell"))
	}
	if g.h == 1 && side > 1 && side*side == g.w && g.sides == nil {
		switch {
		case len(g.sizes) > 0 || g.opts.Square && g.opts.Format == "":
			d.Cells, d.Unknown = fold(d.Cells, side), fold(d.Unknown, side)
			found += fmt.Sprintf(", or %d x %d", side, side)
		case g.opts.Format == "":
			g.opts.warn("line %d: read as one row of %d cells (--from bits says so); for a square, put its side, %d, before it",
				g.firstLine, g.w, side)
		}
	}
	w, h := d.Cells.W, d.Cells.H
	d.FirstLine, d.RowPerLine = g.firstLine, g.lastLine-g.firstLine+1 == h
	for _, s := range g.sizes {
		if w == h && s.value == w || s.value == w*h && (w == h || h > 1) {
			continue
		}
		if isBinary([]byte(s.text)) && len(s.text) > 1 {
			return d, errorAt(s.line, "the grid %s, so %s is neither a row of it nor its size", found, s.text)
		}
		return d, errorAt(s.line, "the size, %d, disagrees with the grid, which %s", s.value, found)
	}
	return d, nil
}

func fold(row *grid.Grid, width int) *grid.Grid {
	if row == nil {
		return nil
	}
	return grid.FromFunc(width, row.W/width, func(x, y int) bool { return row.Get(y*width+x, 0) })
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
