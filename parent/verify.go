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
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// ErrWrong is wrapped by the error of Verify for a pattern that does not answer the problem.
var ErrWrong = errors.New("the pattern is no answer")

var errNoParent = fmt.Errorf("%w: it does not evolve into the target as it should", ErrWrong)

// Verify runs a parent forward, and returns the result that [Find] would give for it. It is for one that was found
// elsewhere, and takes only the cells in its frame, which must be of the size that Result.Parent says.
// Opts, which may be nil, states the problem. With Near, the result has the distance.
func Verify(ctx context.Context, target, found *life.Pattern, opts *Options) (Result, error) {
	j, err := newSparseJob(target, opts)
	if err != nil {
		return Result{}, err
	}
	ancestor := open(found)
	margin, ok := j.marginOf(ancestor)
	if !ok || ancestor.Unknown != nil {
		return Result{}, errNoParent
	}
	if j.problem.Topology.Shape == geom.Plane && !j.problem.Confined { // an object goes back as far as it must
		j.problem.Margin = max(j.problem.Margin, margin)
	}
	result := Result{Verdict: Found, Margin: j.problem.Margin}
	ancestor = j.placed(ancestor.Cells, ancestor.Sparse, margin)
	distance, err := j.distance(ctx, ancestor, margin)
	switch {
	case err != nil:
		return Result{}, err
	case distance == problem.Invalid || distance > 0 && !j.Near:
		return Result{}, errNoParent
	case j.Near:
		result.Distance = big.NewInt(int64(distance))
	}
	result.Parent = (*life.Pattern)(pattern.Hide(ancestor))
	return result, nil
}

// marginOf returns how far the frame of an ancestor reaches beyond the target's, and false if that cannot be so.
func (j *job) marginOf(ancestor pattern.Data) (margin int, ok bool) {
	got, frame := ancestor.Frame(), j.target.Frame()
	wider := new(big.Int).Sub(got.W, frame.W)
	if wider.Sign() < 0 || wider.Cmp(big.NewInt(4*mostReach)) > 0 {
		return 0, false
	}
	margin = int(wider.Int64() / 2)
	want := frame.Grown(margin)
	return margin, got.W.Cmp(want.W) == 0 && got.H.Cmp(want.H) == 0
}

// distance is that of the statement, but it keeps sparse patterns so if it can.
func (j *job) distance(ctx context.Context, ancestor pattern.Data, margin int) (int, error) {
	memory := budget.Memory(j.MaxMemory)
	isSparse := j.target.Sparse != nil || ancestor.Sparse != nil
	switch {
	case !j.problem.AllowsMargin(margin):
		return problem.Invalid, nil
	case isSparse && !j.isConstrained():
		task := search.Task{Problem: j.problem, Threads: budget.Threads(j.Threads)}
		return backward.Distance(ctx, j.target, ancestor, task, memory)
	}
	err := memory.Check(checkCopies*pattern.DenseBytes(ancestor.Frame()), "running the parent forward")
	if err != nil {
		return 0, err
	}
	ancestor, err = ancestor.Dense(memory)
	if err := cmp.Or(err, j.expand()); err != nil {
		return 0, err
	}
	return j.problem.Distance(ancestor.Cells), nil
}
