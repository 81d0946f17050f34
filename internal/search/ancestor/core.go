package ancestor

// A minimal orphan is a minimal unsatisfiable core, found by deletion. Each target cell becomes a variable, and its
// state an assumption, so that what is learned without one cell serves for the next. If the rest has a parent without
// a cell, every orphan among them needs that cell. If not, the refutation names the assumptions that it used, which
// drops many cells at a time.

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Core is Find in the free world, with no known cells or symmetry. With None, it also returns a grid over the frame.
// That marks target cells which have no ancestor, but would have one if any one of them were left open.
func Core(ctx context.Context, task search.Task) (search.Result, *grid.Grid, error) {
	if invariant.Checked {
		st := task.Problem
		isPlain := st.Topology.Shape == geom.Free && st.Known.Alive == nil && st.Symmetry == geom.C1
		invariant.Assert(isPlain, "a core is asked of a problem that has constants beside its target")
	}
	result, err := Find(ctx, task)
	if result.Verdict != search.None {
		return result, nil, err
	}

	// A core over few generations is quick to find. It is an orphan over more, but may then have cells to spare.
	frame := task.Problem.Frame()
	core := grid.FromFunc(frame.Dx(), frame.Dy(), func(x, y int) bool {
		_, given := task.Problem.Target.At(image.Pt(x, y))
		return given && image.Pt(x, y).In(result.Orphan)
	})
	for depth := result.Depth; depth <= task.Problem.Back; depth++ {
		core, err = shrinkOrphan(ctx, task.Last(depth), core, depth == result.Depth)
		if err != nil {
			return search.Result{}, nil, err
		}
	}
	return result, core, nil
}

// shrinkOrphan returns a core among the marked cells of the target, which have no ancestor.
// If refutes is set, it starts from the cells that a refutation of them uses.
func shrinkOrphan(ctx context.Context, task search.Task, marked *grid.Grid, refutes bool) (*grid.Grid, error) {
	st := *task.Problem
	st.Target = problem.Cells{Alive: st.Target.Alive.Clone(), Open: marked.Clone()}
	st.Target.Open.Invert()
	st.Target.Alive.Remove(st.Target.Open)
	task.Problem = &st
	task.Room = task.Room.After(st.Bytes() + marked.Bytes())

	s, err := newShrinker(ctx, task, rect.Grow(marked.Bounds(), st.Back-1))
	if err != nil {
		return nil, err
	}
	if refutes {
		isOrphan, err := s.refute(ctx)
		if err != nil {
			return nil, err
		}
		if invariant.Checked {
			invariant.Assert(isOrphan, "an orphan has an ancestor")
		}
	}
	return s.shrink(ctx, task)
}

// A shrinker holds an orphan as assumptions.
type shrinker struct {
	portfolio *sat.Portfolio
	// candidates is the states of the target cells that are neither dropped nor known to be needed.
	candidates []sat.Lit
	points     map[sat.Lit]image.Point // of each state that was ever a candidate
}

func newShrinker(ctx context.Context, task search.Task, orphan image.Rectangle) (*shrinker, error) {
	d, err := draft.New(ctx, task.Problem, draft.Border{}, task.Room)
	if err != nil {
		return nil, err
	}
	window := draft.Window{Ahead: orphan, Alone: true}
	positions := d.Positions(window)
	bytes := d.SolverBytes(positions) + float64(positions)*sat.BytesPerVar // the target has variables too
	seats, err := search.Seat(task.Threads, bytes, task.Room.After(d.Bytes()))
	if err != nil {
		return nil, err
	}
	var c draft.Circuit
	if err := d.Build(ctx, &c, window); err != nil {
		return nil, err
	}

	// The only constants are the target's cells. Each gives way to a new variable.
	s := &shrinker{points: map[sat.Lit]image.Point{}}
	vars := c.Vars()
	for i := range c.Constraints {
		constraint := &c.Constraints[i]
		demanded := constraint[sat.Output]
		if demanded != sat.True && demanded != sat.False {
			continue
		}
		vars++
		constraint[sat.Output] = sat.Var(vars)
		state := sat.Var(vars).Is(demanded == sat.True)
		s.candidates = append(s.candidates, state)
		_, position := d.Split(int(c.IDs[constraint[sat.Centre].Var()]))
		s.points[state] = d.Point(position)
	}

	var solvers []*sat.Solver
	for range seats.Solvers {
		solver := sat.New(task.Table, vars)
		solver.AddCells(c.Constraints...)
		solver.Progress = &task.Status.Conflicts
		solver.Room = seats.Room
		solvers = append(solvers, solver)
	}
	s.portfolio = sat.NewPortfolio(solvers...)
	return s, nil
}

// shrink leaves the candidates out one at a time, and returns the cells that are needed.
func (s *shrinker) shrink(ctx context.Context, task search.Task) (*grid.Grid, error) {
	defer task.Status.Total.Store(0)
	frame := task.Problem.Frame()
	core := grid.New(frame.Dx(), frame.Dy())

	s.sortOutermostLast()
	for len(s.candidates) > 0 {
		last := len(s.candidates) - 1
		leftOut := s.candidates[last]
		s.candidates = s.candidates[:last]
		task.Status.Advance(len(s.points)-len(s.candidates), len(s.points))

		stillOrphan, err := s.refute(ctx)
		if err != nil {
			return nil, err
		}
		if !stillOrphan {
			p := s.points[leftOut]
			core.Set(p.X, p.Y, true)
			for _, solver := range s.portfolio.Solvers {
				solver.AddClause(leftOut)
			}
		}
	}
	return core, nil
}

// refute reports whether the candidates and the needed cells have no ancestor.
// If so, it drops the candidates that the refutation did not use.
func (s *shrinker) refute(ctx context.Context) (bool, error) {
	answer, winner := s.portfolio.Solve(ctx, sat.Forever, s.candidates...)
	switch answer {
	case sat.Undecided:
		return false, ctx.Err()
	case sat.Satisfiable:
		return false, nil
	}
	used := slices.Sorted(slices.Values(winner.Failed()))
	s.candidates = slices.DeleteFunc(s.candidates, func(l sat.Lit) bool {
		_, isUsed := slices.BinarySearch(used, l)
		return !isUsed
	})
	return true, nil
}

// sortOutermostLast has the candidates farthest from their centre left out first, which keeps the core compact.
func (s *shrinker) sortOutermostLast() {
	var sum image.Point
	for _, l := range s.candidates {
		sum = sum.Add(s.points[l])
	}
	centre := sum.Div(max(1, len(s.candidates)))
	distance := func(l sat.Lit) int {
		way := s.points[l].Sub(centre)
		return way.X*way.X + way.Y*way.Y
	}
	slices.SortStableFunc(s.candidates, func(a, b sat.Lit) int { return cmp.Compare(distance(a), distance(b)) })
}
