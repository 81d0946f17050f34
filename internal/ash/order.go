package ash

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
)

// inOrder reports whether the cells are as their type promises.
func (c Cells) inOrder() bool {
	for i := 1; i < len(c); i++ {
		if !geom.Precedes(c[i-1], c[i]) {
			return false
		}
	}
	return true
}

// SortedAtOnce is the most points that are sorted between two polls of the context. They take some milliseconds.
// More would delay a cancellation, and fewer would leave more to the slower quicksort.
const SortedAtOnce = 1 << 15

// Sorted puts points in reading order, in their own storage, and drops those that repeat.
func Sorted(m *meter.Meter, points []image.Point) Cells {
	quicksort(m, points)
	return slices.Compact(points)
}

// quicksort cuts points down to pieces for sortFew. The standard sort can be interrupted only through
// a comparing function, and with one it is several times as slow as sortFew.
func quicksort(m *meter.Meter, points []image.Point) {
	for len(points) > SortedAtOnce {
		random := rand.New(rand.NewPCG(uint64(len(points)), 0)) // seeded, so that the work is always the same
		pivot := points[random.IntN(len(points))]
		// Hoare's partition: nothing before low follows the pivot, and nothing after high precedes it.
		low, high := 0, len(points)-1
		for low <= high {
			m.Spend(10)
			for geom.Precedes(points[low], pivot) {
				low++
			}
			for geom.Precedes(pivot, points[high]) {
				high--
			}
			if low <= high {
				points[low], points[high] = points[high], points[low]
				low++
				high--
			}
		}
		m.Poll()
		quicksort(m, points[:high+1])
		points = points[low:]
	}
	m.Spend(40 * len(points))
	sortFew(points)
}

// sortFew sorts points within 2^31 of the origin as words, with the row in the upper half. That is several times as
// quick as comparing points.
func sortFew(points []image.Point) {
	const bias = 1 << 31
	var buffer [256]uint64
	keys := slices.Grow(buffer[:0], len(points))
	allBits := 0
	for _, p := range points {
		keys = append(keys, uint64(p.Y+bias)<<32|uint64(p.X+bias))
		allBits |= (p.X + bias) | (p.Y + bias)
	}
	if allBits>>32 != 0 { // some point is too far out
		slices.SortFunc(points, geom.Compare)
		return
	}
	sortKeys(keys)
	for i, key := range keys {
		points[i] = image.Pt(int(uint32(key))-bias, int(key>>32)-bias)
	}
}

// sortKeys sorts words that have a row in their upper half, by a bucket sort if that pays.
func sortKeys(keys []uint64) {
	const (
		buckets = 256
		// With fewer keys, clearing the buckets costs more than it saves. With more, the insertion sort does.
		minKeys, maxKeys = 24, 512
	)
	if len(keys) < minKeys || len(keys) > maxKeys {
		slices.Sort(keys)
		return
	}
	// A bucket is 1<<shift rows, from the top one down.
	top := slices.Min(keys) >> 32
	shift := max(0, bits.Len64(slices.Max(keys)>>32-top)-bits.Len(buckets-1))

	// Find where each bucket starts.
	var starts [buckets + 1]uint16
	for _, key := range keys {
		starts[(key>>32-top)>>shift+1]++
	}
	for i := range buckets {
		starts[i+1] += starts[i]
	}

	// Deal the keys out to their buckets.
	var dealt [maxKeys]uint64
	for _, key := range keys {
		start := &starts[(key>>32-top)>>shift]
		dealt[*start] = key
		*start++
	}

	// An insertion sort is left to order each bucket.
	for i, key := range dealt[:len(keys)] {
		at := i
		for ; at > 0 && keys[at-1] > key; at-- {
			keys[at] = keys[at-1]
		}
		keys[at] = key
	}
}
