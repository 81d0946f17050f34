package frontier

import (
	"context"
	"errors"
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Package parent holds Count and Least to brute force. The tests here go beyond its reach.

func TestMain(m *testing.M) { oracle.Main(m) }

func quiet(_, _ int) {}

// offsets leads from a cell to each place of its constraint, but the output.
var offsets = []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0}}

// torusCircuit numbers the open cells row by row.
func torusCircuit(st *problem.Statement) Circuit {
	c, frame := Circuit{Rule: st.Rule}, st.Frame()
	lits := map[image.Point]sat.Lit{}
	for i := range frame.Dx() * frame.Dy() {
		p := image.Pt(i%frame.Dx(), i/frame.Dx())
		if alive, given := st.KnownAt(p); given {
			lits[p] = sat.True.Is(alive)
		} else {
			c.Vars++
			lits[p] = sat.Var(c.Vars)
		}
	}
	for p := range lits {
		alive, given := st.Target.At(p)
		cell := sat.Cell{sat.Output: sat.True.Is(alive)}
		for i, d := range offsets {
			cell[i] = lits[p.Add(d).Mod(frame)]
		}
		if given {
			c.Cells = append(c.Cells, cell)
		}
	}
	return c
}

func TestTorusByRowsMatchesThePlainWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h, knownShare := 5, 4+oracle.DrawSide(t, 28), 45
		if !testing.Short() && rapid.IntRange(0, 9).Draw(t, "wide") == 9 {
			w, h, knownShare = 5+oracle.DrawSide(t, 3), 7+oracle.DrawSide(t, 3), 60
		}
		r, planted := oracle.DrawCounts(t).Rule(), oracle.DrawSoup(t, w, h)
		cells := func(g *grid.Grid, openShare int) problem.Cells {
			c := problem.Cells{Alive: g.Clone(), Open: oracle.Soup(rapid.Uint64().Draw(t, "open"), w, h, openShare)}
			c.Alive.Remove(c.Open)
			return c
		}
		st := &problem.Statement{Rule: r, Topology: geom.Topology{Shape: geom.Torus}, Back: 1}
		st.Known = cells(planted, 100-knownShare)
		st.Target = cells(oracle.Step(planted, r, true), rapid.SampledFrom([]int{0, 30, 90}).Draw(t, "unknown"))
		want, err := Count(context.Background(), torusCircuit(st), budget.Room{}, quiet)
		if err != nil || want.Sign() == 0 {
			t.Fatal(want, err)
		}
		if rapid.Bool().Draw(t, "turned") {
			for _, g := range []**grid.Grid{&st.Target.Alive, &st.Target.Open, &st.Known.Alive, &st.Known.Open} {
				*g = grid.FromFunc(h, w, func(x, y int) bool { return (*g).Get(y, x) })
			}
		}
		got, err := CountTorus(context.Background(), st, 2, budget.Room{}, quiet)
		if err != nil || got.Cmp(want) != 0 || !SuitsTorus(st) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestLimits(t *testing.T) {
	empty := func(side int) Circuit {
		return torusCircuit(&problem.Statement{Target: problem.Cells{Alive: grid.New(side, side)}, Rule: rule.Life()})
	}
	if _, err := Count(t.Context(), empty(30), budget.Room{}, quiet); !errors.Is(err, ErrTooWide) {
		t.Errorf("a wide frontier gave %v", err)
	}
	if _, err := Count(t.Context(), empty(8), budget.Memory(1<<20).Room(), quiet); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("a small memory limit gave %v", err)
	}
	_, _, err := new(Minimiser).Least(t.Context(), empty(8), make([]uint32, 65), 1, 1000)
	if !errors.Is(err, ErrTooWide) {
		t.Errorf("a small limit on work gave %v", err)
	}
}
