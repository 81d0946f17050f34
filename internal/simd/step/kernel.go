// Package step steps cells, 256 at a time, with logic operations. A Kernel
// serves wide grids under B/S rules, and a Stepper small blocks under any rule.
//
// For a Kernel, a row of W cells is cut into 256 runs, one to a lane. Vector k of the row
// holds cell k of every run, so a cell's left and right neighbours are in the
// same lane of vectors k-1 and k+1, and no shift is needed but at the ends.
// With K = ceil(W/256), the first runs are long (K cells) and the rest are
// short (K-1 cells), so that any width fills the lanes exactly.
//
// A stored row is K+2 vectors. The first and the last are ghosts: copies of the
// cell before and the cell after each run. A short run's ghost is its own unused
// place in vector K-1. Step keeps the ghosts right; other writers call Seal.
//
// Each routine here, the solver's ArgMax too, has an AVX2 form, generated from the asm folder,
// and a Go twin. The purego build tag leaves the assembly out.
package step

import "unsafe"

// Lanes is the number of cells in a vector.
const Lanes = 256

// A Vector holds one cell of each lane: lane i is bit i%64 of word i/64.
type Vector = [4]uint64

// A Kernel steps rows of one width under one rule. It has scratch space, so each thread needs its own.
type Kernel struct {
	// K is the number of vectors in a row, without its ghosts.
	K int
	// Long is the number of lanes whose run has K cells.
	Long int

	life   bool
	consts *constants
	terms  [10]term
}

// constants is what the assembly reads. The generator knows this layout.
type constants struct {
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

// New returns a kernel for rows of the given width. A torus must be at least Lanes wide.
func New(r Rule, width int, torus bool) *Kernel {
	k := &Kernel{K: (width + Lanes - 1) / Lanes, life: r == life, terms: polynomial(&r)}
	k.Long = width - (k.K-1)*Lanes

	// The allocator aligns a struct of this size to 64 bytes. Speed relies on that, and correctness does not.
	c := new(constants)
	k.consts = c
	for lane := range Lanes {
		if lane < k.Long {
			c.long[lane/64] |= 1 << (lane % 64)
		} else if k.K > 1 {
			c.short[lane/64] |= 1 << (lane % 64)
		}
	}
	c.ragged = uint64(Lanes - k.Long)
	c.carryUp, c.carryDown = Vector{63, 63, 63, 63}, Vector{63, 63, 63, 63}
	if !torus {
		c.carryUp[0], c.carryDown[3] = 64, 64
	}
	// A total of 0 has a dead centre, and a total of 9 a live one.
	c.term0, c.term9 = broadcast(k.terms[0]&1), broadcast(k.terms[9]>>1)
	c.values[0][3], c.values[1][3] = broadcast(1), broadcast(1)
	for i := range c.offsets {
		c.offsets[i] = uint64(unsafe.Offsetof(c.values) + uintptr(k.terms[i+1])*unsafe.Sizeof(Vector{}))
	}
	return k
}

// Step advances n rows in place. Of the stored rows at rows[first],
// rows[first+stride] and so on, row i is replaced by the next generation of row
// i+1, for i from 0 to n-1. The stride is K+2 or its negative.
func (k *Kernel) Step(rows []Vector, first, stride, n int) {
	if n <= 0 {
		return
	}
	last := first + (n+1)*stride
	_, _ = rows[min(first, last)], rows[max(first, last)+k.K+1]
	k.step(rows, first, stride, n)
}
