package format

import (
	"bytes"
	"image"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// A number beside a grid is a size, unless it can be a row or a cell. This file tells which.

func isLoneNumber(line splitLine) bool {
	_, ok := parseSize(line.text)
	return ok
}

// isSizeLine reports whether a line is one size or two, and not all 0 and 1.
func isSizeLine(line splitLine) bool {
	if line.count > 3 || len(line.text) > 48 || !bytes.ContainsAny(line.text, "23456789") {
		return false
	}
	_, _, sides := parseSides(line)
	return sides || isLoneNumber(line)
}

// takeSides records a first line such as "3 4" or "3x4", unless it can be part of the grid.
func (g *gridReader) takeSides(line, next splitLine) bool {
	rows, columns, ok := parseSides(line)
	if !ok || next.count == 0 {
		return false
	}
	second := strconv.AppendInt(nil, int64(columns), 10)
	// "1x1" may be a row in two symbols, if the next row has no other.
	crossed := bytes.ContainsAny(line.text, "x×") && bytes.ContainsAny(next.first(), "x×") &&
		len(bytes.Trim(next.text, string(line.text))) == 0
	likeARow := len(second) == len(next.first()) && (isBinary(second) || unicode.IsDigit(g.opts.Alive)) &&
		(len(second) > 1 || next.count == 2)
	if (crossed || likeARow) && g.opts.Format != Table {
		return false
	}
	g.rows, g.columns = rows, columns
	g.sidesLine = line.number
	return true
}

// takeSideLines records the rows and the columns from a line each, unless they can be part of the grid.
func (g *gridReader) takeSideLines(first, second, next splitLine) bool {
	if next.count == 0 || isLoneNumber(next) && !isBinary(next.text) {
		return false
	}
	// Two or three short rows may be followed by their area.
	if area, _ := parseSize(next.last()); len(first.text) == len(second.text) &&
		area == (1+next.count)*len(first.text) {
		return false
	}
	likeARow := func(line splitLine) bool {
		return len(line.text) == next.firstWidth() && g.mayBeCells(line.text, next.text)
	}
	if (likeARow(second) || likeARow(first) && isBinary(second.text)) && g.opts.Format != Table {
		return false
	}
	g.rows, _ = parseSize(first.text)
	g.columns, _ = parseSize(second.text)
	g.sidesLine = first.number
	return true
}

// mayBeCells reports whether a number may be a row or a cell, beside one of the same length.
func (g *gridReader) mayBeCells(number, neighbour []byte) bool {
	digits := isBinary(number) || unicode.IsDigit(g.opts.Alive)
	return len(number) > 1 || digits && (unicode.IsDigit(rune(neighbour[0])) || neighbour[0] == unknownSymbol)
}

func (g *gridReader) withoutLeadingSize(line, ahead splitLine) splitLine {
	rest := line.withoutFirst()
	neighbour := rest.first()
	if rest.count == 0 {
		neighbour = ahead.first()
	}
	if len(neighbour) == 0 {
		return line
	}
	// In "1111 4" both fields are numbers, and the shorter one is the size.
	if _, number := parseSize(neighbour); number && rest.count+ahead.count == 1 && len(neighbour) < len(line.first()) {
		return line
	}
	if g.takeSize(line.first(), neighbour, line.number) {
		return rest
	}
	return line
}

// withoutEnding takes a size or an end marker from the last line. Before is the last field of the line before.
func (g *gridReader) withoutEnding(line splitLine, before []byte) splitLine {
	if g.isEndMarker(line) {
		return splitLine{}
	}
	rest := line.withoutLast()
	if rest.count > 0 {
		before = rest.last()
	}
	if before != nil && g.takeSize(line.last(), before, line.number) {
		return rest
	}
	return line
}

// isEndMarker reports whether a line is a word for the end, or the size that ends a judge's input after a sized grid.
func (g *gridReader) isEndMarker(line splitLine) bool {
	if g.h == 0 || len(line.text) > len("-1 -1") {
		return false
	}
	sized := g.rows == g.h && g.columns == g.w || len(g.sizes) > 0 && g.sizes[0].value == g.h && g.w == g.h
	return isEndWord(line.text) || sized && slices.Contains([]string{"0", "0 0", "-1", "-1 -1"}, string(line.text))
}

func isEndWord(text []byte) bool {
	return bytes.EqualFold(text, []byte("end")) || bytes.EqualFold(text, []byte("eof"))
}

// takeSize records a field as a size if it is a number, and cannot be a row or a cell like its neighbour.
func (g *gridReader) takeSize(field, neighbour []byte, line int) bool {
	value, ok := parseSize(field)
	if !ok || g.opts.Format == CSV || utf8.RuneCount(neighbour) == len(field) && g.mayBeCells(field, neighbour) {
		return false
	}
	g.sizes = append(g.sizes, size{string(field), value, line})
	return true
}

// withoutColumnCount mends a grid of one column whose sides stand on a line each. The second of them, 1, was read as
// a live cell, since only the number of rows shows that it is none.
func (g *gridReader) withoutColumnCount(d pattern.Data) pattern.Data {
	if g.w != 1 || len(g.sizes) != 1 || g.sizes[0].value != g.h-1 || g.sizes[0].line != g.firstLine-1 ||
		!d.Cells.Get(0, 0) || g.symbols[0] != '1' {
		return d
	}
	g.sizes = nil
	below := d.Reframed(image.Rect(0, 1, 1, g.h)).Moved(0, -1)
	below.FirstLine = d.FirstLine + 1
	below.RowPerLine = true
	return below
}
