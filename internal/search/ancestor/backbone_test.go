package ancestor

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
)

func TestForcedCellsHoldInEveryAncestor(t *testing.T) {
	ctx := t.Context()
	depths := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		st := drawShortLine(t)
		f := &finder{Task: search.NewTask(st, search.Options{Threads: 1})}
		if _, err := refuteAllLayers(ctx, f); err != nil {
			t.Fatal(err)
		}
		ancestors := naiveAncestors(st)
		for at, isAlive := range f.forced {
			depths[at.Back] = true
			differs := func(g *grid.Grid) bool { return g.Get(at.X, at.Y) != isAlive }
			if slices.ContainsFunc(ancestors[at.Back], differs) {
				t.Fatalf("cell %v is not forced, %d generations back", at.Point, at.Back)
			}
		}
	})
	if !depths[1] || !depths[2] {
		t.Errorf("cells were forced at the depths %v only", depths)
	}
}
