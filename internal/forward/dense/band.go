package dense

import (
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	// chunkBytes is how much of a band is stepped at a time: most of a first-level cache. With more, rows would leave
	// it between one generation and the next. With less, more time would go on calling the kernel.
	chunkBytes = 24 << 10
	// minChunk is the fewest rows in a chunk, for rows too wide for that. A chunk reads two rows more than it writes.
	minChunk = 4
)

// A band is the rows that one thread steps.
//
// The kernel writes each new row over the old row before it, so a band needs no
// second buffer, and drifts by one slot a generation. It drifts toward
// whichever end of its buffer has room, stepping its rows top down or bottom up
// to match.
//
// A pass of n generations starts by copying a halo, of n rows, from each neighbour beside
// the band's own. One of those rows goes stale at each end in each generation,
// which leaves exactly the band's rows, and no thread waits for another.
type band struct {
	kernel      *step.RowStepper
	top, height int // which rows of the grid
	depth       int // the most generations in a pass
	stride      int // words in a slot

	slots []uint64 // height + 4*depth rows
	home  int      // the slot of row 0, from depth to 3*depth

	above, below *band // nil at a wall, which is an edge of a box
	// halos has the rows that the neighbours copy. Even and odd passes each have their own,
	// so that one is written while the other is read.
	halos [2]halos
}

// halos is the first and the last depth rows of a band.
type halos struct{ first, last []uint64 }

// bandSlots returns the number of rows that a band stores: its slots and its halos.
func bandSlots(height, depth int) int { return height + 8*depth }

func newBand(k *step.RowStepper, top, height, depth int) *band {
	b := &band{kernel: k, top: top, height: height, depth: depth, stride: k.Stride(), home: 2 * depth}
	b.slots = make([]uint64, bandSlots(height, depth)*b.stride)
	cutHalo := func() []uint64 {
		cut := len(b.slots) - depth*b.stride
		halo := b.slots[cut:]
		b.slots = b.slots[:cut:cut]
		return halo
	}
	for i := range b.halos {
		b.halos[i].first = cutHalo()
		b.halos[i].last = cutHalo()
	}
	return b
}

// rows returns n stored rows from row y on, which may lie outside the band.
func (b *band) rows(y, n int) []uint64 {
	return b.slots[(b.home+y)*b.stride:][:n*b.stride]
}

func (b *band) row(y int) []uint64 { return b.rows(y, 1) }

// publish offers the neighbours their halos for the given pass.
func (b *band) publish(pass int) {
	halos := &b.halos[pass&1]
	if b.above != nil {
		copy(halos.first, b.rows(0, b.depth))
	}
	if b.below != nil {
		copy(halos.last, b.rows(b.height-b.depth, b.depth))
	}
}

// advance makes one pass of n generations, at most depth.
func (b *band) advance(pass, n int) {
	if invariant.Checked {
		invariant.Assert(0 < n && n <= b.depth, "a pass is longer than a band's halos")
		invariant.Assert(b.depth <= b.home && b.home <= 3*b.depth, "a band has drifted out of its slots")
	}
	if b.above != nil {
		copy(b.rows(-n, n), b.above.halos[pass&1].last[(b.depth-n)*b.stride:])
	}
	if b.below != nil {
		copy(b.rows(b.height, n), b.below.halos[pass&1].first)
	}
	if b.home >= 2*b.depth {
		// Top down, drifting up.
		b.wavefront(n, b.home*b.stride, b.stride, b.above == nil, b.below == nil)
		b.home -= n
	} else {
		// Bottom up, drifting down.
		b.wavefront(n, (b.home+b.height-1)*b.stride, -b.stride, b.below == nil, b.above == nil)
		b.home += n
	}
	b.publish(pass + 1)
}

// wavefront takes a chunk of rows at a time through all n generations while they are in cache, each generation
// lagging one row behind the last. This is known as time skewing.
//
// Rows count in the direction of travel: row y of generation g is at origin + (y-g)*stride.
// Beyond a wall lies a dead row in every generation.
func (b *band) wavefront(n, origin, stride int, wallBefore, wallAfter bool) {
	at := func(g, y int) int { return origin + (y-g)*stride }
	chunk := max(minChunk, chunkBytes/(8*b.stride)-2)
	for front := -n; front < b.height+n; front += chunk {
		for g := 1; g <= n; g++ {
			// The rows of generation g that generation n depends on.
			first, end := g-n, b.height+n-g
			if wallBefore {
				first = 0
			}
			if wallAfter {
				end = b.height
			}

			// Those of them in this chunk.
			from := max(first, front-g+1)
			to := min(end, front+chunk-g+1)
			if from >= to {
				continue
			}

			// The slot of the row beyond a wall still has some other row in it.
			if wallBefore && from == 0 {
				clear(b.slots[at(g-1, -1):][:b.stride])
			}
			if wallAfter && to == b.height {
				clear(b.slots[at(g-1, b.height):][:b.stride])
			}
			b.kernel.Step(b.slots, at(g, from), stride, to-from)
		}
	}
}
