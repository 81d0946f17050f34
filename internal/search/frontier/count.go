package frontier

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// To count, a state's value is the number of partial solutions that end in it. A branch copies it, and a merge adds
// two. After the last stage the frontier is empty, and the value of its one state is the answer.

// A counter holds the list of a count. Each step reads now and fills next, and then the two change places.
type counter struct {
	now, next *countList
	words     int    // in each value, low word first
	topBits   uint64 // the bits in use in the values' top words
}

// A countList is a list that lies outside Go's heap.
// It may take gigabytes, and there it grows with no copy or garbage.
type countList struct {
	list
	stateStore, valueStore arena.Array[uint64]
}

// resize makes room for n states. It keeps what fits of the old ones.
func (l *countList) resize(n, words int) error {
	if len(l.stateStore.Items) < n {
		if err := l.stateStore.Grow(withSlack(n)); err != nil {
			return err
		}
	}
	if len(l.valueStore.Items) < n*words {
		if err := l.valueStore.Grow(withSlack(n) * words); err != nil {
			return err
		}
	}
	l.states = l.stateStore.Items[:n]
	l.values = l.valueStore.Items[:n*words]
	return nil
}

func (l *countList) free() {
	l.stateStore.Free()
	l.valueStore.Free()
}

// Count returns the number of solutions. It calls progress after each variable.
func Count(ctx context.Context, c Circuit, room budget.Room, progress func(done, total int)) (*big.Int, error) {
	stages, ok, err := plan(ctx, c)
	if !ok {
		return new(big.Int), err
	}
	n := counter{now: new(countList), next: new(countList), words: 1}
	defer n.now.free()
	defer n.next.free()
	if err := n.now.resize(1, 1); err != nil {
		return nil, err
	}
	n.now.values[0] = 1 // the empty partial solution
	for i := range stages {
		st := &stages[i]
		if err := room.Check(n.nextStageBytes(), "counting"); err != nil {
			return nil, err
		}
		if err := n.branch(ctx, st); err != nil {
			return nil, err
		}
		for _, bit := range st.drops {
			if err := n.drop(ctx, bit); err != nil {
				return nil, err
			}
		}
		if invariant.Checked {
			n.now.check(st, n.words)
		}
		progress(i+1, len(stages))
	}
	var total []byte
	for _, word := range slices.Backward(n.now.values) {
		total = binary.BigEndian.AppendUint64(total, word)
	}
	return new(big.Int).SetBytes(total), nil
}

// nextStageBytes returns the most memory that the next stage can take.
func (n *counter) nextStageBytes() float64 {
	const copies = 2 * 2 * 1.25     // two lists, each of which may double, and has slack
	entryWords := 1 + (n.words + 1) // a state, and a value that may gain a word
	return float64(len(n.now.states)) * float64(entryWords) * 8 * copies
}

// branch gives each state both values of a stage's variable, and keeps those that pass its checks.
func (n *counter) branch(ctx context.Context, st *stage) error {
	from, to := n.now, n.next
	words := n.words
	if err := to.resize(2*len(from.states)+1, words); err != nil {
		return err
	}
	kept := 0
	for _, bit := range [2]uint64{0, st.bit} {
		for i, state := range from.states {
			if i%pollStates == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			// Write the entry in any case. If it fails, the next one takes its place.
			to.states[kept] = state | bit
			for w := range words {
				to.values[kept*words+w] = from.values[i*words+w]
			}
			kept += st.passes(state | bit)
		}
	}
	n.swap(kept, words)
	return nil
}

// drop removes a bit from the states, and adds up the counts of those that become one.
func (n *counter) drop(ctx context.Context, bit uint) error {
	from, to := n.now, n.next
	oldWords := n.words
	words := oldWords + int(n.topBits>>63) // if a value uses its highest bit, a sum might not fit
	if err := to.resize(len(from.states), words); err != nil {
		return err
	}
	kept := 0
	topBits := uint64(0)
	merge(ctx, from.states, bit, func(state uint64, i, j int) {
		sum := to.values[kept*words:][:words]
		sum[words-1] = 0 // in case it is a new word
		carry := uint64(0)
		for w := range oldWords {
			other := uint64(0)
			if j >= 0 {
				other = from.values[j*oldWords+w]
			}
			sum[w], carry = bits.Add64(from.values[i*oldWords+w], other, carry)
		}
		if invariant.Checked {
			invariant.Assert(carry == 0 || words > oldWords, "a count has overflowed")
		}
		sum[words-1] += carry
		topBits |= sum[words-1]
		to.states[kept] = state
		kept++
	})
	n.topBits = topBits
	n.swap(kept, words)
	return ctx.Err() // the merge may be cut short
}

// swap makes the list just filled the present one.
func (n *counter) swap(kept, words int) {
	n.next.states = n.next.states[:kept]
	n.next.values = n.next.values[:kept*words]
	n.now, n.next = n.next, n.now
	n.words = words
}
