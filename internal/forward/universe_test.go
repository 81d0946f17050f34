package forward

import (
	"context"
	"errors"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

var engines = []string{Auto, Dense, Tiles, Hash}

// run advances d by each of the steps, and looks at the pattern in between.
func run(t rapid.TB, d pattern.Data, opts Options, steps ...*big.Int) pattern.Data {
	u, err := New(d, opts)
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	want := new(big.Int).Set(d.Generation)
	for _, n := range steps {
		err = u.Advance(context.Background(), n)
		if err == nil {
			d, err = u.Pattern()
		}
		if err != nil || d.Generation.Cmp(want.Add(want, n)) != 0 {
			t.Fatalf("%s: generation %v, want %v; %v", opts.Engine, d.Generation, want, err)
		}
		checkMeasures(t, u, d)
	}
	return d
}

// checkMeasures compares what a universe says of its cells with a copy of them.
func checkMeasures(t rapid.TB, u *Universe, d pattern.Data) {
	if got, want := u.Population(), d.Population(); got.Cmp(want) != 0 {
		t.Fatalf("%s: population %v, want %v", u.LastEngine(), got, want)
	}
	if got, want := u.Bounds(), d.Live(); !got.Equal(want) {
		t.Fatalf("%s: bounds %v, want %v", u.LastEngine(), got, want)
	}
}

func drawSteps(t *rapid.T, most int) (steps []*big.Int, total int) {
	for range rapid.IntRange(1, 3).Draw(t, "steps") {
		n := oracle.DrawSide(t, most+1) - 1
		steps, total = append(steps, big.NewInt(int64(n))), total+n
	}
	return steps, total
}

func placed(g *grid.Grid, x, y int) pattern.Data {
	d := pattern.New(g).Moved(x, y)
	d.Placed = true
	return d
}

// The grid may be the plane, finite, or without an end one way.
// Along such a side the oracle gets room that nothing can cross.
func TestEnginesMatchTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps, total := drawSteps(t, 18)
		shape := oracle.DrawTopology(t, 70, 40)
		g, r := oracle.DrawSoup(t, shape.Width, shape.Height), oracle.DrawRule(t)
		if rapid.Bool().Draw(t, "away from the edges") {
			g = g.Crop(g.Rect().Inset(6)).Crop(g.Rect().Sub(image.Pt(6, 6)))
		}
		d := placed(g, -(g.W / 2), -(g.H / 2))
		d.Rule, d.Topology, d.Generation = r, shape, big.NewInt(int64(rapid.IntRange(-1, 2).Draw(t, "generation")))
		room := g.Rect()
		if open := rapid.IntRange(0, 5).Draw(t, "open") % 4; open > 0 && shape.Straight() {
			if open&1 != 0 {
				d.Topology.Width, room.Min.X, room.Max.X = 0, -total-1, g.W+total+1
			}
			if open&2 != 0 {
				d.Topology.Height, room.Min.Y, room.Max.Y = 0, -total-1, g.H+total+1
			}
			if open == 3 {
				d.Topology = geom.Topology{}
			}
		}
		end := oracle.RunOn(g.Crop(room), r.OnDeadBackground().From(d.Generation.Bit(0)), shape, total)
		want := placed(end, room.Min.X-g.W/2, room.Min.Y-g.H/2)
		for _, engine := range engines {
			got := run(t, d, Options{Engine: engine}, steps...)
			if !got.SameCells(want) || d.Topology.Finite() && !got.Frame().Equal(want.Frame()) {
				t.Fatalf("%s is wrong under %v%v after %v", engine, r, d.Topology, steps)
			}
		}
	})
}

func TestFramesAreWorlds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, torus := placed(oracle.DrawGrid(t, 40, 40), 7, -99), rapid.Bool().Draw(t, "torus")
		steps, total := drawSteps(t, 10)
		d.Rule = oracle.DrawRule(t)
		want := placed(oracle.Run(d.Cells, d.Rule, torus, total), 7, -99)
		for _, engine := range engines {
			opts := Options{Engine: engine, World: pattern.Box}
			if torus {
				opts.World = pattern.Torus
			}
			if got := run(t, d, opts, steps...); !got.SameCells(want) || !got.Frame().Equal(want.Frame()) {
				t.Fatalf("%s is wrong under %v after %v", engine, d.Rule, steps)
			}
		}
	})
}

// These runs are long enough for tiles to sleep, wake and be dropped, for auto to switch, and for the collector to run.
func TestLongRunsAgree(t *testing.T) {
	rules := []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B013568/S01", "B0123478/S01234678", "B2/S34H"}
	options := []Options{{}, {Engine: Tiles}, {Engine: Hash}, {Engine: Hash, Memory: 600_000}, {Memory: 1_500_000}}
	for seed, name := range rules {
		d := placed(oracle.Soup(uint64(seed), 150, 90, 40), -1000, 3)
		d.Rule, _, _ = rule.Parse(name)
		steps := []*big.Int{big.NewInt(301), big.NewInt(64), big.NewInt(1), big.NewInt(500)}
		want := run(t, d, Options{Engine: Dense}, steps...)
		for _, opts := range options {
			if got := run(t, d, opts, steps...); !got.SameCells(want) {
				t.Errorf("%+v is wrong under %s", opts, name)
			}
		}
	}
}

