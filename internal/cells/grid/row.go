package grid

import "math/bits"

// A Row is a run of cells, cell x in bit x%64 of word x/64.
type Row []uint64

// ones returns a word whose low n bits are set, for n from 0 to 64.
func ones(n int) uint64 { return 1<<uint(n) - 1 }

// Bits returns the n cells from x on, for n up to 64. Cell x must be in the row.
func (r Row) Bits(x, n int) uint64 {
	i, shift := x>>6, uint(x&63)
	v := r[i] >> shift
	if int(shift)+n > 64 && i+1 < len(r) {
		v |= r[i+1] << (64 - shift)
	}
	return v & ones(n)
}

// Or makes cell x+i alive for each bit i of v. Those cells, and cell x, must be in the row.
func (r Row) Or(x int, v uint64) {
	i, shift := x>>6, uint(x&63)
	r[i] |= v << shift
	if high := v >> (64 - shift); high != 0 { // Go shifts all out at 64, so an aligned word needs no case of its own
		r[i+1] |= high
	}
}

// Fill makes the n cells from x on alive.
func (r Row) Fill(x, n int) {
	for end := x + n; x < end; x += 64 {
		r.Or(x, ones(min(end-x, 64)))
	}
}

// Next returns the first cell from x on that is in the given state, or the row's length in bits.
func (r Row) Next(x int, alive bool) int {
	var flip uint64
	if !alive {
		flip = ^flip
	}
	skip := ones(x & 63) // the cells of the first word that lie before x
	for i := x >> 6; i < len(r); i++ {
		if w := (r[i] ^ flip) &^ skip; w != 0 {
			return i<<6 + bits.TrailingZeros64(w)
		}
		skip = 0
	}
	return len(r) << 6
}

// End returns one more than the position of the last live cell, or 0 if there is none.
func (r Row) End() int {
	for i := len(r) - 1; i >= 0; i-- {
		if r[i] != 0 {
			return i<<6 + bits.Len64(r[i])
		}
	}
	return 0
}
