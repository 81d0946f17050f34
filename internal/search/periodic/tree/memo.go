package tree

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/vida-life/vida/internal/sys/arena"
)

// A Memo remembers what lies below states that were met before: a transposition table. All threads share it.
//
// It compares whole keys, so it never takes one state for another. But it may forget any entry, which only costs time.
type Memo struct {
	// A slot is a guard, a key and a value. A key lies in one of the probes slots from that of its hash on.
	words               arena.Array[uint64]
	keyWords, slotWords int
	slots               int
	// Each thread writes filled and reads the rest, so they lie in different cache lines.
	_      [64]byte
	filled atomic.Int64
}

// The states of a slot's guard. A thread that finds it busy does not wait, but does without the entry.
const (
	empty = iota
	busy
	full
)

const (
	// probes is how many slots a key may lie in. With fewer, entries are lost while there is room.
	// With more, a miss in a full table takes long.
	probes = 8
	// firstSlots is the size of a new memo. With fewer, it is full before it can grow. With more, each of the many
	// small searches pays for clearing it.
	firstSlots = 1 << 12
	// firstBytes takes its place where entries are huge.
	firstBytes = 256 << 10
	// growth is the factor by which a memo grows. With less, it is copied more often. With more, it is mostly empty.
	growth = 4
)

func newMemo(keyWords, valueWords, slots int) (*Memo, error) {
	m := &Memo{keyWords: keyWords, slotWords: 1 + keyWords + valueWords, slots: slots}
	return m, m.words.Grow((slots + probes) * m.slotWords)
}

func (m *Memo) bytes() float64 { return float64(m.words.Bytes()) }

// home returns the first slot that a key may lie in, and the slots after it.
func (m *Memo) home(key []uint64) []uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash := uint64(golden)
	for _, word := range key {
		high, low := bits.Mul64(hash^word, golden)
		hash = high ^ low
	}
	slot, _ := bits.Mul64(hash*golden, uint64(m.slots))
	return m.words.Items[int(slot)*m.slotWords:][:probes*m.slotWords]
}

// Get copies the value of a key, and reports whether it has one.
func (m *Memo) Get(key, value []uint64) bool {
	for slots := m.home(key); len(slots) > 0; slots = slots[m.slotWords:] {
		if !atomic.CompareAndSwapUint64(&slots[0], full, busy) {
			return false
		}
		isMatch := slices.Equal(slots[1:1+m.keyWords], key)
		if isMatch {
			copy(value, slots[1+m.keyWords:m.slotWords])
		}
		atomic.StoreUint64(&slots[0], full)
		if isMatch {
			return true
		}
	}
	return false
}

// Put sets the value of a key, and reports whether that had one. If all its slots are taken, it replaces an entry.
func (m *Memo) Put(key, value []uint64) (had bool) {
	slots := m.home(key)
	victim := int(key[0]^key[0]>>17) & (probes - 1)
	for probe := range probes + 1 {
		isLast := probe == probes
		if isLast {
			probe = victim
		}
		slot := slots[probe*m.slotWords:][:m.slotWords]
		guard := atomic.SwapUint64(&slot[0], busy)
		if guard == busy {
			return false
		}
		had = guard == full && slices.Equal(slot[1:1+m.keyWords], key)
		takesIt := had || guard == empty || isLast
		if takesIt {
			copy(slot[1:], key)
			copy(slot[1+m.keyWords:], value)
		}
		atomic.StoreUint64(&slot[0], full)
		if guard == empty {
			m.filled.Add(1)
		}
		if takesIt {
			break
		}
	}
	return had
}

// grown returns a larger memo with the same entries, if m is half full and the two fit in some bytes. Else it returns
// m. No other call may be under way.
func (m *Memo) grown(room float64) *Memo {
	slots := min(growth*m.slots, int((room-m.bytes())/m.bytes()*float64(m.slots)))
	if 2*int(m.filled.Load()) < m.slots || slots < 2*m.slots {
		return m
	}
	larger, err := newMemo(m.keyWords, m.slotWords-1-m.keyWords, slots)
	if err != nil {
		return m // a memo of any size will do
	}
	for slot := range slices.Chunk(m.words.Items, m.slotWords) {
		if slot[0] == full {
			larger.Put(slot[1:1+m.keyWords], slot[1+m.keyWords:])
		}
	}
	m.words.Free()
	return larger
}

// A Key packs the bits of a state into words.
type Key struct {
	Words []uint64
	used  uint // bits
}

// Clear empties the key.
func (k *Key) Clear() {
	clear(k.Words)
	k.used = 0
}

// Add appends a number that has at most the given bits, up to 64.
func (k *Key) Add(number uint64, width uint) {
	word, shift := k.used/64, k.used%64
	k.Words[word] |= number << shift
	if shift+width > 64 {
		k.Words[word+1] = number >> (64 - shift)
	}
	k.used += width
}
