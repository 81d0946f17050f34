package parent

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A job is one call: its options, checked and turned into a problem. statement.go makes one.
type job struct {
	Options
	target  pattern.Data
	problem *problem.Statement
	cube    proof.Cube // the part that is searched
}

// run calls work with the means that the options give, and meanwhile reports progress.
func (j *job) run(ctx context.Context, work func(context.Context, search.Options) error) error {
	means, stop := j.start()
	defer stop()
	return j.prove(ctx, means, work)
}

// start returns the means that the options give, but for the proof, and reports progress until stop is called.
func (j *job) start() (means search.Options, stop func()) {
	means = search.Options{
		Threads: j.Threads,
		Memory:  budget.Memory(j.MaxMemory),
		Any:     j.Any,
		Status:  new(search.Status),
	}
	if j.Progress == nil {
		return means, func() {}
	}
	return means, report(means.Status, j.Progress)
}

// prove calls work, with the proof among its means if one is asked for.
func (j *job) prove(
	ctx context.Context, means search.Options, work func(context.Context, search.Options) error,
) error {
	if j.Proof == nil {
		return work(ctx, means)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	means.Proof = proof.NewWriter(j.Proof, j.problem, j.cube, cancel)
	means.Proof.Room = means.Memory.Room()
	err := work(ctx, means)
	return cmp.Or(means.Proof.Flush(), err) // a failed write is why the work was cancelled
}

// search is run for work that takes the problem as a task.
func (j *job) search(ctx context.Context, work func(context.Context, search.Task) error) error {
	return j.run(ctx, func(ctx context.Context, means search.Options) error {
		return work(ctx, search.NewTask(j.problem, means))
	})
}

// progressInterval is what Options.Progress promises.
const progressInterval = 100 * time.Millisecond

// report calls progress at each interval, until stop is called.
func report(status *search.Status, progress func(Progress)) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		ticks := time.Tick(progressInterval)
		nearest := int64(0)
		for {
			select {
			case <-quit:
				return
			case <-ticks:
				// The status's distance rises when a search starts afresh, but the best is kept.
				if distance := status.Distance.Load(); distance > 0 && (nearest == 0 || distance < nearest) {
					nearest = distance
				}
				progress(progressOf(status, nearest))
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}

// progressOf takes the least that the status's Distance has been, which is one more than the distance itself.
func progressOf(status *search.Status, nearest int64) Progress {
	p := Progress{Conflicts: status.Conflicts.Load(), Done: -1, Reached: int(status.Reached.Load())}
	if nearest > 0 {
		p.Distance = big.NewInt(nearest - 1)
	}
	if total := status.Total.Load(); total > 0 {
		p.Done = min(1, float64(status.Done.Load())/float64(total))
	}
	if best := status.Best.Load(); best > 0 {
		p.Best = big.NewInt(best - 1)
		p.LowerBound = big.NewInt(status.Least.Load())
	}
	return p
}

var errWrongParent = errors.New(
	"a fault in Vida: the parent that it found does not evolve into the target; please report this")

// parent checks an ancestor by running it forward, and puts it in its place.
func (j *job) parent(cells *grid.Grid) (*life.Pattern, error) {
	distance := j.problem.Distance(cells)
	if distance == problem.Invalid || distance > 0 && !j.Near {
		return nil, errWrongParent
	}
	return (*life.Pattern)(pattern.Hide(j.placed(cells, nil, j.problem.MarginOf(cells)))), nil
}

// placed returns an ancestor's cells, which are dense or sparse, in their place and their generation.
func (j *job) placed(cells *grid.Grid, sparse *pattern.Sparse, margin int) pattern.Data {
	d := j.like(cells).Moved(-margin, -margin)
	d.Sparse = sparse
	d.Generation = pattern.Plus(d.Generation, -j.problem.Back)
	return d
}

// only returns the target with all but some cells unknown.
func (j *job) only(kept *grid.Grid) *life.Pattern {
	d := j.like(j.target.Cells.Clone())
	d.Unknown = kept.Clone()
	d.Unknown.Invert()
	d.Cells.Remove(d.Unknown)
	if d.Unknown.Population() == 0 {
		d.Unknown = nil
	}
	return (*life.Pattern)(pattern.Hide(d))
}

// like returns other cells with the target's place, generation, rule and format.
func (j *job) like(cells *grid.Grid) pattern.Data {
	t := j.target
	return pattern.Data{
		Cells: cells, X: t.X, Y: t.Y, Placed: true,
		Generation: t.Generation, Rule: t.Rule, Topology: t.Topology, Format: t.Format,
	}
}
