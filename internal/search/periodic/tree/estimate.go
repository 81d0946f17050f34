package tree

import "math"

// No estimate of a tree's size is good for every tree. These two are rough, but move with the work.
//
// A search with an end first takes the shortest stems, which ends the many small subtrees. It then gives the branches
// that are left new shares, and goes depth first. A walker parts a branch's share evenly among its children.
//
// An endless search stays breadth first. Nearly all of its share lies in subtrees that end at once, so it goes by the
// number of branches that are left.

const (
	// spreadTrips is how many trips a search with an end makes before it goes depth first. With fewer, most of the
	// share is in branches that end at once. With more, the estimate stays at 0 for longer.
	spreadTrips = 100
	// tripsPerBranch is how many trips a branch of an endless search is taken to need, with all that it leaves.
	// With fewer, the estimate starts high and falls back. With more, it starts low and leaps.
	tripsPerBranch = 2
)

// isSpread reports whether the search is past its first trips.
func (s *Search) isSpread() bool { return s.made >= spreadTrips }

// spread gives the branches their new shares. The old ones make too much of a short stem, and equal ones too little.
// The root of the old share lies between.
func (s *Search) spread() {
	for b := range s.pending.all {
		b.Share = math.Sqrt(max(b.Share, math.SmallestNonzeroFloat64))
	}
	total := s.shareLeft()
	for b := range s.pending.all {
		b.Share /= total
	}
	s.hasNewShares = true
}

func (s *Search) shareLeft() (left float64) {
	for b := range s.pending.all {
		left += b.Share
	}
	return left
}

// Done returns an estimate of the share of the search that is done, from 0 to 1.
func (s *Search) Done() float64 {
	switch {
	case !s.hasNewShares:
		return 0
	case s.traits.IsEndless:
		return float64(s.made) / float64(s.made+tripsPerBranch*s.pending.count())
	}
	return max(0, 1-s.shareLeft())
}
