package grid

import "math/bits"

// An Index maps pairs of integers, such as the places of tiles, to numbers
// above 0. It is several times as quick as a Go map. The zero Index is empty.
type Index struct {
	slots []slot // open addressing, at most half full
	used  int
}

type slot struct {
	x, y  int64
	value uint32
}

// BytesPerEntry is the most that an entry of an Index takes, also while the index grows.
const BytesPerEntry = 6 * 24

func (ix *Index) find(x, y int64) *slot {
	high, low := bits.Mul64(uint64(x)*0x9e3779b97f4a7c15+uint64(y), 0xd6e8feb86659fd93)
	for i := high ^ low; ; i++ {
		if s := &ix.slots[i&uint64(len(ix.slots)-1)]; s.value == 0 || s.x == x && s.y == y {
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
	if ix.used++; 2*ix.used > len(ix.slots) {
		ix.Reserve(ix.used)
	}
	*ix.find(x, y) = slot{x, y, value}
}

// Reserve makes room for n entries in all.
func (ix *Index) Reserve(n int) {
	if old := ix.slots; 2*n > len(old) {
		ix.slots = make([]slot, max(16, 1<<bits.Len(uint(2*n-1))))
		for _, s := range old {
			if s.value != 0 {
				*ix.find(s.x, s.y) = s
			}
		}
	}
}

// Clear removes all entries, and keeps the storage.
func (ix *Index) Clear() {
	clear(ix.slots)
	ix.used = 0
}
