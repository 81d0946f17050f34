package prior

import (
	"math"
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
)

const (
	// aloneSide and givenSide are the sides, in cells, of the soup that each kind of prior is learned from.
	// In a smaller one, rare neighbourhoods get their weights by chance. A larger one only delays the search.
	aloneSide = 384
	givenSide = 1536

	// randomDensity is the share of live cells in the random grids that evolved ones are compared with.
	// Far from it on either side, many neighbourhoods would never be seen.
	randomDensity = 0.35
	// randomShare is how much of those grids is mixed into the evolved ones. With less, a neighbourhood that no soup
	// had is all but forbidden, though a drawn target may need it. With more, it looks natural.
	randomShare = 0.03
	// unseen is the frequency of what was never counted, in counts. With more, it outweighs what was rare.
	unseen = 0.1
	// givenShare is how much of a weight's logarithm comes from the counts with children, and not from those without.
	// More brings in their noise, and less loses what they know.
	givenShare = 0.7
)

// Learn returns a prior that does not know the children. It takes a few milliseconds.
// The prior is for a generation that phases[0] takes forward.
func Learn(phases rule.Phases) *Prior {
	frequencies := symmetrised(count(evolved(phases, aloneSide), states), phases[0])
	for cells := range frequencies {
		frequencies[cells]++
	}
	var p Prior
	for cells, weight := range kikuchi(frequencies) {
		p.Alone[cells] = logarithm(weight)
	}
	var sum, total float32
	for cells, times := range count(random(phases, aloneSide/2), states) {
		if cells != 0 {
			sum += times * p.Alone[cells]
			total += times
		}
	}
	p.Random = sum / total
	return &p
}

// LearnGiven returns a prior that knows the children. It takes about a tenth of a second.
//
// The rule itself ties the children to the cells, and a search enforces that. So the weights must not count it again.
// They are those of evolved grids, over those of random grids, in which there is nothing but the rule to learn.
func LearnGiven(phases rule.Phases) *Prior {
	natural := jointFrequencies(evolved(phases, givenSide), phases[0])
	plain := jointFrequencies(random(phases, givenSide), phases[0])
	for i := range natural {
		natural[i] += randomShare * plain[i]
	}
	natural, plain = kikuchi(natural), kikuchi(plain)

	p := Learn(phases)
	p.Given = new([states]Table)
	independent := Independent(randomDensity)
	for children := range states {
		for cells := range states {
			// A state whose own child is wrong is weighed as if that were asked for. The search adds its own penalty.
			fitting := children &^ rule.Centre
			if phases[0].Next(cells) {
				fitting |= rule.Centre
			}
			i := fitting*states + cells
			given := logarithm(natural[i]/plain[i]) + independent.Alone[cells]
			p.Given[children][cells] = givenShare*given + (1-givenShare)*p.Alone[cells]
		}
	}
	return p
}

func logarithm(x float32) float32 { return float32(math.Log(float64(x))) }

// The blocks of a neighbourhood that its neighbours share, as masks.
var (
	sides   = [4]int{0o077, 0o770, 0o333, 0o666}
	corners = [4]int{0o033, 0o066, 0o330, 0o660}
)

// kikuchi turns the frequencies of states into weights, of which the empty state's is 1.
// A state is a neighbourhood, with or without its children above it in the next nine bits.
func kikuchi(frequencies []float32) []float32 {
	// products returns, for each state, the product of the frequencies of its four blocks.
	products := func(blocks [4]int) []float64 {
		result := slices.Repeat([]float64{1}, len(frequencies))
		sums := make([]float64, len(frequencies))
		for _, block := range blocks {
			mask := block*states + block
			clear(sums)
			for state, frequency := range frequencies {
				sums[state&mask] += float64(frequency)
			}
			for state := range result {
				result[state] *= sums[state&mask] / sums[0]
			}
		}
		return result
	}
	ofSides, ofCorners := products(sides), products(corners)
	weights := make([]float32, len(frequencies))
	for state, frequency := range frequencies {
		// A side is shared by two neighbourhoods, and a corner by four.
		shared := math.Sqrt(math.Sqrt(ofCorners[state]) / ofSides[state])
		weights[state] = frequency / frequencies[0] * float32(shared)
	}
	return weights
}
