package hashlife

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

// start returns an engine under Life that holds a grid.
func start(g *grid.Grid, threads int, memory budget.Memory) (*Engine, quadtree.Square) {
	e := New(quadtree.NewStore(memory), step.NewStepper(rule.Life(), rule.Life()))
	e.Threads = threads
	return e, e.FromGrid(g)
}

// checkCells compares a square with what the dense engine, which is held to the oracle, makes of a grid.
func checkCells(t rapid.TB, e *Engine, sq quadtree.Square, g *grid.Grid, generations int) {
	sq.Root = e.Forget(sq.Root) // the copy needs room
	got, err := e.Export(sq)
	if err != nil {
		t.Fatal(err)
	}
	s := quadtree.NewStore(0)
	defer s.Close()
	cells, corner := dense.StepOpen(g, generations, rule.Life().Plain())
	want := s.FromGrid(cells).Moved(big.NewInt(int64(corner.X)), big.NewInt(int64(corner.Y)))
	if got.Population().Cmp(big.NewInt(int64(cells.Population()))) != 0 {
		t.Fatalf("after %d generations the population is %v", generations, got.Population())
	}
	if both, err := s.Export(s.Union(want, s.Import(got))); err != nil || both.Population().Cmp(got.Population()) != 0 {
		t.Fatalf("after %d generations the cells are wrong, or %v", generations, err)
	}
}

// The leaps are cut short by their context and by their limit on work, and the smaller stores are collected.
func TestWorkersGiveTheRightCellsWhateverHaltsThem(t *testing.T) {
	collections, shared := 0, 0
	property := func(t *rapid.T) {
		g := oracle.Soup(rapid.Uint64().Draw(t, "seed"), 256, 256, 40)
		memory := rapid.SampledFrom([]budget.Memory{0, 1_100_000, 600_000}).Draw(t, "memory")
		e, sq := start(g, rapid.SampledFrom([]int{2, 3, 8, 32}).Draw(t, "threads"), memory)
		defer e.Close()
		generations := 0
		for _, exponent := range rapid.SliceOfN(rapid.SampledFrom([]int{8, 7, 9, 5, 2, 0}), 1, 2).Draw(t, "exponents") {
			ctx, limit := t.Context(), int64(math.MaxInt64)
			switch rapid.IntRange(0, 2).Draw(t, "halt") {
			case 1:
				ctx = oracle.NewFuse(rapid.IntRange(0, 4).Draw(t, "looks"))
			case 2:
				limit = e.Work + rapid.Int64Range(0, 2_000_000).Draw(t, "work")
			}
			done, err := e.Leap(ctx, &sq, exponent, 0, limit)
			if err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			if slices.ContainsFunc(e.Nodes, func(n quadtree.Node) bool { return n.Result == pending }) {
				t.Fatal("a node is left pending")
			}
			if !done {
				done, err = e.Leap(t.Context(), &sq, exponent, 0, math.MaxInt64)
			}
			if !done || memory > 0 && e.Bytes() > int64(memory) {
				t.Fatalf("the store takes %d bytes, and the leap gave %v", e.Bytes(), err)
			}
			generations += 1 << exponent
		}
		collections += e.Collections()
		if len(e.workers) > 1 && slices.ContainsFunc(e.workers[1:], func(w *worker) bool { return len(w.levels) > 0 }) {
			shared++
		}
		checkCells(t, e, sq, g, generations)
	}
	// On a busy machine, a whole round may pass before any helper gets a core.
	const maxRounds = 30
	for round := 0; round < maxRounds && shared == 0 && !t.Failed(); round++ {
		rapid.Check(t, property)
	}
	t.Logf("there were %d collections, and helpers worked in %d runs", collections, shared)
	if collections == 0 || shared == 0 {
		t.Error("the runs are too small")
	}
}

func TestNoSquareIsSolvedTwice(t *testing.T) {
	g := oracle.Soup(1, 300, 300, 40)
	resultsOn := func(threads int) (results int, work int64) {
		e, sq := start(g, threads, 0)
		defer e.Close()
		if done, err := e.Leap(t.Context(), &sq, 8, 0, math.MaxInt64); !done {
			t.Fatal(err)
		}
		for _, n := range e.Nodes {
			results += int(min(1, n.Result))
		}
		return results, e.Work
	}
	wantResults, wantWork := resultsOn(1)
	// A batch that halts for a table to grow is counted again.
	if results, work := resultsOn(4); results != wantResults || work < wantWork || work > wantWork*11/10 {
		t.Errorf("four threads gave %d results for %d, and one %d for %d", results, work, wantResults, wantWork)
	}
}

func TestAStoreThatIsTooSmallSaysSoOnAnyThreads(t *testing.T) {
	g := oracle.Soup(1, 600, 600, 40)
	for _, threads := range []int{1, 4} {
		e, sq := start(g, threads, 150_000)
		if done, err := e.Leap(t.Context(), &sq, 6, 0, math.MaxInt64); done || !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%d threads gave %v and %v", threads, done, err)
		}
		e.Limit = 1 << 30
		checkCells(t, e, sq, g, 0)
		e.Close()
	}
}
