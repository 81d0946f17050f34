package dense

import (
	"github.com/vida-life/vida/internal/simd/step"
)

// cacheBytes is how much of a band is stepped at a time: most of a first-level cache.
const cacheBytes = 24 << 10

// A band is the rows that one thread steps.
//
// The kernel writes each new row over the old row before it, so a band needs no
// second buffer, and drifts by one slot a generation. It drifts toward
// whichever end of its buffer has room, stepping its rows top down or bottom up
// to match.
//
// A pass of n generations starts by copying n rows from each neighbour beside
// the band's own. One of those rows goes stale at each end in each generation,
// which leaves exactly the band's rows, and no thread waits for another.
type band struct {
	kernel      *step.RowStepper
	top, height int // which rows of the grid
	depth       int // the most generations in a pass
	stride      int // vectors in a slot

	slots []step.Vector // height + 4*depth rows
	home  int           // the slot of row 0, from depth to 3*depth

	above, below *band // nil at the edge of a box
	// edges holds the first and the last depth rows for the neighbours to read. Passes
	// alternate between two copies, so that one is written while the other is read.
	edges [2][2][]step.Vector
}

// bandSlots returns the number of rows that a band stores.
func bandSlots(height, depth int) int { return height + 8*depth }

func newBand(k *step.RowStepper, top, height, depth int) *band {
	b := &band{kernel: k, top: top, height: height, depth: depth, stride: k.Vectors + 2, home: 2 * depth}
	b.slots = make([]step.Vector, bandSlots(height, depth)*b.stride)
	for i := range 4 {
		cut := len(b.slots) - depth*b.stride
		b.slots, b.edges[i/2][i%2] = b.slots[:cut], b.slots[cut:]
	}
	return b
}

// rows returns n stored rows from row y on, which may lie outside the band.
func (b *band) rows(y, n int) []step.Vector {
	return b.slots[(b.home+y)*b.stride:][:n*b.stride]
}

func (b *band) row(y int) []step.Vector { return b.rows(y, 1) }

// publish offers the band's edges to its neighbours for the given pass.
func (b *band) publish(pass int) {
	if b.above != nil {
		copy(b.edges[pass&1][0], b.rows(0, b.depth))
	}
	if b.below != nil {
		copy(b.edges[pass&1][1], b.rows(b.height-b.depth, b.depth))
	}
}

// advance makes one pass of n generations, at most depth.
func (b *band) advance(pass, n int) {
	if b.above != nil {
		copy(b.rows(-n, n), b.above.edges[pass&1][1][(b.depth-n)*b.stride:])
	}
	if b.below != nil {
		copy(b.rows(b.height, n), b.below.edges[pass&1][0])
	}
	if b.home >= 2*b.depth {
		b.sweep(n, b.home*b.stride, b.stride, b.above == nil, b.below == nil)
		b.home -= n
	} else {
		b.sweep(n, (b.home+b.height-1)*b.stride, -b.stride, b.below == nil, b.above == nil)
		b.home += n
	}
	b.publish(pass + 1)
}

// sweep takes a few rows at a time through all n generations while they are in
// cache, each generation lagging one row behind the last. Rows count in the
// direction of travel: row y of generation g is at origin + (y-g)*stride. A
// wall is an edge of the box, beyond which lies a dead row in every generation.
func (b *band) sweep(n, origin, stride int, wallBefore, wallAfter bool) {
	kill := func(g, y int) { clear(b.slots[origin+(y-g)*stride:][:b.stride]) }
	chunk := max(4, cacheBytes/(b.stride*vectorBytes)-2)
	for front := -n; front < b.height+n; front += chunk {
		for g := 1; g <= n; g++ {
			first, end := g-n, b.height+n-g // the rows that generation n depends on
			if wallBefore {
				first = 0
			}
			if wallAfter {
				end = b.height
			}
			from, to := max(first, front-g+1), min(end, front+chunk-g+1)
			if from >= to {
				continue
			}
			if wallBefore && from == 0 {
				kill(g-1, -1)
			}
			if wallAfter && to == b.height {
				kill(g-1, b.height)
			}
			b.kernel.Step(b.slots, origin+(from-g)*stride, stride, to-from)
		}
	}
}
