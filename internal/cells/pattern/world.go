package pattern

import (
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A World is what a caller asks to have beyond a pattern's frame. The values are those of life.World.
// The rule has a say too, so In settles the shape, and all that follows goes by that.
type World int

// The worlds.
const (
	Default World = iota
	Plane
	Box
	Torus
	Free
)

// In settles the shape of the world that d is in, and returns d with the frame that it has there.
//
// If the rule names a bounded grid, that grid is the default world and becomes the frame, along each side that has
// an end. Asking for a world of another shape drops the grid from the rule.
func (d Data) In(world World, memory budget.Memory) (Data, geom.Shape, error) {
	if world < Default || world > Free {
		return d, geom.Plane, fmt.Errorf("world %d does not exist", world)
	}
	shape := [...]geom.Shape{
		Default: d.Topology.Shape, Plane: geom.Plane, Box: geom.Box, Torus: geom.Torus, Free: geom.Free,
	}[world]
	if shape == geom.Plane || shape != d.Topology.Shape {
		d.Topology = geom.Topology{}
		return d, shape, nil
	}
	if err := d.CheckInside(); err != nil {
		return d, shape, err
	}
	d, err := d.InFrame(d.OnGrid(d.Frame()), memory)
	d.Placed = true
	return d, shape, err
}

// OnGrid returns r with the extent of the rule's bounded grid, along each side of that which has an end.
func (d Data) OnGrid(r quadtree.Rect) quadtree.Rect {
	if w := int64(d.Topology.Width); w > 0 {
		r.X, r.W = big.NewInt(-(w / 2)), big.NewInt(w)
	}
	if h := int64(d.Topology.Height); h > 0 {
		r.Y, r.H = big.NewInt(-(h / 2)), big.NewInt(h)
	}
	return r
}

// CheckInside returns an error if a live or unknown cell lies outside the rule's bounded grid.
func (d Data) CheckInside() error {
	if d.Topology.Shape == geom.Plane {
		return nil
	}
	used := d.Used()
	room := d.OnGrid(used)
	if used.In(room) {
		return nil
	}
	cell := func(x, y *big.Int) string { return fmt.Sprintf("(%s,%s)", brief.Number(x), brief.Number(y)) }
	span := func(r quadtree.Rect) string {
		return cell(r.X, r.Y) + " to " + cell(Plus(r.EndX(), -1), Plus(r.EndY(), -1))
	}
	return d.Errorf(0, "a cell lies outside the bounded grid %v: the cells reach from %s, and the grid from %s; "+
		"give a larger grid with %v", d.Topology, span(used), span(room), advice.Rule)
}

// Phases returns the rules that d follows in a world, that of its own generation first.
//
// On the plane and on a grid that the rule names, B0 is shown as Golly shows it. Elsewhere the rule holds as it stands.
func (d Data) Phases(shape geom.Shape) rule.Phases {
	if shape != geom.Plane && d.Topology.Shape == geom.Plane {
		return d.Rule.Plain()
	}
	return d.Rule.OnDeadBackground().From(d.Generation.Bit(0))
}

// sideBits is the most bits of a side of a frame that is made a box or a torus. The engines add and double such sides
// as ints, which this leaves room for.
const sideBits = 40

// Surface returns the topology that d runs on, in a world of the shape that In has settled.
func (d Data) Surface(shape geom.Shape) (geom.Topology, error) {
	if d.Topology.Shape != geom.Plane || shape != geom.Box && shape != geom.Torus {
		return d.Topology, nil
	}
	frame := d.Frame()
	if max(frame.W.BitLen(), frame.H.BitLen()) > sideBits {
		const format = "a frame of %s x %s cells is too large for a box or a torus; use the plane"
		return geom.Topology{}, fmt.Errorf(format, brief.Number(frame.W), brief.Number(frame.H))
	}
	return geom.Topology{Shape: shape, Width: int(frame.W.Int64()), Height: int(frame.H.Int64())}, nil
}

// DefaultPlace returns where d's frame starts if no position is given: at the origin, or centred on a bounded grid.
func (d Data) DefaultPlace() (x, y *big.Int) {
	x, y = new(big.Int), new(big.Int)
	if d.Topology.Shape != geom.Plane { // as in Golly, the halves are rounded down
		frame := d.Frame()
		x.Neg(x.Rsh(frame.W, 1))
		y.Neg(y.Rsh(frame.H, 1))
	}
	return x, y
}
