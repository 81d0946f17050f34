package step

import (
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A RowStepper steps rows of one width under one B/S rule. It has scratch space, so each thread needs its own.
//
// A vector is some words, as many as the instruction set works on, and has a lane for each bit: lane i is bit i%64 of
// word i/64. With L lanes, a row of W cells is cut into L segments, one to a lane. Vector k of the row holds cell k of
// every segment. So a cell's left and right neighbours are in the same lane of vectors k-1 and k+1, and no shift is
// needed but at the ends. With K = ceil(W/L), the first segments are long (K cells) and the rest are short (K-1 cells),
// so that any width fills the lanes exactly.
//
// A stored row is K+2 vectors. The first and the last are ghosts: copies of the cell before and the cell after each
// segment. A short segment's ghost is its own unused place in vector K-1. Step needs the ghosts to be right and
// leaves them right. Whatever else writes a row calls SetGhosts.
type RowStepper struct {
	RowLayout
	life   bool
	consts *rowConstants
	terms  [10]term
}

// A RowLayout is how the rows of one grid are stored.
type RowLayout struct {
	set   simd.Set
	torus bool
	// Width is the grid's, but for a torus too narrow to fill the lanes: that is repeated until it does.
	Width int
	// Words is the number of words in a vector, and Vectors is K, the number of those in a row without its ghosts.
	Words, Vectors int
	// LongLanes is the number of lanes whose segment has K cells.
	LongLanes int
}

// NewRowLayout returns the layout for rows of the given width under an instruction set.
func NewRowLayout(set simd.Set, width int, torus bool) RowLayout {
	if set == simd.AVX512 && width <= 64*simd.AVX2.Words() { // half of the lanes would be empty
		set = simd.AVX2
	}
	lanes := 64 * set.Words()
	if torus {
		width *= (lanes + width - 1) / width
	}
	vectors := (width + lanes - 1) / lanes
	return RowLayout{
		set: set, torus: torus, Width: width,
		Words: set.Words(), Vectors: vectors, LongLanes: width - (vectors-1)*lanes,
	}
}

// Stride returns the number of words in a stored row.
func (l RowLayout) Stride() int { return (l.Vectors + 2) * l.Words }

// Segment returns the first cell of a lane's segment, and the cell after its last.
func (l RowLayout) Segment(lane int) (start, end int) {
	short := l.Vectors - 1
	return lane*short + min(lane, l.LongLanes), (lane+1)*short + min(lane+1, l.LongLanes)
}

// rowConstants is what the assembly reads. The layout is repeated in asm/routine.
type rowConstants struct {
	long, short vector // masks of the lanes with K cells and with K-1 (if that is not 0)
	// Lanes rotate by shifting each word one bit and bringing in a bit from the
	// next word. These masks keep that bit, but lose it at a box's edge.
	carryUp, carryDown vector
	term0, term9       vector
	// values holds each possible term for the two vectors in flight, indexed by term.
	values [2][4]vector
	// offsets locates terms 1 to 8 in values[0], in bytes from the start of the struct.
	offsets [8]uint64
	ragged  uint64 // not 0 if some lane is not long
}

// NewRowStepper returns a stepper for rows of the given layout.
func NewRowStepper(r Rule, l RowLayout) *RowStepper {
	if invariant.Checked {
		invariant.Assert(isOuterTotalistic(&r), "a RowStepper is given a rule that is not B/S")
	}
	// The allocator aligns a struct of this size to 64 bytes. Speed relies on that, and correctness does not.
	c := new(rowConstants)
	s := &RowStepper{RowLayout: l, life: r == life, terms: countsTerms(&r), consts: c}

	for word := range l.Words {
		c.long[word] = 1<<max(0, l.LongLanes-64*word) - 1
		if l.Vectors > 1 {
			c.short[word] = ^c.long[word]
		}
	}
	c.ragged = uint64(64*l.Words - l.LongLanes)

	c.carryUp, c.carryDown = broadcast(1), broadcast(1)
	if !l.torus {
		c.carryUp[0] = 0
		c.carryDown[l.Words-1] = 0
	}

	c.term0 = broadcast(s.terms[0] & 1)
	c.term9 = broadcast(s.terms[9] & 1)
	for i := range c.values {
		c.values[i][3] = broadcast(1) // the term that is 1 for either state
	}
	for i := range c.offsets {
		c.offsets[i] = uint64(unsafe.Offsetof(c.values) + uintptr(s.terms[i+1])*unsafe.Sizeof(vector{}))
	}
	return s
}

// Step advances n rows in place. Of the stored rows at rows[first], rows[first+stride] and so on, row i is
// replaced by the next generation of row i+1, for i from 0 to n-1. The stride is the layout's, or its negative.
func (s *RowStepper) Step(rows []uint64, first, stride, n int) {
	if n <= 0 {
		return
	}
	if invariant.Checked {
		invariant.Assert(max(stride, -stride) == s.Stride(), "the stride is not that of a stored row")
	}
	// Check the bounds for the assembly.
	last := first + (n+1)*stride
	_ = rows[min(first, last)]
	_ = rows[max(first, last)+s.Stride()-1]

	bytes := 8 * s.Words * s.Vectors
	switch {
	case s.set == simd.Portable:
		s.stepGo(rows, first, stride, n)
	case s.life:
		rowsLifeAsm(s.set, &rows[first], 8*stride, n, s.Vectors, bytes, &s.consts.long[0])
	default:
		rowsCountsAsm(s.set, &rows[first], 8*stride, n, s.Vectors, bytes, &s.consts.long[0])
	}
}

// SetGhosts sets the ghosts of a stored row from its cells.
func (s *RowStepper) SetGhosts(row []uint64) {
	c, words := s.consts, s.Words
	at := func(k int) []uint64 { return row[(k+1)*words:][:words] }
	end, beforeEnd := at(s.Vectors-1), at(s.Vectors-2)
	var first, last vector // each segment's first and last cells
	for j := range end {
		end[j] &= c.long[j]
		last[j] = end[j] | beforeEnd[j]&c.short[j]
		first[j] = row[words+j]
	}
	before, after := at(-1), at(s.Vectors)
	for j := range end {
		// Before a segment is the last cell of the lane below, and after it the first cell of the lane above.
		before[j] = last[j]<<1 | last[(j-1)&(words-1)]>>63&c.carryUp[j]
		after[j] = first[j]>>1 | first[(j+1)&(words-1)]<<63&c.carryDown[j]
		end[j] |= after[j] & c.short[j]
	}
}
