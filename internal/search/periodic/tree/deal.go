package tree

import (
	"cmp"
	"math"
	"slices"
)

// A Hand is some of a search's branches, for another search of the same space to resume.
type Hand struct {
	// Branches has shares that add up to 1.
	Branches []Branch
	Trips    int
	// Share is an estimate of the hand's part of the search that it came from.
	Share float64
}

// Deal puts each branch that is left into one of up to n hands, which get about equal shares.
func (s *Search) Deal(n int) []Hand {
	branches := slices.Collect(s.Branches)
	weight := func(b Branch) float64 {
		if s.traits.IsEndless { // see estimate.go
			return 1
		}
		return max(b.Share, math.SmallestNonzeroFloat64)
	}
	slices.SortStableFunc(branches, func(a, b Branch) int { return cmp.Compare(weight(b), weight(a)) })

	hands := make([]Hand, min(n, len(branches)))
	total := 0.0
	for _, b := range branches {
		lightest := &hands[0]
		for i := range hands {
			if hands[i].Share < lightest.Share {
				lightest = &hands[i]
			}
		}
		b.Share = weight(b)
		lightest.Branches = append(lightest.Branches, b)
		lightest.Share += b.Share
		total += b.Share
	}
	for i := range hands {
		hand := &hands[i]
		for j := range hand.Branches {
			hand.Branches[j].Share /= hand.Share
		}
		hand.Share = hand.Share / total * (1 - s.Done())
		hand.Trips = min(s.made, spreadTrips)
	}
	return hands
}
