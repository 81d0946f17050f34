package ancestor

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/lineage"
	"github.com/vida-life/vida/internal/search/sat"
)

// The work of a search for a near ancestor, as package lineage counts it. A million takes some tenths of a second.
const (
	// firstTurn is the work of its first turn. Each later turn has twice that of the last.
	// With less, the complete search gets a turn on targets that the next pass would have settled.
	firstTurn = 1_000_000
	// With no deadline, it gets workPerCell for each active cell of each generation, from leastWork to mostWork.
	// Less would end it before its first thorough pass. More gains little for the wait.
	workPerCell = 4000
	leastWork   = 100_000
	mostWork    = 120_000_000
)

// Between turns the complete search gets a few rounds, if it has a chance. Else that would be time lost.
const (
	// The best guess has at most promisingWrong wrong cells, and one more for each promisingCells active ones.
	promisingWrong = 3
	promisingCells = 250
	// The target is of at most promisingLayers generations, or has at most tinyCells active cells in all of them.
	promisingLayers = 2
	tinyCells       = 600
	// A window search gets one conflict for each workPerExactConflict of the last turn.
	workPerExactConflict = 4 * lineage.WorkPerConflict
)

// From leastStrictLayers generations on, a natural search for an exact ancestor gets as much work as the near one.
// It stays at a generation until that has no flaw, and so is exact much sooner. With a lower limit it halves the work
// on evolved targets, where the near one is as quick. With a higher one, a word keeps a wrong cell that need not be.
const leastStrictLayers = 6

// Near looks for an ancestor whose outcome differs from the target in few cells, and stops at one that is exact.
// If ctx has a deadline it goes on until then, and else for some work that follows the target's size.
// Once there is a guess, the end of ctx is no error.
func Near(ctx context.Context, task search.Task) (search.Result, error) {
	s, err := lineage.New(ctx, task, lineage.Near)
	if err != nil {
		return search.Result{}, err
	}
	if s.Contradictory {
		return search.Result{Verdict: search.None}, nil
	}
	task.Room = task.Room.After(s.Bytes())
	left := min(max(workPerCell*int64(s.Active)*int64(s.Layers), leastWork), mostWork)
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		left = sat.Forever
	}

	mayBeExact, isCrowded := true, s.IsCrowded()
	var strict *lineage.Search
	for round, turn := 1, min(firstTurn, left); left > 0; round, turn = round+1, min(2*turn, left) {
		left -= turn
		err := s.Run(ctx, turn)
		_, wrong := s.Best()
		if err != nil || wrong == 0 {
			break
		}
		if round == 1 && s.Layers >= leastStrictLayers && !isCrowded {
			strict, task = openStrict(ctx, task)
		}
		if exact := turnStrict(ctx, strict, turn); exact != nil {
			return search.Result{Verdict: search.Found, Ancestor: draft.Framed(task.Problem, exact)}, nil
		}
		if mayBeExact && isPromising(s, wrong) {
			exact := findBriefly(ctx, task, round, turn/workPerExactConflict)
			if exact.Verdict == search.Found {
				return exact, nil
			}
			mayBeExact = exact.Verdict == search.Unknown
		}
	}
	best, _ := s.Best()
	return search.Result{Verdict: search.Found, Ancestor: draft.Framed(task.Problem, best)}, nil
}

// openStrict returns a natural search for an exact ancestor, or nil if it cannot be had, and the task that it leaves.
func openStrict(ctx context.Context, task search.Task) (*lineage.Search, search.Task) {
	s, err := lineage.New(ctx, task, lineage.Exact)
	if err != nil {
		return nil, task
	}
	return s, task.Within(task.Room.After(s.Bytes()))
}

// turnStrict gives such a search some work, unless it is nil. It returns an exact ancestor, or nil.
func turnStrict(ctx context.Context, s *lineage.Search, work int64) *grid.Grid {
	if s == nil || s.Run(ctx, work) != nil {
		return nil
	}
	if ancestor, wrong := s.Best(); wrong == 0 {
		return ancestor
	}
	return nil
}

// isPromising reports whether the complete search is worth a try, given how many cells the best guess has wrong.
func isPromising(s *lineage.Search, wrong int) bool {
	if s.Active*s.Layers <= tinyCells {
		return true
	}
	return s.Layers <= promisingLayers && wrong <= promisingWrong+s.Active/promisingCells
}

// findBriefly is the complete search with some rounds, and an allowance in conflicts.
// Whatever keeps it from an ancestor is no error.
func findBriefly(ctx context.Context, task search.Task, rounds int, conflicts int64) search.Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	task.Allowance = search.NewAllowance(conflicts, stop)
	f := finder{Task: task, mostRounds: rounds}
	result, _ := f.find(ctx)
	return result
}
