// Package problem states a search for parents or for a pattern that recurs, and checks an answer to it.
// It is the only package of the search that the proof checker uses.
package problem

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Statement asks for an ancestor: a pattern that becomes the target after Back generations.
type Statement struct {
	// Target covers the frame, whose top-left cell is (0, 0).
	Target Cells
	// Rule takes the ancestor to its child. If Strobes is set, its dual makes the next step, and so on by turns.
	Rule    rule.Rule
	Strobes bool
	// Topology says what lies beyond the frame. Its sizes may be left out, since they are the frame's: see Edges.
	Topology geom.Topology
	Back     int
	// Margin is how far beyond the frame the ancestor may reach on the plane.
	Margin int
	// Confined says that the margin is part of the question, and not merely where the search gives up.
	Confined bool
	// Known fixes cells of the ancestor. Its grid is nil or has the same centre as the frame.
	Known    Cells
	Symmetry geom.Symmetry
	// Fixed has the states of some cells in the frame, if only a part of the problem is searched. A refutation may rest
	// on them, but an ancestor need not have them. So the checks of a proof and of an ancestor do not heed them.
	Fixed map[Site]bool
}

// A Site is a cell, some generations before the target.
type Site struct {
	Back int
	image.Point
}

// Padding is how many rings of dead cells around the frame an orphan on the plane may use.
const Padding = 4

// Phases returns the rules that take an even and an odd layer to the next. The ancestor is layer 0.
func (s *Statement) Phases() rule.Phases {
	if s.Strobes {
		return rule.Phases{s.Rule, s.Rule.Dual()}
	}
	return s.Rule.Plain()
}

// Edges returns the frame as a bounded grid: a box, unless its edges are joined.
func (s *Statement) Edges() geom.Topology {
	edges := s.Topology
	edges.Width, edges.Height = s.Frame().Dx(), s.Frame().Dy()
	if !edges.Shape.Wraps() {
		edges.Shape = geom.Box
	}
	return edges
}

// Folded reports whether cells that are far apart in the frame can be the same or touch,
// other than straight across a torus.
func (s *Statement) Folded() bool { return s.Symmetry != geom.C1 || !s.Topology.Straight() }

// MarginOf returns how far beyond the frame a grid with the same centre reaches.
func (s *Statement) MarginOf(g *grid.Grid) int { return (g.W - s.Frame().Dx()) / 2 }

// KnownMargin returns how far beyond the frame the known cells reach.
func (s *Statement) KnownMargin() int {
	if s.Known.Alive == nil {
		return 0
	}
	return s.MarginOf(s.Known.Alive)
}

// KnownAt returns what Known says of the ancestor's cell p.
func (s *Statement) KnownAt(p image.Point) (alive, given bool) {
	if s.Known.Alive == nil {
		return false, false
	}
	margin := s.KnownMargin()
	return s.Known.At(p.Add(image.Pt(margin, margin)))
}

// Frame returns the target's rectangle.
func (s *Statement) Frame() image.Rectangle { return s.Target.Alive.Rect() }

// Cells is a grid in which some cells are left open.
type Cells struct {
	Alive *grid.Grid
	// Open may be nil. Its cells are dead in Alive.
	Open *grid.Grid
}

// At returns the state of a cell. Given is false if the cell is open or outside the grid.
func (c Cells) At(p image.Point) (alive, given bool) {
	return c.Alive.Get(p.X, p.Y), p.In(c.Alive.Rect()) && !c.Open.Get(p.X, p.Y)
}

// Bytes returns the memory that the statement's grids take.
func (s *Statement) Bytes() float64 {
	return s.Target.Alive.Bytes() + s.Target.Open.Bytes() + s.Known.Alive.Bytes() + s.Known.Open.Bytes()
}
