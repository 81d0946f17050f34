package step

import "math/bits"

// A Rule is a truth table. Bit n%64 of word n/64 is the next state of the cell at the centre of neighbourhood n,
// in which bit i is cell i of the 3 x 3 in reading order. A rule.Rule can be given as it is.
type Rule = [8]uint64

const (
	neighbourhoods = 512
	centre         = 1 << 4 // the cell itself, in a neighbourhood
)

// next returns the next state, 0 or 1, of the cell at the centre of a neighbourhood.
func next(r *Rule, cells uint64) uint64 { return r[cells>>6&7] >> (cells & 63) & 1 }

// life is B3/S23, which has circuits of its own.
var life = func() (r Rule) {
	for cells := range uint64(neighbourhoods) {
		total := bits.OnesCount64(cells)
		if total == 3 || total == 4 && cells&centre != 0 {
			r[cells>>6] |= 1 << (cells & 63)
		}
	}
	return r
}()

// A term is a function of a cell's own state: bit 0 is its value for a dead cell, and bit 1 for a live one.
type term uint8

// byTotal returns the next state for each total of the 3 x 3, the centre included.
// It reads one neighbourhood for each total and state, so it describes only a rule that is outer totalistic (B/S).
func byTotal(r *Rule) (states [10]term) {
	for neighbours := range 9 {
		row := uint64(1)<<neighbours - 1
		cells := row&0x0f | row&0xf0<<1 // around the centre
		states[neighbours] |= term(next(r, cells))
		states[neighbours+1] |= term(next(r, cells|centre)) << 1
	}
	return states
}

// isOuterTotalistic reports whether a rule looks only at the cell and at the number of its live neighbours.
func isOuterTotalistic(r *Rule) bool {
	states := byTotal(r)
	for cells := range uint64(neighbourhoods) {
		self := cells / centre & 1
		if uint64(states[bits.OnesCount64(cells)])>>self&1 != next(r, cells) {
			return false
		}
	}
	return true
}

// countsTerms returns the terms of an outer totalistic rule, as circuit.Counts takes them.
// The first and the last do not depend on the cell.
func countsTerms(r *Rule) [10]term {
	terms := byTotal(r)
	// No live cell has a total of 0, and no dead cell one of 9. So those are free, and make the two constants.
	terms[0] = terms[0] & 1 * 3
	last := (terms[9] ^ terms[8] ^ terms[1] ^ terms[0]) >> 1 * 3

	// An odd total's term is how it differs from the even one's.
	for i := 0; i < len(terms); i += 2 {
		terms[i+1] ^= terms[i]
	}
	// Those of the totals 6 and 7 are how they differ from 2 and 3, and those of 8 and 9 from 0 and 1.
	terms[6] ^= terms[2]
	terms[7] ^= terms[3]
	terms[8] ^= terms[0]
	terms[9] = last
	return terms
}