func TestTilesOnSeveralThreads(t *testing.T) {
	g := oracle.Soup(1, 1200, 1000, 35)
	wide := g.Crop(g.Rect().Inset(-41))
	want := placed(dense.Step(wide, 41, rule.Life().Plain(), geom.Topology{Shape: geom.Box}), -41, -41)
	if got := run(t, pattern.New(g), Options{Engine: Tiles, Threads: 3}, big.NewInt(41)); !got.SameCells(want) {
		t.Error("wrong cells")
	}
}

func glider() pattern.Data {
	return placed(grid.FromFunc(3, 3, func(x, y int) bool { return 0b111_100_010>>(3*y+x)&1 != 0 }), 0, 0)
}

func TestHugeCounts(t *testing.T) {
	n := new(big.Int).Lsh(big.NewInt(3), 200)
	want := glider()
	want.X = new(big.Int).Rsh(n, 2)
	want.Y = want.X
	for _, engine := range []string{Auto, Dense, Hash} {
		if got := run(t, glider(), Options{Engine: engine}, n); !got.SameCells(want) {
			t.Errorf("%s: the glider is at %v", engine, got.Live())
		}
	}
	blinker := placed(oracle.Soup(1, 3, 1, 100), 0, 0)
	upright := placed(oracle.Soup(1, 1, 3, 100), 1, -1)
	if got := run(t, blinker, Options{Engine: Tiles}, pattern.Plus(n, 1)); !got.SameCells(upright) {
		t.Errorf("the blinker is at %v", got.Live())
	}
	// On a torus the glider is back after 4 generations for each cell of the side.
	for _, side := range []int{16, 2_000_000_000} {
		d := glider()
		d.Topology = geom.Topology{Shape: geom.Torus, Width: side, Height: side}
		laps := new(big.Int).Mul(n, big.NewInt(4*int64(side)))
		for _, engine := range []string{Auto, Hash} {
			if got := run(t, d, Options{Engine: engine}, laps); !got.SameCells(d) {
				t.Errorf("%s: on a torus of %d the glider is at %v", engine, side, got.Live())
			}
		}
	}
}

func TestAPopulationBeyond64Bits(t *testing.T) {
	const doublings = 70
	store := quadtree.NewStore(0)
	defer store.Close()
	sq := store.Pad(glider().Square(store), 2)
	for range doublings / 2 {
		sq.Root = store.Join(quadtree.Kids{sq.Root, sq.Root, sq.Root, sq.Root})
		sq.Level++
	}
	tree, err := store.Export(sq)
	if err != nil {
		t.Fatal(err)
	}
	got := run(t, glider().WithTree(tree, tree.Bounds()), Options{Engine: Hash}, big.NewInt(5))
	if want := new(big.Int).Lsh(big.NewInt(5), doublings); got.Population().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got.Population(), want)
	}
}

func TestAnInterruptedRunIsAtAWholeGeneration(t *testing.T) {
	for _, world := range []pattern.World{pattern.Plane, pattern.Torus} {
		for _, engine := range engines {
			ctx, cancel := context.WithCancel(t.Context())
			d, calls := pattern.New(oracle.Soup(1, 200, 200, 40)), 0
			u, err := New(d, Options{Engine: engine, World: world, Progress: func(*big.Int) {
				calls++
				if calls == 3 {
					cancel()
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			stopped := u.Advance(ctx, big.NewInt(1e15))
			got, err := u.Pattern()
			if !errors.Is(stopped, context.Canceled) || err != nil || got.Generation.Sign() == 0 ||
				!got.SameCells(run(t, d, Options{Engine: Dense, World: world}, got.Generation)) {
				t.Errorf("%s in world %d: generation %v, %v, %v", engine, world, got.Generation, stopped, err)
			}
			u.Close()
			cancel()
		}
	}
}

func TestMemoryRunsOutCleanly(t *testing.T) {
	d := pattern.New(oracle.Soup(1, 30, 30, 40))
	d.Rule, _, _ = rule.Parse("B2/S") // it explodes
	for _, engine := range engines {
		u, err := New(d, Options{Engine: engine, Memory: 200_000})
		if err != nil {
			t.Fatal(err)
		}
		if err := u.Advance(t.Context(), big.NewInt(1e6)); !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s gave %v", engine, err)
		}
		if got, err := u.Pattern(); err != nil || !got.SameCells(run(t, d, Options{Engine: Dense}, got.Generation)) {
			t.Errorf("%s is wrong at generation %v, or %v", engine, u.Generation(), err)
		} else {
			checkMeasures(t, u, got)
		}
		u.Close()
	}
}
