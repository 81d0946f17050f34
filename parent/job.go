package parent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A job is one call: its options, checked and turned into a problem.
type job struct {
	Options
	target  pattern.Data
	problem *problem.Statement
}

// farthest bounds Back and Margin, far beyond what can be solved, so that no size overflows.
const farthest = 1 << 16

func open(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

func newJob(target *life.Pattern, opts *Options) (*job, error) {
	j := &job{}
	if opts != nil {
		j.Options = *opts
	}
	d, shape, err := open(target).In(pattern.World(j.World), budget.Memory(j.MaxMemory))
	if err == nil && d.Topology.Shape != geom.Plane && !d.Topology.Finite() {
		err = fmt.Errorf("there is no search for parents on %v, which has a side with no end; give that side a length, or use the plane", d.Topology)
	}
	if err == nil {
		err = checkSize(d, budget.Memory(j.MaxMemory))
	}
	if err == nil {
		d, err = d.Dense(budget.Memory(j.MaxMemory))
	}
	if err != nil {
		return nil, err
	}
	if j.Unmarked == UnmarkedOpen {
		d = unmarkAround(d, open(target))
	}
	j.target = d
	back := cmp.Or(j.Back, 1)
	phases := d.Phases(shape).From(uint(back))
	j.problem = &problem.Statement{
		Target: j.cellsOf(d, shape, "pattern"),
		Rule:   phases[0], Strobes: phases.Alternate(), Topology: d.Topology, Back: back,
	}
	j.problem.Topology.Shape = shape
	checks := []func() error{j.checkUnmarked, j.checkWorld, j.takeMargin, j.takeKnown, j.takeSymmetry, j.checkGoal}
	for _, check := range checks {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return j, nil
}

// checkSize refuses a target that no search could hold, before it is expanded.
func checkSize(d pattern.Data, memory budget.Memory) error {
	frame := d.Frame()
	cells, _ := new(big.Int).Mul(frame.W, frame.H).Float64()
	if cells <= draft.MostTargetCells {
		return nil
	}
	size := fmt.Sprintf("a search over %s x %s cells", pattern.Brief(frame.W), pattern.Brief(frame.H))
	return cmp.Or(memory.Check(2*draft.BytesPerCell*cells, "%s", size), errors.New(size+" passes the limit of 2^30 cells"))
}

// newPlainJob is newJob for the calls that take only the problem and the budgets.
func newPlainJob(target *life.Pattern, opts *Options, doing string) (*job, error) {
	if opts != nil && (opts.Minimal || opts.Near || opts.Core || opts.Proof != nil) {
		return nil, fmt.Errorf("%s does not go with the options Minimal, Near, Core and Proof", doing)
	}
	return newJob(target, opts)
}

func (j *job) checkWorld() error {
	switch st := j.problem; {
	case st.Back < 1 || st.Back > farthest:
		return fmt.Errorf("cannot go back %d generations; the range is 1 to %d", st.Back, farthest)
	case st.Frame().Empty() && (st.Topology.Shape == geom.Box || st.Topology.Shape.Wraps()):
		return fmt.Errorf("a %v of %d x %d cells is empty", worldOf(st.Topology.Shape), st.Frame().Dx(), st.Frame().Dy())
	}
	return nil
}

func (j *job) takeMargin() error {
	switch st := j.problem; {
	case j.Margin == nil && st.Topology.Shape == geom.Plane:
		st.Margin = 8 + 4*st.Back
	case j.Margin == nil:
	case st.Topology.Shape != geom.Plane:
		return fmt.Errorf("only the plane has a margin, and the world is %v", worldOf(st.Topology.Shape))
	case *j.Margin < 0 || *j.Margin > farthest:
		return fmt.Errorf("a margin cannot be %d; the range is 0 to %d", *j.Margin, farthest)
	default:
		st.Margin, st.Confined = *j.Margin, true
	}
	return nil
}

func (j *job) takeKnown() error {
	if j.Known == nil {
		return nil
	}
	st := j.problem
	known, err := open(j.Known).Dense(budget.Memory(j.MaxMemory))
	if err != nil {
		return err
	}
	st.Known = j.cellsOf(known, st.Topology.Shape, "file of known cells")
	if j.Unmarked == "" && st.Topology.Shape != geom.Free && isAmbiguous(known) {
		j.warn("the unmarked cells in the file of known cells are taken as dead (%v); to leave them open, %v",
			advice.UnmarkedDead, advice.SetUnmarkedOpen)
	}
	size, margin := st.Known.Alive.Rect().Size(), 0
	switch st.Topology.Shape {
	case geom.Free:
		margin = st.Back
	case geom.Plane:
		if margin = max(0, st.KnownMargin()); st.Confined {
			margin = min(margin, st.Margin)
		}
		st.Margin = max(st.Margin, margin)
	}
	w, h := st.Frame().Dx()+2*margin, st.Frame().Dy()+2*margin
	switch {
	case size.X == w && size.Y == h:
		return nil
	case st.Topology.Shape == geom.Plane:
		return fmt.Errorf("the known cells are %d x %d, but must be the target's frame with the same margin on each side, such as %d x %d",
			size.X, size.Y, w, h)
	}
	return fmt.Errorf("the known cells are %d x %d, but the parent's frame is %d x %d", size.X, size.Y, w, h)
}

func (j *job) takeSymmetry() (err error) {
	st := j.problem
	switch st.Symmetry, err = j.Symmetry.group(); {
	case err != nil || st.Symmetry == geom.C1:
		return err
	case st.Symmetry.NeedsSquare() && st.Frame().Dx() != st.Frame().Dy():
		return fmt.Errorf("symmetry %s needs a square frame, and the target's is %d x %d", j.Symmetry, st.Frame().Dx(), st.Frame().Dy())
	case !st.Topology.Straight():
		return fmt.Errorf("a symmetry cannot be asked for on %v, whose edges are twisted or shifted", st.Topology)
	}
	for t := range geom.Transforms {
		if st.Symmetry.Has(t) && !st.Rule.Keeps(t) {
			return fmt.Errorf("rule %.30s does not have symmetry %s, so it would not keep a pattern symmetric", j.target.Rule, j.Symmetry)
		}
	}
	return nil
}

func (j *job) checkGoal() error {
	if j.Near && (j.Minimal || j.Core || j.Proof != nil) {
		return errors.New("the option Near does not go with Minimal, Core and Proof")
	}
	if j.Core && (j.problem.Topology.Shape != geom.Free || j.Known != nil || j.problem.Symmetry != geom.C1 || j.Minimal) {
		return errors.New("a core is found in the free world, without known cells, symmetry or Minimal")
	}
	return nil
}

// run calls work with the means that the options give, and meanwhile reports progress.
func (j *job) run(ctx context.Context, work func(context.Context, search.Options) error) error {
	means := search.Options{Threads: j.Threads, Memory: budget.Memory(j.MaxMemory), Status: new(search.Status)}
	if j.Progress != nil {
		defer report(means.Status, j.Progress)()
	}
	if j.Proof == nil {
		return work(ctx, means)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	means.Proof = proof.NewWriter(j.Proof, j.problem, cancel)
	err := work(ctx, means)
	return cmp.Or(means.Proof.Flush(), err) // a failed write is why the work was cancelled
}

// search is run for work that takes the problem as a task.
func (j *job) search(ctx context.Context, work func(context.Context, search.Task) error) error {
	return j.run(ctx, func(ctx context.Context, means search.Options) error {
		return work(ctx, search.NewTask(j.problem, means))
	})
}

// report calls progress now and then, until stop is called.
func report(status *search.Status, progress func(Progress)) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-quit:
				return
			case <-ticks:
			}
			p := Progress{Conflicts: status.Conflicts.Load(), Done: -1}
			if total := status.Total.Load(); total > 0 {
				p.Done = min(1, float64(status.Done.Load())/float64(total))
			}
			if best := status.Best.Load(); best > 0 {
				p.Best, p.LowerBound = big.NewInt(best-1), big.NewInt(status.Least.Load())
			}
			progress(p)
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}

// parent checks an ancestor by running it forward, and puts it in its place.
func (j *job) parent(cells *grid.Grid) (*life.Pattern, error) {
	if distance := j.problem.Distance(cells); distance < 0 || distance > 0 && !j.Near {
		return nil, errors.New("a fault in Vida: the parent that it found does not evolve into the target; please report this")
	}
	margin := (cells.W - j.target.Cells.W) / 2
	d := j.like(cells).Moved(-margin, -margin)
	d.Generation = pattern.Plus(d.Generation, -j.problem.Back)
	return (*life.Pattern)(pattern.Hide(d)), nil
}

// only returns the target with all but some cells unknown.
func (j *job) only(kept *grid.Grid) *life.Pattern {
	d := j.like(j.target.Cells.Clone())
	d.Unknown = kept.Clone()
	d.Unknown.Invert()
	if d.Cells.Remove(d.Unknown); d.Unknown.Population() == 0 {
		d.Unknown = nil
	}
	return (*life.Pattern)(pattern.Hide(d))
}

// like returns other cells with the target's place, generation, rule and format.
func (j *job) like(cells *grid.Grid) pattern.Data {
	t := j.target
	return pattern.Data{Cells: cells, X: t.X, Y: t.Y, Placed: true, Generation: t.Generation, Rule: t.Rule, Topology: t.Topology, Format: t.Format}
}

// worldOf returns the world that a message calls a shape. Whatever wraps is a torus there.
func worldOf(shape geom.Shape) life.World {
	switch shape {
	case geom.Plane:
		return life.Plane
	case geom.Free:
		return life.Free
	case geom.Box:
		return life.Box
	}
	return life.Torus
}
