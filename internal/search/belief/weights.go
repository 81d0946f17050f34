package belief

import (
	"math"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/messages"
)

// wrongWeight is that of a neighbourhood which gives the wrong child, beside one that gives the right one.
const wrongWeight = 1e-7

// Where some cells must be wrong, beliefs that are so strict would never agree. The weight
// then starts high, and falls in stages, so that no cell stays wrong merely because that is easier.
const (
	firstLenientWeight, lastLenientWeight = 1e-2, 1e-3
	lenientStages                         = 16
)

// newStages returns the tables for each stage of a job.
func newStages(job *Job) (stages []*[3][3]messages.Weights) {
	odds := float32(job.Density / (1 - job.Density))
	if !job.Soft {
		return append(stages, newWeights(job.Rule, odds, wrongWeight))
	}
	for i := range lenientStages {
		wrong := firstLenientWeight * math.Pow(lastLenientWeight/firstLenientWeight, float64(i)/(lenientStages-1))
		stages = append(stages, newWeights(job.Rule, odds, float32(wrong)))
	}
	return stages
}

// newWeights returns a table for each demand on the parent and the child, under an isotropic rule.
// Odds is the weight of a live centre.
func newWeights(r rule.Rule, odds, wrong float32) *[3][3]messages.Weights {
	weights := new([3][3]messages.Weights)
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
