package dense

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
)

// Moving a row between a grid and the kernel's layout is a bit transposition:
// 64 runs of cells become one word of several vectors. A block gathers such
// pieces side by side until it is 64 bits wide, and transposes them together.

// A piece is n cells from each of the 64 runs in one word of a stored row.
type piece struct {
	cells   grid.Row
	vectors []step.Vector // the n vectors
	word    int
	first   int // place of the first cell within its run
	shift   int // place within the block
}

// A stretch is the lanes from one to another whose runs have the same length.
// The piece takes n cells of each, the first run's from cell x of the grid's row.
type stretch struct{ from, to, x, length, n int }

// stretches returns the piece's long lanes and its short ones. Either may be none.
func (p *piece) stretches(k *step.RowStepper) [2]stretch {
	lane := p.word * 64
	long := max(0, min(64, k.LongLanes-lane))
	x := lane*(k.Vectors-1) + min(lane, k.LongLanes) + p.first
	short := stretch{long, 64, x + long*k.Vectors, k.Vectors - 1, min(len(p.vectors), k.Vectors-1-p.first)}
	if short.n == 0 {
		short.to = long
	}
	return [2]stretch{{0, long, x, k.Vectors, len(p.vectors)}, short}
}

// gather adds the piece's cells to a block.
func (p *piece) gather(k *step.RowStepper, block *[64]uint64) {
	cells, shift, last := p.cells, uint(p.shift)&63, len(p.cells)-1
	for _, s := range p.stretches(k) {
		mask := uint64(1)<<s.n - 1
		for lane, x := s.from, uint(s.x); lane < s.to; lane, x = lane+1, x+uint(s.length) {
			// Past the last word this reads the last word again, and the mask drops it.
			low, high := cells[x>>6], cells[min(int(x>>6)+1, last)]
			block[lane&63] |= (low>>(x&63) | high<<1<<(^x&63)) & mask << shift
		}
	}
}

// scatter adds the piece's cells in a block to the grid's row.
func (p *piece) scatter(k *step.RowStepper, block *[64]uint64) {
	cells, shift := p.cells, uint(p.shift)&63
	for _, s := range p.stretches(k) {
		mask := uint64(1)<<s.n - 1
		for lane, x := s.from, uint(s.x); lane < s.to; lane, x = lane+1, x+uint(s.length) {
			run := block[lane&63] >> shift & mask
			cells[x>>6] |= run << (x & 63)
			if int(x&63)+s.n > 64 {
				cells[x>>6+1] |= run >> (-x & 63)
			}
		}
	}
}

// blocks cuts the band's rows of g into pieces, and calls convert with each block of them, until ctx ends.
func (b *band) blocks(ctx context.Context, g *grid.Grid, convert func([]piece)) {
	k := b.kernel
	pieces := make([]piece, 0, 64)
	used := 0
	for y := range b.height {
		if ctx.Err() != nil {
			return
		}
		for first := 0; first < k.Vectors; first += 64 {
			n := min(64, k.Vectors-first)
			for word := range len(step.Vector{}) {
				if used+n > 64 {
					convert(pieces)
					pieces, used = pieces[:0], 0
				}
				pieces = append(pieces, piece{g.Row(b.top + y), b.row(y)[1+first:][:n], word, first, used})
				used += n
			}
		}
	}
	convert(pieces)
}

// load fills the band from its rows of g.
func (b *band) load(ctx context.Context, g *grid.Grid) {
	b.blocks(ctx, g, func(pieces []piece) {
		var block [64]uint64
		for i := range pieces {
			pieces[i].gather(b.kernel, &block)
		}
		transpose(&block)
		for _, p := range pieces {
			for i := range p.vectors {
				p.vectors[i][p.word] = block[p.shift+i]
			}
		}
	})
	for y := 0; y < b.height && ctx.Err() == nil; y++ {
		b.kernel.SetGhosts(b.row(y))
	}
}

// store writes the band over its rows of g.
func (b *band) store(g *grid.Grid) {
	for y := range b.height {
		clear(g.Row(b.top + y))
	}
	b.blocks(context.Background(), g, func(pieces []piece) {
		var block [64]uint64
		for _, p := range pieces {
			for i := range p.vectors {
				block[p.shift+i] = p.vectors[i][p.word]
			}
		}
		transpose(&block)
		for i := range pieces {
			pieces[i].scatter(b.kernel, &block)
		}
	})
}

// transpose mirrors a 64 x 64 bit matrix in its diagonal, by swapping ever
// smaller blocks. Three sizes of swap at a time touch only eight words.
func transpose(m *[64]uint64) {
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
	t := (a>>size ^ b) & (^uint64(0) / (1<<size + 1))
	return a ^ t<<size, b ^ t
}
