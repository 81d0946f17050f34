package prior

import (
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
)

const (
	// Soups are counted at the ages from youngest to before tooOld, in generations.
	// Younger ones still look random. Older ones have too little that is active, which is all that is hard to go back.
	youngest = 4
	tooOld   = 10
	// A soup's density rises from sparsest at its top to densest at its bottom.
	// Beyond those, the cells of most rules die at once.
	sparsest = 0.05
	densest  = 0.7
)

// A sample is a grid, and its child.
type sample struct{ parent, child *grid.Grid }

// step returns a square grid some generations on, on the torus.
func step(g *grid.Grid, generations int, phases rule.Phases) *grid.Grid {
	return dense.Step(g, generations, phases, geom.Topology{Shape: geom.Torus, Width: g.W, Height: g.H})
}

// evolved returns a soup at each age at which phases[0] takes it forward.
func evolved(phases rule.Phases, side int) (samples []sample) {
	parent := step(fill(side, sparsest, densest), youngest, phases)
	for age := youngest; age < tooOld; age++ {
		child := step(parent, 1, phases.From(uint(age)))
		if phases[age%2] == phases[0] {
			samples = append(samples, sample{parent, child})
		}
		parent = child
	}
	return samples
}

// random returns a grid that has not evolved.
func random(phases rule.Phases, side int) []sample {
	parent := fill(side, randomDensity, randomDensity)
	return []sample{{parent, step(parent, 1, phases)}}
}

// fill returns a random square, with a density at its top and another at its bottom. The side is a multiple of 64.
// It draws 64 cells at once, by the binary digits of the density from the last to the first.
func fill(side int, top, bottom float64) *grid.Grid {
	const digits = 8
	source := rand.NewPCG(1, 0)
	g := grid.New(side, side)
	for y := range side {
		chance := int((top + (bottom-top)*float64(y)/float64(side)) * (1 << digits))
		row := g.Row(y)
		for word := range side / 64 {
			for digit := range digits {
				if chance>>digit&1 != 0 {
					row[word] |= source.Uint64()
				} else {
					row[word] &= source.Uint64()
				}
			}
		}
	}
	return g
}

// count returns how often each state occurs in some samples. With more than 512 states, they include the children.
func count(samples []sample, states int) []float32 {
	counts := make([]float32, states)
	mask := uint64(states - 1)
	empty := 0 // apart from the others, since each addition to one count must wait for the last
	for _, s := range samples {
		for y := range s.parent.H - 2 {
			for word := range s.parent.W / 64 {
				a, b, c := s.parent.Row(y)[word], s.parent.Row(y + 1)[word], s.parent.Row(y + 2)[word]
				d, e, f := s.child.Row(y)[word], s.child.Row(y + 1)[word], s.child.Row(y + 2)[word]
				for range 64 - 2 {
					if state := (a&7 | b&7<<3 | c&7<<6 | d&7<<9 | e&7<<12 | f&7<<15) & mask; state == 0 {
						empty++
					} else {
						counts[state]++
					}
					a, b, c, d, e, f = a>>1, b>>1, c>>1, d>>1, e>>1, f>>1
				}
			}
		}
	}
	counts[0] = float32(empty)
	return counts
}

// jointFrequencies returns the share of each neighbourhood with its children among some samples. None is 0.
func jointFrequencies(samples []sample, r rule.Rule) []float32 {
	frequencies := symmetrised(count(samples, states*states), r)
	total := 0.0
	for _, frequency := range frequencies {
		total += float64(frequency)
	}
	for state, frequency := range frequencies {
		frequencies[state] = (frequency + unseen) / float32(total)
	}
	return frequencies
}

// symmetrised counts each state also as those that the rule's symmetries turn it into.
func symmetrised(counts []float32, r rule.Rule) []float32 {
	sums := make([]float32, len(counts))
	for t := range geom.Transforms {
		if !r.Keeps(t) {
			continue
		}
		var turned [states]int
		for cells := range turned {
			turned[cells] = rule.Turned(cells, t)
		}
		for state, times := range counts {
			if times > 0 {
				sums[turned[state/states]*states+turned[state%states]] += times
			}
		}
	}
	return sums
}
