package tiles

import (
	"image"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd/step"
)

func newLife(t *testing.T, cells []image.Point) *Engine {
	e := New(Options{Stepper: step.NewStepper(rule.Life(), rule.Life()), Threads: 1})
	t.Cleanup(e.Close)
	if err := e.Reset(t.Context(), cells); err != nil {
		t.Fatal(err)
	}
	return e
}

func advance(t *testing.T, e *Engine, n int) {
	if done, err := e.Advance(t.Context(), int64(n)); err != nil || done != int64(n) {
		t.Fatalf("ran %d of %d generations: %v", done, n, err)
	}
}

func liveCells(e *Engine) (cells []image.Point) {
	for cursor, more := 0, true; more; {
		cells, cursor, more = e.AppendCells(cells, cursor)
	}
	return cells
}

// sameCells reports whether a list has each live cell of a grid once, and no other.
func sameCells(cells []image.Point, want *grid.Grid) bool {
	got := grid.FromFunc(want.W, want.H, func(x, y int) bool { return slices.Contains(cells, image.Pt(x, y)) })
	return len(cells) == want.Population() && got.Equal(want)
}

func TestOneEngineMatchesTheOracleOnSoupAfterSoup(t *testing.T) {
	e := newLife(t, nil)
	for seed := range uint64(3) {
		want := oracle.Soup(seed, 40, 30, 40)
		want = want.Crop(want.Rect().Inset(-32))
		if err := e.Reset(t.Context(), slices.Collect(want.Live())); err != nil {
			t.Fatal(err)
		}
		for _, n := range []int{0, 7, 1, 10, 13} {
			advance(t, e, n)
			want = oracle.Run(want, rule.Life(), false, n)
			if !sameCells(liveCells(e), want) {
				t.Fatalf("seed %d: wrong cells after %d more generations", seed, n)
			}
		}
		e.check()
	}
}

func TestASleepingTileWouldNotChange(t *testing.T) {
	e := newLife(t, slices.Collect(oracle.Soup(2, 100, 100, 40).Live()))
	sleepers := 0
	e.beforeStep = func() {
		asleep := make(tileSet, e.words())
		for id := uint32(firstTile); int(id) < len(e.places); id++ {
			if !e.awake.has(id) {
				asleep.add(id)
				sleepers++
			}
		}
		trial := e.directions[e.layer]
		trial.To = slices.Clone(trial.To)
		trial.Generations = 2
		e.stepper.Tiles(&trial, asleep, 0, len(asleep), slices.Clone(e.awake), make([]uint32, 0, len(e.places)))
		if !slices.Equal(trial.To, e.directions[e.layer].To) {
			t.Fatal("a tile sleeps through a change")
		}
	}
	advance(t, e, 2000)
	if sleepers == 0 {
		t.Error("no tile ever slept")
	}
}

func TestShedTakesAGliderAndLeavesTheRest(t *testing.T) {
	block := []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	glider := []image.Point{{-9, -8}, {-10, -9}, {-10, -10}, {-9, -10}, {-8, -10}} // it flies north-west
	e := newLife(t, slices.Concat(block, glider))
	advance(t, e, 1200)
	reached := image.Rect(-310, -310, -307, -307)
	if !e.Touches(reached) || e.Touches(reached.Add(image.Pt(300, 0))) {
		t.Error("the tiles are not just where the glider has been")
	}

	var offered []image.Point
	err := e.Shed(t.Context(), func(cells []image.Point, others iter.Seq[image.Rectangle]) bool {
		for _, p := range cells {
			offered = append(offered, p.Add(image.Pt(300, 300)))
		}
		areas := slices.Collect(others)
		if !slices.ContainsFunc(areas, block[0].In) || slices.ContainsFunc(areas, reached.Overlaps) {
			t.Errorf("the other tiles are %v", areas)
		}
		return true
	})
	if err != nil || !sameSet(offered, glider) {
		t.Fatalf("offered %v, %v", offered, err)
	}
	advance(t, e, 8)
	if got := liveCells(e); !sameSet(got, block) || !e.Asleep() || e.Touches(reached) {
		t.Errorf("left %v, or something is awake", got)
	}
}

func sameSet(a, b []image.Point) bool {
	return len(a) == len(b) && !slices.ContainsFunc(b, func(p image.Point) bool { return !slices.Contains(a, p) })
}

func TestCheckFindsEachFault(t *testing.T) {
	faults := map[string]func(e *Engine){
		"void tile":      func(e *Engine) { *e.layers[1].Items[step.VoidTile].Row(0) = 1 },
		"index":          func(e *Engine) { e.places[firstTile].x = 99 },
		"tile beside":    func(e *Engine) { unlink(&e.links[0].Items[firstTile], 0) },
		"Missing":        func(e *Engine) { e.links[0].Items[firstTile].Missing ^= 1 },
		"padding":        func(e *Engine) { *e.layers[0].Items[firstTile].Row(side) = 1 },
		"does not exist": func(e *Engine) { e.awake.add(uint32(len(e.places))) },
	}
	for want, spoil := range faults {
		t.Run(want, func(t *testing.T) {
			e := newLife(t, []image.Point{{0, 0}, {side, 0}})
			e.check()
			spoil(e)
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("check said %q", got)
				}
			}()
			e.check()
		})
	}
}
