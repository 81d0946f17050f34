package prior

import (
	"math"
	"math/bits"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

// likelihood returns the logarithm of the weight of a grid on the torus.
func likelihood(p *Prior, g *grid.Grid, r rule.Rule) (sum float64) {
	child := oracle.Step(g, r, true)
	for y := range g.H {
		for x := range g.W {
			cells, children := 0, 0
			for i := range 9 {
				atX, atY := (x+i%3)%g.W, (y+i/3)%g.H
				if g.Get(atX, atY) {
					cells |= 1 << i
				}
				if child.Get(atX, atY) {
					children |= 1 << i
				}
			}
			table := &p.Alone
			if p.Given != nil {
				table = &p.Given[children]
			}
			sum += float64(table[cells])
		}
	}
	return sum
}

func TestAnEvolvedGridIsLikelierThanARandomOneOfItsDensity(t *testing.T) {
	const side = 32
	dayAndNight := rule.Counts{Birth: 0b111001000, Survival: 0b111011000}.Rule()
	for _, r := range []rule.Rule{rule.Life(), dayAndNight} {
		natural := oracle.Soup(1, side, side, 45)
		for range 6 {
			natural = oracle.Step(natural, r, true)
		}
		noise := oracle.Soup(2, side, side, 100*natural.Population()/(side*side))
		for _, p := range []*Prior{Learn(r.Plain()), LearnGiven(r.Plain())} {
			if likely, unlikely := likelihood(p, natural, r), likelihood(p, noise, r); !(likely > unlikely+20) {
				t.Errorf("%v: the evolved grid has %v, and the random one %v", r, likely, unlikely)
			}
		}
	}
}

func TestWeightsAreFiniteAndAsSymmetricAsTheRule(t *testing.T) {
	dying := rule.FromFunc(func(int) bool { return false })
	filling := rule.FromFunc(func(int) bool { return true })
	for _, r := range []rule.Rule{dying, filling} {
		p := LearnGiven(r.Plain())
		for children := 0; children < states; children += 37 {
			for cells, weight := range p.Given[children] {
				turned := p.Given[rule.Turned(children, geom.FlipDiagonal)][rule.Turned(cells, geom.FlipDiagonal)]
				if !(math.Abs(float64(weight-turned)) < 1e-3) {
					t.Fatalf("%v: %o with children %o has %v, and turned %v", r, cells, children, weight, turned)
				}
			}
		}
	}
}

// Kikuchi's approximation is exact where the cells are independent. It shares a cell's odds among the four
// neighbourhoods that have it at a corner.
func TestIndependentCellsWeighByTheirOdds(t *testing.T) {
	const density = 0.3
	frequencies := make([]float32, states)
	for cells := range frequencies {
		frequencies[cells] = 1
		for i := range 9 {
			if cells>>i&1 != 0 {
				frequencies[cells] *= density / (1 - density)
			}
		}
	}
	for cells, weight := range kikuchi(frequencies) {
		want := float64(bits.OnesCount(uint(cells&0o505))) / 4 * math.Log(density/(1-density))
		if math.Abs(float64(logarithm(weight))-want) > 1e-4 {
			t.Fatalf("%o has %v, want %v", cells, logarithm(weight), want)
		}
	}
}

func BenchmarkLearnGiven(b *testing.B) {
	for b.Loop() {
		LearnGiven(rule.Life().Plain())
	}
}
