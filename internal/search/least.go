package search

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A record is the best ancestor so far, and the best lower bound. The two halves of the search share it.
type record struct {
	mutex  sync.Mutex
	status *Status
	best   *grid.Grid
	upper  int
	lower  int
}

// errSettled ends a search for the least ancestor that has nothing more to find out.
var errSettled = errors.New("the least ancestor is settled")

func (r *record) read() (best *grid.Grid, lower, upper int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.best, r.lower, r.upper
}

// note takes an ancestor, which may be nil, and a lower bound. It returns errSettled once the two meet.
func (r *record) note(ancestor *grid.Grid, lower int) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if ancestor != nil && (r.best == nil || ancestor.Population() < r.upper) {
		r.best, r.upper = ancestor, ancestor.Population()
	}
	r.lower = max(r.lower, lower)
	r.status.Best.Store(int64(r.upper) + 1)
	r.status.Least.Store(int64(r.lower))
	if r.lower >= r.upper {
		return errSettled
	}
	return nil
}

// firstWork is the number of states that each half gets in the first round.
const firstWork = 1 << 20

// Least looks for the ancestor with the fewest live cells. Once it has found any,
// the end of ctx or of memory is no error: the result is the best so far, with a lower bound.
//
// One half of the search improves the ancestor, and the other raises the bound.
// On one thread they take turns, which are measured in work and not in time.
func Least(ctx context.Context, st *problem.Statement, opts Options) (Result, error) {
	s := newSearcher(st, opts)
	result, err := s.find(ctx)
	if result.Verdict != Found {
		return result, err
	}
	r := &record{status: s.Status}
	if err = r.note(result.Ancestor, 0); err == nil {
		err = s.lessen(ctx, r)
	}
	if err != nil && !errors.Is(err, errSettled) && !errors.Is(err, budget.ErrMemory) && ctx.Err() == nil {
		return Result{}, err
	}
	return Result{Verdict: Found, Ancestor: s.framed(r.best), Least: r.lower}, nil
}

func (s *searcher) lessen(ctx context.Context, r *record) error {
	half := s.within(s.room.Share(2))
	improver, err := newImprover(ctx, half, r)
	if err != nil {
		return err
	}
	halves := []func(context.Context, int) error{improver.turn, newProver(half, r).turn}
	rounds := func(ctx context.Context, halves ...func(context.Context, int) error) error {
		for work := firstWork; ; work = min(2*work, 1<<29) {
			for _, half := range halves {
				if err := half(ctx, work); err != nil {
					return err
				}
			}
		}
	}
	if s.Threads == 1 {
		return rounds(ctx, halves...)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, half := range halves {
		group.Go(func() error { return rounds(ctx, half) })
	}
	return group.Wait()
}
