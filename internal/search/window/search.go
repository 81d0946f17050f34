// Package window solves a large draft piece by piece, in time that grows with its area.
//
// The rule is local, and most targets have many parents. So a choice of cells seldom matters more than a few cells
// away, and a small window can be solved while all around it stays as it is. There are three stages:
//
//  1. The first pass solves the blocks in reading order. Where the pinned cells leave a block no solution, it loosens
//     more of them. It passes over the rest of a sector in which that makes too little headway.
//  2. Those sectors are annealed by belief propagation, which leaves a few flaws.
//  3. Each flaw is repaired by large neighbourhood search, with more effort in each round.
//
// The search is complete. A window that stays stuck grows until it holds no pinned cell, and it is also tried alone.
// Such a window is a part of the problem with nothing assumed, so if it has no solution, the whole has none.
// Annealing only proposes cells, and never gives a verdict.
package window

import (
	"context"
	"errors"
	"image"
	"sync"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// blockSide is the side, in cells, of what one window pins. Smaller blocks solve the same look-ahead over and over,
	// and larger ones make each window hard.
	blockSide = 6
	// sectorSide is the side, in cells, of what is annealed at once. Smaller sectors are mostly overlap.
	// Larger ones take more memory, and anneal easy ground along with the hard.
	sectorSide = 12 * blockSide
	// lead is how many blocks ahead the row above must be, so that the windows of two rows seldom meet.
	// More would leave threads idle on a narrow target.
	lead = 4
)

// A run is the window search on one draft.
type run struct {
	search.Task
	schedule
	draft   *draft.Draft
	workers []*worker
	anneals bool
	// doubts ranks, by position, how unsure the last annealing was of the cell.
	doubts []uint8

	// Each worker has its own room. A window that needs more takes the common room, which has space for one.
	ownRoom         budget.Room
	commonRoom      budget.Room
	commonRoomInUse sync.Mutex
}

// An ending is the error that stops a run early, with its result. The zero ending says that the effort ran out.
type ending struct{ search.Result }

func (ending) Error() string { return "the window search has ended" }

// Solve meets all positions of a draft, whose memory is counted already. With Found, the draft holds the ancestor.
// Effort is the most conflicts for one block or flaw. If that runs out, the verdict is Unknown and there is no error.
func Solve(ctx context.Context, task search.Task, d *draft.Draft, effort int64) (search.Result, error) {
	r := newRun(task, d)
	defer r.Status.Total.Store(0)
	err := r.firstPass(ctx, effort)
	if err == nil {
		err = r.annealSectors(ctx)
	}
	if err == nil {
		err = r.repairFlaws(ctx, effort)
	}
	if end, ok := errors.AsType[ending](err); ok {
		return end.Result, nil
	}
	if err != nil {
		return search.Result{}, err
	}
	return search.Result{Verdict: search.Found}, nil
}

// Repair gives each flaw of a draft to the solver once, on one thread. The draft's problem must have a solution.
// Effort is the most conflicts for one flaw. It reports whether all are then met.
func Repair(ctx context.Context, task search.Task, d *draft.Draft, effort int64) (bool, error) {
	task.Threads = 1
	w := newRun(task, d).workers[0]
	for _, flaw := range d.Flaws(d.Area) {
		if solved, _, err := w.solve(ctx, rect.Of(flaw), effort); !solved {
			return false, err
		}
	}
	return true, nil
}

func newRun(task search.Task, d *draft.Draft) *run {
	r := &run{Task: task, draft: d}
	r.changed.L = &r.mutex
	r.anneals = d.CanAnneal() && r.Room.Fits(2*annealerBytes)

	// A worker's own room is half of its share, and should hold a window over a quarter of a sector.
	threads := search.Fitting(r.Threads, 2*d.SolverBytes(sectorSide*sectorSide/4), r.Room)
	if r.Problem.Folded() {
		threads = 1 // any two windows might have a cell in common
	}
	for range min(threads, d.Size/(sectorSide*blockSide)+1) {
		r.workers = append(r.workers, newWorker(r))
	}
	r.divide(r.Room)
	return r
}

// divide gives half of a room to the workers, and keeps half in common. A lone worker gets all.
func (r *run) divide(room budget.Room) {
	r.ownRoom = room
	r.commonRoom = room
	if len(r.workers) > 1 {
		r.ownRoom = room.Share(2 * len(r.workers))
		r.commonRoom = room.Share(2)
	}
}

// squares returns how many squares of a side it takes to cover the area, across and down.
func (r *run) squares(side int) image.Point {
	return r.draft.Area.Size().Add(image.Pt(side-1, side-1)).Div(side)
}

// square returns one of them.
func (r *run) square(side int, at image.Point) image.Rectangle {
	area := r.draft.Area
	return image.Rect(0, 0, side, side).Add(area.Min).Add(at.Mul(side)).Intersect(area)
}

// unmet returns the squares of a side that hold a position that is not met.
func (r *run) unmet(ctx context.Context, side int) (squares []image.Rectangle, err error) {
	if r.draft.IsAllMet() {
		return nil, nil
	}
	for at := range rect.PointsUntil(ctx, image.Rectangle{Max: r.squares(side)}) {
		if square := r.square(side, at); !r.draft.IsMet(square) {
			squares = append(squares, square)
		}
	}
	return squares, ctx.Err()
}
