package sat

import (
	"slices"
	"unsafe"
)

const (
	// BytesPerVar is the most that a solver takes for a variable and a cell constraint, before it learns anything.
	BytesPerVar = 400
	// LeastLearnedBytes is the room for learned clauses that a caller must leave. Hard 20 x 20 orphans need about that.
	LeastLearnedBytes = 2 << 20

	// auditWords is the least growth of the arena between two audits. So much of learned clauses is always kept.
	auditWords = 1 << 13
)

func bytesOf[T any](s []T) int { return cap(s) * int(unsafe.Sizeof(s[0])) }

// Bytes returns the memory that the solver takes, with its learned clauses, their watches and its inbox.
func (s *Solver) Bytes() float64 {
	total := bytesOf(s.cells) + bytesOf(s.states) + bytesOf(s.uses) + bytesOf(s.useFrom) +
		bytesOf(s.values) + bytesOf(s.vars) + bytesOf(s.trail) + bytesOf(s.levels) + bytesOf(s.model) +
		bytesOf(s.seen) + bytesOf(s.touched) + bytesOf(s.learned) + bytesOf(s.front) + bytesOf(s.marks) +
		bytesOf(s.keys) + bytesOf(s.saved) + bytesOf(s.target) + bytesOf(s.assumed) + bytesOf(s.failed) +
		bytesOf(s.arena) + bytesOf(s.watches) + bytesOf(s.outbox) + bytesOf(s.spare)
	for _, list := range s.watches[:cap(s.watches)] { // Reset keeps the lists of earlier problems
		total += bytesOf(list)
	}
	if s.inbox != nil {
		s.inbox.Lock()
		defer s.inbox.Unlock()
		total += bytesOf(s.inbox.clauses)
	}
	return float64(total)
}

// audit forgets half of the learned clauses if the solver is about to outgrow its Room.
// That is always sound, so a lack of memory can only make the search slower.
func (s *Solver) audit() {
	// When the arena grows, a copy that is a quarter larger stands beside it.
	if !s.Room.Fits(s.Bytes() + 1.25*float64(bytesOf(s.arena))) {
		s.forgetHalf()
	}
	// An audit visits every literal, so the interval grows with their number too.
	s.nextAudit = len(s.arena) + max(auditWords, len(s.arena)/16, len(s.watches)/8)
}

// forgetHalf shortens the spans for which clauses are kept until half have gone, and frees their storage.
func (s *Solver) forgetHalf() {
	wanted := max(auditWords, s.learnedWords()/2)
	for scale := s.spanScale() / 2; s.learnedWords() > wanted; scale /= 2 {
		if scale*span(1) < 1 {
			scale = 0 // even those of the last conflict go
		}
		s.reduce(scale)
	}
	s.arena = slices.Clone(s.arena)
	for l, list := range s.watches {
		s.watches[l] = append([]watch(nil), list...)
	}
	clear(s.watches[len(s.watches):cap(s.watches)])
	s.spare = nil
}

// learnedWords returns how much of the arena is taken by clauses that may be forgotten.
func (s *Solver) learnedWords() (words int) {
	for ref := 1; ref < len(s.arena); {
		size := header + int(s.arena[ref+sizeField])
		if s.arena[ref+lbdField] != 0 {
			words += size
		}
		ref += size
	}
	return words
}
