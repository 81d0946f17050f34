package draft

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Guess gives the cells of a circuit the states that they have in a solution of it.
func (d *Draft) Guess(c *Circuit, value func(sat.Lit) bool) {
	for v := 1; v <= c.Vars(); v++ {
		f := &d.cells[c.IDs[v]]
		*f = f.with(value(sat.Var(v))) | guessed
	}
}

// Pin marks the positions of r as met, and pins their cells. The last guess must have satisfied them.
func (d *Draft) Pin(r image.Rectangle) {
	for p := range rect.Points(d.Clip(r)) {
		position := d.Position(p)
		d.marks[position] |= met
		around := d.Around(p)
		for layer := range d.Layers {
			if !d.isConstrained(layer, position) {
				continue
			}
			if invariant.Checked {
				invariant.Assert(d.satisfies(layer, p), "a position is marked as met, but breaks the rule")
			}
			for _, input := range around {
				if input != spacetime.Outside {
					d.cells[d.ID(layer, input)] |= pinned
				}
			}
			if layer < d.Layers-1 {
				d.cells[d.ID(layer+1, position)] |= pinned
			}
		}
	}
}

// satisfies reports whether the present cells satisfy the constraint at p on a layer.
func (d *Draft) satisfies(layer int, p image.Point) bool {
	child := d.child(layer, p)
	if layer < d.Layers-1 {
		return child == (d.cells[d.ID(layer+1, d.Position(p))]&alive != 0)
	}
	dead, live := d.demands(d.Position(p))
	if child {
		return !dead
	}
	return !live
}

// Accept takes a solution of a circuit over all positions. Cells of the ancestor that it leaves out are dead.
func (d *Draft) Accept(c *Circuit, value func(sat.Lit) bool) {
	for id, f := range d.layer(0) {
		if !d.isFixed(id) {
			d.cells[id] = f.with(false) | pinned
		}
	}
	d.Guess(c, value)
	for _, id := range c.IDs[1:] {
		d.cells[id] |= pinned
	}
	d.meetAll()
}

func (d *Draft) meetAll() {
	for position := range d.marks {
		d.marks[position] = met
	}
}

// Adopt takes a grid with the same centre as the frame as the ancestor, and works out the layers after it.
// It marks every position as met. For a grid that may be no ancestor, call MarkWrong next.
// If ctx ends first, the draft holds no solution.
func (d *Draft) Adopt(ctx context.Context, ancestor *grid.Grid) error {
	margin := d.Problem.MarginOf(ancestor)
	for layer := range d.Layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		for p := range rect.PointsUntil(ctx, d.Area) {
			if layer == 0 {
				d.settle(layer, p, ancestor.Get(p.X+margin, p.Y+margin))
			} else {
				d.settle(layer, p, d.child(layer-1, p))
			}
		}
	}
	d.meetAll()
	return ctx.Err()
}

// settle gives a cell a state and pins it, unless it is a constant.
func (d *Draft) settle(layer int, p image.Point, isAlive bool) {
	if id := d.ID(layer, d.Position(p)); !d.isFixed(id) {
		d.cells[id] = d.cells[id].with(isAlive) | guessed | pinned
	}
}

// Unpin frees the ancestor's cells, for annealing to start from nothing.
func (d *Draft) Unpin() {
	for id := range d.layer(0) {
		if !d.isFixed(id) {
			d.cells[id] &^= pinned
		}
	}
}

// child returns what the rule makes of the present cells around p in a layer.
func (d *Draft) child(layer int, p image.Point) bool {
	cells := d.layer(layer)
	neighbourhood := 0
	for place, position := range d.Around(p) {
		if position != spacetime.Outside && cells[position]&alive != 0 {
			neighbourhood |= sat.Neighbourhood(place)
		}
	}
	if d.Strobes && layer%2 == 1 {
		return !d.Rule.Next(neighbourhood ^ rule.Full) // the dual rule
	}
	return d.Rule.Next(neighbourhood)
}

// IsMet reports whether all positions of r are met.
func (d *Draft) IsMet(r image.Rectangle) bool {
	for p := range rect.Points(r) {
		if d.marks[d.Position(p)]&met == 0 {
			return false
		}
	}
	return true
}

// IsAllMet is a quick test that nothing is left to do. Under a symmetry it may say false all the same.
func (d *Draft) IsAllMet() bool { return !slices.Contains(d.marks, 0) }

// Flaws returns the points of r whose positions are not met.
func (d *Draft) Flaws(r image.Rectangle) (flaws []image.Point) {
	for p := range rect.Points(r) {
		if d.marks[d.Position(p)]&met == 0 {
			flaws = append(flaws, p)
		}
	}
	return flaws
}

// IsAlive reports whether a cell is alive in the solution. One that nothing has settled is dead.
func (d *Draft) IsAlive(id int32) bool { return d.cells[id].isAlive() }

// Weight returns how many cells of the ancestor a cell stands for. That is none, if it is of a later layer.
func (d *Draft) Weight(id int32) int {
	if int(id) >= d.Size {
		return 0
	}
	return d.Multiplicity(int(id))
}

// KnownPopulation returns how many cells of the ancestor are fixed as alive.
func (d *Draft) KnownPopulation() (population int) {
	for id := range d.Size {
		if isAlive, _ := d.Constant(id); isAlive {
			population += d.Multiplicity(id)
		}
	}
	return population
}

// Ancestor returns layer 0 of the solution, in a grid over the area.
func (d *Draft) Ancestor() *grid.Grid { return d.ancestorCells(flags.isAlive) }

// Unneeded returns the cells of the ancestor that have no bearing on the target, in a grid over the area.
func (d *Draft) Unneeded() *grid.Grid {
	cells := d.ancestorCells(func(f flags) bool { return f&needed != 0 })
	cells.Invert()
	return cells
}

// ancestorCells returns the cells of layer 0 whose flags pass a test, which no flags at all must fail.
// It takes about a nanosecond a cell, since a search that has run out of time still calls it.
func (d *Draft) ancestorCells(test func(flags) bool) *grid.Grid {
	var passes [allFlags + 1]uint64
	for f := range allFlags + 1 {
		if test(f) {
			passes[f] = 1
		}
	}
	g := grid.New(d.Area.Dx(), d.Area.Dy())
	for y := range g.H {
		row := g.Row(y)
		for x, f := range d.cells[y*g.W:][:g.W] {
			row[x>>6] |= passes[f&allFlags] << (x & 63)
		}
	}
	if d.Symmetry == geom.C1 {
		return g
	}
	// Of the points that are equal, only the one with the least offset has flags.
	buffer := make([]image.Point, 0, geom.MaxImages)
	for p := range g.Clone().Live() {
		for _, q := range d.Symmetry.Images(buffer, p, g.Rect().Max) {
			g.Set(q.X, q.Y, true)
		}
	}
	return g
}
