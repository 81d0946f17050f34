package quadtree

import (
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/invariant"
	"github.com/vida-life/vida/internal/sys/pool"
)

// An index is made anew after each growth and each collection, while HashLife waits. So all threads help, with no
// atomic write: the buckets are cut into a zone for each. In one round, each thread hashes some squares and sorts
// them by zone. In the next, each enters all that are for its own zone.

// minSquaresPerThread is the fewest squares that a thread gets of an index. With fewer, starting it takes longer than
// its share of the work. With more, a table of middling size leaves cores idle.
const minSquaresPerThread = 2 * pollSquares

// minRound is the fewest squares that a thread sorts in a round. With fewer, threads mostly wait for one another.
// With more, the lists of many threads would take megabytes, which are not counted.
const minRound = 4096

// entries is squares on their way into an index.
type entries struct {
	buckets, slots []uint32
	_              [80]byte // keeps the next list out of these cache lines
}

func (e *entries) add(bucket, slot uint32) {
	e.buckets = append(e.buckets, bucket)
	e.slots = append(e.slots, slot)
}

// An indexer fills the index of a table.
type indexer[T comparable] struct {
	*table[T]
	hash    hasher[T]
	buckets [][probe.BucketSlots]uint32
	// filled has the slots in use in each bucket. It fits in cache, and saves looking through them.
	filled []uint8
	// Bucket b is in zone b*zoneScale>>32.
	zoneScale uint64
	// sorted has a list from each thread for each zone.
	sorted [][]entries
	// late has, for each zone, the squares that found its last buckets full.
	late []entries
}

// reindex makes the index anew, unless the store stops.
func (t *table[T]) reindex(s *Store, squares []T, hash hasher[T]) {
	t.mask = 1<<bits.Len(uint(cap(squares))) - 1
	t.partial = false
	if t.buckets() == 0 {
		return
	}
	threads := max(1, min(s.Threads, len(squares)/minSquaresPerThread))
	round := max(minRound, pollSquares/threads)
	x := newIndexer(t, hash, threads, min(round, len(squares)))
	workers := pool.Start(threads)
	defer workers.Stop()

	workers.Do(threads, func(_, zone int) { clear(x.buckets[x.zoneStart(zone):x.zoneStart(zone+1)]) })
	for first := 1; first < len(squares); first += threads * round {
		if first > 1 && s.Stopped() {
			t.partial = true
			return
		}
		workers.Do(threads, func(_, part int) {
			start := min(len(squares), first+part*round)
			x.sort(x.sorted[part], squares[start:min(len(squares), start+round)], ID(start))
		})
		workers.Do(threads, func(_, zone int) {
			for _, lists := range x.sorted {
				x.enter(&lists[zone], x.zoneStart(zone+1), &x.late[zone])
			}
		})
	}

	// A search goes on into the next zone, and from the last bucket to the first.
	var wrapped entries
	for zone := range x.late {
		x.enter(&x.late[zone], len(x.buckets), &wrapped)
	}
	clear(wrapped.buckets)
	x.enter(&wrapped, len(x.buckets), nil)
	if invariant.Checked {
		t.check(squares, hash)
	}
}

func newIndexer[T comparable](t *table[T], hash hasher[T], threads, round int) *indexer[T] {
	firstBucket := (*[probe.BucketSlots]uint32)(unsafe.Pointer(unsafe.SliceData(t.slots.Items)))
	x := &indexer[T]{
		table: t, hash: hash, buckets: unsafe.Slice(firstBucket, t.buckets()), filled: make([]uint8, t.buckets()),
		zoneScale: uint64(threads) << 32 / uint64(t.buckets()), late: make([]entries, threads),
	}
	for range threads {
		lists := make([]entries, threads)
		for zone := range lists {
			room := min(round, round/threads*5/4) // it seldom gets more
			lists[zone].buckets, lists[zone].slots = make([]uint32, 0, room), make([]uint32, 0, room)
		}
		x.sorted = append(x.sorted, lists)
	}
	return x
}

// zoneStart returns the first bucket of a zone.
func (x *indexer[T]) zoneStart(zone int) int {
	return min(len(x.buckets), int((uint64(zone)<<32+x.zoneScale-1)/x.zoneScale))
}

// sort adds some squares, whose numbers start at first, to the list of each one's zone.
func (x *indexer[T]) sort(byZone []entries, squares []T, first ID) {
	var gap [1]T
	var hashes [batchSize]uint64
	x.hash(hashes[:], gap[:])
	gapHash := hashes[0]
	for len(squares) > 0 {
		n := min(batchSize, len(squares))
		x.hash(hashes[:], squares[:n])
		for i, hash := range hashes[:n] {
			if hash == gapHash && squares[i] == gap[0] {
				continue
			}
			bucket := probe.Bucket(hash, len(x.slots.Items))
			byZone[uint64(bucket)*x.zoneScale>>32].add(bucket, uint32(hash>>32)&^x.mask|(first+ID(i)))
		}
		squares = squares[n:]
		first += ID(n)
	}
}

// enter empties a list into the buckets before end. What finds no room there goes to another list.
func (x *indexer[T]) enter(e *entries, end int, late *entries) {
	const ahead = 32 // buckets are asked for this many at a time, one such batch before they are needed
	buckets, filled, slots := x.buckets, x.filled[:end], e.slots[:len(e.buckets)]
	probe.Prefetch(buckets, e.buckets[:min(ahead, len(slots))])
	for i, bucket := range e.buckets {
		if i%ahead == 0 && i+ahead < len(slots) {
			probe.Prefetch(buckets, e.buckets[i+ahead:min(i+2*ahead, len(slots))])
		}
		// Each square takes the first empty slot from its bucket on, as it would in a search.
		b := int(bucket)
		for b < end && filled[b] == probe.BucketSlots {
			b++
		}
		if b == end {
			late.add(bucket, slots[i])
			continue
		}
		buckets[b][filled[b]] = slots[i]
		filled[b]++
	}
	e.buckets, e.slots = e.buckets[:0], e.slots[:0]
}
