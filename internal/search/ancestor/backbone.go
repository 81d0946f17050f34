package ancestor

// A target with a parent but no grandparent has few parents, and so forces most of their cells. A solver over both
// generations is slow to see that, since its conflicts stray into the earlier one. A solver over one generation soon
// finds the forced cells: its backbone. Given those, the other has little more than an orphan to refute.
//
// So the ancestor's layer of each shallow search that has a solution is probed, shallowest first. What is forced there
// holds for every ancestor, and goes to the deeper searches as unit clauses. This serves small targets only.

import (
	"context"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// rigidLead is how many times a round's effort the search of a rigid problem gets. With less, it waits for ways that
// choose among parents, of which there are hardly any. With more, one hard margin holds up the others.
const rigidLead = 32

func siteOf(d *draft.Draft, id int32) problem.Site {
	layer, position := d.Split(int(id))
	return problem.Site{Back: d.Layers - layer, Point: d.Point(position)}
}

// forcedCells holds the states that cells have in the history of every ancestor.
type forcedCells map[problem.Site]bool

// literals returns the forced cells that a circuit has.
func (forced forcedCells) literals(d *draft.Draft, c *draft.Circuit) (lits []sat.Lit) {
	if len(forced) == 0 {
		return nil
	}
	for v := 1; v <= c.Vars(); v++ {
		if isAlive, ok := forced[siteOf(d, c.IDs[v])]; ok {
			lits = append(lits, sat.Var(v).Is(isAlive))
		}
	}
	return lits
}

// favoured returns the effort for a search over all of a problem's generations, which is more if the problem is rigid.
func (f *finder) favoured(st *problem.Statement, effort int64) int64 {
	if !search.IsRigid(st, len(f.forced)) {
		return effort
	}
	return times(rigidLead, effort)
}

// A probe finds the forced cells in layer 0 of a relaxation.
type probe struct {
	search.Task
	solved *draft.Draft
	// leastEffort is enough conflicts to learn again what the search for that solution did.
	leastEffort int64

	// The rest is made at its first turn.
	circuit draft.Circuit
	solver  *sat.Solver
	prober  *sat.Prober
}

func (p *probe) bytes() float64 {
	if p.solver == nil {
		return p.solved.Bytes()
	}
	return p.solved.Bytes() + p.solver.Bytes()
}

// tryProbe gives the first probe a turn. An error is that of ctx.
func (f *finder) tryProbe(ctx context.Context, effort int64) error {
	if len(f.probes) == 0 {
		return nil
	}
	p := f.probes[0]
	// A solution at the first try is likely one of many. Then the first round may well find an ancestor unaided.
	if effort <= firstEffort && p.leastEffort <= 2*firstEffort {
		return nil
	}
	// It takes at most half of the free room, since the search can do without it.
	p.Room = f.freeRoom().Share(2)
	if p.solver == nil {
		if err := p.start(ctx, f.forced); err != nil {
			f.stopProbing()
			return ctx.Err()
		}
	}
	p.solver.Room = p.Room

	backbone := p.prober.Probe(ctx, max(effort, p.leastEffort))
	if p.prober.Loose() { // then the generations before are looser still
		f.stopProbing()
		return ctx.Err()
	}
	for _, l := range backbone {
		f.forced[siteOf(p.solved, p.circuit.IDs[l.Var()])] = !l.Negative()
	}
	if p.prober.Done() {
		f.probes[0] = nil // that frees its solver
		f.probes = f.probes[1:]
		f.dropPaused() // given the whole backbone, the paused searches do better from a fresh start
	}
	return ctx.Err()
}

func (f *finder) stopProbing() {
	f.probes = nil
	f.probing = false
}

// start makes the solver, with the draft's solution as its phases, and the prober.
func (p *probe) start(ctx context.Context, forced forcedCells) error {
	d := p.solved
	if err := p.Room.Check(d.SolverBytes(d.Size), "the solver"); err != nil {
		return err
	}
	if err := d.Build(ctx, &p.circuit, draft.Window{Ahead: d.Area, Alone: true}); err != nil {
		return err
	}
	p.solver = sat.New(p.Table, 0)
	p.Load(p.solver, d, &p.circuit, p.Room)
	p.solver.AddUnits(forced.literals(d, &p.circuit))
	near := rect.Grow(p.Problem.Frame(), 1) // cells farther out are seldom forced
	var candidates []sat.Lit
	for v := 1; v <= p.circuit.Vars(); v++ {
		id := p.circuit.IDs[v]
		if at := siteOf(d, id); at.Back == d.Layers && at.In(near) {
			candidates = append(candidates, sat.Var(v).Is(d.IsAlive(id)))
		}
	}
	p.prober = sat.NewProber(p.solver, candidates)
	return nil
}
