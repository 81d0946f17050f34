package distinct

// The leanest are listed as they are proved to be. Package least gives the first bound. From there a solver with a
// totalizer looks for an ancestor that the pool has not met and that has no more cells than the bound, and raises the
// bound when there is none. Meanwhile local search keeps the pool stocked, for a search that is cut short.

import (
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/least"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// variations is how many times the leanest candidate is varied in the first round, and how many more in each next.
	// With fewer, a list that is cut short has poor runners-up. With more, the proof of an easy one waits.
	variations = 4
	// bytesPerPair is the memory of a totalizer, for each of its cells times its bound.
	bytesPerPair = 150
	// spareCount is how far beyond the bound a totalizer can count. With less it is soon made anew, and what the solver
	// has learned is lost. With more it is slower.
	spareCount = 3
)

// A ranker is the making of a list by population.
type ranker struct {
	*lister
	// Every irredundant ancestor with fewer cells than level has been met. On the plane that is said of those within
	// the margin, and bound says the same of those at any margin that the problem asks about.
	level, bound int

	// counter is the remainder that has a totalizer, and border is its border.
	counter  *remainder
	border   draft.Border
	known    int       // the cells that are fixed as alive
	moreThan []sat.Lit // moreThan[i] is true if more than i cells are alive, beside the known ones
	counted  int       // the highest level that moreThan can bound
}

// Leanest calls yield with each irredundant ancestor once, fewest cells first, until it returns false. With each comes
// a lower bound on the population of that one and of all that are still to come. The verdict is that of least.Find.
//
// If time or memory runs out, it yields those that it has met, in the same order, and then returns the error.
func Leanest(ctx context.Context, task search.Task, yield func(*grid.Grid, int) bool) (search.Verdict, error) {
	r := &ranker{lister: newLister(task), border: draft.Widest(task.Problem)}
	r.Room = r.Room.Share(2) // as much again is for the search for the least, and then for the counter
	if st := task.Problem; st.Topology.Shape == geom.Plane && !st.Confined {
		r.border = draft.Border{Rings: 1 + st.KnownMargin()}
	}
	result, err := r.findLeast(ctx)
	if result.Verdict != search.Found {
		return result.Verdict, err
	}
	r.pool.prefer(cellsOf(r.Problem, result.Ancestor))
	r.level = result.Least
	r.bound = result.Least

	for {
		if err == nil {
			err = r.proveNext(ctx)
		}
		if r.pool.isEmpty() || !yield(r.take(byPopulation), r.bound) {
			return search.Found, err
		}
	}
}

// findLeast looks for the least ancestor, and meanwhile stocks the pool.
func (r *ranker) findLeast(ctx context.Context) (search.Result, error) {
	round := 0
	return least.FindBeside(ctx, r.Task, func(ctx context.Context, best *grid.Grid) error {
		err := r.offer(ctx, best)
		if err == nil {
			err = r.stock(ctx, round)
		}
		round++
		return unlessMemory(err)
	})
}

// stock looks for candidates that are about as lean as the leanest.
func (r *ranker) stock(ctx context.Context, round int) error {
	for i := 0; i < variations*(round+1) && !r.exhausted; i++ {
		from := r.pool.best(byPopulation).cells
		if len(r.pool.listed) > 0 && i%2 == 1 {
			from = r.pool.anyListed(r.random)
		}
		if err := r.vary(ctx, from, tieBreakCost); err != nil {
			return err
		}
	}
	return nil
}

// proveNext works until the best candidate is proved to be the next by population, or it is proved that none is left.
func (r *ranker) proveNext(ctx context.Context) error {
	effort := int64(firstEffort)
	for round := 0; ; round++ {
		if err := r.replenish(ctx); err != nil || r.pool.isEmpty() {
			return err
		}
		if err := r.raiseLevel(ctx, effort); err != nil {
			return err
		}
		if len(r.pool.best(byPopulation).cells) <= r.level {
			return unlessMemory(r.drawTies(ctx))
		}
		if err := unlessMemory(r.stock(ctx, round)); err != nil {
			return err
		}
		effort = 2 * min(effort, sat.Forever/2)
	}
}

