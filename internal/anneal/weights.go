package anneal

import (
	"github.com/vida-life/vida/internal/kernel"
	"github.com/vida-life/vida/internal/rule"
)

// wrongWeight is that of a neighbourhood which gives the wrong child, beside one that gives the right one.
// Where some cells must be wrong, beliefs that are so strict would never agree, and it is lenientWeight.
const wrongWeight, lenientWeight = 1e-7, 4e-3

// newWeights returns a table for each demand on the parent and the child, under an isotropic rule.
// Odds is the weight of a live centre.
func newWeights(r rule.Rule, odds float32, lenient bool) *[3][3]kernel.Weights {
	weights := new([3][3]kernel.Weights)
	wrong := float32(wrongWeight)
	if lenient {
		wrong = lenientWeight
	}
	against := map[bool]State{false: Alive, true: Dead}
	for cells := range uint(512) {
		alive := cells&rule.Centre != 0
		wrongParent, wrongChild := against[alive], against[r.Next(int(cells))]
		for parent := range weights {
			for child := range weights[parent] {
				weight := float32(1)
				if State(parent) == wrongParent {
					weight = 0
				} else if alive {
					weight = odds
				}
				if State(child) == wrongChild {
					weight *= wrong
				}
				weights[parent][child][cells>>6][cells>>3&7][cells&7] = weight
			}
		}
	}
	return weights
}
