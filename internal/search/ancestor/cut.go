package ancestor

import (
	"context"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

// mostCutCells is the most cells, in all layers, of a problem that is cut. In a larger one, a few fixed cells are
// hardly ever where it is hard.
const mostCutCells = 1 << 16

// CellsToFix returns up to n cells by whose states a problem is best cut into parts. They are all in the frame, which
// every border reaches. There are none if the problem is too large, or has no open cell there.
func CellsToFix(ctx context.Context, task search.Task, n int) (cells []problem.Site, err error) {
	st := task.Problem
	border := bordersFor(st)[0]
	if draft.Cells(st, border) > mostCutCells {
		return nil, nil
	}
	d, err := draft.New(ctx, st, border, task.Room)
	if err != nil {
		return nil, err
	}
	seats, err := search.Seat(1, d.SolverBytes(d.Size), task.Room.After(d.Bytes()))
	if err != nil {
		return nil, err
	}
	var circuit draft.Circuit
	if err := d.Build(ctx, &circuit, draft.Window{Ahead: d.Area, Alone: true}); err != nil {
		return nil, err
	}
	solver := sat.New(task.Table, 0)
	task.Load(solver, d, &circuit, seats.Room)
	for _, v := range solver.Branching(ctx) {
		if at := siteOf(d, circuit.IDs[v]); at.In(st.Frame()) && len(cells) < n {
			cells = append(cells, at)
		}
	}
	return cells, ctx.Err()
}
