package dense

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
)

// Moving a row between a grid and the kernel's layout (see step.RowStepper) is a bit transposition:
// 64 segments of cells become one word of several vectors. A block gathers such
// pieces side by side until it is 64 bits wide, and transposes them together.

// A piece is n cells from each of the 64 segments in one word of a stored row.
type piece struct {
	cells   grid.Row
	vectors []uint64 // the stored row, from this word of the first of the n vectors on
	n       int
	word    int
	first   int // place of the first cell within its segment
	shift   int // place within the block
}

// A laneRange is some lanes of a piece whose segments have the same length.
type laneRange struct {
	from, to int // the lanes, within the word
	length   int // of a segment
	n        int // the cells that the piece has of each
	x        int // where those of the first segment are in the grid's row
}

// laneRanges returns the piece's long lanes and its short ones. Either may be none.
func (p *piece) laneRanges(k *step.RowStepper) [2]laneRange {
	firstLane := p.word * 64
	long := laneRange{
		to:     max(0, min(64, k.LongLanes-firstLane)),
		length: k.Vectors,
		n:      p.n,
		x:      firstLane*(k.Vectors-1) + min(firstLane, k.LongLanes) + p.first,
	}
	short := laneRange{
		from:   long.to,
		to:     64,
		length: k.Vectors - 1,
		n:      min(p.n, k.Vectors-1-p.first),
		x:      long.x + long.to*long.length,
	}
	if short.n == 0 {
		short.to = short.from
	}
	return [2]laneRange{long, short}
}

// gather adds the piece's cells to a block. Here and in scatter, each &63 spares a check of a shift or an index.
func (p *piece) gather(k *step.RowStepper, block *[64]uint64) {
	cells := p.cells
	last := len(cells) - 1
	shift := uint(p.shift) & 63
	for _, r := range p.laneRanges(k) {
		mask := uint64(1)<<r.n - 1
		x := uint(r.x)
		for lane := r.from; lane < r.to; lane++ {
			// The cells may lie across two words. Past the last word this reads that again, and the mask drops it.
			low := cells[x>>6] >> (x & 63)
			high := cells[min(int(x>>6)+1, last)] << 1 << (^x & 63) // by 64 - x%64, in two steps as that may be 64
			block[lane&63] |= ((low | high) & mask) << shift
			x += uint(r.length)
		}
	}
}

// scatter adds the piece's cells in a block to the grid's row.
func (p *piece) scatter(k *step.RowStepper, block *[64]uint64) {
	cells := p.cells
	shift := uint(p.shift) & 63
	for _, r := range p.laneRanges(k) {
		mask := uint64(1)<<r.n - 1
		x := uint(r.x)
		for lane := r.from; lane < r.to; lane++ {
			part := block[lane&63] >> shift & mask
			cells[x>>6] |= part << (x & 63)
			if int(x&63)+r.n > 64 { // the rest goes in the next word
				cells[x>>6+1] |= part >> (-x & 63)
			}
			x += uint(r.length)
		}
	}
}

// blocks cuts the band's rows of g into pieces, and calls convert with each block of them, until ctx ends.
func (b *band) blocks(ctx context.Context, g *grid.Grid, convert func([]piece)) {
	k := b.kernel
	pieces := make([]piece, 0, 64)
	used := 0 // bits of the block's width
	for y := range b.height {
		if ctx.Err() != nil {
			return
		}
		for first := 0; first < k.Vectors; first += 64 {
			n := min(64, k.Vectors-first)
			for word := range k.Words {
				if used+n > 64 {
					convert(pieces)
					pieces = pieces[:0]
					used = 0
				}
				vectors := b.row(y)[(1+first)*k.Words+word:] // after the ghost
				pieces = append(pieces, piece{g.Row(b.top + y), vectors, n, word, first, used})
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
			for i := range p.n {
				p.vectors[i*b.kernel.Words] = block[p.shift+i]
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
			for i := range p.n {
				block[p.shift+i] = p.vectors[i*b.kernel.Words]
			}
		}
		transpose(&block)
		for i := range pieces {
			pieces[i].scatter(b.kernel, &block)
		}
	})
}

// transpose mirrors a 64 x 64 bit matrix in its diagonal, by swapping ever
// smaller squares. Three sizes of swap at a time touch only eight words.
func transpose(m *[64]uint64) {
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
