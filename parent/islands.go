package parent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/backward"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// This file gives package backward the first try at a target, and searches the whole frame if that settles nothing.

// Where any parent will do, a dense target is taken apart only if it has over leastArea cells, of which at most one in
// cellsPerLiveCell is alive. A smaller or a fuller one is searched in about the time that the try would take.
const leastArea, cellsPerLiveCell = 4096, 16

// findByIslands is Find without Minimal and Core.
func (j *job) findByIslands(ctx context.Context, means search.Options, task search.Task) (Result, error) {
	if j.Any && j.problem.Back == 1 && !j.isMostlyEmpty() {
		return j.findWhole(ctx, means, task)
	}
	opts := backward.Options{Memory: means.Memory, Near: j.Near, Margin: defaultMargin(j.problem.Back)}
	if !j.isConstrained() {
		opts.Solve = j.solve
	}
	found, err := backward.Find(ctx, j.target, task, opts)
	switch {
	case err != nil && !errors.Is(err, budget.ErrMemory): // a grid may take less memory than a list of its cells
		return Result{}, err
	case found.Distance > 0 && backward.HasTimeLeft(ctx):
		return j.improveWhole(ctx, means, task, j.resultOf(found))
	case found.Verdict == search.Found && j.meetsConstraints(found):
		return j.resultOf(found), nil
	case found.Verdict == search.None && j.Proof == nil:
		return Result{Verdict: None, Margin: j.problem.Margin}, nil
	case found.Verdict == search.None:
		return j.proveNone(ctx, means, task, found)
	}
	if tooLarge := j.expand(); tooLarge != nil {
		return Result{}, cmp.Or(err, tooLarge)
	}
	return j.findWhole(ctx, means, task)
}

// improveWhole gives the time that the islands could not use to the whole frame, and returns the nearer ancestor.
func (j *job) improveWhole(ctx context.Context, means search.Options, task search.Task, best Result) (Result, error) {
	whole, err := j.findWhole(ctx, means, task)
	switch {
	case errors.Is(err, errWrongParent):
		return Result{}, err
	case whole.Verdict == Found && whole.Distance.Cmp(best.Distance) < 0:
		return whole, nil
	}
	return best, nil
}

// proveNone writes the proof for a target of which a part has no ancestor. The lemmas are those of that part alone.
func (j *job) proveNone(
	ctx context.Context, means search.Options, task search.Task, found backward.Result,
) (Result, error) {
	if err := j.expand(); err != nil {
		return Result{}, fmt.Errorf("a part of the target has no parent, but a proof covers all of it: %w", err)
	}
	if found.Refuted == nil {
		return j.findWhole(ctx, means, task)
	}
	task.Problem, task.Any = found.Refuted, true
	task.Room = means.Memory.Room().After(j.problem.Bytes() + found.Refuted.Bytes())
	err := j.prove(ctx, means, func(ctx context.Context, means search.Options) error {
		task.Proof = means.Proof
		task.Proof.Origin = found.Origin
		again, err := ancestor.Find(ctx, task)
		if err == nil && again.Verdict != search.None {
			return errors.New("a fault in Vida: two searches of the same cells disagree; please report this")
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	return Result{Verdict: None, Margin: j.problem.Margin}, nil
}

func (j *job) isMostlyEmpty() bool {
	cells := j.target.Cells
	if cells == nil {
		return true
	}
	area := cells.W * cells.H
	return area > leastArea && cells.Population() <= area/cellsPerLiveCell
}

// isConstrained reports whether the problem says more, or less, than which cells of the target are alive.
// The search of an island would not know of that.
func (j *job) isConstrained() bool {
	return j.Known != nil || j.problem.Symmetry != geom.C1 || j.problem.Target.Open != nil
}

// checkCopies is the most copies of an ancestor's grid that its check makes.
const checkCopies = 8

// meetsConstraints reports whether an ancestor has the known cells and the symmetry.
func (j *job) meetsConstraints(found backward.Result) bool {
	if j.Known == nil && j.problem.Symmetry == geom.C1 {
		return true
	}
	memory := budget.Memory(j.MaxMemory)
	if !memory.Fits(checkCopies * pattern.DenseBytes(found.Ancestor.Frame())) {
		return false
	}
	d, err := found.Ancestor.Dense(memory)
	st := *j.problem
	st.Margin = max(st.Margin, found.Margin)
	return err == nil && st.Solves(d.Cells)
}

func (j *job) resultOf(found backward.Result) Result {
	result := Result{
		Verdict: Found,
		Parent:  (*life.Pattern)(pattern.Hide(found.Ancestor)),
		Margin:  max(j.problem.Margin, found.Margin),
	}
	if j.Near {
		result.Distance = big.NewInt(int64(found.Distance))
	}
	return result
}
