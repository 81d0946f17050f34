// Package parent runs Life backward: it finds a pattern that evolves into a given one, or proves that none does.
//
// A target with no parent is a Garden of Eden. The usual question, whether a
// grid is one, leaves everything outside the grid open: ask it in the world
// [life.Free]. Cells of the target that are [life.Unknown] do not matter.
//
// The search is complete: given time, it ends in a parent or in a proof of
// none. Every parent is run forward before it is returned. Which parent that is,
// is not promised, but one thread gives the same one on every run.
//
// [Find] takes still lifes, oscillators and spaceships back as themselves, all the
// generations at once, unless they would have met on the way. A glider that
// would have is made the outcome of two others, if there is room. Parts that lie far
// apart are searched each by itself, so the space between them costs nothing.
package parent

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/least"
	"github.com/vida-life/vida/life"
)

// A Verdict says whether there is a parent.
type Verdict int

// The verdicts.
const (
	// Unknown comes with an error: the search did not end.
	Unknown = Verdict(search.Unknown)
	// Found means that there is a parent.
	Found = Verdict(search.Found)
	// None means that there is no parent. On the plane, it means none at any margin.
	None = Verdict(search.None)
	// NoneWithinMargin means that no parent on the plane stays within the margin. A wider one may.
	NoneWithinMargin = Verdict(search.NoneWithinMargin)
)

// String returns the verdict in words.
func (v Verdict) String() string {
	names := [...]string{Unknown: "unknown", Found: "found", None: "none", NoneWithinMargin: "none within the margin"}
	if v < 0 || int(v) >= len(names) {
		return fmt.Sprintf("Verdict(%d)", int(v))
	}
	return names[v]
}

// A Result is what a search found. It goes through encoding/json and back whole, with its patterns as strings.
type Result struct {
	Verdict Verdict
	// Parent is set with Found. In a box or on a torus it has the target's frame. In the free world that
	// frame has grown by a cell a side for each generation, and on the plane by as little as holds the parent.
	Parent *life.Pattern
	// Margin is how far beyond the frame a parent on the plane was allowed to reach.
	Margin int

	// LowerBound is set with Options.Minimal: no parent has fewer live cells.
	// Optimal says that the population of Parent is that bound.
	LowerBound *big.Int
	Optimal    bool

	// Distance is set with Options.Near: the number of cells in which the parent's outcome differs from the target.
	Distance *big.Int

	// Core is set with Options.Core and None. It is the target with all cells
	// unknown but for an orphan: cells that have no parent, and would have one without any one of them.
	Core *life.Pattern
}

// Find looks for a parent of target, or with Options.Back for an earlier ancestor. Opts may be nil.
//
// If ctx ends first, the verdict is Unknown and the error is that of ctx. But
// with Options.Minimal or Near, once any parent is found, Find returns its best and no error.
// So it does with Options.Minimal if memory runs out.
//
// The frame of a mostly empty target may be of any size. It must fit in memory only with Options.Minimal, Core,
// Known or Symmetry, with cells that do not matter, for the proof of None, or if some part cannot be settled by itself.
func Find(ctx context.Context, target *life.Pattern, opts *Options) (Result, error) {
	j, err := newSparseJob(target, opts)
	if err != nil {
		return Result{}, err
	}
	means, stop := j.start()
	defer stop()
	task := search.NewTask(j.problem, means)
	switch {
	case j.Minimal:
		return j.findLeast(ctx, means, task)
	case j.Core:
		return j.findWhole(ctx, means, task)
	case j.Near:
		return j.findNear(ctx, means, task)
	}
	return j.findByIslands(ctx, means, task)
}

// solve searches the frame of an island for an ancestor.
func (j *job) solve(ctx context.Context, task search.Task) (search.Result, error) {
	if j.Near {
		return ancestor.Near(ctx, task)
	}
	return ancestor.Find(ctx, task)
}

// findWhole is Find by one search over the whole frame.
func (j *job) findWhole(ctx context.Context, means search.Options, task search.Task) (Result, error) {
	if err := j.expand(); err != nil {
		return Result{}, err
	}
	task.Room = means.Memory.Room().After(j.problem.Bytes())
	var found search.Result
	var core *grid.Grid
	err := j.prove(ctx, means, func(ctx context.Context, means search.Options) (err error) {
		task.Proof = means.Proof
		switch {
		case j.Minimal:
			found, err = least.Find(ctx, task)
		case j.Core:
			found, core, err = ancestor.Core(ctx, task)
		case j.Near:
			task.Status.Distance.Store(1 + int64(j.problem.Target.Alive.Population()))
			found, err = ancestor.Near(ctx, task)
		default:
			found, err = ancestor.Find(ctx, task)
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	result := Result{Verdict: Verdict(found.Verdict), Margin: j.problem.Margin}
	if core != nil {
		result.Core = j.only(core)
	}
	if result.Verdict != Found {
		return result, nil
	}
	result.Parent, err = j.parent(found.Ancestor)
	if err != nil {
		return Result{}, err
	}
	if j.Near {
		result.Distance = big.NewInt(int64(j.problem.Distance(found.Ancestor)))
	}
	if j.Minimal {
		result.LowerBound = big.NewInt(int64(found.Least))
		result.Optimal = found.Least == found.Ancestor.Population()
	}
	return result, nil
}

// Count returns the number of parents, without listing them. Opts may be nil.
//
// In the free world, parents that differ only in cells with no bearing on the
// target count as one. On the plane there is no end to them, so Options.Margin must be set.
//
// Time and memory grow with the target's longer side, and exponentially with its
// shorter one. Up to 10 is quick; past the memory limit the error wraps [life.ErrMemory].
func Count(ctx context.Context, target *life.Pattern, opts *Options) (n *big.Int, err error) {
	j, err := newPlainJob(target, opts, "counting")
	if err != nil {
		return nil, err
	}
	if j.problem.Topology.Shape == geom.Plane && !j.problem.Confined {
		return nil, errors.New("a pattern with one parent on the plane has infinitely many; " +
			"to count, give a margin or another world")
	}
	err = j.search(ctx, func(ctx context.Context, task search.Task) (err error) {
		n, err = ancestor.Count(ctx, task)
		return err
	})
	return n, err
}

// All yields a Found result for each parent, once. If there is none, it yields
// one result whose verdict says so. An error is the last thing yielded. Opts may be nil.
//
// It lists the parents that Count counts. On the plane, those within a narrower margin come first.
func All(ctx context.Context, target *life.Pattern, opts *Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		j, err := newPlainJob(target, opts, "listing")
		if err != nil {
			yield(Result{}, err)
			return
		}
		var verdict search.Verdict
		var wrong error
		more := true
		err = j.search(ctx, func(ctx context.Context, task search.Task) (err error) {
			verdict, err = ancestor.All(ctx, task, func(cells *grid.Grid) bool {
				var p *life.Pattern
				p, wrong = j.parent(cells)
				if wrong == nil {
					more = yield(Result{Verdict: Found, Parent: p, Margin: j.problem.Margin}, nil)
				}
				return more && wrong == nil
			})
			return errors.Join(err, wrong)
		})
		switch {
		case !more: // the caller has left its loop
		case err != nil:
			yield(Result{}, err)
		case verdict != search.Found:
			yield(Result{Verdict: Verdict(verdict), Margin: j.problem.Margin}, nil)
		}
	}
}
