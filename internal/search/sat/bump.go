package sat

import (
	"math"
	"math/bits"
)

// VSIDS bumps the activity of each variable that is involved in a conflict, and lets all activities decay. Here the
// variables that lie a few cell constraints behind the learned clause are bumped too: reason-side bumping. That keeps
// the search inside one compact region, where its clauses are short and are used again. It about halves the conflicts
// on an orphan.

const (
	// reasonSideDepth is how far behind the learned clause variables are bumped, in cell constraints.
	// Less lets the search scatter. More takes time at each conflict, and blurs the region.
	reasonSideDepth = 4
	// repeatShare is the part of a bump that a variable gains each further time that it is met there.
	// With none, a cell that many reasons rest on does not stand out. With much, it outweighs the conflict's own.
	repeatShare = 1.0 / 8

	// decayConflicts is the number of conflicts over which a bump fades to 1/e of its worth.
	// Fewer makes the search leave a region before it is refuted. More makes it slow to follow the conflicts.
	decayConflicts = 150
	// A search that passes longConflicts has a wide region to refute, and its bumps fade over longDecayConflicts.
	// An earlier change slows the searches that a small region settles. A later one gains less.
	longConflicts      = 20_000
	longDecayConflicts = 300
	// maxIncrement is the increment at which all activities are scaled down. Its square must fit in a float32.
	maxIncrement = 1e18
)

type bumping struct {
	// increment is the worth of a bump. It grows, which is the same as all earlier bumps decaying.
	increment float32
	queue     []Lit // for bumpReasonSide
}

func (b *bumping) emptied() bumping { return bumping{increment: 1, queue: b.queue} }

func (b *bumping) bytes() int { return bytesOf(b.queue) }

// bumpConflict bumps the variables of a conflict, and those behind its learned clause. All of them are still assigned.
func (s *Solver) bumpConflict(involved, clause []Lit, lbd int) {
	amount := s.increment / float32(math.Sqrt(float64(lbd+1))) // a better clause counts for more
	for _, l := range involved {
		s.bump(l, amount)
	}
	s.bumpReasonSide(clause, amount)

	if s.Conflicts < longConflicts {
		s.increment *= 1 + 1.0/decayConflicts
	} else {
		s.increment *= 1 + 1.0/longDecayConflicts
	}
	if s.increment > maxIncrement {
		s.rescale()
		s.increment /= maxIncrement
	}
}

// bumpReasonSide goes back from a learned clause, breadth first, through the reasons that are cell constraints.
func (s *Solver) bumpReasonSide(clause []Lit, amount float32) {
	repeatAmount := amount * repeatShare
	s.queue = append(s.queue[:0], clause...)
	queue := s.queue
	start := 0 // of the literals at this depth
	for range reasonSideDepth {
		end := len(queue)
		for _, l := range queue[start:end] {
			v := at(s.vars, l.Var())
			marks := v.reason.marks &^ fromCell
			if v.level == 0 || marks == 0 { // a clause or a decision has no marks, and so ends the walk
				continue
			}
			cell := at(s.cells, v.reason.ref)
			for ; marks != 0; marks &= marks - 1 {
				a := *at(cell[:], bits.TrailingZeros32(marks)>>1)
				seen := at(s.seen, a.Var())
				if *seen&(resolved|bumped) == 0 {
					*seen |= bumped
					queue = append(queue, a)
					s.bump(a, amount)
				} else {
					s.bump(a, repeatAmount)
				}
			}
		}
		start = end
	}
	s.touched = append(s.touched, queue[len(clause):]...)
	s.queue = queue
}
