package ash

import (
	"image"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Cycle is a shape that recurs, in place or moved.
type Cycle struct {
	// Phases has each generation of one period.
	Phases []Cells
	// Move is how far it travels in a period.
	Move image.Point

	// box holds every phase, as seen by somebody who travels along with it.
	box      image.Rectangle
	envelope Cells  // all cells that are ever alive, if it stays in place
	objects  []Body // nil until Objects asks for them
	code     string // empty until Code asks for it
}

// NewCycle returns the cycle that has the given phases.
func NewCycle(m *meter.Meter, phases []Cells, move image.Point) *Cycle {
	c := &Cycle{Phases: phases, Move: move}
	total := 0
	for t, cells := range phases {
		m.Spend(20 + 2*len(cells))
		// The traveller is between two cells in most generations, so the box allows for both.
		x, restX := FloorDiv(move.X*t, len(phases))
		y, restY := FloorDiv(move.Y*t, len(phases))
		seen := cells.Bounds().Sub(image.Pt(x, y))
		seen.Min = seen.Min.Sub(image.Pt(min(restX, 1), min(restY, 1)))
		c.box = c.box.Union(seen)
		total += len(cells)
	}
	switch {
	case c.Moves():
	case len(phases) == 1:
		c.envelope = phases[0]
	default:
		all := make([]image.Point, 0, total)
		for _, cells := range phases {
			all = Append(m, all, cells)
		}
		c.envelope = Clone(m, Sorted(m, all))
	}
	return c
}

// BoxCycle returns a stand-in for something of which only the box and the velocity are known.
// It has no cells, and serves only to find what may meet it.
func BoxCycle(box image.Rectangle, period int, move image.Point) *Cycle {
	return &Cycle{Phases: make([]Cells, period), Move: move, box: box}
}

// Period returns the number of phases.
func (c *Cycle) Period() int { return len(c.Phases) }

// Moves reports whether it is a spaceship.
func (c *Cycle) Moves() bool { return c.Move != image.Point{} }

// sameVelocity reports whether two cycles keep their distance.
func sameVelocity(a, b *Cycle) bool { return a.Move.Mul(b.Period()) == b.Move.Mul(a.Period()) }

// A Body is a cycle in its place: At is what its first phase is moved by in generation 0.
type Body struct {
	*Cycle
	At image.Point
}

// Box returns a rectangle that holds the body in generation 0, and for ever if it travels along with it.
func (b Body) Box() image.Rectangle { return b.box.Add(b.At) }

// Later returns the body with its generations counted from t on. T must be a multiple of its period.
func (b Body) Later(t int) Body {
	if invariant.Checked {
		invariant.Assert(t%b.Period() == 0, "a body is moved on by part of its period")
	}
	return Body{b.Cycle, b.At.Add(b.Move.Mul(t / b.Period()))}
}

// AppendAt appends the body's cells in some generation, which may lie in the past. It is for few cells.
func (b Body) AppendAt(list []image.Point, t int) []image.Point {
	periods, phase := FloorDiv(t, b.Period())
	return b.Phases[phase].AppendMoved(list, b.At.Add(b.Move.Mul(periods)))
}

// AppendBody is Body.AppendAt for bodies and lists of any size.
func AppendBody(m *meter.Meter, list []image.Point, b Body, t int) []image.Point {
	periods, phase := FloorDiv(t, b.Period())
	return appendMoved(m, list, b.Phases[phase], b.At.Add(b.Move.Mul(periods)))
}

// CellsAt returns the cells of some bodies in some generation, as if each were alone.
func CellsAt(m *meter.Meter, bodies []Body, t int) Cells {
	population := Population(bodies, t)
	NeedCells(m, population)
	list := make([]image.Point, 0, population)
	for _, b := range bodies {
		list = AppendBody(m, list, b, t)
	}
	return Sorted(m, list)
}

// Population returns the number of cells that some bodies have in some generation.
func Population(bodies []Body, t int) (n int) {
	for _, b := range bodies {
		_, phase := FloorDiv(t, b.Period())
		n += len(b.Phases[phase])
	}
	return n
}

// FloorDiv divides by a d above 0, and rounds down, so that the rest is never negative.
func FloorDiv(n, d int) (quotient, rest int) {
	quotient, rest = n/d, n%d
	if rest < 0 {
		return quotient - 1, rest + d
	}
	return quotient, rest
}
