package search

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A sweep solves a large space block by block, in reading order. Each thread
// takes the next row of blocks and follows a little behind the row above. Where
// the solver makes too little headway, the sweep passes over the rest of that
// tile, and mends it afterward.
//
// A thread reserves the cells of a window before it touches them, and holds
// nothing while it waits, so threads neither race nor deadlock.
type sweep struct {
	*searcher
	sp      *space
	workers []*worker
	anneals bool

	// Each worker has its own room. A window that needs more takes the common room, which has space for one.
	ownRoom, commonRoom budget.Room
	commonRoomInUse     sync.Mutex

	mutex    sync.Mutex
	changed  sync.Cond
	finished []int // how many blocks of each row
	reserved []image.Rectangle
}

const (
	blockSide = 6
	tileSide  = 12 * blockSide
	// lead is how many blocks ahead the row above must be.
	lead = 4
)

// An ending stops a sweep before its last block.
type ending struct{ Result }

func (ending) Error() string { return "the sweep has ended" }

// newSweep returns a sweep over a space that is counted already.
func (s *searcher) newSweep(sp *space) *sweep {
	w := &sweep{searcher: s, sp: sp}
	w.changed.L = &w.mutex
	w.anneals = s.annealable() && s.room.Fits(2*annealerBytes)
	threads := fitting(s.Threads, 2*sp.solverBytes(tileSide*tileSide/4), s.room)
	if sp.Folded() {
		threads = 1
	}
	for range min(threads, sp.size/(tileSide*blockSide)+1) {
		w.workers = append(w.workers, newWorker(w))
	}
	w.divide(s.room)
	return w
}

// divide gives half of a room to the workers, and keeps half in common. A lone worker gets all.
func (w *sweep) divide(room budget.Room) {
	w.ownRoom, w.commonRoom = room, room
	if len(w.workers) > 1 {
		w.ownRoom, w.commonRoom = room.Share(2*len(w.workers)), room.Share(2)
	}
}

func (s *searcher) sweep(ctx context.Context, sp *space, effort int64) (Result, error) {
	w := s.newSweep(sp)
	defer s.Status.Total.Store(0)
	err := w.firstPass(ctx, effort)
	if err == nil {
		err = w.annealTiles(ctx)
	}
	if err == nil {
		err = w.mendFlaws(ctx, effort)
	}
	var end ending
	switch {
	case err == nil:
		return Result{Verdict: Found}, nil
	case errors.As(err, &end):
		return end.Result, nil
	}
	return Result{}, err
}

// squares returns how many squares of a side it takes to cover the space, across and down.
func (sp *space) squares(side int) image.Point {
	return sp.area.Size().Add(image.Pt(side-1, side-1)).Div(side)
}

// square returns one of them.
func (sp *space) square(side int, at image.Point) image.Rectangle {
	return image.Rect(0, 0, side, side).Add(sp.area.Min).Add(at.Mul(side)).Intersect(sp.area)
}

func (w *sweep) firstPass(ctx context.Context, effort int64) error {
	blocks, tiles := w.sp.squares(blockSide), w.sp.squares(tileSide)
	tolls := make([]toll, tiles.X*tiles.Y)
	w.finished = make([]int, blocks.Y)
	w.Status.advance(0, blocks.X*blocks.Y)
	return w.each(ctx, blocks.Y, func(ctx context.Context, k *worker, row int) error {
		for column := range blocks.X {
			err := w.await(ctx, func() bool { return row == 0 || w.finished[row-1] >= min(column+lead, blocks.X) })
			if err != nil {
				return err
			}
			tile := image.Pt(column, row).Div(tileSide / blockSide)
			if err := k.firstTry(ctx, w.sp.square(blockSide, image.Pt(column, row)), &tolls[tile.Y*tiles.X+tile.X], effort); err != nil {
				return err
			}
			w.update(func() { w.finished[row]++ })
			w.Status.Done.Add(1)
		}
		return nil
	})
}

// each hands out the tasks from 0 to n-1, in order, until one fails.
func (w *sweep) each(ctx context.Context, n int, task func(context.Context, *worker, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	stop := context.AfterFunc(ctx, func() { w.update(func() {}) })
	defer stop()
	var next atomic.Int64
	for _, k := range w.workers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := task(ctx, k, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// update makes a change that another thread may be waiting for.
func (w *sweep) update(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
	w.changed.Broadcast()
}

// await waits until ready, which runs under the lock, returns true.
func (w *sweep) await(ctx context.Context, ready func() bool) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ctx.Err() == nil {
		if ready() {
			return nil
		}
		w.changed.Wait()
	}
	return ctx.Err()
}

// holding calls work while no other thread holds a cell of r.
func (w *sweep) holding(ctx context.Context, r image.Rectangle, work func() error) error {
	err := w.await(ctx, func() bool {
		if slices.ContainsFunc(w.reserved, func(held image.Rectangle) bool { return w.sp.overlap(held, r) }) {
			return false
		}
		w.reserved = append(w.reserved, r)
		return true
	})
	if err != nil {
		return err
	}
	defer w.update(func() {
		i := slices.Index(w.reserved, r)
		w.reserved = slices.Delete(w.reserved, i, i+1)
	})
	return work()
}
