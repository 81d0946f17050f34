package ash

import (
	"encoding/binary"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/cells/geom"
)

// A Cycle is a pattern that recurs, in place or moved.
type Cycle struct {
	// Phases has each generation of one period. The first cell of the first is at the origin.
	Phases []Cells
	// Move is how far it travels in a period.
	Move image.Point

	// box holds every phase, as seen by somebody who travels along with it.
	box      image.Rectangle
	envelope Cells  // all cells that are ever alive, if it stays in place
	parts    []Body // nil until they are asked for
	code     string
}

// Period returns the number of phases.
func (c *Cycle) Period() int { return len(c.Phases) }

// Moves reports whether it is a spaceship.
func (c *Cycle) Moves() bool { return c.Move != image.Point{} }

// NewCycle returns the cycle that has the given phases.
func (l *Lab) NewCycle(phases []Cells, move image.Point) *Cycle {
	c := &Cycle{Phases: phases, Move: move}
	total := 0
	for t, cells := range phases {
		l.Spend(20 + 2*len(cells))
		x, restX := floorDiv(move.X*t, len(phases))
		y, restY := floorDiv(move.Y*t, len(phases))
		r := cells.Bounds().Sub(image.Pt(x, y))
		r.Min = r.Min.Sub(image.Pt(min(restX, 1), min(restY, 1)))
		c.box = c.box.Union(r)
		total += len(cells)
	}
	switch {
	case c.Moves():
	case len(phases) == 1:
		c.envelope = phases[0]
	default:
		all := make([]image.Point, 0, total)
		for _, cells := range phases {
			all = l.appendMoved(all, cells, image.Point{})
		}
		c.envelope = l.clone(l.Sorted(all))
	}
	return c
}

func floorDiv(n, d int) (quotient, rest int) {
	if quotient, rest = n/d, n%d; rest < 0 {
		return quotient - 1, rest + d
	}
	return quotient, rest
}

// The largest object that has a full apgcode: its side, and its cells in all phases.
const (
	codeSide  = 4096
	codeCells = 500_000
)

// Code returns the apgcode. An object too large for one gets Catagolue's prefix for such objects, as in ov_p960.
func (l *Lab) Code(c *Cycle) string {
	if c.code != "" {
		return c.code
	}
	prefix := apgcode.Prefix(big.NewInt(int64(c.Period())), c.Moves(), len(c.Phases[0]))
	if max(c.box.Dx(), c.box.Dy()) <= codeSide && c.Period()*len(c.Phases[0]) <= codeCells {
		c.code = apgcode.Canonical(prefix, c.Phases, l.Spend)
	} else {
		c.code = apgcode.Oversized(prefix)
	}
	return c.code
}

// Turned returns cells after a transform.
func (l *Lab) Turned(cells Cells, t geom.Transform) Cells {
	turned := make([]image.Point, len(cells))
	for i, p := range cells {
		l.Spend(8)
		turned[i] = t.Apply(p)
	}
	return l.Sorted(turned)
}

// Shape returns a key that is the same for the same cells in any place. There must be some.
func (l *Lab) Shape(cells Cells) string { return string(l.shapeKey(cells)) }

// shapeKey is Shape in storage that the next call uses again.
func (l *Lab) shapeKey(cells Cells) []byte {
	key := l.key[:0]
	for i, p := range cells[1:] {
		l.Spend(8)
		key = binary.AppendVarint(key, int64(p.X-cells[i].X))
		key = binary.AppendVarint(key, int64(p.Y-cells[i].Y))
	}
	l.key = key
	return key
}

// A Body is a cycle in its place: At is where its first phase is in generation 0.
type Body struct {
	*Cycle
	At image.Point
}

// AppendAt appends the body's cells in some generation, which may lie in the past.
func (b Body) AppendAt(list []image.Point, t int) []image.Point {
	turns, phase := floorDiv(t, b.Period())
	return b.Phases[phase].appendMoved(list, b.At.Add(b.Move.Mul(turns)))
}

