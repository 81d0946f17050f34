package search

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

// Core is Find in the free world, with no known cells or symmetry. With None,
// it also marks target cells that have no ancestor, but would if any one of them were left open.
//
// Each target cell becomes a variable, and its state an assumption, so that
// what is learned without one cell serves for the next. A refutation names the
// assumptions that it used, which drops many cells at a time.
func Core(ctx context.Context, st *problem.Statement, opts Options) (Result, *grid.Grid, error) {
	s := newSearcher(st, opts)
	result, err := s.find(ctx)
	if result.Verdict != None {
		return result, nil, err
	}
	sp, err := newSpace(ctx, st, border{}, s.room)
	if err != nil {
		return Result{}, nil, err
	}
	w := window{ahead: result.Orphan, alone: true}
	positions := sp.positions(w)
	each := sp.solverBytes(positions) + float64(positions)*sat.BytesPerVar // the target has variables too
	seats, err := seat(s.Threads, each, s.room.After(sp.bytes()))
	if err != nil {
		return Result{}, nil, err
	}
	c := new(circuit)
	if err := sp.build(ctx, c, w); err != nil {
		return Result{}, nil, err
	}
	where := map[sat.Lit]image.Point{}
	var doubtful []sat.Lit
	for i := range c.cells {
		if cell := &c.cells[i]; cell[sat.Output] <= sat.False {
			output := sat.Var(len(c.ids) + len(doubtful))
			state := output.Is(cell[sat.Output] == sat.True)
			cell[sat.Output], doubtful = output, append(doubtful, state)
			where[state] = sp.point(int(c.ids[cell[sat.Centre].Var()]) % sp.size)
		}
	}
	var solvers []*sat.Solver
	for range seats.members {
		sv := sat.New(s.table, c.vars()+len(doubtful))
		sv.AddCells(c.cells...)
		sv.Progress, sv.Room = &s.Status.Conflicts, seats.room
		solvers = append(solvers, sv)
	}
	team := sat.NewPortfolio(solvers...)

	core := grid.New(st.Frame().Dx(), st.Frame().Dy())
	defer s.Status.Total.Store(0)
	// The first round leaves nothing out.
	for out := sat.True; ; {
		answer, by := team.Solve(ctx, sat.Forever, doubtful...)
		switch answer {
		case sat.Undecided:
			return Result{}, nil, ctx.Err()
		case sat.Unsatisfiable:
			used := slices.Sorted(slices.Values(by.Failed()))
			doubtful = slices.DeleteFunc(doubtful, func(l sat.Lit) bool {
				_, isUsed := slices.BinarySearch(used, l)
				return !isUsed
			})
		default:
			core.Set(where[out].X, where[out].Y, true)
			for _, sv := range solvers {
				sv.AddClause(out)
			}
		}
		if len(doubtful) == 0 {
			return result, core, nil
		}
		if out == sat.True {
			inward(doubtful, where)
		}
		out, doubtful = doubtful[len(doubtful)-1], doubtful[:len(doubtful)-1]
		s.Status.advance(len(where)-len(doubtful), len(where))
	}
}

// inward puts the cells farthest from their centre last, to be tried first, which keeps the core compact.
func inward(cells []sat.Lit, where map[sat.Lit]image.Point) {
	var sum image.Point
	for _, l := range cells {
		sum = sum.Add(where[l])
	}
	distance := func(l sat.Lit) int {
		d := where[l].Sub(sum.Div(len(cells)))
		return d.X*d.X + d.Y*d.Y
	}
	slices.SortStableFunc(cells, func(a, b sat.Lit) int { return cmp.Compare(distance(a), distance(b)) })
}
