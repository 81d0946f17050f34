package draft

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/rect"
)

// A demand is what the target asks of the last layer's child at one point.
type demand uint8

const (
	// stated points have a state in the target, or lie in the dead rings around it.
	stated demand = 1 << iota
	wantsAlive
)

func (d *Draft) stateTarget(ctx context.Context) {
	frame := d.Problem.Frame()
	withRings := rect.Grow(frame, d.Border.Rings)
	if d.Border.Confined {
		withRings = d.Area
	}
	for p := range rect.PointsUntil(ctx, withRings) {
		isAlive, given := d.Problem.Target.At(p)
		if !given && p.In(frame) {
			continue
		}
		asked := stated
		if isAlive {
			asked |= wantsAlive
		}
		d.target[d.Offset(p)] = asked
	}
}

// demands returns the states that the target asks of the child of a position.
// A target that lacks the symmetry may demand both.
func (d *Draft) demands(position int) (dead, live bool) {
	note := func(asked demand) {
		switch asked {
		case stated:
			dead = true
		case stated | wantsAlive:
			live = true
		}
	}
	note(d.target[position])
	if d.Symmetry != geom.C1 {
		for _, p := range d.Images(make([]image.Point, 0, geom.MaxImages), d.Point(position)) {
			note(d.target[d.Offset(p)])
		}
	}
	return dead, live
}

// isConstrained reports whether a position has a constraint on its cells in a layer.
func (d *Draft) isConstrained(layer, position int) bool {
	if layer < d.Layers-1 {
		return d.childIsNeeded(layer, position)
	}
	dead, live := d.demands(position)
	return dead || live
}

// isWrong reports whether the present cells give another outcome at p than the target states.
func (d *Draft) isWrong(p image.Point) bool {
	asked := d.target[d.Offset(p)]
	return asked&stated != 0 && d.child(d.Layers-1, p) != (asked&wantsAlive != 0)
}

// MarkWrong makes a flaw of each position at which the outcome is wrong.
func (d *Draft) MarkWrong() {
	for p := range rect.Points(d.Area) {
		if d.isWrong(p) {
			d.marks[d.Position(p)] = 0
		}
	}
}

// Needed returns the cells of a layer that have a bearing on the target, in a grid over the area.
// After the last layer, those are the cells that the target states. If ctx ends, some are missing.
func (d *Draft) Needed(ctx context.Context, layer int) *grid.Grid {
	return d.where(ctx, func(offset int) bool {
		if layer == d.Layers {
			return d.target[offset]&stated != 0
		}
		return d.cells[d.ID(layer, d.positionAt(offset))]&needed != 0
	})
}

// Target returns the target's live cells, in a grid over the area. If ctx ends, some are missing.
func (d *Draft) Target(ctx context.Context) *grid.Grid {
	return d.where(ctx, func(offset int) bool { return d.target[offset]&wantsAlive != 0 })
}

// Known returns the ancestor's cells that are fixed as alive, in a grid over the area. If ctx ends, some are missing.
func (d *Draft) Known(ctx context.Context) *grid.Grid {
	return d.where(ctx, func(offset int) bool {
		isAlive, _ := d.Constant(d.positionAt(offset))
		return isAlive
	})
}

func (d *Draft) positionAt(offset int) int {
	if d.Symmetry == geom.C1 {
		return offset
	}
	return d.Position(d.Point(offset))
}

// where returns the offsets that pass a test, in a grid over the area.
func (d *Draft) where(ctx context.Context, test func(offset int) bool) *grid.Grid {
	g := grid.New(d.Area.Dx(), d.Area.Dy())
	for y := 0; y < g.H && ctx.Err() == nil; y++ {
		row := g.Row(y)
		for x := range g.W {
			if test(y*g.W + x) {
				row[x>>6] |= 1 << (x & 63)
			}
		}
	}
	return g
}
