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

func TestARowMatchesItsCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := oracle.DrawGrid(t, 200, 1)
		from := rapid.IntRange(0, g.W-1).Draw(t, "from")
		n := rapid.IntRange(0, g.W-from).Draw(t, "cells")
		want := grid.FromFunc(g.W, 1, func(x, _ int) bool { return g.Get(x, 0) || x >= from && x < from+n })
		g.Row(0).Fill(from, n)
		if !g.Equal(want) || !g.IsPadded() {
			t.Fatalf("Fill gave\n%swant\n%s", g, want)
		}

		start := rapid.IntRange(0, g.W-1).Draw(t, "start")
		for _, alive := range []bool{false, true} {
			next := start
			for next < 64*len(g.Row(0)) && g.Get(next, 0) != alive {
				next++
			}
			if got := g.Row(0).Next(start, alive); got != next {
				t.Fatalf("Next(%d, %v) is %d, and not %d", start, alive, got, next)
			}
		}
	})
}

func TestAnIndexMatchesAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var index grid.Index
		want := map[[2]int64]uint32{}
		shift := rapid.IntRange(0, 59).Draw(t, "shift")
		for n := range rapid.Uint32Range(0, 200).Draw(t, "steps") {
			x, y := rapid.Int64Range(-8, 8).Draw(t, "x")<<shift, rapid.Int64Range(-8, 8).Draw(t, "y")<<shift
			got := index.Get(x, y)
			switch {
			case got != want[[2]int64{x, y}]:
				t.Fatalf("(%d,%d) has %d, and not %d", x, y, got, want[[2]int64{x, y}])
			case n == 150:
				index.Clear()
				clear(want)
			case got == 0:
				index.Put(x, y, n+1)
				want[[2]int64{x, y}] = n + 1
			}
		}
	})
}
