package backtrack

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/sat"
)

// The key of a node at a cut is the number of the cut, the demands that are met, and the values of the frontier.
// For the goal Count, the value is the number of patterns below. For the others it is an allowance: each pattern below
// has at least so large a population after the cut. Without a bound, that is more than any pattern has.

// A node whose search is postponed leaves no value. If it had more children than a trip can try, it never would, and it
// would be searched anew each time that it is met. So its entry then counts the tries, and each doubles the trip.

const (
	// postponed marks the last word of a value that counts tries. No count and no allowance has that bit.
	postponed = 1 << 63
	// mostDoublings bounds how often a trip is doubled. With fewer, wide boxes are searched again and again.
	// With more, progress and checkpoints wait longer for a trip.
	mostDoublings = 7
)

// recall is a walker's use of the memo.
type recall struct {
	memo *tree.Memo
	// These are by cut, since a node's are needed again when the search comes back to it.
	keys []tree.Key
	// countsBefore has the count when the search came to the node.
	countsBefore [][]uint64

	count []uint64 // of the patterns in this trip, the lowest word first
	value []uint64
	spare tree.Key
	// tries has, by cut, how often the search below the node there has been postponed.
	tries []int
}

func newRecall(s *Space, memo *tree.Memo) recall {
	words := s.traits.ValueWords
	r := recall{memo: memo, count: make([]uint64, words), value: make([]uint64, words)}
	r.tries = make([]int, len(s.cuts))
	r.spare.Words = make([]uint64, s.traits.KeyWords)
	for range s.cuts {
		r.keys = append(r.keys, tree.Key{Words: make([]uint64, s.traits.KeyWords)})
		r.countsBefore = append(r.countsBefore, make([]uint64, words))
	}
	return r
}

// recalls reports whether the memo settles what lies below a node at a cut. It adds the patterns there to the count.
func (w *walker) recalls(n node) bool {
	key, frontiers := &w.keys[n.cut], w.cuts[n.cut].frontiers
	w.pack(key, n, frontiers[0])
	for _, image := range frontiers[1:] {
		w.pack(&w.spare, n, image)
		if slices.Compare(w.spare.Words, key.Words) < 0 {
			*key, w.spare = w.spare, *key
		}
	}

	isKnown := w.memo.Get(key.Words, w.value)
	w.tries[n.cut] = 0
	if last := w.value[len(w.value)-1]; isKnown && last&postponed != 0 {
		isKnown = false
		w.tries[n.cut] = int(last &^ postponed)
		w.extraWork = max(w.extraWork, w.traits.TripWork<<w.tries[n.cut])
	}
	switch {
	case w.goal != tree.Count:
		return isKnown && int(w.value[0]) >= w.allowance(n)
	case isKnown:
		w.add(w.value)
	default:
		copy(w.countsBefore[n.cut], w.count)
	}
	return isKnown
}

// pack makes the key of a node, with the values of a frontier.
func (w *walker) pack(key *tree.Key, n node, frontier []sat.Lit) {
	key.Clear()
	key.Add(uint64(n.cut), uint(bits.Len(uint(len(w.cuts)))))
	key.Add(uint64(n.met), uint(len(w.demands)))
	values := w.values
	for len(frontier) > 0 {
		part := frontier[:min(len(frontier), 64)]
		var word uint64
		for _, l := range part {
			word = 2*word + uint64(values[l]-dead)
		}
		key.Add(word, uint(len(part)))
		frontier = frontier[len(part):]
	}
}

// allowance returns the population that a pattern must stay below, after a node.
func (w *walker) allowance(n node) int { return w.trip.Bound - n.population }

// remember stores what has been found below a node, for which recalls returned false.
func (w *walker) remember(n node) {
	w.value[0] = uint64(w.allowance(n))
	if w.goal == tree.Count {
		var borrow uint64
		for i, before := range w.countsBefore[n.cut] {
			w.value[i], borrow = bits.Sub64(w.count[i], before, borrow)
		}
	}
	w.memo.Put(w.keys[n.cut].Words, w.value)
}

// rememberATry notes that the search below a node has been postponed.
func (w *walker) rememberATry(n node) {
	w.value[len(w.value)-1] = postponed | uint64(min(w.tries[n.cut]+1, mostDoublings))
	w.memo.Put(w.keys[n.cut].Words, w.value)
}

func (r *recall) add(number []uint64) {
	var carry uint64
	for i, word := range number {
		r.count[i], carry = bits.Add64(r.count[i], word, carry)
	}
}

func (r *recall) countOne() {
	clear(r.value)
	r.value[0] = 1
	r.add(r.value)
}

// takeCount moves the count into a number that is 0.
func (r *recall) takeCount(into *big.Int) {
	for i := len(r.count) - 1; i >= 0; i-- {
		into.Lsh(into, 64).Add(into, new(big.Int).SetUint64(r.count[i]))
	}
	clear(r.count)
}
