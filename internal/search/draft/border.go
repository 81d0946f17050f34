package draft

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

// A Border turns the infinite plane into a finite problem. Other worlds have the zero Border.
//
// A confined border is a restriction: the ancestor is dead beyond the rings around the frame. Any solution is an
// ancestor, but the lack of one says nothing of wider margins.
//
// Any other is a relaxation: the target is dead in the rings, and free beyond them. The lack of a solution shows
// that there is no ancestor, but a solution need not be one.
type Border struct {
	Rings    int
	Confined bool
}

// Confine returns the border that keeps an ancestor within some rings, or within the problem's margin if that is less.
func Confine(st *problem.Statement, rings int) Border {
	if st.Topology.Shape != geom.Plane {
		return Border{}
	}
	return Border{Rings: min(rings, st.Margin), Confined: true}
}

// Widest returns the border whose solutions are all of the problem's ancestors: on the plane, all within its margin.
func Widest(st *problem.Statement) Border { return Confine(st, st.Margin) }

// area returns the area of a draft that has this border.
func (b Border) area(st *problem.Statement) image.Rectangle {
	if st.Topology.Shape == geom.Free || st.Topology.Shape == geom.Plane {
		return rect.Grow(st.Frame(), b.Rings+st.Back)
	}
	return st.Frame()
}

// Framed returns an ancestor in the frame that a user gets.
// On the plane, that has the least margin that holds the ancestor and the known cells.
func Framed(st *problem.Statement, ancestor *grid.Grid) *grid.Grid {
	if st.Topology.Shape != geom.Plane {
		return ancestor
	}
	return Trim(ancestor, rect.Grow(st.Frame(), st.KnownMargin()))
}

// Trim drops the dead rings from a grid that has the same centre as frame, but never cuts into the frame.
func Trim(g *grid.Grid, frame image.Rectangle) *grid.Grid {
	rings := (g.W - frame.Dx()) / 2
	if live := g.Bounds(); !live.Empty() {
		rings = min(rings, live.Min.X, live.Min.Y, g.W-live.Max.X, g.H-live.Max.Y)
	}
	return g.Crop(rect.Grow(g.Rect(), -rings))
}
