package frontier

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/rule"
	"github.com/vida-life/vida/internal/solver"
)

// A Circuit is variables 1 to Vars under cell constraints, none of which negates a variable.
type Circuit struct {
	Rule  rule.Rule
	Vars  int
	Cells []solver.Cell
}

// A counter holds for each state the number of partial solutions that end in it, low word first.
type counter struct {
	now, next list
	words     int
	top       uint64 // the bits in use in the top words
}

// Count returns the number of solutions. It calls progress after each variable.
func Count(ctx context.Context, c Circuit, room budget.Room, progress func(done, total int)) (*big.Int, error) {
	stages, ok, err := plan(ctx, c.Rule, c.Vars, c.Cells)
	if !ok {
		return new(big.Int), err
	}
	n := counter{now: list{[]uint64{0}, []uint64{1}}, words: 1}
	for i := range stages {
		// Both lists may double, gain a word, and have slack.
		most := float64(len(n.now.states)) * float64(n.words+2) * 8 * 5
		if err := room.Check(most, "counting"); err != nil {
			return nil, err
		}
		if 2*len(n.now.states) >= cap(n.next.states) {
			n.next = list{}
			room.MakeWay(most / 2)
		}
		n.branch(ctx, &stages[i])
		for _, bit := range stages[i].drops {
			n.drop(ctx, bit)
		}
		if err := ctx.Err(); err != nil { // the lists may be cut short
			return nil, err
		}
		progress(i+1, len(stages))
	}
	var total []byte
	for _, word := range slices.Backward(n.now.values) {
		total = binary.BigEndian.AppendUint64(total, word)
	}
	return new(big.Int).SetBytes(total), nil
}

func (n *counter) branch(ctx context.Context, st *stage) {
	from, to, words := &n.now, &n.next, n.words
	to.resize(2*len(from.states)+1, words)
	kept := 0
	for _, bit := range [2]uint64{0, st.bit} {
		for i, state := range from.states {
			if i%pollStates == 0 && ctx.Err() != nil {
				break
			}
			to.states[kept] = state | bit
			for w := range words {
				to.values[kept*words+w] = from.values[i*words+w]
			}
			kept += st.passes(state | bit)
		}
	}
	n.turn(kept, words)
}

func (n *counter) drop(ctx context.Context, bit uint) {
	from, to, old := &n.now, &n.next, n.words
	words := old + int(n.top>>63) // a sum might not fit
	to.resize(len(from.states), words)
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
}

// turn makes the list just filled the present one.
func (n *counter) turn(kept, words int) {
	n.next.resize(kept, words)
	n.now, n.next, n.words = n.next, n.now, words
}
