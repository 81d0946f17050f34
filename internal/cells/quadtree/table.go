package quadtree

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A table is an array of squares and a hash index to them, with linear probing.
//
// A search starts at a bucket of one cache line, and seldom leaves it. A slot holds a square's number in the bits of
// mask, and a tag above them, which is more of its hash. So a search seldom looks at a square that it does not want.
// An empty slot is 0.
//
// The squares in use are a slice of items that the Forest holds. These invariants hold, and check.go asserts them:
//
//   - The slots are whole buckets, and outnumber the items. So every search meets an empty slot.
//   - The number of every item fits in mask.
//   - Unless the index is partial, each square but 0 and the gaps has one slot,
//     with no empty slot between its bucket and that.
type table[T comparable] struct {
	items arena.Array[T]
	slots arena.Array[uint32]
	mask  uint32
	// partial says that some squares are missing from the index.
	partial   bool
	chunkSize int64 // for makers
	// While the store is shared, taken counts the items that are in use or in some maker's chunk.
	// It is written often, so it has cache lines of its own.
	_     [128]byte
	taken atomic.Int64
	_     [128]byte
}

const (
	// squaresPerBucket is the load of a full table, in squares for each bucket of 16 slots. With more, searches often
	// spill into a second cache line. With fewer, the index takes memory from the squares.
	squaresPerBucket = 13
	// batchSize is how many searches are under way at once. With fewer, the first is needed before its prefetch has
	// arrived. With more, what has arrived is pushed out of the first-level cache.
	batchSize = 128
	// quickGrowth is the most buckets that a table gains by tripling: half a megabyte of index. A larger table grows by
	// half, since unused squares take no memory, but the whole index does. Small steps would rebuild it more often.
	quickGrowth = 1 << 13
)

// A scratch is the space for one batch of searches.
type scratch struct {
	hashes [batchSize]uint64
	places [batchSize]uint32
	kids   [batchSize]uint32 // to prefetch
}

func (t *table[T]) bytes() int64 { return t.items.Bytes() + t.slots.Bytes() }

func (t *table[T]) buckets() int { return len(t.slots.Items) / probe.BucketSlots }

func (t *table[T]) free() {
	t.items.Free()
	t.slots.Free()
}

// grow makes room in a table that is full, and returns its squares. If the limit forbids that, the store is full.
func (t *table[T]) grow(s *Store, squares []T, hash hasher[T]) []T {
	if s.err != nil {
		return squares
	}
	wanted := t.affordableBuckets(s)
	if wanted <= t.buckets()+t.buckets()/16 { // a gain this small is not worth a new index
		s.err = s.Exceeded()
		return squares
	}
	err := t.slots.Grow(wanted * probe.BucketSlots)
	if err == nil {
		err = t.items.Grow(wanted * squaresPerBucket)
	}
	if err == nil {
		squares = t.items.Items[:len(squares)]
	} else {
		s.err = fmt.Errorf("growing the pattern's quadtree: %w", err)
	}
	t.reindex(s, squares, hash)
	return squares
}

// affordableBuckets returns how many buckets the table is to grow to.
func (t *table[T]) affordableBuckets(s *Store) int {
	const collectorBytes = 1 // for each square
	bucketBytes := squaresPerBucket*(int64(unsafe.Sizeof(*new(T)))+collectorBytes) + 4*probe.BucketSlots
	have := t.buckets()
	wanted := have + max(4, have/2, min(2*have, quickGrowth))

	limit := budget.Memory(s.Limit)
	if !limit.Fits(float64(s.Bytes() - t.bytes() + int64(wanted)*bucketBytes)) {
		spare := limit.Bytes() - s.Bytes() - collectorBytes*int64(len(s.Nodes)+len(s.leaves))
		wanted = have + int(spare/bucketBytes*3/4) // the other table may need the rest
	}
	return min(wanted, leafBit/squaresPerBucket) // an ID has no more bits
}

// shrink makes a table as small as its squares allow, and returns them.
func (t *table[T]) shrink(s *Store, squares []T, hash hasher[T]) ([]T, error) {
	buckets := len(squares)/squaresPerBucket + 1
	if buckets*squaresPerBucket >= len(t.items.Items) {
		return squares, nil
	}
	err := errors.Join(t.items.Shrink(buckets*squaresPerBucket), t.slots.Shrink(buckets*probe.BucketSlots))
	squares = t.items.Items[:len(squares)]
	t.reindex(s, squares, hash)
	return squares, err
}

// start returns the slot at which a search begins, and the tag that it looks for.
func (t *table[T]) start(hash uint64) (slot int, tag uint32) {
	return int(probe.Bucket(hash, len(t.slots.Items))) * probe.BucketSlots, uint32(hash>>32) &^ t.mask
}

// after returns the slot that a search goes to next.
func (t *table[T]) after(slot int) int {
	slot++
	if slot == len(t.slots.Items) {
		return 0
	}
	return slot
}

// guess gives, for each hash, the square that a search is likely to find, or 0. They are on their way into cache.
// It also gives the place in its bucket at which the search may go on, until the table grows.
func (t *table[T]) guess(guesses []ID, places []uint32, squares []T, hashes []uint64) {
	if len(t.slots.Items) == 0 {
		clear(guesses[:len(hashes)])
		clear(places)
		return
	}
	if invariant.Checked {
		t.checkBuckets(hashes) // the assembly does not
	}
	probe.Probe(guesses, places, hashes, t.slots.Items, t.mask, squares)
}
