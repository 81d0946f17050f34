package dense

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
)

// Moving cells between a grid and the kernel's layout (see step.RowStepper) takes transpositions of 64 x 64 bits.
//
// Where segments are long, 64 cells from each of 64 segments are such a matrix, and one transposition makes them
// a word of each of 64 vectors. Short segments would leave that matrix mostly empty. So there one transposition turns
// 64 rows into a word for each column, the columns are put in the order of the lanes, and a second turns them back.

// longSegment is the fewest cells in a segment that fill a matrix.
const longSegment = 64

// transposeBytes returns the scratch space that a band takes to load or store its rows.
func transposeBytes(l step.RowLayout) float64 {
	const columnBytes = 8 + 4 // its word, and its entry in the order
	return float64(columnBytes * 64 * l.Words * (min(l.Vectors, longSegment) + 1))
}

// load fills the band from its rows of g, unless ctx ends.
func (b *band) load(ctx context.Context, g *grid.Grid) {
	if b.kernel.Vectors < longSegment {
		c := newColumns(b)
		for y := 0; y < b.height && ctx.Err() == nil; y += 64 {
			c.load(g, y, min(64, b.height-y))
		}
	} else {
		block := make([]uint64, 64*b.kernel.Words)
		for y := 0; y < b.height && ctx.Err() == nil; y++ {
			b.loadRow(g.Row(b.top+y), b.row(y), block)
		}
	}
	for y := 0; y < b.height && ctx.Err() == nil; y++ {
		b.kernel.SetGhosts(b.row(y))
	}
}

// store writes the band over its rows of g.
func (b *band) store(g *grid.Grid) {
	if b.kernel.Vectors < longSegment {
		c := newColumns(b)
		for y := 0; y < b.height; y += 64 {
			c.store(g, y, min(64, b.height-y))
		}
		return
	}
	block := make([]uint64, 64*b.kernel.Words)
	for y := range b.height {
		b.storeRow(g.Row(b.top+y), b.row(y), block)
	}
}

// inBlock returns the place of a lane in 64 vectors that are about to be transposed.
// Word j of vector i becomes bit i of word j in every vector, and that is lane 64j + i.
func inBlock(lane, words int) int { return lane&63*words + lane>>6 }

// loadRow is for long segments.
func (b *band) loadRow(cells grid.Row, stored, block []uint64) {
	l := b.kernel.RowLayout
	for k := 0; k < l.Vectors; k += 64 {
		n := min(64, l.Vectors-k)
		for lane := range block {
			// Past the end of a short segment this takes a cell of the next, which SetGhosts drops.
			start, _ := l.Segment(lane)
			block[inBlock(lane, l.Words)] = wordAt(cells, start+k)
		}
		l.Transpose(block)
		copy(stored[(1+k)*l.Words:], block[:n*l.Words]) // after the ghost
	}
}

// wordAt returns 64 cells from x on. Those beyond the row may be anything.
func wordAt(cells grid.Row, x int) uint64 {
	last := len(cells) - 1
	low := cells[min(x>>6, last)] >> (x & 63)
	high := cells[min(x>>6+1, last)] << 1 << (^x & 63) // by 64 - x%64, in two steps as that may be 64
	return low | high
}

func (b *band) storeRow(cells grid.Row, stored, block []uint64) {
	l := b.kernel.RowLayout
	clear(cells)
	for k := 0; k < l.Vectors; k += 64 {
		copy(block, stored[(1+k)*l.Words:])
		l.Transpose(block)
		for lane := range block {
			start, end := l.Segment(lane)
			if n := end - start - k; n > 0 {
				cells.Or(start+k, block[inBlock(lane, l.Words)]&(1<<min(n, 64)-1))
			}
		}
	}
}

// A columns moves up to 64 rows at a time, for short segments.
type columns struct {
	*band
	// words has a block for each vector's worth of a grid's row. Transposed, it has a word for each column.
	// After those comes a word that stands for the cell that a short segment lacks.
	words []uint64
	// order has a block for each vector of a stored row: the place in words of each lane's column.
	order []int32
	block []uint64
}

func newColumns(b *band) *columns {
	l := b.kernel.RowLayout
	lanes := 64 * l.Words
	size := lanes * l.Vectors
	c := &columns{band: b, words: make([]uint64, size+1), order: make([]int32, size), block: make([]uint64, lanes)}
	for lane := range lanes {
		start, end := l.Segment(lane)
		for k := range l.Vectors {
			x, place := start+k, size
			if x < end {
				place = x&^(lanes-1) + inBlock(x&(lanes-1), l.Words)
			}
			c.order[k*lanes+inBlock(lane, l.Words)] = int32(place)
		}
	}
	return c
}

// load fills n rows of the band, from its given row on.
func (c *columns) load(g *grid.Grid, first, n int) {
	l := c.kernel.RowLayout
	words, lanes := l.Words, len(c.block)
	for k := range l.Vectors {
		block := c.words[k*lanes:][:lanes]
		for y := range n {
			copy(block[y*words:][:words], g.Row(c.top + first + y)[k*words:])
		}
		l.Transpose(block)
	}
	for k := range l.Vectors {
		for i, place := range c.order[k*lanes:][:lanes] {
			c.block[i] = c.words[place]
		}
		l.Transpose(c.block)
		for y := range n {
			copy(c.row(first + y)[(1+k)*words:], c.block[y*words:][:words]) // after the ghost
		}
	}
}

// store undoes load.
func (c *columns) store(g *grid.Grid, first, n int) {
	l := c.kernel.RowLayout
	words, lanes := l.Words, len(c.block)
	clear(c.words) // the columns beyond the grid
	for k := range l.Vectors {
		for y := range n {
			copy(c.block[y*words:][:words], c.row(first + y)[(1+k)*words:])
		}
		l.Transpose(c.block)
		for i, place := range c.order[k*lanes:][:lanes] {
			c.words[place] = c.block[i]
		}
	}
	for k := range l.Vectors {
		block := c.words[k*lanes:][:lanes]
		l.Transpose(block)
		for y := range n {
			copy(g.Row(c.top + first + y)[k*words:], block[y*words:][:words])
		}
	}
}
