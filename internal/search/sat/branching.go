package sat

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A sample of the search is branchingSamples runs of sampleConflicts each. One run alone tells only where the search
// happens to be. More make a cut cost as much as a part.
const branchingSamples, sampleConflicts = 40, 500

// Branching searches for a while, and returns the variables, with the best to cut the problem by first.
// Those are the ones that were the most active throughout. Those that are known to be forced come last.
func (s *Solver) Branching(ctx context.Context) (variables []int) {
	scores := make([]float64, len(s.vars))
	for range branchingSamples {
		answer := s.Solve(ctx, sampleConflicts)
		for v := range scores {
			activity := math.Float32frombits(uint32(s.keys[v] &^ assignedBit))
			scores[v] += float64(activity / s.increment)
		}
		if answer != Undecided {
			break
		}
	}
	s.backtrack(0)
	for _, forced := range s.trail {
		scores[forced.Var()] = -1
	}
	for v := 1; v < len(s.vars); v++ {
		variables = append(variables, v)
	}
	slices.SortStableFunc(variables, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return variables
}
