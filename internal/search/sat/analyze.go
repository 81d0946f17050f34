package sat

import (
	"math/bits"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// Conflict analysis. A conflict is a clause whose literals are all false. Resolving it with the reason of one of them
// gives another such clause, which the problem implies too. That is done to the literals of the last level, latest
// first, until one is left: the first unique implication point (UIP). The result is an asserting clause: back at the
// highest level among its other literals, it forces the UIP the other way.

// What analysis has found out about a variable.
const (
	resolved  = 1 << iota // it is in the learned clause, or was resolved away
	removable             // the learned clause implies it
	poison                // the learned clause is not found to imply it
	bumped                // it lies behind the learned clause, and has gained activity for that
)

// analysis is the working storage of conflict analysis.
//
// Invariant: between conflicts, seen is all zero and touched is empty.
type analysis struct {
	seen    []uint8 // by variable
	touched []Lit   // a literal of each variable whose seen is not zero
	learned []Lit

	// A set of levels: those whose entries have the present stamp. So a new stamp empties it.
	levelSet []levelEntry
	stamp    int64
}

type levelEntry struct {
	stamp    int64
	earliest int32 // for minimise: the least position on the trail of the clause's literals of this level
}

func (a *analysis) emptied() analysis {
	return analysis{seen: a.seen[:0], touched: a.touched[:0], learned: a.learned, levelSet: a.levelSet[:0]}
}

func (a *analysis) addVars(n int) {
	a.seen = extend(a.seen, n)
	a.levelSet = extend(a.levelSet, n)
}

func (a *analysis) bytes() int {
	return bytesOf(a.seen) + bytesOf(a.touched) + bytesOf(a.learned) + bytesOf(a.levelSet)
}

func (a *analysis) clearSeen() {
	for _, l := range a.touched {
		*at(a.seen, l.Var()) = 0
	}
	a.touched = a.touched[:0]
}

// learn turns a conflict into a clause, jumps back to where that clause forces a literal, and assigns it.
func (s *Solver) learn(conflict reason) {
	if invariant.Checked {
		s.checkConflict(conflict)
	}
	s.analyzeConflict(conflict)
	involved := len(s.touched) // minimise touches more
	s.minimise()
	clause := s.learned
	lbd := s.lbd(clause)
	s.bumpConflict(s.touched[:involved], clause, lbd)
	s.clearSeen()
	s.restarts.noteConflict(lbd)

	s.backtrack(s.backjumpLevel(clause))
	if invariant.Checked {
		s.checkAsserting(clause)
	}
	if s.Proof != nil {
		s.Proof.Learn(clause) // before another solver can get it, and rest a clause on it
	}
	if s.exportClause(clause, lbd) {
		lbd |= sharedBit
	}
	var why reason
	if len(clause) > 1 {
		why.ref = s.store(clause, lbd)
	}
	s.assign(clause[0], why)
}

// analyzeConflict leaves the first-UIP clause in s.learned, with the negated UIP first.
func (s *Solver) analyzeConflict(conflict reason) {
	var buffer Cell
	current := int32(s.level())
	clause := s.learned[:0]
	clause = append(clause, 0) // a place for the UIP
	touched := s.touched
	pending := 0      // the seen literals of the current level that are not yet resolved away
	i := len(s.trail) // all of them lie before this position
	for why := conflict; ; why = at(s.vars, s.trail[i].Var()).reason {
		// Resolve with why: take in its literals. The one that it forced is seen already.
		lits := s.antecedents(why, &buffer)
		if why.isClause() {
			s.bumpClause(why.ref, lits)
		}
		for _, l := range lits {
			level := at(s.vars, l.Var()).level
			if *at(s.seen, l.Var()) != 0 || level == 0 { // a literal of level 0 is false for good
				continue
			}
			*at(s.seen, l.Var()) = resolved
			touched = append(touched, l)
			if level == current {
				pending++
			} else {
				clause = append(clause, l)
			}
		}

		// Go back to the latest pending literal. If it is the only one, it is the UIP.
		i--
		for *at(s.seen, s.trail[i].Var()) == 0 {
			i--
		}
		pending--
		if pending == 0 {
			break
		}
	}
	clause[0] = s.trail[i].Not()
	s.learned = clause
	s.touched = touched
}

// antecedents returns the false literals of a reason. That of a clause also has the literal that it forced.
// Those of a cell constraint are put in the buffer.
func (s *Solver) antecedents(why reason, buffer *Cell) []Lit {
	if why.isClause() {
		return s.clause(why.ref)
	}
	cell := at(s.cells, why.ref)
	n := 0
	for marks := why.marks &^ fromCell; marks != 0; marks &= marks - 1 {
		*at(buffer[:], n) = cell.falseLit(bits.TrailingZeros32(marks))
		n++
	}
	return buffer[:n]
}

// lbd returns the literal block distance, or glue, of assigned literals: the number of levels among them. A clause
// that ties few levels together soon forces a literal again, so lower is better. As in CaDiCaL the last level is
// not counted, but the result is at least 1. The levels of the assumptions count as one.
func (s *Solver) lbd(lits []Lit) int {
	s.stamp++
	assumed := int32(s.assumedLevels)
	levels := 0
	for _, l := range lits {
		entry := at(s.levelSet, max(assumed, at(s.vars, l.Var()).level))
		if entry.stamp != s.stamp {
			levels++
		}
		entry.stamp = s.stamp
	}
	return max(1, levels-1)
}

// backjumpLevel returns the highest level among a learned clause's literals after the first, or 0 if it has none.
// It moves a literal of that level to second place: the watch must be on the first that a backtrack unassigns.
func (s *Solver) backjumpLevel(clause []Lit) int {
	highest := int32(0)
	for i := 1; i < len(clause); i++ {
		if level := at(s.vars, clause[i].Var()).level; level > highest {
			highest = level
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	return int(highest)
}
