package window

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// A worker solves one window at a time, and keeps its storage from each to the next.
type worker struct {
	*run
	solver   *sat.Solver
	circuit  draft.Circuit
	annealer belief.Annealer
	// threads is how many a hard window may use.
	threads int
}

func newWorker(r *run) *worker { return &worker{run: r, solver: sat.New(r.Table, 0), threads: 1} }

func (w *worker) dropStorage() {
	w.solver = sat.New(w.Table, 0)
	w.circuit = draft.Circuit{}
}

const (
	// reach is how many cells, for each generation, a window looks ahead of its block, and at first loosens behind it.
	// With less, blocks pin cells that leave their neighbours no solution. With more, every window is larger.
	reach = 3
	// orphanReach is how many cells a window must have loosened before the search suspects an orphan, and the least
	// that it then takes in around the block. Less is too small to hold an orphan, and more is slow to refute.
	orphanReach = 9
	// varsPerConflict is how many variables take about as long to set up as one conflict takes.
	varsPerConflict = 50
)

// solve meets the positions of a block. When the cells pinned around it leave no solution, it loosens more of them,
// until effort conflicts are spent. It also tries the window alone: no solution then means none at all.
func (w *worker) solve(ctx context.Context, block image.Rectangle, effort int64) (solved bool, spent int64, err error) {
	ahead := reach * w.Problem.Back
	mayBeOrphan := true
	for behind := ahead; ; behind += max(reach, behind/4) {
		window := draft.Window{Ahead: rect.Grow(block, ahead), Loose: rect.Grow(block, behind)}
		answer, conflicts, err := w.attempt(ctx, window, block, effort-spent)
		spent += conflicts
		if err != nil || answer == sat.Satisfiable {
			return err == nil, spent, err
		}

		if mayBeOrphan && (behind >= orphanReach || answer == sat.Undecided) {
			alone := draft.Window{Ahead: rect.Grow(block, max(behind, orphanReach)), Alone: true}
			answerAlone, conflicts, err := w.attempt(ctx, alone, block, effort)
			if err != nil {
				return false, spent, err
			}
			spent += conflicts / 2
			mayBeOrphan = answerAlone != sat.Undecided // a larger window would only be harder
		}
		if answer == sat.Undecided || spent >= effort {
			return false, spent, nil
		}
	}
}

// attempt solves a window, and if it can, pins the block within it.
// If the window refutes the whole draft, the error is an ending.
func (w *worker) attempt(
	ctx context.Context, window draft.Window, block image.Rectangle, effort int64,
) (answer sat.Answer, conflicts int64, err error) {
	err = w.holding(ctx, window.Bounds(), func() (err error) {
		answer, conflicts, err = w.attemptHeld(ctx, window, block, effort)
		return err
	})
	return answer, conflicts, err
}

// attemptHeld is attempt, once the window's cells are reserved.
func (w *worker) attemptHeld(
	ctx context.Context, window draft.Window, block image.Rectangle, effort int64,
) (_ sat.Answer, conflicts int64, _ error) {
	d := w.draft
	if d.IsMet(block) {
		return sat.Satisfiable, 0, nil
	}
	bytes := d.SolverBytes(d.Positions(window))
	room := w.ownRoom
	if !room.Fits(bytes) {
		room = w.commonRoom
		w.commonRoomInUse.Lock()
		defer w.commonRoomInUse.Unlock()
		defer w.dropStorage()
	}
	seats, err := search.Seat(w.threads, bytes, room)
	if err != nil {
		return sat.Undecided, 0, err
	}
	c := &w.circuit
	if err := d.Build(ctx, c, window); err != nil {
		return sat.Undecided, 0, err
	}

	answer, winner, _ := w.Solve(ctx, w.solver, d, c, seats, effort)
	conflicts = w.solver.Conflicts
	w.Allowance.Spend(conflicts + int64(c.Vars()/varsPerConflict))
	switch {
	case answer == sat.Unsatisfiable && !c.UsesPinned:
		return answer, conflicts, ending{search.Refuted(c, rect.Grow(window.Bounds(), -1))}
	case answer == sat.Satisfiable && !window.Alone:
		d.Guess(c, winner.Value)
		d.Pin(block)
	}
	return answer, conflicts, ctx.Err()
}
