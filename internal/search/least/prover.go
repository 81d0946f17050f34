package least

import (
	"context"
	"errors"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A prover raises the lower bound on an ancestor's population, in three ways. Strips solved apart give a bound quickly.
// Dynamic programming over the whole draft settles one that is narrow or nearly empty. The solver, with a totalizer on
// the live cells, settles any in the end.
//
// On the plane its draft leaves the outside free, so that a bound holds at any margin.
// If the best solution of that draft is not a true ancestor, the next draft has one more ring.
type prover struct {
	search.Task
	bounds    *bounds
	rings     int
	minimiser frontier.Minimiser

	// The rest is made anew for each draft.
	draft *draft.Draft
	known int // the cells of the ancestor that are fixed as alive
	// half of what the draft leaves is for the minimiser's states, and half for the circuits and the solver.
	half      budget.Room
	entire    *draft.Circuit
	thickness int // of the next strips
	solver    *sat.Solver
	moreThan  []sat.Lit // moreThan[i] is true if more than i cells are alive, beside the known ones
}

const (
	// mostEntireCells is the most cells, in all layers, of a draft that is tried in one piece.
	// A larger one would not be settled, and would take the strips' time.
	mostEntireCells = 1 << 16
	// statesPerConflict is how many states take about as long as one conflict takes.
	statesPerConflict = 1000
	// A totalizer's size is about its cells times its bound. It may have mostPairs of those, at bytesPerPair.
	// With more, the solver would spend its time on the count, and not on the rule.
	mostPairs    = 1 << 21
	bytesPerPair = 150
)

func newProver(task search.Task, b *bounds) *prover { return &prover{Task: task, bounds: b, rings: 1} }

// turn works for about the given number of states in each of the three ways.
func (p *prover) turn(ctx context.Context, states int) error {
	for _, way := range []func(context.Context, int) error{p.byStrips, p.byFrontier, p.bySolver} {
		if err := p.prepare(ctx); err != nil {
			return err
		}
		if err := way(ctx, states); err != nil && !errors.Is(err, frontier.ErrTooWide) {
			return err
		}
	}
	return ctx.Err()
}

// prepare makes the draft, if there is none.
func (p *prover) prepare(ctx context.Context) (err error) {
	if p.draft != nil {
		return nil
	}
	st := p.Problem
	border := draft.Widest(st)
	if st.Topology.Shape == geom.Plane && !st.Confined {
		border = draft.Border{Rings: p.rings + st.KnownMargin()}
	}
	p.entire = nil
	p.thickness = firstThickness
	p.solver = nil
	p.draft, err = draft.New(ctx, st, border, p.Room)
	if err != nil {
		return err
	}
	p.known = p.draft.KnownPopulation()
	p.half = p.Room.After(p.draft.Bytes() + float64(p.cells())).Share(2) // strips take a byte for each cell
	return nil
}

// cells returns the number of cells in all layers of the draft.
func (p *prover) cells() int { return p.draft.Size * p.draft.Layers }

// entireCircuit returns the circuit of the whole draft, or nil if it is too large to be of use.
func (p *prover) entireCircuit(ctx context.Context) (*draft.Circuit, error) {
	d := p.draft
	if p.entire != nil || p.cells() > mostEntireCells || !p.half.Fits(d.CircuitBytes(d.Size)) {
		return p.entire, nil
	}
	c, err := d.Entire(ctx)
	if err != nil {
		return nil, err
	}
	p.entire = c
	return c, nil
}

// byFrontier finds the least solution of the whole draft, if that takes at most the given number of states.
func (p *prover) byFrontier(ctx context.Context, states int) error {
	c, err := p.entireCircuit(ctx)
	if c == nil {
		return err
	}
	costs := make([]uint32, len(c.IDs))
	for v := 1; v <= c.Vars(); v++ {
		costs[v] = uint32(p.draft.Weight(c.IDs[v]))
	}
	_, upper := p.bounds.incumbent()
	states = search.MostStates(states, p.half)
	values, cost, err := p.minimiser.Least(ctx, p.draft.ForFrontier(c), costs, uint32(upper-p.known), states)
	if err == nil && values != nil {
		err = p.offer(func(l sat.Lit) bool { return values[l.Var()] })
	}
	if err != nil && !errors.Is(err, errSettled) {
		return err
	}
	return errors.Join(err, p.bounds.raise(p.known+int(cost)))
}

// bySolver asks for a solution with fewer cells than the best ancestor, again and again, until there is none.
func (p *prover) bySolver(ctx context.Context, states int) error {
	if ready, err := p.prepareSolver(ctx); !ready {
		return err
	}
	stop := p.solver.Conflicts + int64(states/statesPerConflict)
	for p.draft != nil {
		_, upper := p.bounds.incumbent()
		unknown := upper - p.known
		if unknown == 0 {
			return p.bounds.raise(upper)
		}
		// The best ancestor may have cells that this draft does not, and so more than the totalizer can count.
		if unknown <= len(p.moreThan) {
			p.solver.AddClause(p.moreThan[unknown-1].Not())
		}
		switch p.solver.Solve(ctx, stop-p.solver.Conflicts) {
		case sat.Undecided:
			return nil
		case sat.Unsatisfiable:
			return p.bounds.raise(upper)
		}
		if err := p.offer(p.solver.Value); err != nil {
			return err
		}
	}
	return nil
}

// prepareSolver makes the solver, if there is none. It returns false if the problem is too large for one.
func (p *prover) prepareSolver(ctx context.Context) (ready bool, err error) {
	c, err := p.entireCircuit(ctx)
	if c == nil {
		return false, err
	}
	d := p.draft
	best, upper := p.bounds.incumbent()
	pairs := c.Vars() * upper
	room := p.half.After(d.CircuitBytes(d.Size))
	if pairs > mostPairs || !room.Fits(float64(pairs)*bytesPerPair+d.SolverBytes(d.Size)) {
		return false, nil
	}
	if p.solver != nil {
		return true, nil
	}

	if err := d.Adopt(ctx, best); err != nil { // for the solver to start from
		return false, err
	}
	p.solver = sat.New(p.Table, 0)
	d.Load(p.solver, c, room)
	p.solver.Progress = &p.Status.Conflicts
	var cells []sat.Lit
	for v := 1; v <= c.Vars(); v++ {
		for range d.Weight(c.IDs[v]) {
			cells = append(cells, sat.Var(v))
		}
	}
	p.moreThan = p.solver.AddTotalizer(cells, upper-p.known)
	return true, nil
}

// offer takes a solution of the entire circuit that beats the best ancestor.
// If it is no ancestor itself, the draft is dropped for a wider one.
func (p *prover) offer(value func(sat.Lit) bool) error {
	st := p.Problem
	p.draft.Accept(p.entire, value)
	if ancestor := draft.Framed(st, p.draft.Ancestor()); st.Solves(ancestor) {
		return p.bounds.offer(ancestor)
	}
	p.draft = nil
	p.rings++
	if p.rings > st.Margin+st.Back {
		return errSettled // what is left to find lies beyond the margin
	}
	return nil
}
