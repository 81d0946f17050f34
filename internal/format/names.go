package format

import (
	"image"
	"strings"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
)

// Named returns the pattern that a common name or an apgcode stands for.
func Named(name string) (pattern.Data, bool) {
	if runs := commonPattern(strings.ToLower(name)); runs != "" {
		d, err := Read(strings.NewReader(runs), Options{Format: RLE})
		d.FirstLine = 0
		return d, err == nil
	}
	cells, ok := decodeApgcode(name)
	return pattern.New(cells), ok
}

func commonPattern(name string) string {
	return map[string]string{
		"acorn":       "bo$3bo$2o2b3o!",
		"beacon":      "2o$2o$2b2o$2b2o!",
		"beehive":     "b2o$o2bo$b2o!",
		"blinker":     "3o!",
		"block":       "2o$2o!",
		"boat":        "2o$obo$bo!",
		"diehard":     "6bo$2o$bo3b3o!",
		"glider":      "bo$2bo$3o!",
		"loaf":        "b2o$o2bo$bobo$2bo!",
		"lwss":        "bo2bo$o$o3bo$4o!",
		"r-pentomino": "b2o$2o$bo!",
		"toad":        "b3o$3o!",
		"gosper-gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$" +
			"2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
	}[name]
}

// decodeApgcode reads a code such as xq4_153: strips five rows high, a symbol to a column.
func decodeApgcode(code string) (*grid.Grid, bool) {
	const symbols = "0123456789abcdefghijklmnopqrstuvwxyz"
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
