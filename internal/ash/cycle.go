package ash

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/apgcode"
	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/rule"
	"github.com/vida-life/vida/internal/tiles"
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
func NewCycle(phases []Cells, move image.Point) *Cycle {
	c := &Cycle{Phases: phases, Move: move}
	for t, cells := range phases {
		x, restX := floorDiv(move.X*t, len(phases))
		y, restY := floorDiv(move.Y*t, len(phases))
		r := cells.Bounds().Sub(image.Pt(x, y))
		r.Min = r.Min.Sub(image.Pt(min(restX, 1), min(restY, 1)))
		if c.box = c.box.Union(r); !c.Moves() {
			c.envelope = append(c.envelope, cells...)
		}
	}
	c.envelope = slices.Clone(Sorted(c.envelope))
	return c
}

func floorDiv(n, d int) (quotient, rest int) {
	if quotient, rest = n/d, n%d; rest < 0 {
		return quotient - 1, rest + d
	}
	return quotient, rest
}

// Code returns the apgcode. An object too large for one gets Catagolue's prefix for such objects, as in ov_p960.
func (c *Cycle) Code() string {
	if c.code != "" {
		return c.code
	}
	prefix := fmt.Sprint("p", c.Period())
	if c.Moves() {
		prefix = fmt.Sprint("q", c.Period())
	} else if c.Period() == 1 {
		prefix = fmt.Sprint("s", len(c.Phases[0]))
	}
	if c.code = "ov_" + prefix; max(c.box.Dx(), c.box.Dy()) <= 4096 && c.Period()*len(c.Phases[0]) <= 500_000 {
		phases := make([][]image.Point, c.Period())
		for i, cells := range c.Phases {
			phases[i] = cells
		}
		c.code = "x" + prefix + "_" + apgcode.Shortest(phases...)
	}
	return c.code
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

// At returns the cells of some bodies in some generation, as if each were alone.
func At(bodies []Body, t int) Cells {
	var list []image.Point
	for _, b := range bodies {
		list = b.AppendAt(list, t)
	}
	return Sorted(list)
}

// A Lab studies patterns under one rule, and remembers the shapes that it has met. It serves one goroutine, and must be closed.
type Lab struct {
	ctx     context.Context
	rule    rule.Rule
	threads int
	memory  budget.Memory
	// Progress, if set, is told now and then of the generation that a run has reached.
	Progress func(generation int)

	shapes map[string]finding
	key    []byte
	cells  Cells // scratch
	held   int   // the cells in shapes
	// steps counts the cells that have been stepped one by one. The search for a cycle stops once it passes allowed.
	steps, allowed int
	engine         *tiles.Engine // nil until it is needed
}

// A finding is a shape's cycle, or else the longest period that it does not have.
type finding struct {
	cycle *Cycle
	tried int
}

// NewLab returns a lab for a rule, which must be isotropic and must not have B0. Its work stops when ctx ends.
func NewLab(ctx context.Context, r rule.Rule, threads int, memory budget.Memory) *Lab {
	return &Lab{ctx: ctx, rule: r, threads: threads, memory: memory, shapes: map[string]finding{}}
}

// Close gives the lab's memory back.
func (l *Lab) Close() {
	if l.engine != nil {
		l.engine.Close()
	}
}

// mostHeld bounds the cells that a lab remembers, and so those of one cycle.
const mostHeld = 8 << 20

// Body returns the cells as a body, if they recur within the longest period when they are alone. There must be some.
func (l *Lab) Body(cells Cells, longest int) (Body, bool) {
	key := l.key[:0]
	for _, p := range cells[1:] {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(p.X-cells[0].X)), int64(p.Y-cells[0].Y))
	}
	l.key = key
	found := l.shapes[string(key)]
	if found.cycle == nil && found.tried < longest {
		if l.held += len(cells) + 16; l.held > mostHeld || !l.memory.Fits(64*float64(l.held)) {
			l.shapes, l.held = map[string]finding{}, 0
		}
		found = l.search(cells.Moved(image.Point{}.Sub(cells[0])), longest)
		l.shapes[string(key)] = found
	}
	// What is known of a shape must not change the answer, or that would depend on what the lab has seen before.
	return Body{found.cycle, cells[0]}, found.cycle != nil && found.cycle.Period() <= longest
}

func (l *Lab) search(start Cells, longest int) finding {
	const endless = 1 << 40
	size, now, spare := start.Bounds().Size(), slices.Clone(start), Cells(nil)
	for period, total := 1, 0; period <= longest; period++ {
		if l.steps += len(now); l.allowed > 0 && l.steps > l.allowed || period%64 == 0 && l.ctx.Err() != nil {
			return finding{tried: period - 1}
		}
		now, spare = now.Step(&l.rule, spare[:0]), now
		total += len(now)
		if move, same := start.offsetTo(now); same && l.memory.Fits(32*float64(total)) {
			phases := []Cells{start}
			for len(phases) < period {
				phases = append(phases, slices.Clone(phases[len(phases)-1].Step(&l.rule, spare[:0])))
			}
			l.held += total
			return finding{cycle: NewCycle(phases, move)}
		}
		// What has died, or has spread far beyond its size, does not come back.
		if r := now.Bounds(); len(now) == 0 || max(r.Dx(), r.Dy()) > 4*max(size.X, size.Y)+200 || total > mostHeld {
			return finding{tried: endless}
		}
	}
	return finding{tried: longest}
}
