// Package apgcode writes and reads the codes by which Catagolue knows objects, and has their common names.
package apgcode

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
)

const symbols = "0123456789abcdefghijklmnopqrstuvwxyz"

// Encode writes cells after a transform, wherever they are.
func Encode(cells []image.Point, t geom.Transform) string {
	if len(cells) == 0 {
		return ""
	}
	moved := make([]image.Point, len(cells))
	for i, p := range cells {
		moved[i] = t.Apply(p)
	}
	corner := moved[0]
	for _, p := range moved {
		corner = image.Pt(min(corner.X, p.X), min(corner.Y, p.Y))
	}
	slices.SortFunc(moved, func(a, b image.Point) int { return cmp.Or((a.Y-corner.Y)/5-(b.Y-corner.Y)/5, a.X-b.X) })
	var code []byte
	var at image.Point // the next column, and the strip
	column := 0
	for _, p := range moved {
		if p = p.Sub(corner); p.Y/5 == at.Y && p.X < at.X {
			code = code[:len(code)-1]
		} else {
			for column = 0; at.Y < p.Y/5; at = image.Pt(0, at.Y+1) {
				code = append(code, 'z')
			}
			code, at.X = appendGap(code, p.X-at.X), p.X+1
		}
		column |= 1 << (p.Y % 5)
		code = append(code, symbols[column])
	}
	return string(code)
}

func appendGap(code []byte, n int) []byte {
	for ; n >= 4; n -= min(n, 39) {
		code = append(code, 'y', symbols[min(n, 39)-4])
	}
	return append(code, [...]string{"", "0", "w", "x"}[n]...)
}

// Decode reads a code such as xq4_153: strips five rows high, a symbol to a column.
func Decode(code string) (*grid.Grid, bool) {
	prefix, strips, _ := strings.Cut(code, "_")
	if len(prefix) < 3 || prefix[0] != 'x' || !strings.ContainsAny(prefix[1:2], "spq") ||
		strings.Trim(prefix[2:], symbols[:10]) != "" || strips == "" || strings.Trim(strips, symbols) != "" {
		return nil, false
	}
	var live []image.Point
	var at, size image.Point
	for i := 0; i < len(strips); i++ {
		switch column := strings.IndexByte(symbols, strips[i]); strips[i] {
		case 'w', 'x':
			at.X += 2 + int(strips[i]-'w')
		case 'y':
			if i++; i == len(strips) {
				return nil, false
			}
			at.X += 4 + strings.IndexByte(symbols, strips[i])
		case 'z':
			at = image.Pt(0, at.Y+5)
		default:
			for row := range 5 {
				if column>>row&1 != 0 {
					live = append(live, image.Pt(at.X, at.Y+row))
					size = image.Pt(max(size.X, at.X+1), max(size.Y, at.Y+row+1))
				}
			}
			at.X++
		}
	}
	if grid.Bytes(size.X, size.Y) > 1<<26 { // far beyond any object that has a code
		return nil, false
	}
	cells := grid.New(size.X, size.Y)
	for _, p := range live {
		cells.Set(p.X, p.Y, true)
	}
	return cells, true
}
