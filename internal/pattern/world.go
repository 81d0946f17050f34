package pattern

import (
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/rule"
)

// A World says what lies beyond a pattern's frame. The values are those of life.World.
type World int

// The worlds.
const (
	Default World = iota
	Plane
	Box
	Torus
	Free
)

// In settles which world d is in, and returns d with the frame that it has there.
//
// If the rule names a bounded grid, that grid is the default world and becomes
// the frame. Asking for a world of another kind drops the grid from the rule.
func (d Data) In(world World, memory budget.Memory) (Data, World, error) {
	if world < Default || world > Free {
		return d, world, fmt.Errorf("world %d does not exist", world)
	}
	named := Plane
	switch {
	case d.Bounds.Torus:
		named = Torus
	case d.Bounds != rule.Bounds{}:
		named = Box
	}
	if world == Default {
		world = named
	}
	if world != named || named == Plane {
		d.Bounds = rule.Bounds{}
		return d, world, nil
	}
	d, err := d.onBoundedGrid(memory)
	return d, world, err
}

// Centred returns the top-left cell of a w x h frame that is centred on the origin, as Golly centres it.
func Centred(w, h int) (x, y *big.Int) {
	return big.NewInt(int64(-(w / 2))), big.NewInt(int64(-(h / 2)))
}

// DefaultPlace returns where d's frame starts if no position is given: at the origin, or centred on a bounded grid.
func (d Data) DefaultPlace() (x, y *big.Int) {
	if d.Bounds != (rule.Bounds{}) {
		return Centred(d.Cells.W, d.Cells.H)
	}
	return new(big.Int), new(big.Int)
}

func (d Data) onBoundedGrid(memory budget.Memory) (Data, error) {
	w, h := d.Bounds.Width, d.Bounds.Height
	if err := memory.Check(grid.Bytes(w, h), "a bounded grid of %d x %d cells", w, h); err != nil {
		return d, err
	}
	x, y := Centred(w, h)
	corner := image.Pt(clamp(new(big.Int).Sub(x, d.X), w, d.Cells.W), clamp(new(big.Int).Sub(y, d.Y), h, d.Cells.H))
	frame := image.Rect(0, 0, w, h).Add(corner)
	for _, g := range []*grid.Grid{d.Cells, d.Unknown} {
		if g == nil || g.Bounds().In(frame) {
			continue
		}
		for p := range g.Live() {
			if !p.In(frame) {
				return d, fmt.Errorf("cell (%d,%d) lies outside the bounded grid %v, which runs from (%d,%d) to (%d,%d)",
					Plus(d.X, p.X), Plus(d.Y, p.Y), d.Bounds, x, y, Plus(x, w-1), Plus(y, h-1))
			}
		}
	}
	d = d.Reframed(frame)
	d.X, d.Y, d.Placed = x, y, true
	return d, nil
}

// clamp limits an offset to the range from -before to after.
func clamp(offset *big.Int, before, after int) int {
	if !offset.IsInt64() {
		return after
	}
	return int(max(int64(-before), min(offset.Int64(), int64(after))))
}

// Reframed returns d with the frame r, which is counted from the old frame's top-left cell.
func (d Data) Reframed(r image.Rectangle) Data {
	if r == d.Cells.Rect() {
		return d
	}
	for _, g := range []**grid.Grid{&d.Cells, &d.Unknown, &d.Unmarked} {
		if *g != nil {
			*g = (*g).Crop(r)
		}
	}
	d.RowPerLine = false
	return d.Moved(r.Min.X, r.Min.Y)
}
