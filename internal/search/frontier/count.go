package frontier

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Circuit is variables 1 to Vars under cell constraints, none of which negates a variable.
type Circuit struct {
	Rule  rule.Rule
	Vars  int
	Cells []sat.Cell
}

// A counter holds for each state the number of partial solutions that end in it, low word first.
type counter struct {
	now, next *countList
	words     int
	top       uint64 // the bits in use in the top words
}

// A countList is a list that lies outside Go's heap. It may take gigabytes, and there it grows with no copy or garbage.
type countList struct {
	list
	stateStore, valueStore arena.Array[uint64]
}

// resize makes room for n states. It keeps what fits of the old ones.
func (l *countList) resize(n, words int) (err error) {
	if len(l.stateStore.Items) < n {
		err = l.stateStore.Grow(n + n/4)
	}
	if len(l.valueStore.Items) < n*words && err == nil {
		err = l.valueStore.Grow((n + n/4) * words)
	}
	if err == nil {
		l.states, l.values = l.stateStore.Items[:n], l.valueStore.Items[:n*words]
	}
	return err
}

func (l *countList) free() {
	l.stateStore.Free()
	l.valueStore.Free()
}

// Count returns the number of solutions. It calls progress after each variable.
func Count(ctx context.Context, c Circuit, room budget.Room, progress func(done, total int)) (*big.Int, error) {
	stages, ok, err := plan(ctx, c.Rule, c.Vars, c.Cells)
	if !ok {
		return new(big.Int), err
	}
	n := counter{now: new(countList), next: new(countList), words: 1}
	defer n.now.free()
	defer n.next.free()
	if err := n.now.resize(1, 1); err != nil {
		return nil, err
	}
	n.now.values[0] = 1
	for i := range stages {
		// Both lists may double, gain a word, and have slack.
		if err := room.Check(float64(len(n.now.states))*float64(n.words+2)*8*5, "counting"); err != nil {
			return nil, err
		}
		if err := n.branch(ctx, &stages[i]); err != nil {
			return nil, err
		}
		for _, bit := range stages[i].drops {
			if err := n.drop(ctx, bit); err != nil {
				return nil, err
			}
		}
		progress(i+1, len(stages))
	}
	var total []byte
	for _, word := range slices.Backward(n.now.values) {
		total = binary.BigEndian.AppendUint64(total, word)
	}
	return new(big.Int).SetBytes(total), nil
}

func (n *counter) branch(ctx context.Context, st *stage) error {
	from, to, words := n.now, n.next, n.words
	if err := to.resize(2*len(from.states)+1, words); err != nil {
		return err
	}
	kept := 0
	for _, bit := range [2]uint64{0, st.bit} {
		for i, state := range from.states {
			if i%pollStates == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			to.states[kept] = state | bit
			for w := range words {
				to.values[kept*words+w] = from.values[i*words+w]
			}
			kept += st.passes(state | bit)
		}
	}
	n.turn(kept, words)
	return nil
}

func (n *counter) drop(ctx context.Context, bit uint) error {
	from, to, old := n.now, n.next, n.words
	words := old + int(n.top>>63) // a sum might not fit
	if err := to.resize(len(from.states), words); err != nil {
		return err
	}
	kept, top := 0, uint64(0)
	merge(ctx, from.states, bit, func(state uint64, i, j int) {
		sum, carry := to.values[kept*words:][:words], uint64(0)
		sum[words-1] = 0
		for w := range old {
			other := uint64(0)
			if j >= 0 {
				other = from.values[j*old+w]
			}
			sum[w], carry = bits.Add64(from.values[i*old+w], other, carry)
		}
		sum[words-1] += carry
		to.states[kept], kept, top = state, kept+1, top|sum[words-1]
	})
	n.top = top
	n.turn(kept, words)
	return ctx.Err() // the merge may be cut short
}

// turn makes the list just filled the present one.
func (n *counter) turn(kept, words int) {
	n.next.states, n.next.values = n.next.states[:kept], n.next.values[:kept*words]
	n.now, n.next, n.words = n.next, n.now, words
}
