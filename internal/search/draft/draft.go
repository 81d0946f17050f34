// Package draft lays a parent problem out in spacetime, and holds a partial solution of it.
//
// Layer 0 of the map is the ancestor, and the last layer is the target's parent. The target is kept beside the map,
// as demands on the children of that last layer. A position has one constraint for each layer whose child matters
// there: that the child follows by the rule.
//
// A search fills a draft one [Window] at a time. Two things hold between windows:
//
//   - Each constraint of a position that is met holds for the present states of its cells.
//   - Each of those cells is pinned. A window keeps a pinned cell as it is, or else takes in all met positions
//     around that cell.
//
// So once every position is met, layer 0 is an ancestor, in whatever order the windows came.
package draft

import (
	"context"
	"fmt"
	"image"

	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/spacetime"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Draft is a problem within one border, and the solution of it up to now.
type Draft struct {
	*spacetime.Map
	Problem *problem.Statement
	Border  Border
	// Contradictory says that the known or fixed cells go against the symmetry or each other, so
	// that there is no solution.
	Contradictory bool

	cells  []flags  // by ID
	target []demand // by offset, since a target need not have the symmetry that is asked of its ancestor
	marks  []mark   // by position
}

// flags is what a draft knows of a cell.
type flags uint8

const (
	// alive is the cell's state, if it is guessed or pinned.
	alive flags = 1 << iota
	// needed cells have a bearing on some cell that the target states.
	needed
	// guessed cells have their state from the last solution that had them.
	guessed
	// pinned cells are relied on by a position that is met. The map's constants are pinned for good.
	pinned

	allFlags = 2*pinned - 1
)

// with returns f in another state.
func (f flags) with(isAlive bool) flags {
	if isAlive {
		return f | alive
	}
	return f &^ alive
}

// isAlive reports whether a cell is alive in the solution. One that nothing has settled is dead.
func (f flags) isAlive() bool { return f&(alive|pinned) == alive|pinned }

// A mark is what a draft knows of a position.
type mark uint8

const (
	// met positions have all their constraints satisfied by pinned cells.
	met mark = 1 << iota
	// loose and built hold only while a circuit is built.
	loose
	built
)

const (
	// MostTargetCells is the most cells in a target: with one generation before it, that makes spacetime.MostCells.
	MostTargetCells = 1 << 30
	// BytesPerCell is the memory that a draft takes for each cell of each layer, and of the target.
	// The target needs less, and the rest of its share is for the ancestor and the check of it.
	BytesPerCell = 5
)

// Cells returns the number of cells that a draft would have, in its layers and its target.
// It is a float so that no size overflows.
func Cells(st *problem.Statement, b Border) float64 {
	area := b.area(st)
	return float64(area.Dx()) * float64(area.Dy()) * float64(st.Back+1)
}

// Bytes returns the memory that the draft takes.
func (d *Draft) Bytes() float64 { return Cells(d.Problem, d.Border) * BytesPerCell }

// New returns a draft in which no position is met.
func New(ctx context.Context, st *problem.Statement, b Border, room budget.Room) (*Draft, error) {
	area := b.area(st)
	cells := Cells(st, b)
	if err := room.Claim(cells*BytesPerCell, "a search over %d x %d cells", area.Dx(), area.Dy()); err != nil {
		return nil, err
	}
	if cells > spacetime.MostCells {
		return nil, fmt.Errorf("a search over %d x %d cells and %d generations passes the limit of 2^31 cells",
			area.Dx(), area.Dy(), st.Back+1)
	}
	m := spacetime.New(spacetime.Layout{
		Area: area, Layers: st.Back, Topology: st.Topology, Symmetry: st.Symmetry, Rule: st.Rule, Strobes: st.Strobes,
	})
	d := &Draft{
		Map:     m,
		Problem: st,
		Border:  b,
		cells:   make([]flags, m.Size*m.Layers),
		target:  make([]demand, m.Size),
		marks:   make([]mark, m.Size),
	}

	d.stateTarget(ctx)
	for layer := d.Layers - 1; layer >= 0 && ctx.Err() == nil; layer-- {
		d.markNeeded(ctx, layer)
	}
	for layer := 0; layer < d.Layers && ctx.Err() == nil; layer++ {
		d.fixGiven(ctx, layer)
	}
	for cell, isAlive := range st.Fixed {
		if cell.Back <= d.Layers { // a search over the last generations has fewer
			d.fix(d.Layers-cell.Back, cell.Point, isAlive)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Draft) layer(n int) []flags { return d.cells[n*d.Size:][:d.Size] }

// markNeeded marks the cells of a layer that the needed cells of the next one, or the target, follow from.
func (d *Draft) markNeeded(ctx context.Context, layer int) {
	cells := d.layer(layer)
	for p := range rect.PointsUntil(ctx, d.Area) {
		if !d.childIsNeeded(layer, d.Offset(p)) {
			continue
		}
		for _, position := range d.Around(p) {
			if position != spacetime.Outside {
				cells[position] |= needed
			}
		}
	}
}

func (d *Draft) childIsNeeded(layer, offset int) bool {
	if layer == d.Layers-1 {
		return d.target[offset]&stated != 0
	}
	return d.cells[d.ID(layer+1, offset)]&needed != 0
}

// fixGiven makes constants of a layer's known cells, and of those that a confined ancestor cannot reach.
func (d *Draft) fixGiven(ctx context.Context, layer int) {
	hasKnown := layer == 0 && d.Problem.Known.Alive != nil
	if !d.Border.Confined && !hasKnown {
		return
	}
	reached := rect.Grow(d.Problem.Frame(), d.Border.Rings+layer)
	for p := range rect.PointsUntil(ctx, d.Area) {
		if d.Border.Confined && !p.In(reached) {
			d.fix(layer, p, false)
		} else if isAlive, known := d.Problem.KnownAt(p); known && hasKnown {
			d.fix(layer, p, isAlive)
		}
	}
}

func (d *Draft) fix(layer int, p image.Point, isAlive bool) {
	id := d.ID(layer, d.Position(p))
	if !d.Fix(id, isAlive) {
		d.Contradictory = true
		return
	}
	d.cells[id] = d.cells[id].with(isAlive) | pinned
}

func (d *Draft) isFixed(id int) bool {
	_, fixed := d.Constant(id)
	return fixed
}

// Clip returns the part of r that is in the world. Where the edges are joined, that is all of it.
func (d *Draft) Clip(r image.Rectangle) image.Rectangle {
	if d.JoinsEdges() {
		return r
	}
	return r.Intersect(d.Area)
}
