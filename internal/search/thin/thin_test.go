package thin

import (
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestThinningKeepsAnAncestorAndCountsItsCells(t *testing.T) {
	half := oracle.Soup(3, 14, 12, 50)
	planted := grid.FromFunc(14, 12, func(x, y int) bool { return half.Get(min(x, 13-x), y) })
	for name, st := range map[string]*problem.Statement{
		"box":       {Topology: geom.Topology{Shape: geom.Box}, Back: 1},
		"torus":     {Topology: geom.Topology{Shape: geom.Torus}, Back: 1},
		"two back":  {Topology: geom.Topology{Shape: geom.Box}, Back: 2},
		"symmetric": {Topology: geom.Topology{Shape: geom.Box}, Back: 1, Symmetry: geom.D2Vertical},
	} {
		st.Rule = rule.Life()
		child := func(g *grid.Grid) *grid.Grid { return oracle.RunOn(g, st.Phases(), st.Topology, st.Back) }
		st.Topology.Width, st.Topology.Height = planted.W, planted.H
		st.Target.Alive = child(planted)
		d, err := draft.New(t.Context(), st, draft.Border{}, budget.Room{})
		if err != nil {
			t.Fatal(err)
		}
		if err := d.Adopt(t.Context(), planted); err != nil {
			t.Fatal(err)
		}

		thinner := New(d, 1<<16, budget.Room{}, 1)
		for range 10 {
			before := thinner.Population
			if err := thinner.Run(t.Context(), 50_000); err != nil {
				t.Fatal(err)
			}
			got := d.Ancestor()
			if !child(got).Equal(st.Target.Alive) {
				t.Fatalf("%s: the ancestor is lost", name)
			}
			if thinner.Population != got.Population() || thinner.Population > before {
				t.Fatalf("%s: %d cells became %d, counted as %d", name, before, got.Population(), thinner.Population)
			}
		}
		if thinner.Population >= planted.Population() {
			t.Errorf("%s: nothing was gained", name)
		}
	}
}
