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
	// No live cell has a total of 0. The choice is free, and this one makes the polynomial's first term a constant.
	states[0] |= states[0] << 1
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

// polynomial returns the algebraic normal form of an outer totalistic rule: an exclusive or over the bits t0..t3
// of the 3 x 3 total, in which term i multiplies the product of the bits that are set in i.
func polynomial(r *Rule) [10]term {
	terms := byTotal(r)
	// The Möbius transform, a bit of the total at a time.
	for bit := 1; bit < len(terms); bit <<= 1 {
		for i := range terms {
			if i&bit != 0 {
				terms[i] ^= terms[i^bit]
			}
		}
	}
	return terms
}

// broadcast returns a vector with the same bit in every lane.
func broadcast(bit term) Vector {
	w := -uint64(bit)
	return Vector{w, w, w, w}
}
