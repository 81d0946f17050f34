package distinct

// Many generations back, a second search may never end where the first was a spaceship's or was lucky.
// But a sibling of an ancestor, another parent of its child, is an ancestor too, and is only one generation's work.

import (
	"cmp"
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

const (
	// mostSearchedBack is the most generations over which a new search comes before the siblings.
	// With fewer, ancestors share their histories where they need not. With more, a list stalls after its first.
	mostSearchedBack = 6
	// siblingDraws is how many are offered at a time. With fewer, all have often been met. More take long to shrink.
	siblingDraws = 3
	// siblingMargin is how far one may reach beyond the child on the plane, in cells. Lean ones reach no further.
	siblingMargin = 3
)

// isDeep reports whether siblings are the first source. Known cells would seldom let one be.
func (l *lister) isDeep() bool {
	return l.Problem.Back > mostSearchedBack && l.Problem.Known.Alive == nil
}

// drawSiblings offers the pool some siblings of a listed ancestor.
func (l *lister) drawSiblings(ctx context.Context) error {
	listed := l.pool.anyListed(l.random).framed(l.Problem)
	if l.Problem.Topology.Shape == geom.Plane {
		listed = listed.Crop(rect.Grow(listed.Rect(), 1)) // room for the child
	}
	task := l.Task
	task.Seed = l.random.Uint64()
	task.Problem = siblingsOf(l.Problem, listed)
	if task.Problem.Margin < 0 {
		return nil
	}
	var failure error
	drawn := 0
	err := After(ctx, task, listed, func(sibling *grid.Grid) bool {
		failure = l.offer(ctx, sibling)
		drawn++
		return failure == nil && drawn < siblingDraws
	})
	return cmp.Or(failure, err)
}

// siblingsOf returns the problem whose ancestors are the siblings of one of st.
// Its margin is negative if that one leaves them no room.
func siblingsOf(st *problem.Statement, ancestor *grid.Grid) *problem.Statement {
	parents := *st
	parents.Back = 1
	child := dense.Step(ancestor, 1, st.Phases(), st.Edges())
	switch st.Topology.Shape {
	case geom.Plane:
		parents.Margin = min(siblingMargin, st.Margin-st.MarginOf(ancestor))
		parents.Confined = true
	case geom.Free:
		child = child.Crop(child.Rect().Inset(1))
	}
	parents.Target = problem.Cells{Alive: child}
	return &parents
}
