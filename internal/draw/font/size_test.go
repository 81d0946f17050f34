package font

import (
	"errors"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestAMultipleOfTheLeastSizeMagnifies(t *testing.T) {
	const text = "Olá, ç ĩ!\n\nMW ♥ 42"
	small := write(t, text, LeastSize)
	for times := 2; times <= 4; times++ {
		want := grid.FromFunc(small.W*times, small.H*times, func(x, y int) bool { return small.Get(x/times, y/times) })
		if got := write(t, text, times*LeastSize); !got.Equal(want) {
			t.Errorf("%d times as large, it is\n%v", times, got)
		}
	}
}

func TestEverySizeKeepsAGlyphsHeightAndShape(t *testing.T) {
	m := meter.New(t.Context(), 0)
	defer m.Close()
	pieces := func(g *grid.Grid) int { return len(ash.Islands(m, ash.FromPattern(m, pattern.New(g)))) }
	isSymmetric := func(g *grid.Grid) bool { return g.Turned(geom.FlipX).Equal(g) }
	characters, rows := table()
	for _, r := range append(characters, []rune(accented)...) {
		small := write(t, string(r), LeastSize)
		for n := LeastSize; n < 4*LeastSize; n++ {
			g := write(t, string(r), n)
			if rows[r] != nil && g.H != n || pieces(g) != pieces(small) || isSymmetric(small) && !isSymmetric(g) {
				t.Fatalf("%c at a size of %d is\n%v", r, n, g)
			}
		}
	}
}

func TestAnNHasADiagonalBetweenTheMultiples(t *testing.T) {
	for _, n := range []int{7, 12} {
		if g := write(t, "N", n); g.Get(g.W/4, g.H/2) || g.Get(g.W-1-g.W/4, g.H/2) || !g.Get(g.W/2, g.H/2) {
			t.Errorf("at a size of %d it is\n%v", n, g)
		}
	}
}

func TestASizeKeepsItsLimits(t *testing.T) {
	for _, n := range []int{-1, LeastSize - 1, maxSize + 1} {
		if _, err := Write("A", n, 0); err == nil {
			t.Errorf("a capital may be %d cells high", n)
		}
	}
	if _, err := Write("A", maxSize, 1e6); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("the largest capital in 1 MB gave %v", err)
	}
}
