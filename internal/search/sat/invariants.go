package sat

import (
	"slices"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// Each invariant is stated beside its structure. A build with the tag "invariants" asserts here those of one step at
// each step, and those of a whole structure now and then. No check changes the course of the search.

// checkAssignable checks a literal that is about to be assigned, and its reason.
func (s *Solver) checkAssignable(l Lit, why reason) {
	invariant.Assert(s.values[l] == unassigned, "a variable is assigned twice")
	if s.level() == 0 {
		return
	}
	startsLevel := int(s.levels[s.level()-1]) == len(s.trail)
	invariant.Assert(startsLevel != why.exists(), "a decision does not start its level, or a forced literal does")
	if startsLevel {
		return
	}
	var buffer Cell
	lits := s.antecedents(why, &buffer)
	invariant.Assert(!why.isClause() || slices.Contains(lits[:2], l), "a clause forces an unwatched literal")
	highest := 0
	for _, a := range lits {
		if a != l {
			invariant.Assert(s.values[a] == isFalse, "a reason has a literal that is not false")
			highest = max(highest, s.levelOf(a))
		}
	}
	invariant.Assert(highest == s.level(), "a literal was forced at an earlier level than its own")
}

// checkConflict checks a conflict that is about to be analysed.
func (s *Solver) checkConflict(conflict reason) {
	var buffer Cell
	highest := 0
	for _, l := range s.antecedents(conflict, &buffer) {
		invariant.Assert(s.values[l] == isFalse, "a conflict has a literal that is not false")
		highest = max(highest, s.levelOf(l))
	}
	invariant.Assert(highest == s.level(), "a conflict was missed at an earlier level")
}

// checkAsserting checks a learned clause after its backjump.
func (s *Solver) checkAsserting(clause []Lit) {
	invariant.Assert(s.values[clause[0]] == unassigned, "the UIP is still assigned after the backjump")
	for _, l := range clause[1:] {
		invariant.Assert(s.values[l] == isFalse, "the learned clause is not asserting")
	}
	wanted := 0
	if len(clause) > 1 {
		wanted = s.levelOf(clause[1])
	}
	invariant.Assert(s.level() == wanted, "the backjump is not to the level of the second watch")
}

func (s *Solver) levelOf(l Lit) int { return int(s.vars[l.Var()].level) }

// checkModel checks that the model meets the rule itself, all clauses and the assumptions.
func (s *Solver) checkModel() {
	for i := range s.cells {
		cell := &s.cells[i]
		neighbourhood := 0
		for place, l := range cell[:Output] {
			if s.Value(l) {
				neighbourhood |= Neighbourhood(place)
			}
		}
		invariant.Assert(s.table.rule.Next(neighbourhood) == s.Value(cell[Output]), "the model breaks the rule")
	}
	for ref := uint32(firstClause); ref < s.end(); ref += s.words(ref) {
		invariant.Assert(slices.ContainsFunc(s.clause(ref), s.Value), "the model breaks a clause")
	}
	for _, l := range s.assumed {
		invariant.Assert(s.Value(l), "the model breaks an assumption")
	}
}

// checkedWordsPerConflict spaces the calls of checkAll: one conflict must pass for each this many words that it reads.
// Fewer finds a fault later after its cause. More makes the checks take longer than the search.
const checkedWordsPerConflict = 64

// checkNowAndThen calls checkAll as often as a search can afford: after every conflict, if the problem is tiny.
func (s *Solver) checkNowAndThen() {
	if s.Conflicts < s.nextCheck {
		return
	}
	words := len(s.arena) + places*len(s.cells) + len(s.values)
	s.nextCheck = s.Conflicts + 1 + int64(words/checkedWordsPerConflict)
	s.checkAll()
}

// checkAll checks all structures. Propagation must have ended without a conflict.
func (s *Solver) checkAll() {
	s.checkTrail()
	s.checkAssumptions()
	s.checkStates()
	s.checkWatches()
	s.checkOrder()
	invariant.Assert(len(s.touched) == 0 && slices.Max(s.seen) == 0, "analysis has left a variable seen")
}

func (s *Solver) checkTrail() {
	invariant.Assert(s.cellHead == len(s.trail) && s.clauseHead == len(s.trail), "a literal is not propagated")
	assigned := 0
	for v := range s.vars {
		invariant.Assert(s.values[Var(v)] == -s.values[Var(v).Not()], "opposite literals lack opposite values")
		if s.values[Var(v)] != unassigned {
			assigned++
		}
	}
	invariant.Assert(assigned == len(s.trail), "an assigned variable is not on the trail")

	var buffer Cell
	level := 0
	for i, l := range s.trail {
		for level < s.level() && int(s.levels[level]) <= i {
			level++
		}
		v := s.vars[l.Var()]
		invariant.Assert(s.values[l] == isTrue, "a literal on the trail is not true")
		invariant.Assert(int(v.position) == i && int(v.level) == level, "a variable has the wrong position or level")
		if level == 0 || !v.reason.exists() {
			continue
		}
		for _, a := range s.antecedents(v.reason, &buffer) {
			earlier := s.values[a] == isFalse && s.vars[a.Var()].position < v.position
			invariant.Assert(a == l || earlier, "a reason has a literal that was not false before the one it forced")
		}
	}
}

func (s *Solver) checkAssumptions() {
	invariant.Assert(s.assumedLevels == min(s.level(), len(s.assumed)), "a decision comes before an assumption")
	for i, l := range s.assumed[:s.assumedLevels] {
		invariant.Assert(s.values[l] == isTrue && s.levelOf(l) <= i+1, "an assumption does not hold at its level")
	}
}

func (s *Solver) checkStates() {
	for i := range s.cells {
		state := uint32(0)
		for place, l := range &s.cells[i] {
			switch {
			case l <= False:
				state += constantWeight(place, l == True)
			case s.values[l] != unassigned:
				state += weight(place, s.values[l] == isTrue)
			}
		}
		invariant.Assert(s.states[i] == state, "a cell constraint's state is not the sum of its weights")
		invariant.Assert(!s.table.forcesAnything(state), "a cell constraint has something left to force")
	}
}

// forcesAnything reports whether a state forces a place, or is a contradiction.
func (t *Table) forcesAnything(state uint32) bool {
	if t.partials == nil {
		return t.forces[state&indexMask] != 0
	}
	n := t.partials.number(state >> indexBits)
	output := outputOf(int(state & indexMask))
	if output == unknown {
		return t.partials.outputs[n] != eitherOutput
	}
	return t.partials.outputs[n]>>output&1 == 0 || t.partials.barred[n][output] != 0
}

func (s *Solver) checkWatches() {
	// The sum of the watches, each as its literal and its clause in one number, tells if one is missing or doubled.
	var sum uint64
	for l, list := range s.watches {
		for _, w := range list {
			clause := s.clause(w.clause)
			invariant.Assert(slices.Contains(clause[:2], Lit(l)), "a watch is not on one of the first two literals")
			invariant.Assert(slices.Contains(clause, w.blocker), "a blocker is not in its clause")
			sum += uint64(l)<<32 | uint64(w.clause)
		}
	}
	holds := func(l Lit) bool { return s.values[l] == isTrue }
	for ref := uint32(firstClause); ref < s.end(); ref += s.words(ref) {
		clause := s.clause(ref)
		sum -= uint64(clause[0])<<32 | uint64(ref)
		sum -= uint64(clause[1])<<32 | uint64(ref)
		open := s.values[clause[0]] == unassigned && s.values[clause[1]] == unassigned
		invariant.Assert(open || slices.ContainsFunc(clause, holds), "an unsatisfied clause watches a false literal")
	}
	invariant.Assert(sum == 0, "a watch is missing or doubled")
}

func (s *Solver) checkOrder() {
	for v, key := range s.keys {
		open := v < len(s.vars) && s.values[Var(v)] == unassigned
		invariant.Assert(open == (key&assignedBit == 0), "a key is wrong about whether its variable is assigned")
		invariant.Assert(!open || key <= s.bounds[v>>blockBits], "a key is above its block's bound")
	}
}
