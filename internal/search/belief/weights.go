package belief

import (
	"math"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/messages"
)

// The rule enters belief propagation as a weight for each of the 512 states of a cell's neighbourhood.

// hardPenalty is the weight of a neighbourhood that gives the wrong child, as a share of one that gives the right one.
// More leaves cells wrong that need not be. At 0, a contradiction would leave a belief with no weight to divide by.
const hardPenalty = 1e-7

// Where some cells must be wrong, beliefs that are so strict would never agree. So in a Soft job that share starts
// high, and falls in stages, so that no cell stays wrong merely because that is easier.
const (
	// With higher shares, easy cells stay wrong. With lower ones, the beliefs around an orphan never settle.
	firstSoftPenalty = 1e-2
	lastSoftPenalty  = 1e-3
	// softStages is the number of tables between those. Fewer jolts the beliefs at each, and more takes longer to make.
	softStages = 16
)

// siteWeights has a table for each Site, by its Parent and its Child.
type siteWeights [3][3]messages.Weights

// newStages returns the weights for each stage of a job. The stages share its iterations equally.
func newStages(job *Job) (stages []*siteWeights) {
	odds := float32(job.Density / (1 - job.Density))
	if !job.Soft {
		return append(stages, newSiteWeights(job.Rule, odds, hardPenalty))
	}
	for i := range softStages {
		progress := float64(i) / (softStages - 1)
		penalty := firstSoftPenalty * math.Pow(lastSoftPenalty/firstSoftPenalty, progress)
		stages = append(stages, newSiteWeights(job.Rule, odds, float32(penalty)))
	}
	return stages
}

// newSiteWeights returns the weights under an isotropic rule. Odds is the weight of a live centre, beside a dead one.
func newSiteWeights(r rule.Rule, odds, penalty float32) *siteWeights {
	weights := new(siteWeights)
	for cells := range rule.Full + 1 {
		alive := cells&rule.Centre != 0
		childAlive := r.Next(cells)
		for parent := range weights {
			for child := range weights[parent] {
				weight := float32(1)
				switch {
				case !State(parent).allows(alive):
					weight = 0
				case alive:
					weight = odds
				}
				if !State(child).allows(childAlive) {
					weight *= penalty
				}
				weights[parent][child][cells>>6][cells>>3&7][cells&7] = weight
			}
		}
	}
	return weights
}
