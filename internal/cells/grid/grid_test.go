package grid_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestWordOperationsMatchCellByCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := oracle.DrawGrid(t, 200, 6)
		x, y := rapid.IntRange(-70, 210).Draw(t, "x"), rapid.IntRange(-3, 7).Draw(t, "y")
		w, h := rapid.IntRange(0, 200).Draw(t, "w"), rapid.IntRange(0, 8).Draw(t, "h")
		want := grid.FromFunc(w, h, func(i, j int) bool { return g.Get(x+i, y+j) })
		if got := g.Crop(image.Rect(x, y, x+w, y+h)); !got.Equal(want) {
			t.Fatalf("Crop gave\n%swant\n%s", got, want)
		}

		var bounds image.Rectangle
		population := 0
		for p := range g.Live() {
			bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			population++
		}
		if g.Bounds() != bounds || g.Population() != population {
			t.Fatalf("bounds %v and population %d; want %v and %d", g.Bounds(), g.Population(), bounds, population)
		}

		inverse := g.Clone()
		inverse.Invert()
		if !inverse.Equal(grid.FromFunc(g.W, g.H, func(x, y int) bool { return !g.Get(x, y) })) {
			t.Fatalf("Invert gave\n%s", inverse)
		}
	})
}
