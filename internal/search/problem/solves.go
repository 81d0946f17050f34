package problem

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
)

// Invalid is the Distance of a grid that breaks the statement, whatever its outcome is.
const Invalid = -1

// Solves reports whether a grid with the same centre as the frame is an ancestor that the statement asks for.
// It runs the grid forward to see, and uses nothing of the search that found it.
func (s *Statement) Solves(ancestor *grid.Grid) bool { return s.Distance(ancestor) == 0 }

// Distance returns in how many cells the outcome of such a grid differs from the target. It returns Invalid
// if the grid has the wrong size for the world, or goes against the margin, the known cells or the symmetry.
func (s *Statement) Distance(ancestor *grid.Grid) int {
	if !s.allowsSize(ancestor) || !s.hasKnownCells(ancestor) || !hasSymmetry(ancestor, s.Symmetry) {
		return Invalid
	}
	margin := s.MarginOf(ancestor)
	if s.Topology.Shape != geom.Plane {
		// The free world runs in a box, whose edge is too far away to reach the frame in time.
		outcome := dense.Step(ancestor, s.Back, s.Phases(), s.Edges())
		return s.Target.differences(outcome, margin)
	}
	// On the plane, each live cell outside the frame is wrong too.
	outcome, corner := dense.StepOpen(ancestor, s.Back, s.Phases())
	inside := outcome.Crop(s.Frame().Add(image.Pt(margin, margin)).Sub(corner))
	spilt := outcome.Population() - inside.Population()
	return spilt + s.Target.differences(inside, 0)
}

// allowsSize reports whether a grid is the frame with the same margin on each side, and one that the world allows.
func (s *Statement) allowsSize(ancestor *grid.Grid) bool {
	margin := s.MarginOf(ancestor)
	if ancestor.W != s.Target.Alive.W+2*margin || ancestor.H != s.Target.Alive.H+2*margin {
		return false
	}
	return s.AllowsMargin(margin)
}

// AllowsMargin reports whether an ancestor's frame may reach margin cells beyond the target's.
func (s *Statement) AllowsMargin(margin int) bool {
	switch s.Topology.Shape {
	case geom.Plane:
		return margin >= 0 && margin <= s.Margin
	case geom.Free:
		return margin == s.Back
	}
	return margin == 0
}

func (s *Statement) hasKnownCells(ancestor *grid.Grid) bool {
	return s.Known.Alive == nil || s.Known.differences(ancestor, s.MarginOf(ancestor)-s.KnownMargin()) == 0
}

func hasSymmetry(g *grid.Grid, symmetry geom.Symmetry) bool {
	if symmetry == geom.C1 {
		return true
	}
	buffer := make([]image.Point, 0, geom.MaxImages)
	for p := range g.Live() {
		for _, q := range symmetry.Images(buffer, p, g.Rect().Max) {
			if !g.Get(q.X, q.Y) {
				return false
			}
		}
	}
	return true
}

// differences counts the given cells that g does not have, inside a margin of its own.
func (c Cells) differences(g *grid.Grid, margin int) int {
	part := g.Crop(c.Alive.Rect().Add(image.Pt(margin, margin)))
	if c.Open != nil {
		part.Remove(c.Open)
	}
	alive := part.Population()
	part.Remove(c.Alive)
	extra := part.Population()
	missing := c.Alive.Population() - (alive - extra)
	return extra + missing
}
