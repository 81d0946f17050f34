package sat

import "math"

// Clause database reduction. Every learned clause slows propagation, and most are never needed again, so those that
// have gone unused for too long are forgotten. They follow from the problem, so that is always sound.
//
// A refutation of a grid works like dynamic programming: a clause of low LBD sums up a region, and is needed again
// whenever the search returns there. So the lower a clause's LBD, the longer its lifetime. All lifetimes grow without
// bound, which makes the search complete if memory allows.

const (
	// reduceInterval is the least number of conflicts between two reductions. Each rebuilds all watches, so a shorter
	// one spends its time on that. A longer one leaves unused clauses to slow propagation.
	reduceInterval = 1500
	// reduceWordsPerConflict lengthens the interval for a large arena, to a conflict for each this many words.
	// More lets reductions take a greater share of the time, and fewer lets the arena swell between them.
	reduceWordsPerConflict = 256
	// steadyConflicts is the number of conflicts after which lifetimes grow, with the square root of the count.
	// Fewer makes a search of middling length carry more clauses. More makes a long one learn the same ones again.
	steadyConflicts = 100_000
)

// lifetime returns for how many conflicts an unused clause is kept, before scaling.
// Shorter lifetimes cost conflicts, to learn the clauses again. Longer ones make each conflict slower.
func lifetime(lbd int) float64 {
	switch {
	case lbd <= 1:
		return 60_000
	case lbd <= 2:
		return 20_000
	case lbd <= 4:
		return 3000
	}
	return 350
}

// lifetimeScale returns the factor by which lifetimes have grown.
func (s *Solver) lifetimeScale() float64 {
	return math.Sqrt(max(1, float64(s.Conflicts)/steadyConflicts))
}

// reduceIfDue reduces the database, if enough conflicts have passed. Each restart calls it.
func (s *Solver) reduceIfDue() {
	interval := max(reduceInterval, int64(len(s.arena)/reduceWordsPerConflict))
	if s.Conflicts-s.lastReduce < interval {
		return
	}
	s.lastReduce = s.Conflicts
	s.reduce(s.lifetimeScale())
	s.nextAudit = 0 // at once, since the lists of watches grow even while the arena does not
}

// bumpClause notes that a clause took part in a conflict, and lowers its LBD if it spans fewer levels this time.
func (s *Solver) bumpClause(ref uint32, lits []Lit) {
	s.arena[ref+usedField] = Lit(s.Conflicts)
	field := s.arena[ref+lbdField]
	if lbd := field & lbdMask; lbd > 1 {
		s.arena[ref+lbdField] = field&sharedBit | min(lbd, Lit(s.lbd(lits)))
	}
}

// worthKeeping reports whether a clause outlives a reduction.
func (s *Solver) worthKeeping(ref uint32, scale float64) bool {
	lbd := int(s.arena[ref+lbdField] & lbdMask)
	idle := Lit(s.Conflicts) - s.arena[ref+usedField] // right even when the count has wrapped round
	return lbd == irredundant || float64(idle) < scale*lifetime(lbd)
}

// reduce forgets the learned clauses that have gone unused for scale times their lifetimes, and closes the gaps.
func (s *Solver) reduce(scale float64) {
	s.backtrack(0) // no reason is read at this level, so clauses are free to move
	s.proveUnits()
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	kept := uint32(firstClause) // where the clauses that stay end
	for ref := kept; ref < s.end(); {
		words := s.words(ref)
		switch {
		case s.worthKeeping(ref, scale):
			copy(s.arena[kept:], s.arena[ref:ref+words])
			s.attach(kept)
			kept += words
		case s.Proof != nil && s.arena[ref+lbdField]&sharedBit == 0: // else another solver may yet rest on it
			s.Proof.Forget(s.clause(ref))
		}
		ref += words
	}
	s.arena = s.arena[:kept]
}