// since returns the body that is in generation t as the given one is in generation 0.
func (l *Lab) since(b Body, t int) Body {
	if t%b.Period() == 0 {
		return b.later(-t)
	}
	past, _ := l.Body(b.AppendAt(nil, -t), b.Period())
	return past
}

// appendAt is AppendAt for bodies and lists of any size.
func (l *Lab) appendAt(list []image.Point, b Body, t int) []image.Point {
	turns, phase := floorDiv(t, b.Period())
	return l.appendMoved(list, b.Phases[phase], b.At.Add(b.Move.Mul(turns)))
}

// At returns the cells of some bodies in some generation, as if each were alone.
func (l *Lab) At(bodies []Body, t int) Cells {
	population := Population(bodies, t)
	l.need(bytesPerCell*population, "taking the pattern apart")
	list := make([]image.Point, 0, population)
	for _, b := range bodies {
		list = l.appendAt(list, b, t)
	}
	return l.Sorted(list)
}

// Population returns the number of cells that some bodies have in some generation.
func Population(bodies []Body, t int) (n int) {
	for _, b := range bodies {
		_, phase := floorDiv(t, b.Period())
		n += len(b.Phases[phase])
	}
	return n
}

// A finding is a shape's cycle, or else the longest period that it does not have.
type finding struct {
	cycle *Cycle
	tried int
}

// mostHeld bounds the cells that a lab remembers, and so those of one cycle.
const mostHeld = 8 << 20

const (
	// bytesPerHeld is the memory for a cell that a lab remembers.
	bytesPerHeld = 24
	// bytesPerPhaseCell is that for a cell in one phase of a cycle, while the cycle is made or cut into objects.
	bytesPerPhaseCell = 128
)

// Body returns the cells as a body, if they recur within the longest period when they are alone. There must be some.
func (l *Lab) Body(cells Cells, longest int) (Body, bool) {
	key := l.shapeKey(cells)
	found := l.shapes[string(key)]
	if found.cycle == nil && found.tried < longest {
		l.held += len(cells) + 16
		if l.held > mostHeld || !l.canKeep(bytesPerHeld*l.held) {
			l.shapes, l.held = map[string]finding{}, 0
		}
		found = l.search(l.atOrigin(cells), longest)
		l.shapes[string(key)] = found
	}
	// What is known of a shape must not change the answer, or that would depend on what the lab has seen before.
	return Body{found.cycle, cells[0]}, found.cycle != nil && found.cycle.Period() <= longest
}

func (l *Lab) search(start Cells, longest int) finding {
	const endless = 1 << 40
	size, now, spare := start.Bounds().Size(), l.clone(start), Cells(nil)
	for period, total := 1, 0; period <= longest; period++ {
		l.steps += len(now)
		if l.allowed > 0 && l.steps > l.allowed {
			return finding{tried: period - 1}
		}
		now, spare = l.step(now, spare[:0]), now
		total += len(now)
		if move, same := start.offsetTo(now); same {
			return finding{cycle: l.cycleOf(start, period, move)}
		}
		l.need(bytesPerCell*len(now), "taking the pattern apart")
		// What has died, or has spread far beyond its size, does not come back.
		if r := now.Bounds(); len(now) == 0 || max(r.Dx(), r.Dy()) > 4*max(size.X, size.Y)+200 || total > mostHeld {
			return finding{tried: endless}
		}
	}
	return finding{tried: longest}
}

// cycleOf returns the cycle of cells that are known to recur. The first is at the origin.
func (l *Lab) cycleOf(start Cells, period int, move image.Point) *Cycle {
	var phases []Cells
	var next Cells
	for now := start; ; now = l.clone(next) {
		phases = append(phases, now)
		l.held += len(now)
		l.fresh += len(now)
		l.need(bytesPerPhaseCell*l.fresh, "holding the phases of the objects")
		if len(phases) == period {
			return l.NewCycle(phases, move)
		}
		next = l.step(now, next[:0])
	}
}
