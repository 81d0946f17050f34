package search

import (
	"context"
	"image"
	"sync/atomic"

	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/sat"
)

// A worker is one thread of a sweep.
type worker struct {
	*sweep
	solver   *sat.Solver
	circuit  circuit
	annealer belief.Annealer
	// team is how many threads a hard window may use.
	team int
}

func newWorker(w *sweep) *worker { return &worker{sweep: w, solver: sat.New(w.table, 0), team: 1} }

// dropStorage gives up what the worker keeps from one window to the next.
func (k *worker) dropStorage() { k.solver, k.circuit = sat.New(k.table, 0), circuit{} }

const (
	// reach is how far, for each generation, a window looks ahead of its block, and at first how far it loosens behind.
	reach = 3
	// orphanReach is the least that a window must have loosened for the search to suspect an orphan.
	orphanReach = 9
	// The first pass gives up on a tile after so many conflicts in one block, or when it runs ahead of so many in all
	// by more than the allowance. Annealing a tile takes about as long as that many conflicts do.
	blockEffort   = 30_000
	tileEffort    = 60_000
	tileAllowance = 25_000
	// A conflict takes about as long as setting up so many variables, or as annealing so many cells once.
	setUpPerConflict, updatesPerConflict = 50, 40
)

// firstTry solves a block, unless its tile has proved too hard.
func (k *worker) firstTry(ctx context.Context, block image.Rectangle, tile *toll, effort int64) error {
	if !k.anneals {
		solved, _, err := k.solve(ctx, block, effort)
		if err == nil && !solved {
			return ending{}
		}
		return err
	}
	if tile.tooHigh() {
		return nil
	}
	solved, spent, err := k.solve(ctx, block, min(effort, blockEffort))
	if !solved {
		spent = 2 * tileEffort
	}
	tile.blocks.Add(1)
	tile.conflicts.Add(spent)
	return err
}

// A toll is what the first pass has spent on a tile.
type toll struct{ blocks, conflicts atomic.Int64 }

// tooHigh reports whether the tile is on course to cost more than annealing it.
func (t *toll) tooHigh() bool {
	const blocksPerTile = tileSide * tileSide / blockSide / blockSide
	return t.conflicts.Load() > tileAllowance+t.blocks.Load()*tileEffort/blocksPerTile
}

// solve meets the positions of a block. When the cells pinned around it leave
// no solution, it loosens more of them, until the effort is spent. It also tries
// the window with nothing pinned: no solution then means none at all.
func (k *worker) solve(ctx context.Context, block image.Rectangle, effort int64) (solved bool, spent int64, err error) {
	suspect := true
	for back := reach * k.Back; ; back += max(reach, back/4) {
		w := window{ahead: grow(block, reach*k.Back), loose: grow(block, back)}
		answer, conflicts, err := k.attempt(ctx, w, block, effort-spent)
		if spent += conflicts; err != nil || answer == sat.Satisfiable {
			return err == nil, spent, err
		}
		if suspect && (back >= orphanReach || answer == sat.Undecided) {
			alone, conflicts, err := k.attempt(ctx, window{ahead: grow(block, max(back, orphanReach)), alone: true}, block, effort)
			if err != nil {
				return false, spent, err
			}
			spent, suspect = spent+conflicts/2, alone != sat.Undecided
		}
		if answer == sat.Undecided || spent >= effort {
			return false, spent, nil
		}
	}
}

// attempt solves a window, and if it can, finishes the block within it.
func (k *worker) attempt(ctx context.Context, w window, block image.Rectangle, effort int64) (answer sat.Answer, conflicts int64, err error) {
	err = k.holding(ctx, w.reach(), func() error {
		if k.sp.isDone(block) {
			answer = sat.Satisfiable
			return nil
		}
		room, each := k.ownRoom, k.sp.solverBytes(k.sp.positions(w))
		if !room.Fits(each) {
			room = k.commonRoom
			k.commonRoomInUse.Lock()
			defer k.commonRoomInUse.Unlock()
			defer k.dropStorage()
		}
		seats, err := seat(k.team, each, room)
		if err != nil {
			return err
		}
		c := &k.circuit
		if err := k.sp.build(ctx, c, w); err != nil {
			return err
		}
		var winner *sat.Solver
		answer, winner, _ = k.race(ctx, k.solver, k.sp, c, seats, effort)
		conflicts = k.solver.Conflicts
		k.allowance.spend(conflicts + int64(c.vars()/setUpPerConflict))
		switch {
		case answer == sat.Unsatisfiable && !c.leans:
			return ending{refuted(c, grow(w.reach(), -1))}
		case answer == sat.Satisfiable && !w.alone:
			k.sp.guess(c, winner.Value)
			k.sp.finish(block)
		}
		return ctx.Err()
	})
	return answer, conflicts, err
}
