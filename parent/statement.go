package parent

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// This file checks the options of a call, and turns them into the statement of a problem.

// mostReach bounds Back and Margin, in generations and in cells. It is far beyond what can be solved,
// and low enough that no size overflows.
const mostReach = 1 << 16

// defaultMargin returns where the search on the plane gives up, unless a margin is given. Options.Margin promises it.
func defaultMargin(back int) int { return 8 + 4*back }

func open(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

// newJob returns a job whose statement is complete.
func newJob(target *life.Pattern, opts *Options) (*job, error) {
	j, err := newSparseJob(target, opts)
	if err != nil {
		return nil, err
	}
	return j, j.expand()
}

// newSparseJob returns a job whose target may still be sparse. Its statement then has no cells until expand is called.
func newSparseJob(target *life.Pattern, opts *Options) (*job, error) {
	j := &job{}
	if opts != nil {
		j.Options = *opts
	}
	if err := j.takeTarget(open(target)); err != nil {
		return nil, err
	}
	steps := []func() error{j.checkUnmarked, j.checkWorld, j.takeMargin, j.takeKnown, j.takeSymmetry, j.checkGoal}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return j, nil
}

// takeTarget starts the statement, from the target, the world and the number of generations.
func (j *job) takeTarget(given pattern.Data) error {
	memory := budget.Memory(j.MaxMemory)
	d, shape, err := given.In(pattern.World(j.World), memory)
	if err != nil {
		return err
	}
	if d.Topology.Shape != geom.Plane && !d.Topology.Finite() {
		return fmt.Errorf("there is no search for parents on %v, which has a side with no end; "+
			"give that side a length, or use the plane", d.Topology)
	}

	back := cmp.Or(j.Back, 1)
	phases := d.Phases(shape).From(uint(back))
	j.target = d
	j.problem = &problem.Statement{
		Rule:     phases[0],
		Strobes:  phases.Alternate(),
		Topology: d.Topology,
		Back:     back,
	}
	j.problem.Topology.Shape = shape
	if j.mayStaySparse() {
		return nil
	}
	if err := j.makeDense(); err != nil {
		return err
	}
	if j.Unmarked == UnmarkedOpen {
		j.target = unmarkAround(j.target, given)
	}
	j.problem.Target = j.cellsOf(j.target, shape, "pattern")
	return nil
}

// mayStaySparse reports whether the target is sparse, and its live cells are all that is asked of an ancestor.
func (j *job) mayStaySparse() bool {
	d := j.target
	if d.Sparse == nil || j.Known != nil {
		return false
	}
	symmetry, _ := j.Symmetry.group() // takeSymmetry reports an error
	marksMatter := j.Unmarked == UnmarkedOpen || j.Unmarked == "" && j.problem.Topology.Shape == geom.Free
	return symmetry == geom.C1 && (!marksMatter || !d.History && d.Sparse.Marked == nil)
}

// expand gives the statement its cells, if the target has stayed sparse.
func (j *job) expand() error {
	if j.target.Sparse == nil {
		return nil
	}
	if err := j.makeDense(); err != nil {
		return err
	}
	j.problem.Target.Alive = j.target.Cells
	return nil
}

func (j *job) makeDense() (err error) {
	memory := budget.Memory(j.MaxMemory)
	if err := checkSize(j.target, memory); err != nil {
		return err
	}
	j.target, err = j.target.Dense(memory)
	return err
}

// checkSize refuses a target that no search could hold, before it is expanded.
func checkSize(d pattern.Data, memory budget.Memory) error {
	frame := d.Frame()
	cells, _ := new(big.Int).Mul(frame.W, frame.H).Float64()
	if cells <= draft.MostTargetCells {
		return nil
	}
	size := fmt.Sprintf("a search over %s x %s cells", brief.Number(frame.W), brief.Number(frame.H))
	const layers = 2 // at the least: the target and its parent
	if err := memory.Check(layers*draft.BytesPerCell*cells, "%s", size); err != nil {
		return err
	}
	return errors.New(size + " passes the limit of 2^30 cells")
}

// newPlainJob is newJob for the calls that take only the problem and the budgets.
func newPlainJob(target *life.Pattern, opts *Options, doing string) (*job, error) {
	if opts != nil && (opts.Minimal || opts.Near || opts.Core || opts.Proof != nil) {
		return nil, fmt.Errorf("%s does not go with the options Minimal, Near, Core and Proof", doing)
	}
	return newJob(target, opts)
}

func (j *job) checkWorld() error {
	st := j.problem
	shape, frame := st.Topology.Shape, j.target.Frame()
	switch {
	case st.Back < 1 || st.Back > mostReach:
		return fmt.Errorf("cannot go back %d generations; the range is 1 to %d", st.Back, mostReach)
	case frame.Empty() && (shape == geom.Box || shape.Wraps()):
		return fmt.Errorf("a %v of %d x %d cells is empty", worldOf(shape), frame.W, frame.H)
	}
	return nil
}

func (j *job) takeMargin() error {
	switch st := j.problem; {
	case j.Margin == nil && st.Topology.Shape == geom.Plane:
		st.Margin = defaultMargin(st.Back)
	case j.Margin == nil:
	case st.Topology.Shape != geom.Plane:
		return fmt.Errorf("only the plane has a margin, and the world is %v", worldOf(st.Topology.Shape))
	case *j.Margin < 0 || *j.Margin > mostReach:
		return fmt.Errorf("a margin cannot be %d; the range is 0 to %d", *j.Margin, mostReach)
	default:
		st.Margin = *j.Margin
		st.Confined = true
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
	return j.fitKnown()
}

// fitKnown checks that the known cells have a parent's frame.
// On the plane, a margin that is not given widens to hold them.
func (j *job) fitKnown() error {
	st := j.problem
	margin := 0
	switch st.Topology.Shape {
	case geom.Free:
		margin = st.Back
	case geom.Plane:
		margin = max(0, st.KnownMargin())
		if st.Confined {
			margin = min(margin, st.Margin)
		}
		st.Margin = max(st.Margin, margin)
	}
	got := st.Known.Alive.Rect().Size()
	want := st.Frame().Size().Add(image.Pt(2*margin, 2*margin))
	switch {
	case got == want:
		return nil
	case st.Topology.Shape == geom.Plane:
		return fmt.Errorf("the known cells are %d x %d, but must be the target's frame with the same margin "+
			"on each side, such as %d x %d", got.X, got.Y, want.X, want.Y)
	}
	return fmt.Errorf("the known cells are %d x %d, but the parent's frame is %d x %d", got.X, got.Y, want.X, want.Y)
}

func (j *job) takeSymmetry() (err error) {
	st := j.problem
	st.Symmetry, err = j.Symmetry.group()
	if err != nil || st.Symmetry == geom.C1 {
		return err
	}
	size := st.Frame().Size()
	switch {
	case st.Symmetry.NeedsSquare() && size.X != size.Y:
		return fmt.Errorf("symmetry %s needs a square frame, and the target's is %d x %d", j.Symmetry, size.X, size.Y)
	case !st.Topology.Straight():
		return fmt.Errorf("a symmetry cannot be asked for on %v, whose edges are twisted or shifted", st.Topology)
	}
	if !st.Symmetry.All(st.Rule.Keeps) {
		return fmt.Errorf("rule %.30s does not have symmetry %s, so it would not keep a pattern symmetric",
			j.target.Rule, j.Symmetry)
	}
	return nil
}

func (j *job) checkGoal() error {
	if j.Near && (j.Minimal || j.Core || j.Proof != nil) {
		return errors.New("the option Near does not go with Minimal, Core and Proof")
	}
	isPlain := j.problem.Topology.Shape == geom.Free && j.Known == nil && j.problem.Symmetry == geom.C1
	if j.Core && (!isPlain || j.Minimal) {
		return errors.New("a core is found in the free world, without known cells, symmetry or Minimal")
	}
	return nil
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
