package dense

import (
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/kernel"
)

// Moving a row between a grid and the kernel's layout is a bit transposition:
// 64 runs of cells become one word of several vectors. A block gathers such
// pieces side by side until it is 64 bits wide, and transposes them together.

// A piece is n cells from each of the 64 runs in one word of a stored row.
type piece struct {
	cells   grid.Row
	vectors []kernel.Vector // the n vectors
	word    int
	first   int // place of the first cell within its run
	shift   int // place within the block
}

// runs calls visit with the position and length, in the grid's row, of each lane's part of the piece.
func (p *piece) runs(k *kernel.Kernel, visit func(lane, x, n int)) {
	for i := range 64 {
		lane := p.word*64 + i
		start, length := lane*k.K, k.K
		if lane >= k.Long {
			start, length = lane*(k.K-1)+k.Long, k.K-1
		}
		n := min(len(p.vectors), length-p.first)
		if n <= 0 {
			return
		}
		visit(i, start+p.first, n)
	}
}

// blocks cuts the band's rows of g into pieces, and calls convert with each block of them.
func (b *band) blocks(g *grid.Grid, convert func([]piece)) {
	k := b.kernel
	pieces := make([]piece, 0, 64)
	used := 0
	for y := range b.height {
		for first := 0; first < k.K; first += 64 {
			n := min(64, k.K-first)
			for word := range len(kernel.Vector{}) {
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
func (b *band) load(g *grid.Grid) {
	b.blocks(g, func(pieces []piece) {
		var block [64]uint64
		for _, p := range pieces {
			p.runs(b.kernel, func(lane, x, n int) { block[lane] |= p.cells.Bits(x, n) << p.shift })
		}
		transpose(&block)
		for _, p := range pieces {
			for i := range p.vectors {
				p.vectors[i][p.word] = block[p.shift+i]
			}
		}
	})
	for y := range b.height {
		b.kernel.Seal(b.row(y))
	}
}

// store writes the band over its rows of g.
func (b *band) store(g *grid.Grid) {
	for y := range b.height {
		clear(g.Row(b.top + y))
	}
	b.blocks(g, func(pieces []piece) {
		var block [64]uint64
		for _, p := range pieces {
			for i := range p.vectors {
				block[p.shift+i] = p.vectors[i][p.word]
			}
		}
		transpose(&block)
		for _, p := range pieces {
			p.runs(b.kernel, func(lane, x, n int) { p.cells.Or(x, block[lane]>>p.shift&(1<<n-1)) })
		}
	})
}

// transpose mirrors a 64 x 64 bit matrix in its diagonal, by swapping ever smaller blocks.
func transpose(m *[64]uint64) {
	mask := uint64(1<<32 - 1)
	for size := 32; size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			t := (m[i]>>(size&63) ^ m[(i+size)&63]) & mask
			m[i] ^= t << (size & 63)
			m[(i+size)&63] ^= t
		}
	}
}
