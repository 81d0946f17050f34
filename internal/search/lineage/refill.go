package lineage

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/rect"
)

// In a crowded target a flaw is tied to cells that are far off, beyond the discs that the solver can search. A long
// strip reaches those. Each refill is one of the strip's best at random, so flaws wander until two can become one.

const (
	// stripLength is the most cells along a strip. A shorter one has less choice. A longer one mostly covers cells that
	// are right, and more often meets another worker's.
	stripLength = 64
	// refillReach is how far from a live child a refill may put a cell. With less, more flaws stay along a target's
	// edge. Further cells are of no use.
	refillReach = 6
	// A worker refills leastStrips, and one more for each cellsPerStrip of the area, before it merges them.
	// With fewer strips, merging takes longer than they do. With more, two workers often change the same cells.
	leastStrips   = 3
	cellsPerStrip = 4000
)

// refill gives new cells to some strips of the best parent, each at a wrong cell. It is for a search over one
// generation. It returns how many cells that has put right.
func (w *worker) refill(ctx context.Context) int {
	_, base, flaws := w.wrongCells(ctx)
	if len(flaws) == 0 {
		return 0
	}
	h := slices.Clone(base)
	h.own(0, 0)
	near := dilate(h[1], refillReach)
	for range leastStrips + w.Size/cellsPerStrip {
		if ctx.Err() != nil {
			return 0
		}
		w.refillAt(h, near, flaws[w.random.IntN(len(flaws))])
	}
	return w.merge(ctx, base, h, w.beams[natural].patch)
}

// refillAt refills a strip that bears on a flaw, unless that makes more. Only the cells of near may come alive.
func (w *worker) refillAt(h history, near *grid.Grid, flaw image.Point) {
	direction := w.random.IntN(len(w.fillers))
	if w.fillers[direction] == nil {
		w.fillers[direction] = newFiller(w.ruleOf(0), direction == 1)
	}
	f := w.fillers[direction]
	along, across := image.Pt(1-direction, direction), image.Pt(direction, 1-direction)
	length := stripLength
	if w.JoinsEdges() { // it must not reach round to itself
		length = min(length, along.X*w.Area.Dx()+along.Y*w.Area.Dy()-rim)
	}
	if length < 1 {
		return
	}
	corner := flaw.Sub(along.Mul(rim + length/2)).Sub(across.Mul(1 + w.random.IntN(childRows)))
	point := func(x, row int) image.Point { return corner.Add(along.Mul(x)).Add(across.Mul(row)) }

	strip := make([]column, length+2*rim)
	free := image.Rect(rim, rim, rim+length, rim+freeRows)
	for at := range rect.Points(rect.Grow(free, rim)) {
		c, p := &strip[at.X], point(at.X, at.Y)
		isAlive := w.get(h[0], p)
		if isAlive {
			c.cells |= 1 << at.Y
		}
		if at.In(free) && (isAlive || w.get(near, p)) && w.get(w.needed[0], p) && !w.isFixed(0, p) {
			c.loose |= 1 << at.Y
		}
		if at.In(rect.Grow(free, 1)) && w.get(w.needed[1], p) {
			c.needed |= 1 << (at.Y - 1)
			if w.get(h[1], p) {
				c.wanted |= 1 << (at.Y - 1)
			}
		}
	}

	before := f.allFlaws(strip)
	f.steps = 0
	isFilled := f.fill(strip, w.random)
	w.work += f.steps // each takes about as long as an update of a belief
	if !isFilled || f.allFlaws(strip) > before {
		return
	}
	for at := range rect.Points(free) {
		if c := strip[at.X]; c.loose>>at.Y&1 != 0 {
			w.set(h[0], point(at.X, at.Y), c.cells>>at.Y&1 != 0)
		}
	}
}
