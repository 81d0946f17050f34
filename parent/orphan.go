package parent

import (
	"context"
	"errors"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/life"
)

// Orphan returns a minimal orphan in target: cells that have no parent whatever lies around them, and would have one
// without any one of them. All other cells of the result are [life.Unknown]. Opts may be nil.
//
// It looks within the frame. On the plane it then looks among the frame and the four rings of dead cells around it,
// and the result's frame is that much larger.
//
// The result is nil if there is no orphan there. That does not show that target has a parent: the edges of a box or
// a torus can rule one out too. [Find] says whether it has.
//
// Options.Known, Symmetry and Margin must not be set. Back may be above 1 on the plane and in the free world.
func Orphan(ctx context.Context, target *life.Pattern, opts *Options) (*life.Pattern, error) {
	j, err := newPlainJob(target, opts, "looking for an orphan")
	if err != nil {
		return nil, err
	}
	shape := j.problem.Topology.Shape
	if j.Known != nil || j.Margin != nil || j.problem.Symmetry != geom.C1 {
		return nil, errors.New("an orphan is found without known cells, a margin or a symmetry")
	}
	// In the generations between, the cells beyond an edge do not follow the rule as those of the free world do.
	if j.problem.Back > 1 && shape != geom.Plane && shape != geom.Free {
		return nil, errors.New("an orphan of more than one generation is found on the plane or in the free world")
	}
	j.problem.Topology = geom.Topology{Shape: geom.Free}
	j.problem.Margin = 0

	orphan, err := j.orphanInFrame(ctx)
	if orphan != nil || err != nil || shape != geom.Plane {
		return orphan, err
	}
	j.addDeadRings(problem.Padding)
	return j.orphanInFrame(ctx)
}

// orphanInFrame returns a minimal orphan of a job in the free world, or nil.
func (j *job) orphanInFrame(ctx context.Context) (*life.Pattern, error) {
	var core *grid.Grid
	err := j.search(ctx, func(ctx context.Context, task search.Task) (err error) {
		_, core, err = ancestor.Core(ctx, task)
		return err
	})
	if core == nil {
		return nil, err
	}
	return j.only(core), nil
}

// addDeadRings grows the target's frame on each side.
func (j *job) addDeadRings(rings int) {
	frame := j.problem.Frame().Inset(-rings)
	j.target = j.target.Reframed(frame)
	j.problem.Target.Alive = j.target.Cells
	if open := j.problem.Target.Open; open != nil {
		j.problem.Target.Open = open.Crop(frame)
	}
}
