// Package distinct lists ancestors that really differ.
//
// Most ancestors are another one with some cells added that make no difference. So only irredundant ones are listed:
// those that contain no other ancestor. Even these come in families that differ in one spark, so candidates wait in a
// pool, and the next to be listed is one that has few cells, and shares few with any that has been listed.
//
// Two kinds of ancestor may have cells to spare all the same: the first, and one that is too many generations back to
// be shrunk fully. Whatever lies within such a one is left out, so that no listed ancestor ever contains another.
//
// Candidates come from four sources, and each is shrunk until it is irredundant:
//
//   - ancestor.Find with a new seed, which works at any size;
//   - the other parents of a listed ancestor's child, which works at any depth;
//   - local search from a listed ancestor, in which the cells of listed ones cost more;
//   - a solver that blocks each ancestor met and all that contain it. It alone can say that none is left.
package distinct

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// mostTries is how many times the sources are asked for one place, while the best candidate is like a listed one.
	// With fewer, look-alikes come early. With more, a target that has nothing else is slow.
	mostTries = 3
	// solverDraws is how many candidates the solver gives at a time. It is blind to population, so with fewer none is
	// lean. With more, each place takes longer.
	solverDraws = 16
	// firstEffort is the conflicts for those. It doubles while no source has anything new.
	// With fewer, a crowded target gets nothing from the solver. With more, the quicker sources wait.
	firstEffort = 2000
)

// A lister is the making of one list.
type lister struct {
	search.Task // its room is for work that is over before the next starts
	pool        *pool
	random      *rand.Rand

	// remainder is made when it is first needed, with rings as its margin on the plane.
	remainder *remainder
	rings     int
	// exhausted says that the pool has met every irredundant ancestor.
	exhausted bool

	shrinker  *sat.Solver
	minimiser frontier.Minimiser
}

// newLister gives a quarter of the task's room to the pool, as much to the remainder, and the rest to other work.
func newLister(task search.Task) *lister {
	st := task.Problem
	return &lister{
		Task:     task.Within(task.Room.Share(2)),
		pool:     newPool(task.Room.Share(4)),
		random:   rand.New(rand.NewPCG(task.Seed, 3)),
		rings:    max(st.Back+1, st.KnownMargin()),
		shrinker: sat.New(task.Table, 0),
	}
}

// After goes on with a list whose first ancestor the caller has, until yield returns false. If it ends by itself, each
// irredundant ancestor is listed or lies within one that is. On the plane, that is said of those within the margin.
func After(ctx context.Context, task search.Task, first *grid.Grid, yield func(*grid.Grid) bool) error {
	l := newLister(task)
	l.pool.list(cellsOf(task.Problem, first))
	for {
		if err := unlessMemory(l.widenChoice(ctx)); err != nil {
			return err
		}
		if err := l.replenish(ctx); err != nil || l.pool.isEmpty() {
			return err
		}
		if !yield(l.take(byNovelty)) {
			return nil
		}
	}
}

// unlessMemory returns the error of work that only widens the choice. A lack of memory for that is no reason to stop.
func unlessMemory(err error) error {
	if errors.Is(err, budget.ErrMemory) {
		return nil
	}
	return err
}

// take moves the best candidate from the pool to the list, and returns it as a grid.
func (l *lister) take(order func(a, b *candidate) int) *grid.Grid {
	cells := l.pool.best(order).cells
	l.pool.list(cells)
	return cells.framed(l.Problem)
}

// widenChoice looks for candidates that are unlike those listed, if the next place deserves that.
func (l *lister) widenChoice(ctx context.Context) error {
	for try := 0; try < mostTries && l.pool.isChoosy() && !l.exhausted; try++ {
		if err := l.drawFromEach(ctx); err != nil {
			return err
		}
		if !l.pool.isEmpty() && !l.pool.best(byNovelty).isLookAlike() {
			break
		}
	}
	return ctx.Err()
}

// drawFromEach asks each source that suits the problem for candidates.
func (l *lister) drawFromEach(ctx context.Context) error {
	if l.isDeep() {
		return l.drawSiblings(ctx)
	}
	if err := l.drawSeed(ctx); err != nil {
		return err
	}
	if err := l.vary(ctx, l.pool.anyListed(l.random), noveltyCost); err != nil || search.IsLarge(l.Problem) {
		return err
	}
	return l.drawSolutions(ctx, firstEffort)
}

// replenish works until the pool has a candidate, or there is proved to be no other.
func (l *lister) replenish(ctx context.Context) error {
	for effort := int64(firstEffort); l.pool.isEmpty() && !l.exhausted; effort = 2 * min(effort, sat.Forever/2) {
		if l.isDeep() {
			if err := l.drawSiblings(ctx); err != nil || !l.pool.isEmpty() {
				return err
			}
		}
		// The solver is the first resort for a small target, and the last for a large one.
		if search.IsLarge(l.Problem) || effort > firstEffort {
			if err := l.drawSeed(ctx); err != nil || !l.pool.isEmpty() {
				return err
			}
		}
		if err := l.drawSolutions(ctx, effort); err != nil {
			return err
		}
		if l.pool.isEmpty() {
			l.widen() // a narrow margin can be very hard to exhaust, and only the widest has to be
		}
	}
	return ctx.Err()
}

// drawSeed offers the pool the ancestor that a new seed gives.
func (l *lister) drawSeed(ctx context.Context) error {
	task := l.Task
	task.Seed = l.random.Uint64()
	result, err := ancestor.Find(ctx, task)
	if result.Verdict != search.Found {
		return err
	}
	return l.offer(ctx, result.Ancestor)
}

// drawSolutions offers the pool some ancestors that it has not met, for an effort in conflicts.
func (l *lister) drawSolutions(ctx context.Context, effort int64) (err error) {
	for drawn := 0; drawn < solverDraws && !l.exhausted; {
		if l.remainder == nil {
			l.remainder, err = newRemainder(ctx, l.Within(l.Room.Share(2)), draft.Confine(l.Problem, l.rings))
			if err != nil {
				return err
			}
		}
		r := l.remainder
		r.startAfresh(l.random.Uint64())
		answer, spent := r.solve(ctx, l.pool, effort)
		effort -= spent
		switch answer {
		case sat.Undecided:
			return ctx.Err()
		case sat.Unsatisfiable:
			l.exhausted = !l.widen()
		case sat.Satisfiable:
			if err := l.offer(ctx, r.solution()); err != nil {
				return err
			}
			drawn++
		}
	}
	return nil
}

// widen gives the remainder a wider margin. It returns false if there is none.
func (l *lister) widen() bool {
	if draft.Confine(l.Problem, l.rings) == draft.Widest(l.Problem) {
		return false
	}
	l.rings += 1 + l.rings/3
	l.remainder = nil
	return true
}

// offer shrinks an ancestor, and puts it in the pool if it is new.
func (l *lister) offer(ctx context.Context, found *grid.Grid) error {
	shrunk, err := l.shrink(ctx, found)
	if err != nil {
		return err
	}
	return l.pool.add(cellsOf(l.Problem, shrunk))
}
