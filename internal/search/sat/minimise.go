package sat

// Recursive clause minimisation. A literal of a learned clause is redundant if the falsity of the others implies its
// own: that is, if every chain of reasons back from it ends in the clause or at level 0. Resolving along those chains
// removes the literal and adds none. A shorter clause forces sooner, and is quicker to visit.

// maxDepth is the longest chain of reasons that is followed, in reasons.
// Less leaves redundant literals in. More spends time on long chains, which seldom end in the clause.
const maxDepth = 24

// minimise drops the redundant literals of s.learned.
func (s *Solver) minimise() {
	// Note the clause's levels, and its earliest literal in each.
	s.stamp++
	for _, l := range s.learned[1:] {
		v := at(s.vars, l.Var())
		entry := at(s.levelSet, v.level)
		if entry.stamp != s.stamp || v.position < entry.earliest {
			*entry = levelEntry{s.stamp, v.position}
		}
	}
	kept := s.learned[:1]
	for _, l := range s.learned[1:] {
		if !s.redundant(l, 0) {
			kept = append(kept, l)
		}
	}
	s.learned = kept
}

// redundant reports whether the learned clause's other literals make l false. It keeps what it finds in s.seen.
func (s *Solver) redundant(l Lit, depth int) bool {
	// Every reason has a literal of its own level, so some chain must end at an earlier literal of the clause at that
	// level. This test also stops at each decision, which comes first in its level.
	v := at(s.vars, l.Var())
	entry := at(s.levelSet, v.level)
	if entry.stamp != s.stamp || v.position <= entry.earliest || depth > maxDepth {
		return false
	}
	var buffer Cell
	for _, a := range s.antecedents(v.reason, &buffer) {
		seen := at(s.seen, a.Var())
		switch {
		case a == l.Not(): // the literal that the reason forced
			continue
		case *seen&(resolved|removable) != 0 || at(s.vars, a.Var()).level == 0: // this chain ends well
			continue
		case *seen&poison != 0: // this chain has failed before
			return false
		}
		s.touched = append(s.touched, a)
		if !s.redundant(a, depth+1) {
			*seen |= poison
			return false
		}
		*seen |= removable
	}
	return true
}
