// Package search finds ancestors. It lays a problem out as a grid of constraints, and hands that to the solver.
package search

import (
	"context"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/problem"
	"github.com/vida-life/vida/internal/solver"
)

// Options is the means that a search may use.
type Options struct {
	Threads int
	Memory  budget.Memory
}

// Find returns an ancestor over the whole of its frame, or nil if there is none.
func Find(ctx context.Context, st *problem.Statement, opts Options) (*grid.Grid, error) {
	sp, err := newSpace(st, opts.Memory)
	if err != nil {
		return nil, err
	}
	members := min(budget.Threads(opts.Threads), 8)
	if err := opts.Memory.Check(float64(sp.size)*solver.BytesPerVar*float64(members), "the search"); err != nil {
		return nil, err
	}
	c, table := sp.whole(), solver.NewTable(st.Rule)
	var team []*solver.Solver
	join := func() *solver.Solver {
		s := solver.New(table, c.vars())
		s.AddCells(c.cells...)
		team = append(team, s)
		return s
	}
	winner := join()
	answer := winner.Solve(ctx, 300)
	if answer == solver.Undecided {
		for len(team) < members {
			join()
		}
		answer, winner = solver.NewTeam(team...).Solve(ctx, solver.Forever)
	}
	switch answer {
	case solver.Undecided:
		return nil, ctx.Err()
	case solver.Unsatisfiable:
		return nil, nil
	}
	sp.keep(c, winner)
	return sp.ancestor(), nil
}
