package problem

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
)

// Solves reports whether a grid with the same centre as the frame is an
// ancestor that the statement asks for. It runs the grid forward to see.
func (s *Statement) Solves(ancestor *grid.Grid) bool { return s.Distance(ancestor) == 0 }

// Distance returns in how many cells the outcome of such a grid differs from the target. It
// returns -1 if the grid goes against the margin, the known cells or the symmetry.
func (s *Statement) Distance(ancestor *grid.Grid) int {
	margin := (ancestor.W - s.Frame().Dx()) / 2
	if s.Topology.Shape == geom.Plane && margin > s.Margin || s.Known.differences(ancestor, margin-s.KnownMargin()) > 0 {
		return -1
	}
	if s.Symmetry != geom.C1 {
		for p := range ancestor.Live() {
			for _, q := range s.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), p, ancestor.Rect().Max) {
				if !ancestor.Get(q.X, q.Y) {
					return -1
				}
			}
		}
	}
	if s.Topology.Shape != geom.Plane {
		return s.Target.differences(dense.Step(ancestor, s.Back, s.Phases(), s.Edges()), margin)
	}
	end, corner := dense.StepOpen(ancestor, s.Back, s.Phases())
	inside := end.Crop(s.Frame().Add(image.Pt(margin, margin)).Sub(corner))
	spilt := end.Population() - inside.Population()
	return spilt + s.Target.differences(inside, 0)
}

// differences counts the given cells that g does not have, inside a margin of its own.
func (c Cells) differences(g *grid.Grid, margin int) int {
	if c.Alive == nil {
		return 0
	}
	part := g.Crop(c.Alive.Rect().Add(image.Pt(margin, margin)))
	if c.Open != nil {
		part.Remove(c.Open)
	}
	shown := part.Population()
	part.Remove(c.Alive)
	extra := part.Population()
	return extra + c.Alive.Population() - (shown - extra)
}
