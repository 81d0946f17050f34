package action

import (
	"image"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// cellsOf returns the live cells as small numbers, and a function that takes the bounds of some of them back to the
// plane. In a pattern that is too wide for package ash, the widest gaps are narrowed.
func cellsOf(m *meter.Meter, d pattern.Data) (ash.Cells, func(image.Rectangle) quadtree.Rect) {
	if ash.Check(d) == nil {
		onPlane := func(r image.Rectangle) quadtree.Rect { return quadtree.RectOf(r).Moved(d.X, d.Y) }
		return ash.FromPattern(m, d), onPlane
	}

	const bytesPerNumber = 64 // beside its digits
	frame := d.Frame()
	digitBytes := max(frame.X.BitLen(), frame.Y.BitLen(), frame.W.BitLen(), frame.H.BitLen()) / 8
	m.Need(int(d.Population().Int64())*(ash.BytesPerCell+2*(bytesPerNumber+digitBytes)), "listing the cells")
	var xs, ys []*big.Int
	for x, y := range d.Points() {
		m.Spend(200)
		xs = append(xs, x)
		ys = append(ys, y)
	}
	columns, rows := newAxis(xs), newAxis(ys)
	cells := make(ash.Cells, len(xs))
	for i := range cells {
		m.Spend(200)
		cells[i] = image.Pt(columns.place(xs[i]), rows.place(ys[i]))
	}
	return cells, func(r image.Rectangle) (wide quadtree.Rect) {
		wide.X, wide.W = columns.span(r.Min.X, r.Max.X)
		wide.Y, wide.H = rows.span(r.Min.Y, r.Max.Y)
		return wide
	}
}

// An axis gives each of some coordinates a small place. Their order is kept, and so is each gap up to widestGap.
type axis struct {
	coordinates []*big.Int
	places      []int
}

// widestGap, in cells, is far wider than a picture. A million such gaps are still within the reach of package ash.
const widestGap = 1 << 18

func newAxis(coordinates []*big.Int) axis {
	sorted := slices.SortedFunc(slices.Values(coordinates), (*big.Int).Cmp)
	a := axis{sorted, make([]int, len(sorted))}
	for i := 1; i < len(sorted); i++ {
		step := widestGap
		if gap := new(big.Int).Sub(sorted[i], sorted[i-1]); gap.Cmp(big.NewInt(widestGap)) < 0 {
			step = int(gap.Int64())
		}
		a.places[i] = a.places[i-1] + step
	}
	return a
}

func (a axis) place(coordinate *big.Int) int {
	i, _ := slices.BinarySearchFunc(a.coordinates, coordinate, (*big.Int).Cmp)
	return a.places[i]
}

// span returns the first coordinate and the length of the places from start up to end. A cell lies at each end of them.
func (a axis) span(start, end int) (first, length *big.Int) {
	i, _ := slices.BinarySearch(a.places, start)
	j, _ := slices.BinarySearch(a.places, end-1)
	return a.coordinates[i], new(big.Int).Sub(pattern.Plus(a.coordinates[j], 1), a.coordinates[i])
}
