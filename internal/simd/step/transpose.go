package step

import "github.com/vida-life/vida/internal/simd"

// Transpose takes 64 vectors as a 64 x 64 bit matrix for each word of a vector, and mirrors those in their diagonals.
func (l RowLayout) Transpose(vectors []uint64) {
	_ = vectors[64*l.Words-1] // the assembly checks no bounds
	if l.set == simd.Portable {
		transposeGo((*[64]uint64)(vectors))
		return
	}
	transposeAsm(l.set, &vectors[0])
}

// transposeGo is the twin of the assembly. It swaps ever smaller squares.
// Three sizes of swap at a time touch only eight words.
func transposeGo(m *[64]uint64) {
	// Squares of 32, 16 and 8, in words that lie 8 apart.
	for i := range 8 {
		a, b, c, d, e, f, g, h := m[i], m[i+8], m[i+16], m[i+24], m[i+32], m[i+40], m[i+48], m[i+56]
		a, e = swap(a, e, 32)
		b, f = swap(b, f, 32)
		c, g = swap(c, g, 32)
		d, h = swap(d, h, 32)
		a, c = swap(a, c, 16)
		b, d = swap(b, d, 16)
		e, g = swap(e, g, 16)
		f, h = swap(f, h, 16)
		m[i], m[i+8] = swap(a, b, 8)
		m[i+16], m[i+24] = swap(c, d, 8)
		m[i+32], m[i+40] = swap(e, f, 8)
		m[i+48], m[i+56] = swap(g, h, 8)
	}
	// Squares of 4, 2 and 1, in words that lie together.
	for i := range 8 {
		w := (*[8]uint64)(m[8*i:])
		a, e := swap(w[0], w[4], 4)
		b, f := swap(w[1], w[5], 4)
		c, g := swap(w[2], w[6], 4)
		d, h := swap(w[3], w[7], 4)
		a, c = swap(a, c, 2)
		b, d = swap(b, d, 2)
		e, g = swap(e, g, 2)
		f, h = swap(f, h, 2)
		w[0], w[1] = swap(a, b, 1)
		w[2], w[3] = swap(c, d, 1)
		w[4], w[5] = swap(e, f, 1)
		w[6], w[7] = swap(g, h, 1)
	}
}

// swap trades the odd groups of size bits in a for the even ones in b. Inlined, its mask is a constant.
func swap(a, b uint64, size uint) (uint64, uint64) {
	evenGroups := ^uint64(0) / (1<<size + 1)
	differ := (a>>size ^ b) & evenGroups
	return a ^ differ<<size, b ^ differ
}
