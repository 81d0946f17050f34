package ash

import (
	"cmp"
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
)

func compare(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func precedes(a, b image.Point) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

// sortedAtOnce is the most points that are sorted without a look at the context. They take some milliseconds.
const sortedAtOnce = 1 << 15

// Sorted puts points in reading order, and drops those that repeat.
func (l *Lab) Sorted(points []image.Point) Cells {
	l.sortPoints(points)
	return slices.Compact(points)
}

// sortPoints is a quicksort down to pieces of sortedAtOnce. The standard sort can be interrupted only through
// a comparing function, and with one it is several times as slow as sortFew.
func (l *Lab) sortPoints(points []image.Point) {
	for len(points) > sortedAtOnce {
		random := rand.New(rand.NewPCG(uint64(len(points)), 0)) // seeded, so that the work is always the same
		pivot := points[random.IntN(len(points))]
		low, high := 0, len(points)-1
		for low <= high {
			l.Spend(10)
			for precedes(points[low], pivot) {
				low++
			}
			for precedes(pivot, points[high]) {
				high--
			}
			if low <= high {
				points[low], points[high] = points[high], points[low]
				low++
				high--
			}
		}
		l.poll()
		l.sortPoints(points[:high+1])
		points = points[low:]
	}
	l.Spend(40 * len(points))
	sortFew(points)
}

func sortFew(points []image.Point) {
	// Points within 2^31 of the origin are sorted as words, which is several times as quick.
	const bias = 1 << 31
	var buffer [256]uint64
	keys, beyond := slices.Grow(buffer[:0], len(points)), 0
	for _, p := range points {
		keys = append(keys, uint64(p.Y+bias)<<32|uint64(p.X+bias))
		beyond |= (p.X + bias) | (p.Y + bias)
	}
	if beyond>>32 != 0 {
		slices.SortFunc(points, compare)
		return
	}
	sortKeys(keys)
	for i, key := range keys {
		points[i] = image.Pt(int(uint32(key))-bias, int(key>>32)-bias)
	}
}

// sortKeys sorts words that have a row in their upper half. If the rows are few and short, it deals the
// words out to them first, which leaves an insertion sort little to do.
func sortKeys(keys []uint64) {
	const most = 512
	if len(keys) < 24 || len(keys) > most {
		slices.Sort(keys)
		return
	}
	top := slices.Min(keys) >> 32
	shift := max(0, bits.Len64(slices.Max(keys)>>32-top)-8)
	var starts [257]uint16
	var dealt [most]uint64
	for _, key := range keys {
		starts[(key>>32-top)>>shift+1]++
	}
	for i := range 256 {
		starts[i+1] += starts[i]
	}
	for _, key := range keys {
		start := &starts[(key>>32-top)>>shift]
		dealt[*start], *start = key, *start+1
	}
	for i, key := range dealt[:len(keys)] {
		at := i
		for ; at > 0 && keys[at-1] > key; at-- {
			keys[at] = keys[at-1]
		}
		keys[at] = key
	}
}
