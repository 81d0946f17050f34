package sat

import (
	"context"
	"sync"
	"unsafe"
)

// The time of a search varies widely with its first decisions, so the first of several to finish beats most single
// ones. And a clause that one solver learns holds for all, so by sharing their best they work on one refutation.
// A solver sends clauses in batches, and takes in those of the others when it restarts.

const (
	// maxSharedLBD is the highest LBD of a clause that is shared.
	// Lower leaves each solver to learn the same clauses again. Higher slows all with clauses that they do not use.
	maxSharedLBD = 3
	// outboxWords is the size of a batch, in words. Less takes the others' locks more often, and more delays clauses.
	outboxWords = 256
	// inboxShare is the part of a solver's room that its inbox may fill, and again the one that it is emptying.
	// Less drops clauses during a long interval between restarts. More takes room from the solver's own.
	inboxShare = 1.0 / 32
)

// A Portfolio is solvers of one problem that search at once, each by its own course, and share their best clauses.
type Portfolio struct {
	Solvers []*Solver
}

// sharing is a solver's part in a portfolio. A batch lists clauses, each as its size, its LBD and its literals.
type sharing struct {
	peers      []*Solver // with this one among them, or nil if it works alone
	inbox      *inbox
	outbox     []Lit // the batch not yet sent
	spareInbox []Lit // storage that takes turns with that of the inbox
}

// An inbox is the only part of a solver that its peers touch.
type inbox struct {
	sync.Mutex
	batches  []Lit
	maxWords int // what is sent beyond them is dropped
}

func (s *sharing) bytes() int {
	total := bytesOf(s.outbox) + bytesOf(s.spareInbox)
	if s.inbox != nil {
		s.inbox.Lock()
		defer s.inbox.Unlock()
		total += bytesOf(s.inbox.batches)
	}
	return total
}

// NewPortfolio joins solvers that hold the same problem.
// If they have proofs, those must be one record, kept in the order of the calls.
func NewPortfolio(solvers ...*Solver) *Portfolio {
	if len(solvers) > 1 {
		for i, s := range solvers {
			s.peers = solvers
			s.inbox = new(inbox)
			s.Shuffle(uint64(i))
		}
	}
	return &Portfolio{solvers}
}

// Solve is Solver.Solve for each solver. It returns the first answer, and the solver that found it.
func (p *Portfolio) Solve(ctx context.Context, budget int64, assumptions ...Lit) (Answer, *Solver) {
	if len(p.Solvers) == 1 {
		return p.Solvers[0].Solve(ctx, budget, assumptions...), p.Solvers[0]
	}
	for _, s := range p.Solvers {
		s.inbox.maxWords = int(s.Room.Bytes() * inboxShare / float64(unsafe.Sizeof(True)))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make([]Answer, len(p.Solvers))
	var group sync.WaitGroup
	for i, s := range p.Solvers {
		group.Go(func() {
			answers[i] = s.Solve(ctx, budget, assumptions...)
			if answers[i] != Undecided {
				cancel()
			}
		})
	}
	group.Wait()
	for i, answer := range answers {
		if answer != Undecided {
			return answer, p.Solvers[i]
		}
	}
	return Undecided, nil
}

// Bytes returns the memory that the solvers take. They must not be searching.
func (p *Portfolio) Bytes() (total float64) {
	for _, s := range p.Solvers {
		total += s.Bytes()
	}
	return total
}

// exportClause offers a learned clause to the peers if it is good enough, and reports whether it did.
func (s *Solver) exportClause(clause []Lit, lbd int) bool {
	if s.peers == nil || lbd > maxSharedLBD {
		return false
	}
	s.outbox = append(s.outbox, Lit(len(clause)), Lit(lbd))
	s.outbox = append(s.outbox, clause...)
	if len(s.outbox) >= outboxWords {
		s.sendOutbox()
	}
	return true
}

func (s *Solver) sendOutbox() {
	for _, peer := range s.peers {
		if peer != s {
			peer.inbox.put(s.outbox)
		}
	}
	s.outbox = s.outbox[:0]
}

// importClauses adds the clauses that the peers have sent, and sends them what is waiting.
func (s *Solver) importClauses() {
	if s.peers == nil {
		return
	}
	s.sendOutbox()
	s.spareInbox = s.inbox.swap(s.spareInbox[:0])
	for rest := s.spareInbox; len(rest) > 0; {
		s.backtrack(0)
		size, lbd := int(rest[0]), int(rest[1])
		s.addClause(rest[2:][:size], lbd|sharedBit)
		rest = rest[2+size:]
	}
}

// put adds a batch, unless the inbox is full.
func (b *inbox) put(batch []Lit) {
	b.Lock()
	defer b.Unlock()
	if len(b.batches) < b.maxWords {
		b.batches = append(b.batches, batch...)
	}
}

// swap returns all batches, and takes empty storage for the next.
func (b *inbox) swap(empty []Lit) []Lit {
	b.Lock()
	defer b.Unlock()
	batches := b.batches
	b.batches = empty
	return batches
}
