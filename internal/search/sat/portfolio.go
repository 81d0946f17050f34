package sat

import (
	"context"
	"sync"
	"unsafe"
)

// A Portfolio is solvers of one problem that search at once, each by its own course, and pass each other their best clauses.
type Portfolio struct {
	Solvers []*Solver
}

// sharedLBD is the most lbd of a clause that is passed on.
const sharedLBD = 3

// sharing is a solver's part in a portfolio.
type sharing struct {
	portfolio []*Solver
	inbox     *inbox
	outbox    []Lit // clauses not yet sent, each as its size, its lbd and its literals
	spare     []Lit
}

type inbox struct {
	sync.Mutex
	clauses []Lit
	most    int // words; what is sent beyond them is dropped
}

// inboxShare is the part of a solver's room that its inbox may fill, and again the one that it is emptying.
const inboxShare = 1.0 / 32

// NewPortfolio joins solvers that hold the same problem. If they have proofs, those must be one record, kept in the order of the calls.
func NewPortfolio(members ...*Solver) *Portfolio {
	for i, s := range members {
		if len(members) > 1 {
			s.portfolio, s.inbox = members, new(inbox)
			s.Shuffle(uint64(i))
		}
	}
	return &Portfolio{members}
}

// Solve is Solver.Solve for each member. It returns the first answer, and the member that found it.
func (t *Portfolio) Solve(ctx context.Context, budget int64, assumptions ...Lit) (Answer, *Solver) {
	if len(t.Solvers) == 1 {
		return t.Solvers[0].Solve(ctx, budget, assumptions...), t.Solvers[0]
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make([]Answer, len(t.Solvers))
	for _, s := range t.Solvers {
		s.inbox.most = int(s.Room.Bytes() * inboxShare / float64(unsafe.Sizeof(True)))
	}
	var group sync.WaitGroup
	for i, s := range t.Solvers {
		group.Go(func() {
			if answers[i] = s.Solve(ctx, budget, assumptions...); answers[i] != Undecided {
				cancel()
			}
		})
	}
	group.Wait()
	for i, answer := range answers {
		if answer != Undecided {
			return answer, t.Solvers[i]
		}
	}
	return Undecided, nil
}

// Bytes returns the memory that the members take. They must not be searching.
func (t *Portfolio) Bytes() (total float64) {
	for _, s := range t.Solvers {
		total += s.Bytes()
	}
	return total
}

// exportClause offers a learned clause to the portfolio. It returns the shared bit if it did.
func (s *Solver) exportClause(clause []Lit, lbd Lit) Lit {
	if s.portfolio == nil || lbd > sharedLBD {
		return 0
	}
	s.outbox = append(append(s.outbox, Lit(len(clause)), lbd), clause...)
	if len(s.outbox) >= 256 {
		s.send()
	}
	return shared
}

func (s *Solver) send() {
	for _, other := range s.portfolio {
		if other != s {
			other.inbox.Lock()
			if len(other.inbox.clauses) < other.inbox.most {
				other.inbox.clauses = append(other.inbox.clauses, s.outbox...)
			}
			other.inbox.Unlock()
		}
	}
	s.outbox = s.outbox[:0]
}

// importClauses adds the clauses that the portfolio has sent.
func (s *Solver) importClauses() {
	if s.portfolio == nil {
		return
	}
	s.send()
	s.inbox.Lock()
	clauses := s.inbox.clauses
	s.inbox.clauses = s.spare[:0]
	s.inbox.Unlock()
	s.spare = clauses
	for len(clauses) > 0 {
		s.backtrack(0)
		size, lbd := clauses[0], clauses[1]
		s.addClause(clauses[2:][:size], lbd|shared)
		clauses = clauses[2+size:]
	}
}
