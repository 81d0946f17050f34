package sat

import (
	"context"
	"math/bits"
)

const (
	// restartUnit scales the Luby sequence, in conflicts.
	restartUnit = 100
	// usualAliveShare suits a problem that may go either way.
	usualAliveShare = 12
	// reduceInterval is the least number of conflicts between two reductions.
	reduceInterval = 1500
)

// schedule says when the search restarts and reduces, and what it assumes.
type schedule struct {
	restarts                         int
	nextRestart, lastReduce, tallied int64
	// aliveFirst holds for some stretches between restarts. Live cells force the most, so they give the tightest clauses.
	aliveFirst bool

	assumed []Lit // assumption i has level i+1 to itself
	held    int   // how many of them are on the trail
	failed  []Lit
}

// Forever is a budget that does not run out.
const Forever = 1 << 62

// Solve looks for a solution in which the assumptions are true. It gives up,
// with Undecided, after budget conflicts or when ctx ends; a later call goes on
// from there. A call is quickest if its assumptions start as the last call's did.
func (s *Solver) Solve(ctx context.Context, budget int64, assumptions ...Lit) Answer {
	s.assume(assumptions)
	s.index(ctx)
	stop := s.Conflicts + budget
	for !s.refuted {
		if ctx.Err() != nil {
			return Undecided
		}
		if conflict := s.propagate(); conflict != (reason{}) {
			s.Conflicts++
			if len(s.levels) == 0 {
				s.refute()
				break
			}
			s.noteTarget()
			s.learn(conflict)
			continue
		}
		switch {
		case s.Conflicts >= stop:
			return Undecided
		case len(s.arena) >= s.nextAudit:
			s.audit()
		case s.Conflicts >= s.nextRestart:
			s.restart()
		case s.held < len(s.assumed):
			if !s.holdNext() {
				return Unsatisfiable
			}
		case len(s.trail) < len(s.vars):
			s.decide(s.pickBranchLit())
		default:
			s.model = extend(s.model[:0], len(s.vars))
			for _, l := range s.trail {
				s.model[l.Var()] = !l.Negative()
			}
			return Satisfiable
		}
	}
	return Unsatisfiable
}

// Failed returns, after Unsatisfiable, assumptions that cannot all be true: none if the problem itself has no solution.
func (s *Solver) Failed() []Lit {
	if s.refuted {
		return nil
	}
	return s.failed
}

// assume takes new assumptions, and keeps the levels of those that stay.
func (s *Solver) assume(assumptions []Lit) {
	same := 0
	for same < min(s.held, len(assumptions)) && s.assumed[same] == assumptions[same] {
		same++
	}
	s.backtrack(same)
	s.assumed = append(s.assumed[:same], assumptions[same:]...)
	if levels := len(s.vars) + len(s.assumed); len(s.marks) < levels {
		s.marks = extend(s.marks, levels-len(s.marks))
	}
}

// holdNext puts the next assumption on the trail, unless it is false.
func (s *Solver) holdNext() bool {
	switch l := s.assumed[s.held]; {
	case s.values[l] < 0:
		s.analyzeFinal(l)
		return false
	case s.values[l] > 0:
		s.levels = append(s.levels, int32(len(s.trail)))
	default:
		s.decide(l)
	}
	s.held++
	return true
}

func (s *Solver) restart() {
	if s.Progress != nil {
		s.Progress.Add(s.Conflicts - s.tallied)
		s.tallied = s.Conflicts
	}
	s.restarts++
	s.nextRestart = s.Conflicts + restartUnit*luby(s.restarts)
	s.aliveFirst = s.restarts > 4 && int(s.random.Uint64()%100) < s.AlivePercent
	s.backtrack(s.held)
	s.longest -= s.longest / 20 // so that the target follows the search out of a dead end
	if s.Conflicts-s.lastReduce >= max(reduceInterval, int64(len(s.arena)/256)) {
		s.lastReduce = s.Conflicts
		s.reduce(s.spanScale())
		s.nextAudit = 0 // the lists of watches grow even while the arena does not
	}
	s.importClauses()
}

// luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
func luby(i int) int64 {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return int64(i+1) / 2
}
