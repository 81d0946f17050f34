package sat

import "math/bits"

// What analysis has found out about a variable.
const (
	resolved  = 1 << iota // it is in the learned clause, or was resolved away
	removable             // the clause implies it
	needed                // the clause does not imply it
	bumped
)

type analysis struct {
	seen    []uint8 // by variable; all zero between conflicts
	touched []Lit   // a literal of each variable whose seen is not zero
	learned []Lit
	front   []Lit

	// A level is marked if its stamp is the present one.
	marks []levelMark
	stamp int64
}

type levelMark struct {
	stamp int64
	first int32 // the earliest place on the trail of the clause's literals at this level
}

func (a *analysis) emptied() analysis {
	return analysis{seen: a.seen[:0], touched: a.touched[:0], learned: a.learned, front: a.front, marks: a.marks[:0]}
}

func (a *analysis) add(vars int) { a.seen, a.marks = extend(a.seen, vars), extend(a.marks, vars) }

// antecedents returns the false literals of a reason. That of a clause also has the literal that it forced.
func (s *Solver) antecedents(why reason, buffer *Cell) []Lit {
	if why.marks == 0 {
		return s.clause(why.ref)
	}
	lits, n := at(s.cells, why.ref), 0
	for marks := why.marks &^ fromCell; marks != 0; marks &= marks - 1 {
		mark := bits.TrailingZeros32(marks)
		*at(buffer[:], n) = *at(lits[:], mark>>1) ^ Lit(mark&1)
		n++
	}
	return buffer[:n]
}

// lbd returns the number of levels among assigned literals, less the last, but at least 1.
func (s *Solver) lbd(lits []Lit) Lit {
	s.stamp++
	n, held := 0, int32(s.held)
	for _, l := range lits {
		mark := at(s.marks, max(held, at(s.vars, l>>1).level))
		if mark.stamp != s.stamp {
			n++
		}
		mark.stamp = s.stamp
	}
	return Lit(max(1, n-1))
}

// learn turns a conflict into a clause, goes back to where that clause forces a literal, and assigns it.
func (s *Solver) learn(conflict reason) {
	s.analyzeConflict(conflict)
	involved := len(s.touched)
	s.minimise()
	clause := s.learned
	lbd := s.lbd(clause)
	s.bumpConflict(s.touched[:involved], clause, lbd)
	s.clearSeen()

	level := int32(0)
	for i := 1; i < len(clause); i++ {
		if l := at(s.vars, clause[i]>>1).level; l > level {
			level, clause[1], clause[i] = l, clause[i], clause[1]
		}
	}
	s.backtrack(int(level))
	if s.Proof != nil {
		s.Proof.Learn(clause)
	}
	lbd |= s.exportClause(clause, lbd)
	if len(clause) == 1 {
		s.assign(clause[0], reason{})
	} else {
		s.assign(clause[0], reason{ref: s.store(clause, lbd)})
	}
}

func (s *Solver) clearSeen() {
	for _, l := range s.touched {
		*at(s.seen, l>>1) = 0
	}
	s.touched = s.touched[:0]
}

// analyzeConflict replaces the conflict's literals of the last level by their reasons,
// latest first, until one is left. That one, the first UIP, leads s.learned.
func (s *Solver) analyzeConflict(why reason) {
	var buffer Cell
	current := int32(len(s.levels))
	clause, touched := s.learned[:0], s.touched
	clause = append(clause, 0)
	open, i := 0, len(s.trail)
	for {
		lits := s.antecedents(why, &buffer)
		if why.marks == 0 {
			s.bumpClause(why.ref, lits)
		}
		for _, l := range lits {
			level := at(s.vars, l>>1).level
			if *at(s.seen, l>>1) != 0 || level == 0 {
				continue
			}
			*at(s.seen, l>>1) = resolved
			touched = append(touched, l)
			if level == current {
				open++
			} else {
				clause = append(clause, l)
			}
		}
		for i--; *at(s.seen, s.trail[i]>>1) == 0; {
			i--
		}
		if open--; open == 0 {
			break
		}
		why = at(s.vars, s.trail[i]>>1).reason
	}
	clause[0] = s.trail[i].Not()
	s.learned, s.touched = clause, touched
}

// bumpClause notes that a clause took part in a conflict, and lowers its lbd if it can.
func (s *Solver) bumpClause(ref uint32, lits []Lit) {
	s.arena[ref+usedField] = Lit(s.Conflicts)
	if lbd := s.arena[ref+lbdField]; lbd&lbdMask > 1 {
		s.arena[ref+lbdField] = lbd&shared | min(lbd&lbdMask, s.lbd(lits))
	}
}

// minimise drops each literal of s.learned that the others imply.
func (s *Solver) minimise() {
	s.stamp++
	for _, l := range s.learned[1:] {
		v := at(s.vars, l>>1)
		if mark := at(s.marks, v.level); mark.stamp != s.stamp || v.at < mark.first {
			*mark = levelMark{s.stamp, v.at}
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

// maxDepth bounds the chain of reasons that minimise follows.
const maxDepth = 24

func (s *Solver) redundant(l Lit, depth int) bool {
	v := at(s.vars, l>>1)
	// Every reason has a literal of its own level, so a chain must end at an earlier literal of the clause at that level.
	if mark := at(s.marks, v.level); mark.stamp != s.stamp || v.at <= mark.first || depth > maxDepth {
		return false
	}
	var buffer Cell
	for _, a := range s.antecedents(v.reason, &buffer) {
		seen := at(s.seen, a>>1)
		switch {
		case a == l.Not() || *seen&(resolved|removable) != 0 || at(s.vars, a>>1).level == 0:
			continue
		case *seen&needed != 0:
			return false
		}
		s.touched = append(s.touched, a)
		if !s.redundant(a, depth+1) {
			*seen |= needed
			return false
		}
		*seen |= removable
	}
	return true
}

// analyzeFinal finds the assumptions that make the assumption l false, and leaves them and l in s.failed.
func (s *Solver) analyzeFinal(l Lit) {
	var buffer Cell
	s.failed = append(s.failed[:0], l)
	*at(s.seen, l>>1), s.touched = resolved, append(s.touched, l)
	for i := 0; i < len(s.touched); i++ {
		switch v := s.vars[s.touched[i]>>1]; {
		case v.level == 0:
		case v.reason == reason{}:
			s.failed = append(s.failed, s.touched[i].Not())
		default:
			for _, a := range s.antecedents(v.reason, &buffer) {
				if s.seen[a>>1] == 0 {
					s.seen[a>>1], s.touched = resolved, append(s.touched, a)
				}
			}
		}
	}
	s.clearSeen()
}
