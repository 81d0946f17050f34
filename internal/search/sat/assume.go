package sat

// An assumption is a literal that holds for one call of Solve. Assumptions are the first decisions, so a learned clause
// that rests on one contains its negation. Such clauses therefore stay true for later calls, whatever those assume.

// assumptions holds those of the present call.
//
// Invariant: for each i below assumedLevels, assumed[i] is true. It is the decision of level i+1, or else that level is
// empty. No other decision is made until all assumptions have their levels.
type assumptions struct {
	assumed       []Lit
	assumedLevels int
	failed        []Lit
}

func (a *assumptions) bytes() int { return bytesOf(a.assumed) + bytesOf(a.failed) }

// Failed returns, after Unsatisfiable, assumptions that cannot all be true: none if the problem itself has no solution.
func (s *Solver) Failed() []Lit {
	if s.refuted {
		return nil
	}
	return s.failed
}

// assume takes new assumptions, and keeps the levels of those at the start that stay the same.
func (s *Solver) assume(lits []Lit) {
	same := 0
	for same < min(s.assumedLevels, len(lits)) && s.assumed[same] == lits[same] {
		same++
	}
	s.backtrack(same)
	s.assumed = append(s.assumed[:same], lits[same:]...)

	// With empty levels, there can be more levels than variables.
	if levels := len(s.vars) + len(s.assumed); len(s.levelSet) < levels {
		s.levelSet = extend(s.levelSet, levels-len(s.levelSet))
	}
}

// decideAssumption gives the next assumption its level. It reports false if the earlier ones have made it false.
func (s *Solver) decideAssumption() bool {
	l := s.assumed[s.assumedLevels]
	switch s.values[l] {
	case isFalse:
		s.analyzeFinal(l)
		return false
	case isTrue:
		s.newLevel()
	default:
		s.decide(l)
	}
	s.assumedLevels++
	return true
}

// analyzeFinal finds the assumptions that make the assumption l false, and leaves them and l in s.failed.
// It follows all reasons back from l, with s.touched as its queue.
func (s *Solver) analyzeFinal(l Lit) {
	var buffer Cell
	s.failed = append(s.failed[:0], l)
	s.seen[l.Var()] = resolved
	s.touched = append(s.touched, l)
	for i := 0; i < len(s.touched); i++ {
		falsified := s.touched[i]
		switch v := s.vars[falsified.Var()]; {
		case v.level == 0: // it rests on no assumption
		case !v.reason.exists(): // a decision, and at these levels each is an assumption
			s.failed = append(s.failed, falsified.Not())
		default:
			for _, a := range s.antecedents(v.reason, &buffer) {
				if s.seen[a.Var()] == 0 {
					s.seen[a.Var()] = resolved
					s.touched = append(s.touched, a)
				}
			}
		}
	}
	s.clearSeen()
}
