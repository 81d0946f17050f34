// Package least finds the ancestor with the fewest live cells.
//
// It works from both sides. The improver lowers an upper bound, by local search on the best ancestor. The prover raises
// a lower bound, by solving relaxations of the problem exactly. Each uses what the other has found, and when the two
// bounds meet, the ancestor is proved least. Stopped before that, it still has an ancestor and a true bound.
//
// With several threads the two run side by side. On one they take turns, which are measured in states of dynamic
// programming and not in time, so that runs repeat.
package least

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A turn starts at firstStates, and doubles in each round up to mostStates. A shorter first turn would settle nothing,
// and a longer one keeps the prover waiting on a small target. A run of package frontier takes under 2^30 states.
const (
	firstStates = 1 << 20
	mostStates  = 1 << 29
)

// Find looks for the ancestor with the fewest live cells. Once it has found any ancestor, the end of ctx or of memory
// is no error: the result is the best that it has, with a lower bound.
func Find(ctx context.Context, task search.Task) (search.Result, error) {
	return FindBeside(ctx, task, func(context.Context, *grid.Grid) error { return nil })
}

// FindBeside is Find for a caller that has work of its own to do with good ancestors. After each turn of the improver
// it calls work with the best one yet, which must not be changed. The calls may be on another goroutine.
func FindBeside(
	ctx context.Context, task search.Task, work func(ctx context.Context, best *grid.Grid) error,
) (search.Result, error) {
	result, err := ancestor.Find(ctx, task)
	if result.Verdict != search.Found {
		return result, err
	}
	b := &bounds{status: task.Status}
	err = b.offer(result.Ancestor)
	if err == nil {
		err = closeGap(ctx, task, b, func(ctx context.Context, _ int) error {
			best, _ := b.incumbent()
			return work(ctx, best)
		})
	}
	keepsBest := err == nil || errors.Is(err, errSettled) || errors.Is(err, budget.ErrMemory) || ctx.Err() != nil
	if !keepsBest {
		return search.Result{}, err
	}
	return search.Result{Verdict: search.Found, Ancestor: draft.Framed(task.Problem, b.best), Least: b.lower}, nil
}

// A side is the improver, the prover or the caller. It works for about the given number of states.
type side func(ctx context.Context, states int) error

// closeGap runs the sides until one has an error, which is errSettled if all goes well.
func closeGap(ctx context.Context, task search.Task, b *bounds, caller side) error {
	half := task.Within(task.Room.Share(2))
	improver, err := newImprover(ctx, half, b)
	if err != nil {
		return err
	}
	prover := newProver(half, b)
	if task.Threads == 1 {
		return takeTurns(ctx, improver.turn, caller, prover.turn)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return takeTurns(ctx, improver.turn, caller) })
	group.Go(func() error { return takeTurns(ctx, prover.turn) })
	return group.Wait()
}

func takeTurns(ctx context.Context, sides ...side) error {
	for states := firstStates; ; states = min(2*states, mostStates) {
		for _, turn := range sides {
			if err := turn(ctx, states); err != nil {
				return err
			}
		}
	}
}

// errSettled ends a search that has nothing more to find out.
var errSettled = errors.New("the least ancestor is settled")

// bounds is what the two sides share.
type bounds struct {
	mutex  sync.Mutex
	status *search.Status
	best   *grid.Grid
	upper  int // the population of best
	lower  int
}

// incumbent returns the best ancestor, and its population.
func (b *bounds) incumbent() (*grid.Grid, int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.best, b.upper
}

// offer takes an ancestor if it is the best. It returns errSettled once the bounds meet.
func (b *bounds) offer(ancestor *grid.Grid) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if population := ancestor.Population(); b.best == nil || population < b.upper {
		b.best = ancestor
		b.upper = population
	}
	return b.publish()
}

// raise takes a lower bound. It returns errSettled once the bounds meet.
func (b *bounds) raise(lower int) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.lower = max(b.lower, lower)
	return b.publish()
}

func (b *bounds) publish() error {
	if invariant.Checked {
		invariant.Assert(b.lower <= b.upper, "an ancestor has fewer cells than the lower bound")
	}
	b.status.Best.Store(int64(b.upper) + 1)
	b.status.Least.Store(int64(b.lower))
	if b.lower >= b.upper {
		return errSettled
	}
	return nil
}
