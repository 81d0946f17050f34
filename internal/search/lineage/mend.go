package lineage

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
)

// Annealing leaves a few flaws, and few of them are orphans. The solver mends one by changing the cells around it.
// It starts from the cells as they are, in the smallest disc that will do, since what it makes is not natural.

const (
	// The discs have radii from narrowestMend to widestMend, in cells, and up to deepestMend layers.
	// A smaller one never has a solution. In a larger or a deeper one, the solver seldom has an answer in time.
	narrowestMend = 2
	widestMend    = 16
	deepestMend   = 3
	// A disc gets some conflicts. With more, a new try would be the better use of them. That is soonest so for a near
	// ancestor, which can do with a flaw, and latest for a parent, which gets only one try if it is large.
	nearConflicts   = 500
	exactConflicts  = 2000
	parentConflicts = 5000
	// workPerConstraint is what it takes to set up the solver for one cell.
	workPerConstraint = 2
)

// A mending is one try of the solver.
type mending struct {
	// The layers from first to last may change, in a patch and within radius of the flaw.
	first, last int
	patch       *patch
	radius      int
	// flaw is to be put right in the child of the layer flawed. No other cell may become wrong, but for traded.
	flaw, traded image.Point
	flawed       int
	conflicts    int64
}

// A mender is a solver, and the storage for its circuits.
type mender struct {
	solver      *sat.Solver
	constraints []sat.Cell
	// cells has the cell of each variable from 1 up, and variables has the inverse, by the cell's ID.
	cells     []cell
	variables map[int]sat.Lit
}

type cell struct {
	layer int
	image.Point
}

// menderBytes returns the most memory that a mender takes.
func (w *world) menderBytes() float64 {
	square := func(radius int) int { return (2*radius + 3) * (2*radius + 3) }
	cells := max(square(widestMend)*deepestMend, square(widestCorrection)*w.Layers)
	return float64(min(cells, w.Size*w.Layers))*(sat.BytesPerVar+64) + sat.LeastLearnedBytes
}

// mendAll mends the flaws of a layer in a patch, until some number of them have resisted.
// If one layer does not give way, later ones are solved with it, unless that would spoil a near ancestor.
func (w *worker) mendAll(ctx context.Context, h history, layer int, p *patch, flaws []image.Point, failures int) {
	layers, conflicts := 1, int64(nearConflicts)
	switch {
	case w.goal == Exact && w.Layers == 1:
		conflicts = parentConflicts
	case w.goal == Exact:
		layers, conflicts = deepestMend-1, exactConflicts
	}
	if layer == 0 { // the ancestor need not be natural
		layers = deepestMend
	}
	last := min(layer+layers, p.ceiling) - 1
	h.own(layer, last)
	for _, flaw := range flaws {
		if failures == 0 || ctx.Err() != nil {
			return
		}
		m := mending{first: layer, patch: p, flaw: flaw, traded: flaw, flawed: layer, conflicts: conflicts}
		isMended := w.flawGrid(h, layer, rect.Of(flaw)).Population() == 0
		for m.last = layer; m.last <= last && !isMended; m.last++ {
			isMended = w.mendInDiscs(ctx, h, m)
		}
		if !isMended {
			failures--
		}
	}
}

// mendInDiscs tries ever larger discs, until the solver mends the flaw or has no answer in time.
func (w *worker) mendInDiscs(ctx context.Context, h history, m mending) bool {
	for m.radius = narrowestMend; m.radius <= widestMend; m.radius += 1 + m.radius/(widestMend/2) {
		if answer := w.mend(ctx, h, m); answer != sat.Unsatisfiable {
			return answer == sat.Satisfiable
		}
	}
	return false
}

// mend gives the solver one try. With Satisfiable, it has changed the history's grids, which no other may share.
func (w *worker) mend(ctx context.Context, h history, m mending) sat.Answer {
	w.loosen(m)
	w.constraints = w.constraints[:0]
	r := w.fit(rect.Grow(rect.Of(m.flaw), m.radius+1))
	for layer := m.first; layer <= m.last && ctx.Err() == nil; layer++ {
		for p := range w.demanded(h, layer, r, m).Live() {
			w.constrain(h, layer, p.Add(r.Min))
		}
	}

	s := w.solver
	s.Reset(len(w.cells))
	s.AlivePercent = 0
	s.AddCells(w.constraints...)
	s.Shuffle(w.random.Uint64())
	for i, c := range w.cells {
		s.SetPhase(sat.Var(i + 1).Is(w.get(h[c.layer], c.Point)))
	}
	answer := s.Solve(ctx, m.conflicts)
	w.work += s.Conflicts*WorkPerConflict + int64(len(w.constraints))*workPerConstraint
	w.status.Conflicts.Add(s.Conflicts)
	if ctx.Err() != nil { // some constraints may be missing
		return sat.Undecided
	}
	if answer == sat.Satisfiable {
		for i, c := range w.cells {
			w.set(h[c.layer], c.Point, s.Value(sat.Var(i+1)))
		}
	}
	return answer
}

// loosen gives a variable to each cell that a mending may change.
func (w *worker) loosen(m mending) {
	w.cells = w.cells[:0]
	if w.variables == nil {
		w.variables = map[int]sat.Lit{}
	}
	clear(w.variables)
	for layer := m.first; layer <= m.last; layer++ {
		loose := m.patch.loose(layer)
		for p := range rect.Points(rect.Grow(rect.Of(m.flaw), m.radius)) {
			way := p.Sub(m.flaw)
			inDisc := way.X*way.X+way.Y*way.Y <= m.radius*(m.radius+1)
			if !inDisc || !w.holds(loose, p) || w.isFixed(layer, p) || !w.get(w.needed[layer], p) {
				continue
			}
			if id := w.ID(layer, w.Position(p)); w.variables[id] == 0 {
				w.cells = append(w.cells, cell{layer, p})
				w.variables[id] = sat.Var(len(w.cells))
			}
		}
	}
}

// demanded returns the points of r at which a layer must lead to the next.
func (w *worker) demanded(h history, layer int, r image.Rectangle, m mending) *grid.Grid {
	demanded := w.view(w.needed[layer+1], r)
	demanded.Remove(w.flawGrid(h, layer, r))
	if layer == m.flawed {
		for i, p := range [2]image.Point{m.traded, m.flaw} {
			if at := w.within(r, p).Sub(r.Min); at.In(demanded.Rect()) {
				demanded.Set(at.X, at.Y, i == 1)
			}
		}
	}
	return demanded
}

// constrain makes a layer lead to the next at a point.
func (w *worker) constrain(h history, layer int, p image.Point) {
	var constraint sat.Cell
	for place, position := range w.Around(p) {
		constraint[place] = w.literal(h, layer, position)
	}
	if layer == w.Layers-1 { // the target need not have the symmetry, so its positions will not do
		constraint[sat.Output] = sat.True.Is(w.get(h[w.Layers], p))
	} else {
		constraint[sat.Output] = w.literal(h, layer+1, w.Position(p))
	}
	w.constraints = append(w.constraints, w.InFirstRule(layer, constraint))
}

// literal returns the variable of a cell, or its present state if it has none.
func (w *worker) literal(h history, layer, position int) sat.Lit {
	if position == spacetime.Outside {
		return sat.False
	}
	if variable, ok := w.variables[w.ID(layer, position)]; ok {
		return variable
	}
	return sat.True.Is(w.get(h[layer], w.Point(position)))
}
