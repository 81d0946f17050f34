package sat

import "github.com/vida-life/vida/internal/sys/invariant"

// The trail lists the true literals in the order of their assignment. A decision starts a new level, and all that it
// forces follows it there. Level 0 has what holds with no decision. So backtracking only has to cut the trail short.

// The values of a literal. The hot loops test their signs.
const (
	isFalse    = -1
	unassigned = 0
	isTrue     = 1
)

// A reason is why a literal is true, or what is in conflict: a clause, or some places of a cell constraint.
// The zero reason is that of a decision, an assumption or a unit clause, and also stands for no conflict.
type reason struct {
	ref   uint32 // a clause's offset in the arena, or a cell constraint's number
	marks uint32 // 0 for a clause, else fromCell and the marks of the places
}

// fromCell keeps the marks of a cell constraint's reason from being 0, where it rests on no place.
const fromCell = 1 << 31

func (r reason) exists() bool   { return r != reason{} }
func (r reason) isClause() bool { return r.marks == 0 }

// A variable holds what is known of its present assignment. It is stale while the variable is unassigned.
type variable struct {
	reason   reason
	level    int32
	position int32 // on the trail
}

// An assignment is the values that the search has given to some of the variables.
//
// Invariants:
//   - A literal is true, and its opposite false, exactly if it is on the trail. Its variable knows where.
//   - Levels never fall along the trail. Above level 0, only the first literal of a level has no reason.
//   - The other literals of a reason are false, lie earlier on the trail, and include one of the same level.
//     At level 0 a reason may name a clause that is gone, and is never read.
type assignment struct {
	values []int8 // by literal
	vars   []variable
	trail  []Lit   // with the capacity for all variables
	levels []int32 // levels[i] is where level i+1 starts on the trail

	// The trail is also the queue of propagation, with two heads.
	cellHead   int // the literals before it have been added to the states of the cell constraints
	clauseHead int // the literals before it have had their watches visited
}

func (a *assignment) emptied() assignment {
	return assignment{values: a.values[:0], vars: a.vars[:0], trail: a.trail[:0], levels: a.levels[:0]}
}

func (a *assignment) addVars(n int) {
	a.values = extend(a.values, 2*n)
	a.vars = extend(a.vars, n)
	assigned := len(a.trail)
	a.trail = extend(a.trail, len(a.vars)-assigned)[:assigned]
}

func (a *assignment) bytes() int {
	return bytesOf(a.values) + bytesOf(a.vars) + bytesOf(a.trail) + bytesOf(a.levels)
}

// level returns the present decision level.
func (a *assignment) level() int { return len(a.levels) }

// newLevel starts a decision level.
func (a *assignment) newLevel() { a.levels = append(a.levels, int32(len(a.trail))) }

// assign makes an unassigned literal true, at the present level.
func (s *Solver) assign(l Lit, why reason) {
	if invariant.Checked {
		s.checkAssignable(l, why)
	}
	*at(s.values, l) = isTrue
	*at(s.values, l.Not()) = isFalse
	n := len(s.trail)
	*at(s.vars, l.Var()) = variable{reason: why, level: int32(s.level()), position: int32(n)}
	s.trail = s.trail[:n+1]
	s.trail[n] = l
	s.removeFromOrder(l)
}

// decide starts a new level with l.
func (s *Solver) decide(l Lit) {
	s.newLevel()
	s.assign(l, reason{})
}

// backtrack undoes all levels above the given one. Watches need no repair.
func (s *Solver) backtrack(level int) {
	if level >= s.level() {
		return
	}
	keep := int(s.levels[level])
	if s.cellHead > keep {
		s.subtractWeights(s.trail[keep:s.cellHead])
	}
	for _, l := range s.trail[keep:] {
		*at(s.values, l) = unassigned
		*at(s.values, l.Not()) = unassigned
		s.returnToOrder(l)
		s.savePhase(l)
	}
	s.trail = s.trail[:keep]
	s.levels = s.levels[:level]
	s.cellHead = min(s.cellHead, keep)
	s.clauseHead = min(s.clauseHead, keep)
	s.assumedLevels = min(s.assumedLevels, level)
}
