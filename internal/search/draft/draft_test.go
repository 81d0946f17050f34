package draft

import (
	"context"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
	"pgregory.net/rapid"
)

// Package parent holds the circuit of a whole draft to brute force. The tests here are of windows and borders.

func TestMain(m *testing.M) { oracle.Main(m) }

func newDraft(t rapid.TB, st *problem.Statement, b Border) *Draft {
	t.Helper()
	d, err := New(context.Background(), st, b, budget.Room{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// solve reports whether a window has a solution, and if so makes that the draft's guess.
func solve(t rapid.TB, d *Draft, w Window) (*Circuit, bool) {
	t.Helper()
	c := new(Circuit)
	if err := d.Build(context.Background(), c, w); err != nil {
		t.Fatal(err)
	}
	s := sat.New(sat.NewTable(d.Rule), 0)
	d.Load(s, c, budget.Room{})
	if s.Solve(context.Background(), sat.Forever) != sat.Satisfiable {
		return c, false
	}
	d.Guess(c, s.Value)
	return c, true
}

// The target has an ancestor, so a window may lack a solution only because of pinned cells.
func TestWindowsInAnyOrderMakeAnAncestor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		st := &problem.Statement{Rule: rule.Life(), Topology: oracle.DrawTopology(t, 6, 6), Back: oracle.DrawSide(t, 2)}
		outcome := func(g *grid.Grid) *grid.Grid { return oracle.RunOn(g, st.Phases(), st.Topology, st.Back) }
		st.Target.Alive = outcome(oracle.DrawSoup(t, st.Topology.Width, st.Topology.Height))
		d := newDraft(t, st, Border{})

		for _, p := range rapid.Permutation(slices.Collect(rect.Points(d.Area))).Draw(t, "order") {
			block := rect.Of(p)
			for loosened := 0; !d.IsMet(block); loosened++ {
				c, solved := solve(t, d, Window{Ahead: block, Loose: rect.Grow(block, loosened)})
				if solved {
					d.Pin(block)
				} else if !c.UsesPinned {
					t.Fatalf("the window at %v refutes a target that has an ancestor", p)
				}
			}
		}
		if got := d.Ancestor(); !outcome(got).Equal(st.Target.Alive) {
			t.Fatalf("this is no ancestor:\n%v", got)
		}
	})
}

// A lone cell has a parent on the plane, but none within its own frame.
func TestOnlyAConfinedBorderTakesAncestorsAway(t *testing.T) {
	st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Plane}, Back: 1, Margin: 1}
	st.Target.Alive = grid.FromFunc(1, 1, func(_, _ int) bool { return true })
	for border, want := range map[Border]bool{Confine(st, 0): false, Widest(st): true, {}: true, {Rings: 2}: true} {
		d := newDraft(t, st, border)
		c, solved := solve(t, d, Window{Ahead: d.Area, Alone: true})
		if solved != want || c.UsesBorder != border.Confined || c.UsesPinned {
			t.Errorf("%+v: solved is %v, UsesBorder %v, UsesPinned %v", border, solved, c.UsesBorder, c.UsesPinned)
		}
	}
}
