package sat

import "slices"

// Clauses lie end to end in an arena, and are named by their offsets. So a visit to one follows no pointer, and the
// garbage collector has nothing to scan. Each has a header of these fields, and then its literals.
const (
	sizeField = iota // the number of literals
	lbdField         // irredundant, or the LBD of a learned clause, perhaps with sharedBit
	usedField        // the low bits of Conflicts when it last took part in one
	headerWords
)

const (
	// irredundant marks a clause of the problem, which is never forgotten. An LBD is at least 1.
	irredundant = 0
	// sharedBit marks a clause that other solvers of a portfolio may hold too.
	sharedBit = 1 << 30
	lbdMask   = sharedBit - 1

	// firstClause is the offset of the first clause. Offset 0 is kept free, for the zero reason.
	firstClause = 1
)

// A database holds the clauses of two literals or more.
//
// Invariants:
//   - A clause is in the watch lists of its first two literals, and in no others. A blocker is one of its literals.
//   - Once propagation has ended without a conflict, a clause has a true literal, or its first two are unassigned.
type database struct {
	arena   []Lit
	watches [][]watch // by literal
}

func (d *database) emptied() database {
	return database{arena: append(d.arena[:0], 0), watches: d.watches[:0]}
}

func (d *database) addVars(n int) {
	if cap(d.watches) == 0 {
		d.watches = make([][]watch, 2*n)
		return
	}
	// Beyond the length lie the lists of earlier problems, whose storage is used again.
	old := len(d.watches)
	d.watches = slices.Grow(d.watches, 2*n)[:old+2*n]
	for l := old; l < len(d.watches); l++ {
		d.watches[l] = d.watches[l][:0]
	}
}

func (d *database) bytes() int {
	total := bytesOf(d.arena) + bytesOf(d.watches)
	for _, list := range d.watches[:cap(d.watches)] {
		total += bytesOf(list)
	}
	return total
}

// clause returns the literals of the clause at an offset.
func (d *database) clause(ref uint32) []Lit {
	return d.arena[ref+headerWords:][:d.arena[ref+sizeField]]
}

// words returns how much of the arena the clause at an offset takes.
func (d *database) words(ref uint32) uint32 { return headerWords + uint32(d.arena[ref+sizeField]) }

// end returns the offset after the last clause.
func (d *database) end() uint32 { return uint32(len(d.arena)) }

// attach makes a clause watch its first two literals.
func (d *database) attach(ref uint32) {
	c := d.clause(ref)
	d.watches[c[0]] = append(d.watches[c[0]], watch{ref, c[1]})
	d.watches[c[1]] = append(d.watches[c[1]], watch{ref, c[0]})
}

// store adds a clause of two literals or more, with the given lbdField, and returns its offset.
func (s *Solver) store(lits []Lit, lbd int) uint32 {
	ref := s.end()
	s.arena = append(s.arena, Lit(len(lits)), Lit(lbd), Lit(s.Conflicts))
	s.arena = append(s.arena, lits...)
	s.attach(ref)
	return ref
}

// addClause adds any clause, less its false and repeated literals. The solver must be at level 0.
func (s *Solver) addClause(lits []Lit, lbd int) {
	clause := s.learned[:0] // free between conflicts
	for _, l := range lits {
		if s.values[l] == isTrue || slices.Contains(clause, l.Not()) {
			return // it always holds
		}
		if s.values[l] == unassigned && !slices.Contains(clause, l) {
			clause = append(clause, l)
		}
	}
	s.learned = clause
	switch len(clause) {
	case 0:
		s.refute()
	case 1:
		s.assign(clause[0], reason{})
	default:
		s.store(clause, lbd)
	}
}
