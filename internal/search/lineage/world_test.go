package lineage

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

func TestDilateMatchesAPlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := oracle.DrawSide(t, 140), oracle.DrawSide(t, 8)
		g := oracle.Soup(rapid.Uint64().Draw(t, "seed"), w, h, 3)
		steps := rapid.IntRange(0, 3).Draw(t, "steps")
		want := grid.FromFunc(w, h, func(x, y int) bool {
			return g.Crop(rect.Grow(rect.Of(image.Pt(x, y)), steps)).Population() > 0
		})
		if got := dilate(g, steps); !got.Equal(want) {
			t.Fatalf("got\n%v\nwant\n%v", got, want)
		}
	})
}

func TestAChildMatchesTheOracleInEveryBoundedGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := oracle.DrawTopology(t, 130, 110)
		g := oracle.DrawSoup(t, shape.Width, shape.Height)
		st := &problem.Statement{Rule: oracle.DrawRule(t), Topology: shape, Back: 1, Target: problem.Cells{Alive: g}}
		s := start(t, st, Exact, search.Options{Threads: 1})
		if got, want := s.child(g, 0, s.Area), oracle.StepOn(g, st.Rule, shape); !got.Equal(want) {
			t.Fatalf("got\n%v\nwant\n%v", got, want)
		}
	})
}