// drawTies looks for other candidates at the level, if the next place would go to a look-alike.
func (r *ranker) drawTies(ctx context.Context) error {
	wantsMore := func() bool {
		return r.pool.isChoosy() && !r.exhausted && r.pool.best(byPopulation).isLookAlike()
	}
	if !wantsMore() {
		return nil
	}
	if err := r.stock(ctx, 0); err != nil {
		return err
	}
	effort := int64(firstEffort)
	for drawn := 0; drawn < solverDraws && r.counter != nil && r.level <= r.counted && wantsMore(); drawn++ {
		r.counter.startAfresh(r.random.Uint64())
		answer, spent := r.counter.solve(ctx, r.pool, effort, r.atMostLevel())
		if answer != sat.Satisfiable {
			break
		}
		effort -= spent
		if err := r.takeSolution(ctx); err != nil {
			return err
		}
	}
	return nil
}

// raiseLevel works until the level is that of the leanest candidate, for an effort in conflicts.
func (r *ranker) raiseLevel(ctx context.Context, effort int64) error {
	for {
		leanest := len(r.pool.best(byPopulation).cells)
		r.Status.Best.Store(int64(leanest) + 1)
		r.Status.Least.Store(int64(r.bound))
		if leanest <= r.level {
			return nil
		}
		if err := r.prepareCounter(ctx); err != nil {
			return err
		}
		answer, spent := r.counter.solve(ctx, r.pool, effort, r.atMostLevel())
		effort -= spent
		switch answer {
		case sat.Undecided:
			return ctx.Err()
		case sat.Unsatisfiable:
			r.level++
			if !r.border.Confined || r.Problem.Confined {
				r.bound = r.level
			}
		case sat.Satisfiable:
			if err := r.takeSolution(ctx); err != nil {
				return err
			}
		}
	}
}

// atMostLevel returns the counter's literal that allows no more live cells than the level.
func (r *ranker) atMostLevel() sat.Lit {
	switch unknown := r.level - r.known; {
	case unknown < 0:
		return sat.False
	case unknown < len(r.moreThan):
		return r.moreThan[unknown].Not()
	}
	return sat.True // even with every open cell alive, the level is not passed
}

// takeSolution offers the pool the counter's solution. With no margin given, the counter leaves the outside free, so
// that its bound holds at any margin. If its solution is no ancestor, the next counter has one more ring.
func (r *ranker) takeSolution(ctx context.Context) error {
	st := r.Problem
	if found := r.counter.solution(); st.Solves(found) {
		return r.offer(ctx, found)
	}
	r.counter = nil
	r.border.Rings++
	if r.border.Rings > st.Margin+st.Back {
		r.border = draft.Widest(st) // leaner ones may lie beyond the margin, so the bound rises no further
	}
	return nil
}

// prepareCounter makes the counter, unless there is one that can count to the level.
func (r *ranker) prepareCounter(ctx context.Context) (err error) {
	if r.counter != nil && r.level <= r.counted {
		return nil
	}
	r.counter, err = newRemainder(ctx, r.Task, r.border)
	if err != nil {
		return err
	}
	d, c := r.counter.draft, r.counter.circuit
	var cells []sat.Lit
	for v := 1; v <= c.Vars(); v++ {
		for range d.Weight(c.IDs[v]) {
			cells = append(cells, sat.Var(v))
		}
	}
	r.known = d.KnownPopulation()
	r.counted = max(r.level, r.known) + spareCount
	most := r.counted - r.known + 1
	bytes := d.Bytes() + d.SolverBytes(d.Size) + float64(len(cells))*float64(most)*bytesPerPair
	if err := r.Room.Claim(bytes, "a bound on the population"); err != nil {
		return err
	}
	r.moreThan = r.counter.solver.AddTotalizer(cells, most)
	return nil
}
