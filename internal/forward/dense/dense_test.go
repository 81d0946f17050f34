package dense

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

func plain(torus bool) geom.Topology {
	if torus {
		return geom.Topology{Shape: geom.Torus}
	}
	return geom.Topology{Shape: geom.Box}
}

// drawOptions draws what bands can run.
func drawOptions(t *rapid.T) Options {
	return Options{Rule: oracle.DrawCounts(t).Rule().Plain(), Grid: plain(rapid.Bool().Draw(t, "torus"))}
}

func matchOracle(t rapid.TB, g *grid.Grid, n int, p plan, opts Options) {
	m := p.load(context.Background(), g, opts.Rule[0], opts.torus())
	_, err := run(context.Background(), m, big.NewInt(int64(n)), opts)
	if err != nil || !m.finish().Equal(oracle.RunOn(g, opts.Rule, opts.Grid, n)) {
		t.Fatalf("%d x %d, %d generations, %+v, %+v: wrong cells, or %v", g.W, g.H, n, p, opts, err)
	}
}

func TestSmallGridsThroughTheirCycles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, opts := oracle.DrawGrid(t, 12, 12), drawOptions(t)
		matchOracle(t, g, oracle.DrawSide(t, 400), newPlan(g, opts), opts)
	})
}

func TestSmallGridsByLookingUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, n := oracle.DrawTopology(t, smallSide, smallSide), oracle.DrawSide(t, 4)
		if rapid.Bool().Draw(t, "tiny") {
			shape = oracle.DrawTopology(t, 3, 3)
		}
		g := oracle.DrawSoup(t, shape.Width, shape.Height)
		opts := Options{Rule: rule.Phases{oracle.DrawRule(t), oracle.DrawRule(t)}, Grid: shape}
		if !advanceSmall(g, n, opts).Equal(oracle.RunOn(g, opts.Rule, shape, n)) {
			t.Fatalf("%v on %v: wrong cells", opts.Rule, shape)
		}
	})
}

func TestStrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, n := oracle.DrawTopology(t, 100, 20), oracle.DrawSide(t, 12)
		if rapid.Bool().Draw(t, "small") {
			shape, n = oracle.DrawTopology(t, 5, 5), oracle.DrawSide(t, 200)
		}
		g := oracle.DrawSoup(t, shape.Width, shape.Height)
		opts := Options{Rule: rule.Phases{oracle.DrawRule(t), oracle.DrawRule(t)}, Grid: shape}
		m := newStripMachine(context.Background(), g, opts)
		_, err := run(context.Background(), m, big.NewInt(int64(n)), opts)
		if err != nil || !m.finish().Equal(oracle.RunOn(g, opts.Rule, shape, n)) {
			t.Fatalf("%v on %v: wrong cells, or %v", opts.Rule, shape, err)
		}
	})
}

func TestStripsOnSeveralThreads(t *testing.T) {
	g := oracle.Soup(1, 900, 900, 40)
	opts := Options{Rule: rule.Life().Plain(), Grid: geom.Topology{Shape: geom.Cross}, Threads: 3}
	got, _, err := Advance(t.Context(), g, big.NewInt(3), opts)
	if err != nil || !got.Equal(Step(g, 3, opts.Rule, opts.Grid)) {
		t.Errorf("three threads and one disagree, or %v", err)
	}
}

func TestAnyBandsAndDepth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, opts := oracle.DrawGrid(t, 800, 24), drawOptions(t)
		p := newPlan(g, opts)
		p.bands = oracle.DrawSide(t, min(g.H, 4))
		p.depth = oracle.DrawSide(t, g.H/p.bands)
		matchOracle(t, g, oracle.DrawSide(t, 20), p, opts)
	})
}

