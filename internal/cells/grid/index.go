package grid

import (
	"math/bits"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// An Index maps pairs of integers, such as the places of tiles, to numbers
// above 0. It is several times as quick as a Go map. The zero Index is empty.
type Index struct {
	slots []slot // a hash table with linear probing: a power of two of them, at most half in use
	used  int
}

type slot struct {
	x, y  int64
	value uint32
}

// BytesPerEntry is the most that an entry of an Index takes, also while the index grows: it then has two slots of
// 24 bytes in the old table, and four in the new.
const BytesPerEntry = 6 * 24

// find returns the slot that holds (x, y), or else the empty one that would. The hash is a folded multiplication.
func (ix *Index) find(x, y int64) *slot {
	high, low := bits.Mul64(uint64(x)*0x9e3779b97f4a7c15+uint64(y), 0xd6e8feb86659fd93)
	for i := high ^ low; ; i++ {
		s := &ix.slots[i&uint64(len(ix.slots)-1)]
		if s.value == 0 || s.x == x && s.y == y {
			return s
		}
	}
}

// Get returns the number at (x, y), or 0.
func (ix *Index) Get(x, y int64) uint32 {
	if ix.used == 0 {
		return 0
	}
	return ix.find(x, y).value
}

// Put sets the number at (x, y), which has none yet.
func (ix *Index) Put(x, y int64, value uint32) {
	if invariant.Checked {
		invariant.Assert(value != 0, "an index is given the number that marks an empty slot")
		invariant.Assert(ix.Get(x, y) == 0, "an index is given a second number for one place")
	}
	ix.used++
	if 2*ix.used > len(ix.slots) {
		ix.Reserve(ix.used)
	}
	*ix.find(x, y) = slot{x, y, value}
}

// Reserve makes room for n entries in all.
func (ix *Index) Reserve(n int) {
	old := ix.slots
	if 2*n <= len(old) {
		return
	}
	ix.slots = make([]slot, max(16, 1<<bits.Len(uint(2*n-1))))
	for _, s := range old {
		if s.value != 0 {
			*ix.find(s.x, s.y) = s
		}
	}
}

// Clear removes all entries, and keeps the storage.
func (ix *Index) Clear() {
	clear(ix.slots)
	ix.used = 0
}
