package oracle

import (
	"flag"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
)

// Main runs a package's tests with a fixed seed for its properties. Pass -rapid.seed=0 for a fresh one.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// Soup returns a grid in which each cell is alive with the given chance in 100.
func Soup(seed uint64, w, h, percent int) *grid.Grid {
	random := rand.New(rand.NewPCG(seed, 0))
	return grid.FromFunc(w, h, func(_, _ int) bool { return random.IntN(100) < percent })
}

// DrawSoup draws a w x h grid of any density.
func DrawSoup(t *rapid.T, w, h int) *grid.Grid {
	percent := rapid.SampledFrom([]int{50, 35, 20, 65, 80, 5, 95, 0, 100}).Draw(t, "percent")
	return Soup(rapid.Uint64().Draw(t, "seed"), w, h, percent)
}

// DrawGrid draws a grid of any size from 1 x 1 to maxW x maxH.
func DrawGrid(t *rapid.T, maxW, maxH int) *grid.Grid {
	return DrawSoup(t, DrawSide(t, maxW), DrawSide(t, maxH))
}

// DrawSide draws a length from 1 to most. Unlike rapid's integers, it does not lean toward small ones.
func DrawSide(t *rapid.T, most int) int {
	if rapid.IntRange(0, 3).Draw(t, "lean") == 3 {
		return rapid.IntRange(1, most).Draw(t, "side")
	}
	return 1 + rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "side seed"), 1)).IntN(most)
}

// DrawCounts draws Life half of the time, and any B/S rule otherwise.
func DrawCounts(t *rapid.T) rule.Counts {
	if rapid.Bool().Draw(t, "life") {
		life, _ := rule.Life().Counts()
		return life
	}
	bits := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule seed"), 2)).Uint32()
	return rule.Counts{Birth: uint16(bits & 511), Survival: uint16(bits >> 9 & 511)}
}

// DrawRule draws a B/S rule, or a third of the time one that differs from that in some neighbourhoods,
// whether isotropic or not.
func DrawRule(t *rapid.T) rule.Rule {
	r := DrawCounts(t).Rule()
	if rapid.IntRange(0, 2).Draw(t, "kind") < 2 {
		return r
	}
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "table seed"), 3))
	turns, flipped := 1+7*random.IntN(2), map[int]bool{}
	for range 1 + random.IntN(300/turns) {
		cells := random.IntN(rule.Full + 1)
		for turn := range geom.Transform(turns) {
			flipped[rule.Turned(cells, turn)] = true
		}
	}
	return rule.FromFunc(func(cells int) bool { return r.Next(cells) != flipped[cells] })
}

// DrawTopology draws a finite bounded grid of any shape, with sides up to those given.
func DrawTopology(t *rapid.T, maxW, maxH int) geom.Topology {
	b := geom.Topology{Width: DrawSide(t, maxW), Height: DrawSide(t, maxH)}
	shapes := []geom.Shape{geom.Box, geom.Torus, geom.Klein, geom.Cross, geom.Sphere}
	b.Shape = rapid.SampledFrom(shapes).Draw(t, "shape")
	alongX, shifted := rapid.Bool().Draw(t, "along x"), rapid.Bool().Draw(t, "shifted")
	side, shift := b.Height, &b.ShiftY
	if alongX {
		side, shift = b.Width, &b.ShiftX
	}
	switch b.Shape {
	case geom.Torus:
		if shifted {
			*shift = rapid.IntRange(1-side, side-1).Draw(t, "shift")
		}
	case geom.Klein:
		b.TwistX = alongX
		if shifted && side%2 == 0 {
			*shift = 1
		}
	case geom.Sphere:
		b.Width, b.Height = min(b.Width, b.Height), min(b.Width, b.Height)
	}
	return b
}
