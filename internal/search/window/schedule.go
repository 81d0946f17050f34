package window

import (
	"context"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/search/draft"
)

// A schedule keeps the workers of a run apart. A worker reserves the cells of a window before it touches them,
// and holds nothing while it waits, so workers neither race nor deadlock.
type schedule struct {
	mutex    sync.Mutex
	changed  sync.Cond
	finished []int // by row of the first pass: how many of its blocks
	reserved []image.Rectangle
}

// each hands the jobs from 0 to n-1 to the workers, in order, until one fails.
func (r *run) each(ctx context.Context, n int, job func(context.Context, *worker, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	stop := context.AfterFunc(ctx, func() { r.update(func() {}) }) // that wakes those who wait
	defer stop()
	var taken atomic.Int64
	for _, w := range r.workers {
		group.Go(func() error {
			for {
				i := int(taken.Add(1)) - 1
				if i >= n {
					return nil
				}
				if err := job(ctx, w, i); err != nil {
					return err
				}
			}
		})
	}
	return group.Wait()
}

// update makes a change that another worker may be waiting for.
func (s *schedule) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
	s.changed.Broadcast()
}

// await waits until ready, which runs under the lock, returns true.
func (s *schedule) await(ctx context.Context, ready func() bool) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for ctx.Err() == nil {
		if ready() {
			return nil
		}
		s.changed.Wait()
	}
	return ctx.Err()
}

// holding calls work while no other worker holds any of the cells.
func (r *run) holding(ctx context.Context, cells image.Rectangle, work func() error) error {
	isInTheWay := func(held image.Rectangle) bool { return overlap(r.draft, held, cells) }
	err := r.await(ctx, func() bool {
		if slices.ContainsFunc(r.reserved, isInTheWay) {
			return false
		}
		r.reserved = append(r.reserved, cells)
		return true
	})
	if err != nil {
		return err
	}
	defer r.update(func() {
		i := slices.Index(r.reserved, cells)
		r.reserved = slices.Delete(r.reserved, i, i+1)
	})
	return work()
}

// overlap reports whether two rectangles may have a position in common.
func overlap(d *draft.Draft, a, b image.Rectangle) bool {
	switch {
	case d.Problem.Folded():
		return true // their images might
	case !d.JoinsEdges():
		return a.Overlaps(b)
	}
	// Along each axis of a torus, b starts inside a, or else reaches right round to the start of a.
	past := b.Min.Sub(a.Min).Mod(d.Area)
	alongX := past.X < a.Dx() || past.X+b.Dx() > d.Area.Dx()
	alongY := past.Y < a.Dy() || past.Y+b.Dy() > d.Area.Dy()
	return alongX && alongY
}
