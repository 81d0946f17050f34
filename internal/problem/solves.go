package problem

import (
	"image"

	"github.com/vida-life/vida/internal/dense"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
)

// Solves reports whether a grid with the same centre as the frame is an
// ancestor that the statement asks for. It runs the grid forward to see.
func (s *Statement) Solves(ancestor *grid.Grid) bool {
	margin := (ancestor.W - s.Frame().Dx()) / 2
	corner := image.Pt(margin, margin)
	if s.World == pattern.Plane && margin > s.Margin || !s.Known.matches(ancestor, margin-s.KnownMargin()) {
		return false
	}
	if s.Symmetry != 0 {
		for p := range ancestor.Live() {
			for _, q := range s.Symmetry.Images(make([]image.Point, 0, 7), p, ancestor.Rect().Max) {
				if !ancestor.Get(q.X, q.Y) {
					return false
				}
			}
		}
	}
	room := ancestor
	if s.World == pattern.Plane {
		room = ancestor.Crop(image.Rect(-s.Back, -s.Back, ancestor.W+s.Back, ancestor.H+s.Back))
		corner = corner.Add(image.Pt(s.Back, s.Back))
	}
	end := dense.Step(room, s.Back, s.Phases(), s.Edges())
	if s.World == pattern.Plane && !end.Bounds().In(s.Frame().Add(corner)) {
		return false
	}
	return s.Target.matches(end, corner.X)
}

// matches reports whether g has the given cells, inside a margin of its own.
func (c Cells) matches(g *grid.Grid, margin int) bool {
	if c.Alive == nil {
		return true
	}
	part := g.Crop(c.Alive.Rect().Add(image.Pt(margin, margin)))
	if c.Open != nil {
		part.Remove(c.Open)
	}
	return part.Equal(c.Alive)
}
