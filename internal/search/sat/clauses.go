package sat

import (
	"math"
	"slices"
)

// Clauses lie end to end in an arena, and are named by their offsets. Each has
// a header, then its literals, of which the first two are watched.
const (
	sizeField = iota
	lbdField  // 0 for a clause of the problem, and with the shared bit if other solvers may hold it
	usedField // the number of conflicts when it last took part in one
	header

	shared  = 1 << 30
	lbdMask = shared - 1
)

// A watch is a clause to visit when a literal becomes false, unless its blocker is true.
type watch struct {
	clause  uint32
	blocker Lit
}

type database struct {
	arena   []Lit
	watches [][]watch // by literal
	proved  int       // so much of the trail has been written to the proof as units
	// nextAudit is the length of the arena at which its memory is next counted.
	nextAudit int
}

// emptied returns a database with no variables, in the same storage. Offset 0 is kept free, for the zero reason.
func (d *database) emptied() database {
	return database{arena: append(d.arena[:0], 0), watches: d.watches[:0], nextAudit: auditWords}
}

func (d *database) add(vars int) {
	old := len(d.watches)
	if old == 0 && cap(d.watches) == 0 {
		d.watches = make([][]watch, 2*vars)
		return
	}
	d.watches = slices.Grow(d.watches, 2*vars)[:old+2*vars]
	for l := old; l < len(d.watches); l++ {
		d.watches[l] = d.watches[l][:0]
	}
}

func (d *database) clause(ref uint32) []Lit { return d.arena[ref+header:][:d.arena[ref+sizeField]] }

func (d *database) attach(ref uint32) {
	c := d.clause(ref)
	d.watches[c[0]] = append(d.watches[c[0]], watch{ref, c[1]})
	d.watches[c[1]] = append(d.watches[c[1]], watch{ref, c[0]})
}

// store adds a clause of two literals or more, and returns its offset.
func (s *Solver) store(lits []Lit, lbd Lit) uint32 {
	ref := uint32(len(s.arena))
	s.arena = append(append(s.arena, Lit(len(lits)), lbd, Lit(s.Conflicts)), lits...)
	s.attach(ref)
	return ref
}

// addClause adds any clause at level 0.
func (s *Solver) addClause(lits []Lit, lbd Lit) {
	clause := s.learned[:0]
	for _, l := range lits {
		switch {
		case s.values[l] > 0 || slices.Contains(clause, l.Not()):
			return
		case s.values[l] == 0 && !slices.Contains(clause, l):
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

// reduce forgets the learned clauses that have gone unused for too long.
//
// A refutation of a grid works like dynamic programming: a clause of low lbd
// sums up a region, and is needed again whenever the search returns there. So
// the lower a clause's lbd, the longer it is kept. All of the spans grow
// without bound, which makes the search complete if memory allows. Scale multiplies them.
func (s *Solver) reduce(scale float64) {
	s.backtrack(0)
	if s.Proof != nil { // their reasons may be about to go
		for ; s.proved < len(s.trail); s.proved++ {
			if s.proved > 0 {
				s.Proof.Learn(s.trail[s.proved:][:1])
			}
		}
	}
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	end := uint32(1)
	for ref := end; ref < uint32(len(s.arena)); {
		size := header + uint32(s.arena[ref+sizeField])
		lbd, unused := s.arena[ref+lbdField], Lit(s.Conflicts)-s.arena[ref+usedField]
		if lbd == 0 || float64(unused) < scale*span(lbd&lbdMask) {
			copy(s.arena[end:], s.arena[ref:ref+size])
			s.attach(end)
			end += size
		} else if s.Proof != nil && lbd&shared == 0 {
			s.Proof.Forget(s.clause(ref))
		}
		ref += size
	}
	s.arena = s.arena[:end]
}

// spanScale returns how far the spans have grown.
func (s *Solver) spanScale() float64 { return math.Sqrt(max(1, float64(s.Conflicts)/100_000)) }

// span returns for how many conflicts an unused clause is kept.
func span(lbd Lit) float64 {
	switch {
	case lbd <= 1:
		return 20_000
	case lbd <= 2:
		return 10_000
	case lbd <= 4:
		return 3000
	}
	return 350
}