// Wide rows make a wavefront of several chunks, and have segments longer than a word.
func TestEdgeWidthsAndLongWavefronts(t *testing.T) {
	sizes := [][3]int{{16385, 25, 7}, {33000, 9, 3}, {32768, 2, 2}, {4000, 131, 2}, {3, 700, 100}}
	for _, w := range []int{1, 2, 63, 64, 65, 127, 128, 255, 256, 257, 511, 512, 513, 1024} {
		sizes = append(sizes, [3]int{w, 1, 3}, [3]int{w, 2, 3}, [3]int{w, 7, 9})
	}
	for _, size := range sizes {
		for _, torus := range []bool{false, true} {
			g := oracle.Soup(1, size[0], size[1], 40)
			opts := Options{Rule: rule.Life().Plain(), Grid: plain(torus), Threads: 3}
			p := newPlan(g, opts)
			p.depth = max(p.depth, min(5, g.H/p.bands))
			matchOracle(t, g, size[2], p, opts)
		}
	}
}

func TestHugeCountsLandOnTheRightPhase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, opts := oracle.DrawGrid(t, 4, 3), drawOptions(t)
		n := new(big.Int).Lsh(big.NewInt(1), 100)
		n.Add(n, big.NewInt(rapid.Int64().Draw(t, "offset")))

		var history []*grid.Grid
		seen := map[string]int{}
		for now := g; ; now = oracle.StepOn(now, opts.Rule[0], opts.Grid) {
			if start, ok := seen[now.String()]; ok {
				phase := new(big.Int).Sub(n, big.NewInt(int64(start)))
				want := history[start+int(phase.Mod(phase, big.NewInt(int64(len(history)-start))).Int64())]
				if got, _, err := Advance(context.Background(), g, n, opts); err != nil || !got.Equal(want) {
					t.Fatalf("got\n%v%v\nwant\n%v", got, err, want)
				}
				return
			}
			seen[now.String()] = len(history)
			history = append(history, now)
		}
	})
}

func TestPlaneMatchesAWideBox(t *testing.T) {
	for seed := range uint64(6) {
		g, n := oracle.Soup(seed, 6, 6, 45), 115+int(seed)*3
		want := g.Crop(g.Rect().Inset(-n/2 - 2))
		for range n { // to save time, the oracle gets only the part of the box where a cell can live
			near := want.Bounds().Inset(-1).Intersect(want.Rect())
			want = oracle.Step(want.Crop(near), rule.Life(), false).Crop(want.Rect().Sub(near.Min))
		}
		got, _, err := AdvanceOpen(t.Context(), Placed{g, big.NewInt(int64(n/2 + 2)), big.NewInt(int64(n/2 + 2))},
			big.NewInt(int64(n)), Options{Rule: rule.Life().Plain()})
		if err != nil {
			t.Fatal(err)
		}
		if !got.Crop(want.Rect().Sub(image.Pt(int(got.X.Int64()), int(got.Y.Int64())))).Equal(want) {
			t.Errorf("seed %d: wrong cells or place", seed)
		}
	}
}

func TestBudgets(t *testing.T) {
	g := oracle.Soup(1, 512, 512, 50)
	if _, _, err := Advance(t.Context(), g, big.NewInt(1), Options{Memory: 1000}); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("a small memory limit gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	opts := Options{Rule: rule.Life().Plain(), Grid: plain(false), Progress: func(*big.Int) { cancel() }}
	if _, _, err := Advance(ctx, g, big.NewInt(1e9), opts); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func BenchmarkTorus(b *testing.B) {
	for _, side := range []int{1024, 4096, 16384} {
		g := oracle.Soup(1, side, side, 50)
		n := int64(1 << 36 / side / side)
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("side=%d/threads=%d", side, threads), func(b *testing.B) {
				opts := Options{Rule: rule.Life().Plain(), Grid: plain(true), Threads: threads}
				for b.Loop() {
					if _, _, err := Advance(b.Context(), g, big.NewInt(min(n, 5000)), opts); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.N*side*side)*float64(min(n, 5000))/float64(b.Elapsed()), "cells/ns")
			})
		}
	}
}
