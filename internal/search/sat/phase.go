package sat

// A variable's phase is the value that a decision gives it. The first of these that applies is taken:
//
//  1. Alive, from some restarts until the next. Live cells force the most, so they give the tightest clauses.
//  2. The target phase: its value on the longest trail that had no conflict. This steers toward a solution.
//  3. The saved phase: its last value. So a backjump does not lose the parts of the grid that were solved.
//  4. Dead.

const (
	// defaultAlivePercent is the AlivePercent for a problem that may go either way.
	// Less makes refutations slower. More makes solutions slower, since it overwrites the saved phases.
	defaultAlivePercent = 12
	// plainRestarts is the number of restarts before live cells may be tried first.
	// Fewer spoils the phases of an easy problem, which ends within these. More delays a short refutation.
	plainRestarts = 4
	// At each restart, the length that a trail must beat to become the target falls by one part in targetDecay.
	// A slower fall holds the search in a dead end. A faster one lets poor trails replace a good target.
	targetDecay = 20
)

// A phase is the low bit of the literal to decide.
type phase uint8

const (
	deadPhase phase = 1
	noPhase   phase = 2
)

func phaseOf(l Lit) phase { return phase(l & 1) }

type phases struct {
	saved        []phase // by variable
	target       []phase // by variable, or noPhase
	targetLength int     // what a trail must beat to become the target
	aliveFirst   bool
}

func (p *phases) emptied() phases { return phases{saved: p.saved[:0], target: p.target[:0]} }

func (p *phases) addVars(n int) {
	for range n {
		p.saved = append(p.saved, deadPhase)
		p.target = append(p.target, noPhase)
	}
}

func (p *phases) bytes() int { return bytesOf(p.saved) + bytesOf(p.target) }

// SetPhase makes the search try l before its opposite, until it knows better. By default it tries dead cells first.
func (s *Solver) SetPhase(l Lit) {
	s.saved[l.Var()] = phaseOf(l)
	s.target[l.Var()] = phaseOf(l)
	s.targetLength = 0
}

// pickPhase returns the literal of a variable to decide.
func (p *phases) pickPhase(v int) Lit {
	switch {
	case p.aliveFirst:
		return Var(v)
	case p.target[v] != noPhase:
		return Var(v) | Lit(p.target[v])
	}
	return Var(v) | Lit(p.saved[v])
}

// savePhase notes the value of a true literal that is being unassigned.
func (p *phases) savePhase(l Lit) { *at(p.saved, l.Var()) = phaseOf(l) }

// updateTarget takes the trail below the level of a conflict as the target, if it is the longest yet.
func (s *Solver) updateTarget() {
	length := int(s.levels[s.level()-1])
	if length <= s.targetLength {
		return
	}
	s.targetLength = length
	for _, l := range s.trail[:length] {
		*at(s.target, l.Var()) = phaseOf(l)
	}
}

// rephase chooses the phases that hold until the next restart.
func (s *Solver) rephase() {
	s.aliveFirst = s.restarts.count > plainRestarts && int(s.random.Uint64()%100) < s.AlivePercent
	s.targetLength -= s.targetLength / targetDecay
}
