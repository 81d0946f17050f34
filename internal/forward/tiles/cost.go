package tiles

import "github.com/vida-life/vida/internal/simd/step"

// The cost model, in rough nanoseconds of one thread. The kernel's own share is step.Stepper.Cost.
//
// Callers weigh tiles against HashLife by these, and limit their work by them. If they are too low, tiles keep
// a pattern that HashLife would run sooner. If too high, HashLife gets trials that cannot pay.
const (
	// A step costs stepCost, wordCost for each word of the set of tiles that are awake,
	// and tileCost beside the kernel's for each of those tiles.
	stepCost, wordCost, tileCost = 80, 3, 16
	// These are for each tile that is made, that a compaction looks at, and whose cells are counted.
	addCost, compactCost, countCost = 60, 30, 6
	// ConversionCost is what Load and Save together take for each leaf.
	ConversionCost = 400
)

const (
	// leavesInTile is about how many leaves have the area of one tile.
	leavesInTile = 3
	// liveLeavesInTile is about how many of those Save finds alive.
	liveLeavesInTile = 2
)

// GenerationCost estimates one generation of a pattern of the given live leaves, if all its tiles were awake.
func GenerationCost(leaves float64, s *step.Stepper) float64 {
	return stepCost/2 + leaves/leavesInTile*float64(tileCost/2+s.Cost()) // a step is two generations
}

// SaveCost returns about how many nanoseconds Save and the next Load take.
func (e *Engine) SaveCost() float64 {
	return liveLeavesInTile * ConversionCost * float64(len(e.places))
}

// costOfStep returns the work of a step in which the given number of tiles is awake.
func (e *Engine) costOfStep(awake int) int64 {
	perTile := tileCost + 2*e.stepper.Cost() // for two generations
	return stepCost + wordCost*int64(e.words()) + perTile*int64(awake)
}
