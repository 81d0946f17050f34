// Package apgcode writes and reads the codes by which Catagolue knows objects.
//
// A code such as xq4_153 is a prefix, which says what the object is, and then its cells in extended Wechsler format:
// strips five rows high, from the top down, with a z between two. Each column of a strip is one digit in base 32,
// with the top cell as its lowest bit. Runs of empty columns are short: w is two, x is three, and y0 to yz are 4 to 39.
package apgcode

import (
	"cmp"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
)

const (
	digits    = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripRows = 5
	// A y stands for minGap to maxGap empty columns.
	minGap = 4
	maxGap = minGap + len(digits) - 1
)

// Prefix says what an object is: s and the population of a still life,
// p and the period of an oscillator, or q and the period of a spaceship.
func Prefix(period *big.Int, moves bool, population int) string {
	switch {
	case moves:
		return "q" + period.String()
	case period.Cmp(big.NewInt(1)) > 0:
		return "p" + period.String()
	}
	return fmt.Sprint("s", population)
}

// Oversized returns what stands for the code of an object that is too large for one, such as ov_p960.
func Oversized(prefix string) string { return "ov_" + prefix }

// Canonical returns an object's code: of all its phases and orientations, the shortest, and then the first in ASCII.
// It tells spend of its work, in rough nanoseconds, as it goes.
func Canonical[Cells ~[]image.Point](prefix string, phases []Cells, spend func(work int)) string {
	best := ""
	for _, cells := range phases {
		for t := range geom.Transforms {
			spend(200 * len(cells))
			strips := Encode(cells, t)
			if best == "" || len(strips) < len(best) || len(strips) == len(best) && strips < best {
				best = strips
			}
		}
	}
	return "x" + prefix + "_" + best
}

// Encode writes the strips of some cells after a transform, wherever they are.
func Encode(cells []image.Point, t geom.Transform) string {
	var code []byte
	strip, nextColumn := 0, 0
	column := 0 // the bits of the last digit
	for _, p := range inStripOrder(cells, t) {
		for ; strip < p.Y/stripRows; strip++ {
			code = append(code, 'z')
			nextColumn = 0
		}
		if p.X < nextColumn { // it is in the last column, whose digit is written anew
			code = code[:len(code)-1]
		} else {
			code = appendGap(code, p.X-nextColumn)
			nextColumn = p.X + 1
			column = 0
		}
		column |= 1 << (p.Y % stripRows)
		code = append(code, digits[column])
	}
	return string(code)
}

// inStripOrder returns cells after a transform, counted from their top-left corner, by strip and then by column.
func inStripOrder(cells []image.Point, t geom.Transform) []image.Point {
	moved := make([]image.Point, len(cells))
	var corner image.Point
	for i, p := range cells {
		moved[i] = t.Apply(p)
		if i == 0 {
			corner = moved[i]
		}
		corner = image.Pt(min(corner.X, moved[i].X), min(corner.Y, moved[i].Y))
	}
	for i, p := range moved {
		moved[i] = p.Sub(corner)
	}
	slices.SortFunc(moved, func(a, b image.Point) int { return cmp.Or(a.Y/stripRows-b.Y/stripRows, a.X-b.X) })
	return moved
}

// appendGap appends n empty columns.
func appendGap(code []byte, n int) []byte {
	for n >= minGap {
		run := min(n, maxGap)
		code = append(code, 'y', digits[run-minGap])
		n -= run
	}
	return append(code, [...]string{"", "0", "w", "x"}[n]...)
}

// maxBytes bounds the grid of a code. It is far beyond any object that has one, but a short text can ask for more.
const maxBytes = 1 << 26

// Decode reads a code such as xq4_153. It does not check that the cells are what the prefix says.
func Decode(code string) (*grid.Grid, bool) {
	prefix, strips, _ := strings.Cut(code, "_")
	if !isPrefix(prefix) {
		return nil, false
	}
	return DecodeStrips(strips)
}

// DecodeStrips reads what Encode writes.
func DecodeStrips(strips string) (*grid.Grid, bool) {
	if strips == "" || strings.Trim(strips, digits) != "" {
		return nil, false
	}
	live, ok := readStrips(strips)
	var size image.Point
	for _, p := range live {
		size = image.Pt(max(size.X, p.X+1), max(size.Y, p.Y+1))
	}
	if !ok || grid.Bytes(size.X, size.Y) > maxBytes {
		return nil, false
	}
	cells := grid.New(size.X, size.Y)
	for _, p := range live {
		cells.Set(p.X, p.Y, true)
	}
	return cells, true
}

// isPrefix reports whether a text is xs, xp or xq, and a number.
func isPrefix(text string) bool {
	return len(text) >= 3 && text[0] == 'x' && strings.ContainsAny(text[1:2], "spq") &&
		strings.Trim(text[2:], digits[:10]) == ""
}

// readStrips returns the live cells of strips that are made of digits. It fails if they end in the middle of a gap.
func readStrips(strips string) (live []image.Point, ok bool) {
	var at image.Point // the top cell of the next column
	for i := 0; i < len(strips); i++ {
		switch strips[i] {
		case 'w':
			at.X += 2
		case 'x':
			at.X += 3
		case 'y':
			i++
			if i == len(strips) {
				return nil, false
			}
			at.X += minGap + strings.IndexByte(digits, strips[i])
		case 'z':
			at = image.Pt(0, at.Y+stripRows)
		default:
			column := strings.IndexByte(digits, strips[i])
			for row := range stripRows {
				if column>>row&1 != 0 {
					live = append(live, image.Pt(at.X, at.Y+row))
				}
			}
			at.X++
		}
	}
	return live, true
}
