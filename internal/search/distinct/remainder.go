package distinct

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/sat"
)

// A remainder is a solver for the ancestors within a border that contain none that the pool has met.
// Every irredundant ancestor that the pool has not met is among them.
type remainder struct {
	draft   *draft.Draft
	circuit *draft.Circuit
	solver  *sat.Solver
	// literals has the literal of each position of the ancestor. It is a constant if there is no variable.
	literals []sat.Lit
	blocked  int // how many of the pool's ancestors have their clause
}

func newRemainder(ctx context.Context, task search.Task, b draft.Border) (*remainder, error) {
	d, err := draft.New(ctx, task.Problem, b, task.Room)
	if err != nil {
		return nil, err
	}
	seats, err := search.Seat(1, d.SolverBytes(d.Size), task.Room.After(d.Bytes()))
	if err != nil {
		return nil, err
	}
	c, err := d.Entire(ctx)
	if err != nil {
		return nil, err
	}
	r := &remainder{draft: d, circuit: c, solver: sat.New(task.Table, 0), literals: make([]sat.Lit, d.Size)}
	d.Load(r.solver, c, seats.Room)
	r.solver.Progress = &task.Status.Conflicts
	for position := range r.literals {
		isAlive, _ := d.Constant(position)
		r.literals[position] = sat.True.Is(isAlive)
	}
	for v := 1; v <= c.Vars(); v++ {
		if layer, position := d.Split(int(c.IDs[v])); layer == 0 {
			r.literals[position] = sat.Var(v)
		}
	}
	return r, nil
}

// startAfresh makes the next search try dead cells first, and in a new order. Else it would end beside the last one.
func (r *remainder) startAfresh(seed uint64) {
	for v := 1; v <= r.circuit.Vars(); v++ {
		r.solver.SetPhase(sat.Var(v).Not())
	}
	r.solver.Shuffle(seed)
}

// solve looks for a solution, for an effort in conflicts. It also returns how many it spent.
func (r *remainder) solve(ctx context.Context, p *pool, effort int64, assumptions ...sat.Lit) (sat.Answer, int64) {
	for ; r.blocked < len(p.met); r.blocked++ {
		if ctx.Err() != nil {
			return sat.Undecided, 0
		}
		r.block(p.met[r.blocked])
	}
	before := r.solver.Conflicts
	answer := r.solver.Solve(ctx, effort, assumptions...)
	return answer, r.solver.Conflicts - before
}

// block says that one of an ancestor's live cells is dead.
func (r *remainder) block(cells liveCells) {
	clause := make([]sat.Lit, len(cells))
	for i, p := range cells {
		if !p.In(r.draft.Area) {
			return // no solution contains this ancestor
		}
		clause[i] = r.literals[r.draft.Position(p)].Not()
	}
	r.solver.AddClause(clause...)
}

// solution returns layer 0 of the last solution.
func (r *remainder) solution() *grid.Grid {
	r.draft.Accept(r.circuit, r.solver.Value)
	return draft.Framed(r.draft.Problem, r.draft.Ancestor())
}
