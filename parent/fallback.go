package parent

import (
	"context"
	"errors"
	"math/big"

	"github.com/vida-life/vida/internal/backward"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// Minimal and Near keep their best ancestor when they are cut short. Many generations back, that may happen before
// their searches are even set up. So each has an ancestor to fall back on that takes no search.

// findLeast is Find with Minimal. It falls back on the target's objects, if they go back as themselves.
func (j *job) findLeast(ctx context.Context, means search.Options, task search.Task) (Result, error) {
	if j.problem.Back == 1 {
		return j.findWhole(ctx, means, task)
	}
	rewound, _ := backward.Find(ctx, j.target, task, backward.Options{Memory: means.Memory}) // it may find nothing
	least, err := j.findWhole(ctx, means, task)
	if rewound.Verdict != search.Found || !j.meetsConstraints(rewound) {
		return least, err
	}
	result := j.resultOf(rewound)
	switch {
	case err != nil && (ctx.Err() != nil || errors.Is(err, budget.ErrMemory)):
		result.LowerBound = new(big.Int)
	case least.Verdict == Found && least.Parent.Population().Cmp(result.Parent.Population()) > 0:
		result.LowerBound = least.LowerBound
	default:
		return least, err
	}
	result.Optimal = result.LowerBound.Cmp(result.Parent.Population()) == 0
	return result, nil
}

// findNear is Find with Near. If time runs out, it falls back on the empty ancestor.
// Without B0 that stays empty, so its distance is the target's population.
func (j *job) findNear(ctx context.Context, means search.Options, task search.Task) (Result, error) {
	result, err := j.findByIslands(ctx, means, task)
	staysEmpty := !j.problem.Rule.HasB0() && !j.problem.Strobes
	if !errors.Is(err, context.DeadlineExceeded) || j.Known != nil || !staysEmpty {
		return result, err
	}
	frame := j.target.Frame()
	if j.problem.Topology.Shape == geom.Free {
		frame = frame.Grown(j.problem.Back)
	}
	empty := j.like(nil).WithTree(quadtree.EmptyTree(), frame)
	empty.Generation = pattern.Plus(empty.Generation, -j.problem.Back)
	return Result{
		Verdict: Found, Parent: (*life.Pattern)(pattern.Hide(empty)),
		Margin: j.problem.Margin, Distance: j.target.Population(),
	}, nil
}
