package search

import (
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

// All calls yield with each ancestor once, until it returns false. The verdict is that of Find.
// On the plane, those within a narrower margin come first.
func All(ctx context.Context, st *problem.Statement, opts Options, yield func(*grid.Grid) bool) (Verdict, error) {
	s := newSearcher(st, opts)
	result, err := s.find(ctx)
	if result.Verdict != Found {
		return result.Verdict, err
	}
	first := s.around(result.Ancestor, 0)
	for b := first; ; b.rings++ {
		sp, err := newSpace(ctx, st, b, s.room)
		if err != nil {
			return Unknown, err
		}
		if err := sp.adopt(ctx, result.Ancestor); err != nil {
			return Unknown, err
		}
		if more, err := s.list(ctx, sp, b != first, yield); !more || b == exact(st) {
			return Found, err
		}
	}
}

// around returns the border that leaves an ancestor so many rings to spare, if the margin allows.
func (s *searcher) around(ancestor *grid.Grid, spare int) border {
	if s.Topology.Shape != geom.Plane {
		return border{}
	}
	return border{min((ancestor.W-s.Frame().Dx())/2+spare, s.Margin), true}
}

// list yields the ancestors in a space: if outermost, only those that reach its last ring.
//
// It walks the tree of the ancestor's cells, with the path as assumptions. Each
// solution gives a path to a leaf, and the search backs up to the last cell whose
// other state is untried. So memory does not grow with the number listed.
func (s *searcher) list(ctx context.Context, sp *space, outermost bool, yield func(*grid.Grid) bool) (more bool, err error) {
	seats, err := seat(1, sp.solverBytes(sp.size), s.room.After(sp.bytes()))
	if err != nil {
		return false, err
	}
	c, err := sp.entire(ctx)
	if err != nil {
		return false, err
	}
	sv := sat.New(s.table, 0)
	sp.load(sv, c, seats.room)
	sv.Progress = &s.Status.Conflicts
	var cells, ring []sat.Lit
	for v := 1; v < len(c.ids); v++ {
		if id := int(c.ids[v]); id < sp.size {
			cells = append(cells, sat.Var(v))
			if outermost && !sp.point(id).In(grow(sp.Frame(), sp.rings-1)) {
				ring = append(ring, sat.Var(v))
			}
		}
	}
	if outermost {
		sv.AddClause(ring...)
	}

	var path []sat.Lit
	var turned []bool
	for {
		switch sv.Solve(ctx, sat.Forever, path...) {
		case sat.Undecided:
			return false, ctx.Err()
		case sat.Satisfiable:
			if sp.guess(c, sv.Value); !yield(s.framed(sp.ancestor())) {
				return false, nil
			}
			for _, l := range cells[len(path):] {
				path, turned = append(path, l.Is(sv.Value(l))), append(turned, false)
			}
		}
		last := len(path) - 1
		for last >= 0 && turned[last] {
			last--
		}
		if last < 0 {
			return true, nil
		}
		path, turned = append(path[:last], path[last].Not()), append(turned[:last], true)
	}
}
