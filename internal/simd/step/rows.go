package step

import (
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A RowStepper steps rows of one width under one B/S rule. It has scratch space, so each thread needs its own.
//
// A row of W cells is cut into 256 segments, one to a lane. Vector k of the row holds cell k of every segment. So a
// cell's left and right neighbours are in the same lane of vectors k-1 and k+1, and no shift is needed but at the ends.
// With K = ceil(W/256), the first segments are long (K cells) and the rest are short (K-1 cells), so that any width
// fills the lanes exactly.
//
// A stored row is K+2 vectors. The first and the last are ghosts: copies of the cell before and the cell after each
// segment. A short segment's ghost is its own unused place in vector K-1. Step needs the ghosts to be right and
// leaves them right. Whatever else writes a row calls SetGhosts.
type RowStepper struct {
	// Vectors is K, the number of vectors in a row without its ghosts.
	Vectors int
	// LongLanes is the number of lanes whose segment has K cells.
	LongLanes int

	life   bool
	consts *rowConstants
	terms  [10]term
}

// rowConstants is what the assembly reads. The layout is repeated in asm/routine.
type rowConstants struct {
	long, short Vector // masks of the lanes with K cells and with K-1 (if that is not 0)
	// Lanes rotate by shifting each word one bit and bringing in a bit from the
	// next word, shifted by these counts: 63, or 64 to lose it at a box's edge.
	carryUp, carryDown Vector
	term0, term9       Vector
	// values holds each possible term for the two vectors in flight, indexed by term.
	values [2][4]Vector
	// offsets locates terms 1 to 8 in values[0], in bytes from the start of the struct.
	offsets [8]uint64
	ragged  uint64 // not 0 if some lane is not long
}

// NewRowStepper returns a stepper for rows of the given width. A torus must be at least Lanes wide.
func NewRowStepper(r Rule, width int, torus bool) *RowStepper {
	if invariant.Checked {
		invariant.Assert(isOuterTotalistic(&r), "a RowStepper is given a rule that is not B/S")
		invariant.Assert(!torus || width >= Lanes, "a torus does not fill the lanes")
	}
	vectors := (width + Lanes - 1) / Lanes
	s := &RowStepper{
		Vectors:   vectors,
		LongLanes: width - (vectors-1)*Lanes,
		life:      r == life,
		terms:     polynomial(&r),
		// The allocator aligns a struct of this size to 64 bytes. Speed relies on that, and correctness does not.
		consts: new(rowConstants),
	}
	c := s.consts

	for lane := range Lanes {
		if lane < s.LongLanes {
			c.long[lane/64] |= 1 << (lane % 64)
		} else if vectors > 1 {
			c.short[lane/64] |= 1 << (lane % 64)
		}
	}
	c.ragged = uint64(Lanes - s.LongLanes)

	c.carryUp = Vector{63, 63, 63, 63}
	c.carryDown = Vector{63, 63, 63, 63}
	if !torus {
		c.carryUp[0] = 64
		c.carryDown[3] = 64
	}

	// A total of 0 has a dead centre, and a total of 9 a live one.
	c.term0 = broadcast(s.terms[0] & 1)
	c.term9 = broadcast(s.terms[9] >> 1)
	for i := range c.values {
		c.values[i][3] = broadcast(1) // the term that is 1 for either state
	}
	for i := range c.offsets {
		c.offsets[i] = uint64(unsafe.Offsetof(c.values)) + uint64(s.terms[i+1])*VectorBytes
	}
	return s
}

// Step advances n rows in place. Of the stored rows at rows[first], rows[first+stride] and so on, row i is
// replaced by the next generation of row i+1, for i from 0 to n-1. The stride is K+2 or its negative.
func (s *RowStepper) Step(rows []Vector, first, stride, n int) {
	if n <= 0 {
		return
	}
	if invariant.Checked {
		invariant.Assert(max(stride, -stride) == s.Vectors+2, "the stride is not that of a stored row")
	}
	// Check the bounds for the assembly.
	last := first + (n+1)*stride
	_ = rows[min(first, last)]
	_ = rows[max(first, last)+s.Vectors+1]

	switch {
	case simd.InUse() == simd.Portable:
		s.stepGo(rows, first, stride, n)
	case s.life:
		rowsLifeAsm(&rows[first][0], stride*VectorBytes, n, s.Vectors*VectorBytes, &s.consts.long[0])
	default:
		rowsCountsAsm(&rows[first][0], stride*VectorBytes, n, s.Vectors*VectorBytes, &s.consts.long[0])
	}
}

// SetGhosts sets the ghosts of a stored row from its cells.
func (s *RowStepper) SetGhosts(row []Vector) {
	c := s.consts
	end := &row[s.Vectors]
	var last Vector // each segment's last cell
	for j := range last {
		end[j] &= c.long[j]
		last[j] = end[j] | row[s.Vectors-1][j]&c.short[j]
	}
	first := row[1]
	for j := range last {
		// Before a segment is the last cell of the lane below, and after it the first cell of the lane above.
		before := last[j]<<1 | last[(j+3)&3]>>c.carryUp[j]
		after := first[j]>>1 | first[(j+1)&3]<<c.carryDown[j]
		row[0][j] = before
		row[s.Vectors+1][j] = after
		end[j] |= after & c.short[j]
	}
}
