package rows

import (
	"math"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/search/periodic/tree"
)

// The key of a state in the memo is its rows, the twins that its path differs from, and its phase, if the rows that
// can follow depend on that.
//
// The search for any ship in a strip only asks whether the empty state can be reached. So it goes on from each state
// once, and the memo has the states that it has entered. Every other search must meet a state again if a ship lies
// below it. There the memo has the states that lead nowhere, each with the places that were left before the end.

// states is a walker's record of states.
type states struct {
	memo  *tree.Memo
	words int // of a key
	// packed has the state that ends at each place, as the low bits of a key. The last row is the lowest.
	packed []uint64
	key    []uint64
	value  []uint64
	// hasPhases says that states which differ in their phase alone are not the same.
	hasPhases bool
}

// tagBits returns the bits of a key that are not for rows.
func (s *Space) tagBits() int { return len(s.twins) + bits.Len(uint(s.period)) }

func (s *Space) keyWords() int { return (s.stateRows()*int(s.width)+s.tagBits())/64 + 1 }

// entersOnce reports whether the memo has the states that have been entered.
func (s *Space) entersOnce() bool { return s.goal == tree.Any && s.problem.IsStrip() }

func (s *Space) valueWords() int {
	if s.entersOnce() {
		return 0
	}
	return 1
}

func newStates(s *Space, memo *tree.Memo) states {
	words := s.keyWords()
	return states{
		memo:      memo,
		words:     words,
		key:       make([]uint64, words),
		value:     make([]uint64, s.valueWords()),
		hasPhases: s.ties > 1 || s.glides || s.drifts(),
	}
}

func (s *states) makeRoomForStates(places int) {
	s.packed = append(s.packed, make([]uint64, max(0, places*s.words-len(s.packed)))...)
}

func (s *states) stateAt(n int) []uint64 { return s.packed[n*s.words:][:s.words] }

// setState packs the state that ends at a place, from the one before.
func (w *walker) setState(n int) {
	state := w.stateAt(n)
	carry := uint64(w.rows[n])
	for i, word := range w.stateAt(n - 1) {
		state[i] = word<<(w.width&63) | carry
		carry = word >> ((64 - w.width) & 63)
	}
	used := uint(w.stateRows()) * w.width
	state[used/64] &= 1<<(used%64) - 1
	clear(state[used/64+1:])
}

// repeatsAState reports whether a path has been in the same state before, in the same phase, and has brought nothing to
// its period since. The rows between can then be left out of any ship, which leaves one that has no more cells.
func (w *walker) repeatsAState(n int, p path) bool {
	state := w.stateAt(n)
	for at := n - w.period; at >= p.lastGain; at -= w.period {
		if w.packed[at*w.words] == state[0] && slices.Equal(w.stateAt(at), state) {
			return true
		}
	}
	return false
}

func (w *walker) makeKey(n int, p path) {
	tag := uint64(p.differs)
	if w.hasPhases {
		tag |= uint64(w.places[n].generation) << len(w.twins)
	}
	copy(w.key, w.stateAt(n))
	w.key[w.words-1] |= bits.Reverse64(tag)
}

// sampleBits says that one state in 1<<sampleBits goes to the memo. Two paths that have joined soon meet such a state.
// With fewer bits, looks in the memo, each of which misses the cache, take much of the time. With more, the search goes
// far before it sees that paths have joined.
const sampleBits = 3

// isSampled reports whether a state is one for the memo.
func (w *walker) isSampled(n int) bool {
	const golden = 0x9e3779b97f4a7c15
	return w.stateAt(n)[0]*golden>>(64-sampleBits) == 0
}

// recalls reports whether the search need not go on from a state.
func (w *walker) recalls(n int, p path) bool {
	if !w.isSampled(n) {
		return false
	}
	w.makeKey(n, p)
	if w.entersOnce() {
		return w.memo.Put(w.key, nil)
	}
	return w.memo.Get(w.key, w.value) && int(w.value[0]) >= w.placesLeft(n)
}

// remember notes that no ship lies below a state.
func (w *walker) remember(n int, p path) {
	if w.isSampled(n) && !w.entersOnce() {
		w.makeKey(n, p)
		w.value[0] = uint64(w.placesLeft(n))
		w.memo.Put(w.key, w.value)
	}
}

// placesLeft returns how many places after n may hold a live cell.
func (w *walker) placesLeft(n int) int {
	if w.problem.IsStrip() {
		return math.MaxInt32
	}
	return max(0, w.end-n-1)
}
