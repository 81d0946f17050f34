package sat

import (
	"context"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// An Answer is the result of a search.
type Answer int

// The answers.
const (
	Undecided Answer = iota
	Satisfiable
	Unsatisfiable
)

// Forever is a budget that does not run out.
const Forever = 1 << 62

// Solve looks for a solution in which the assumptions are true. It gives up,
// with Undecided, after budget conflicts or when ctx ends; a later call goes on
// from there. A call is quickest if its assumptions start as the last call's did.
func (s *Solver) Solve(ctx context.Context, budget int64, assumptions ...Lit) Answer {
	s.assume(assumptions)
	s.index(ctx)
	lastConflict := s.Conflicts + budget

	// The CDCL loop: propagate, then learn from the conflict if there is one, and else decide.
	for !s.refuted {
		if ctx.Err() != nil {
			return Undecided
		}
		if conflict := s.propagate(); conflict.exists() {
			s.Conflicts++
			if s.level() == 0 { // no decision is to blame
				s.refute()
				break
			}
			s.updateTarget()
			s.learn(conflict)
			continue
		}

		// All that is forced is assigned, and nothing is in conflict.
		if invariant.Checked {
			s.checkNowAndThen()
		}
		switch {
		case s.Conflicts >= lastConflict:
			return Undecided
		case s.auditDue():
			s.audit()
		case s.restarts.due():
			s.restart()
		case s.assumedLevels < len(s.assumed):
			if !s.decideAssumption() {
				return Unsatisfiable
			}
		case len(s.trail) < len(s.vars):
			s.decide(s.pickPhase(s.mostActive()))
		default:
			s.saveModel()
			if invariant.Checked {
				s.checkModel()
			}
			return Satisfiable
		}
	}
	return Unsatisfiable
}

// saveModel keeps the values of a full trail, for Value.
func (s *Solver) saveModel() {
	s.model = extend(s.model[:0], len(s.vars))
	for _, l := range s.trail {
		s.model[l.Var()] = !l.Negative()
	}
}

// reportProgress adds the conflicts since its last call to Progress.
func (s *Solver) reportProgress() {
	if s.Progress != nil {
		s.Progress.Add(s.Conflicts - s.reported)
		s.reported = s.Conflicts
	}
}
