package prior

import (
	"iter"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
)

const (
	// soupSide makes each row of a soup one word.
	soupSide = 64
	// Soups are counted at the ages from youngest to before tooOld, in generations.
	// Younger ones still look random. Older ones have too little that is active, which is all that is hard to go back.
	youngest = 4
	tooOld   = 10
	// Soups start with densities from sparsest to densest. In most rules, those beyond die at once.
	sparsest = 0.05
	densest  = 0.7
)

var torus = geom.Topology{Shape: geom.Torus, Width: soupSide, Height: soupSide}

// A sample is a grid, and its child.
type sample struct{ parent, child *grid.Grid }

// evolved yields some soups, each at several ages.
func evolved(phases rule.Phases, soups int) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		source := rand.NewPCG(1, 0)
		for i := range soups {
			density := sparsest + (densest-sparsest)*(float64(i)+0.5)/float64(soups)
			parent := dense.Step(fill(source, density), youngest, phases, torus)
			for age := youngest; age < tooOld; age++ {
				child := dense.Step(parent, 1, phases.From(uint(age)), torus)
				if phases[age%2] == phases[0] && !yield(sample{parent, child}) {
					return
				}
				parent = child
			}
		}
	}
}

// random yields some grids that have not evolved.
func random(phases rule.Phases, grids int) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		source := rand.NewPCG(2, 0)
		for range grids {
			parent := fill(source, randomDensity)
			if !yield(sample{parent, dense.Step(parent, 1, phases, torus)}) {
				return
			}
		}
	}
}

// fill returns a random grid. It draws 64 cells at once, by the binary digits of the density from the last to the first.
func fill(source *rand.PCG, density float64) *grid.Grid {
	const digits = 8
	g := grid.New(soupSide, soupSide)
	chance := int(density * (1 << digits))
	for y := range soupSide {
		row := g.Row(y)
		for digit := range digits {
			if chance>>digit&1 != 0 {
				row[0] |= source.Uint64()
			} else {
				row[0] &= source.Uint64()
			}
		}
	}
	return g
}

// count adds a sample's neighbourhoods to counts, with their children if counts has room for them.
func (s sample) count(counts []float32) {
	mask := uint64(len(counts) - 1)
	empty := 0 // apart from the others, since each addition to one count must wait for the last
	for y := range soupSide - 2 {
		a, b, c := s.parent.Row(y)[0], s.parent.Row(y + 1)[0], s.parent.Row(y + 2)[0]
		d, e, f := s.child.Row(y)[0], s.child.Row(y + 1)[0], s.child.Row(y + 2)[0]
		for range soupSide - 2 {
			state := (a&7 | b&7<<3 | c&7<<6 | d&7<<9 | e&7<<12 | f&7<<15) & mask
			if state == 0 {
				empty++
			} else {
				counts[state]++
			}
			a, b, c, d, e, f = a>>1, b>>1, c>>1, d>>1, e>>1, f>>1
		}
	}
	counts[0] += float32(empty)
}

// jointFrequencies returns the share of each neighbourhood with its children among some samples. None is 0.
func jointFrequencies(samples iter.Seq[sample], r rule.Rule) []float32 {
	counts := make([]float32, states*states)
	for s := range samples {
		s.count(counts)
	}
	frequencies := symmetrised(counts, r)
	total := 0.0
	for _, count := range frequencies {
		total += float64(count)
	}
	for state, count := range frequencies {
		frequencies[state] = (count + unseen) / float32(total)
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
		for state, count := range counts {
			if count > 0 {
				sums[turned[state/states]*states+turned[state%states]] += count
			}
		}
	}
	return sums
}
