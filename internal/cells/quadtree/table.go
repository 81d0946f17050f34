package quadtree

import (
	"errors"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A table is an array of squares and an index to them, with open addressing.
//
// A search starts at a bucket of one cache line, and seldom leaves it. A slot
// holds a square's number in the bits of mask, and more of its hash above them.
// So a search seldom looks at a square that it does not want.
type table[T any] struct {
	items arena.Array[T]
	slots arena.Array[uint32]
	mask  uint32
	// partial says that some squares are missing from the index.
	partial bool
}

const (
	// perBucket is the most squares for each bucket.
	perBucket = 13
	// block is how many searches are under way at once.
	block = 128
)

type scratch struct {
	hashes          [block]uint64
	indexes, misses [block + 1]uint32
}

func (t *table[T]) bytes() int64 { return t.items.Bytes() + t.slots.Bytes() }

func (t *table[T]) free() {
	t.items.Free()
	t.slots.Free()
}

// makeRoom grows a table that is full, if the store's limit allows, and returns its squares.
func makeRoom[T any](s *Store, t *table[T], squares []T, hash func(*T) uint64) []T {
	if s.err != nil {
		return squares
	}
	// Unused squares take no memory, but the whole index does. So a large table grows by less.
	buckets := len(t.slots.Items) / probe.BucketSlots
	wanted := buckets + max(4, buckets/2, min(2*buckets, 1<<13))
	size := perBucket*(int64(unsafe.Sizeof(squares[0]))+1) + 4*probe.BucketSlots // the collector needs a byte for each square
	if limit := budget.Memory(s.Limit); !limit.Fits(float64(s.Bytes() - t.bytes() + int64(wanted)*size)) {
		wanted = buckets + int((limit.Bytes()-s.Bytes()-int64(len(s.Nodes)+len(s.leaves)))/size*3/4) // the other table may need the rest
	}
	if wanted = min(wanted, leafBit/perBucket); wanted <= buckets+buckets/16 {
		s.err = s.Exceeded()
		return squares
	}
	clear(t.slots.Items)
	if s.err = t.slots.Grow(wanted * probe.BucketSlots); s.err == nil {
		s.err = t.items.Grow(wanted * perBucket)
	}
	if s.err != nil {
		s.err = fmt.Errorf("growing the pattern's quadtree: %w", s.err)
	} else {
		squares = t.items.Items[:len(squares)]
	}
	t.index(s, squares, hash, new(scratch)) // the store's own is in use
	return squares
}

// shrink makes a table as small as its squares allow, and returns them.
func (t *table[T]) shrink(s *Store, squares []T, hash func(*T) uint64) ([]T, error) {
	buckets := len(squares)/perBucket + 1
	if buckets*perBucket >= len(t.items.Items) {
		return squares, nil
	}
	err := errors.Join(t.items.Shrink(buckets*perBucket), t.slots.Shrink(buckets*probe.BucketSlots))
	squares = t.items.Items[:len(squares)]
	clear(t.slots.Items)
	t.index(s, squares, hash, &s.scratch)
	return squares, err
}

// start returns the slot at which a search begins, and the tag that it looks for.
func (t *table[T]) start(hash uint64) (slot int, tag uint32) {
	return int(probe.Bucket(hash, len(t.slots.Items))) * probe.BucketSlots, uint32(hash>>32) &^ t.mask
}

func (t *table[T]) after(slot int) int {
	if slot++; slot == len(t.slots.Items) {
		return 0
	}
	return slot
}

// guess returns, for each hash, the square that a search is likely to find, or 0. They are on their way into cache.
func (t *table[T]) guess(squares []T, hashes []uint64, s *scratch) []uint32 {
	guesses := s.indexes[:len(hashes)]
	if len(t.slots.Items) == 0 {
		clear(guesses)
	} else {
		probe.Probe(guesses, hashes, t.slots.Items, t.mask, squares)
	}
	return guesses
}

// index enters squares in an empty index, unless the store stops.
func (t *table[T]) index(store *Store, squares []T, hash func(*T) uint64, s *scratch) {
	slots := t.slots.Items
	t.mask = 1<<bits.Len(uint(cap(squares))) - 1
	buckets := unsafe.Slice((*[probe.BucketSlots]uint32)(unsafe.Pointer(unsafe.SliceData(slots))), len(slots)/probe.BucketSlots)
	filled := make([]uint8, len(buckets)) // it fits in cache, and saves looking through each bucket
	t.partial = false
	for first := 1; first < len(squares); first += block {
		if first%pollSquares == 1 && first > 1 && store.Stopped() {
			t.partial = true
			return
		}
		hashes := s.hashes[:min(block, len(squares)-first)]
		for n := range hashes {
			hashes[n] = hash(&squares[first+n])
			s.indexes[n] = probe.Bucket(hashes[n], len(slots))
		}
		probe.Prefetch(buckets, s.indexes[:len(hashes)])
		for n, h := range hashes {
			b := int(s.indexes[n])
			for filled[b] == probe.BucketSlots {
				b = (b + 1) % len(buckets)
			}
			buckets[b][filled[b]] = uint32(h>>32)&^t.mask | uint32(first+n)
			filled[b]++
		}
	}
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return high ^ low
}

// halves returns the northern and the southern children, as a word each.
func halves(k *Kids) (north, south uint64) {
	return uint64(k[0]) | uint64(k[1])<<32, uint64(k[2]) | uint64(k[3])<<32
}

// differ returns 0 just if the children are the same.
func differ(a, b *Kids) uint64 {
	an, as := halves(a)
	bn, bs := halves(b)
	return (an ^ bn) | (as ^ bs)
}

func hashKids(k *Kids) uint64 {
	h := mix(halves(k)) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func hashNode(n *Node) uint64 { return hashKids(&n.Kids) }

func words(l *Leaf) *[4]uint64 { return (*[4]uint64)(unsafe.Pointer(l)) }

func differLeaves(a, b *Leaf) uint64 {
	v, w := words(a), words(b)
	return (v[0] ^ w[0]) | (v[1] ^ w[1]) | (v[2] ^ w[2]) | (v[3] ^ w[3])
}

func hashLeaf(l *Leaf) uint64 {
	w := words(l)
	return mix(mix(w[0], w[1]), mix(w[2], w[3])+1)
}

// one returns 1 if a word is not 0, without a branch.
func one(w uint64) int { return int((w | -w) >> 63) }
