package sat

import "slices"

// Go cannot recover from running out of memory, so the solver audits what it holds as its arena grows. Near its limit
// it forgets half of its learned clauses. That is always sound, so a lack of memory can only make the search slower.

const (
	// BytesPerVar is the most that a solver takes for a variable and a cell constraint, before it learns anything.
	BytesPerVar = 400
	// LeastLearnedBytes is the room for learned clauses that a caller must leave.
	// Hard 20 x 20 orphans need about that.
	LeastLearnedBytes = 2 << 20

	// auditWords is the least growth of the arena between two audits, in words. Learned clauses of that size are kept
	// whatever the room. Less makes audits slow a small search, and more lets it overshoot a small room.
	auditWords = 1 << 13
	// arenaGrowth is the size of the copy that stands beside the arena while append grows it, as a multiple of it.
	arenaGrowth = 1.25
)

// Bytes returns the memory that the solver takes, with its learned clauses, their watches and its inbox.
func (s *Solver) Bytes() float64 {
	problem := s.constraints.bytes() + s.database.bytes()
	search := s.assignment.bytes() + s.assumptions.bytes() + s.analysis.bytes() + bytesOf(s.model)
	heuristics := s.order.bytes() + s.bumping.bytes() + s.phases.bytes()
	return float64(problem + search + heuristics + s.sharing.bytes())
}

func (s *Solver) auditDue() bool { return len(s.arena) >= s.nextAudit }

// audit forgets half of the learned clauses if the solver is about to outgrow its Room.
func (s *Solver) audit() {
	if !s.Room.Fits(s.Bytes() + arenaGrowth*float64(bytesOf(s.arena))) {
		s.forgetHalf()
	}
	// The arena may grow by a sixteenth unseen. An audit visits every literal, so the interval grows with those too.
	s.nextAudit = len(s.arena) + max(auditWords, len(s.arena)/16, len(s.watches)/8)
}

// forgetHalf shortens the lifetimes of learned clauses until half have gone, and frees their storage.
func (s *Solver) forgetHalf() {
	wanted := max(auditWords, s.learnedWords()/2)
	for scale := s.lifetimeScale() / 2; s.learnedWords() > wanted; scale /= 2 {
		if scale*lifetime(1) < 1 {
			scale = 0 // even those of the last conflict go
		}
		s.reduce(scale)
	}

	// Only a copy gives back the capacity that a slice does not use.
	s.arena = slices.Clone(s.arena)
	for l, list := range s.watches {
		s.watches[l] = append([]watch(nil), list...)
	}
	clear(s.watches[len(s.watches):cap(s.watches)])
	s.spareInbox = nil
}

// learnedWords returns how much of the arena is taken by clauses that may be forgotten.
func (s *Solver) learnedWords() (words int) {
	for ref := uint32(firstClause); ref < s.end(); ref += s.words(ref) {
		if s.arena[ref+lbdField] != irredundant {
			words += int(s.words(ref))
		}
	}
	return words
}
