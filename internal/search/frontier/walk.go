package frontier

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// A tally has a count for each state of a torus. Most are zero, so the others are listed, and only those are visited.
//
// Invariant: a state is listed, and is once in states, exactly if its count is not zero.
type tally struct {
	counts []big.Word // low word first
	listed []bool
	states []uint32
}

// A walk counts the ways from one first state to each other. A step reads now and fills next, and then swaps them.
type walk struct{ now, next tally }

func (t *torus) newWalk() *walk { return &walk{t.newTally(), t.newTally()} }

func (t *torus) newTally() tally {
	return tally{counts: make([]big.Word, t.states()*t.words), listed: make([]bool, t.states())}
}

// count returns the words of a state's count.
func (t *torus) count(of *tally, state uint32) []big.Word {
	return of.counts[int(state)*t.words:][:t.words]
}

// empty makes all counts zero.
func (t *torus) empty(of *tally) {
	for _, state := range of.states {
		of.listed[state] = false
		clear(t.count(of, state))
	}
	of.states = of.states[:0]
}

// start begins a walk anew, at a state.
func (t *torus) start(w *walk, state uint32) {
	t.empty(&w.now)
	w.now.states = append(w.now.states, state)
	w.now.listed[state] = true
	t.count(&w.now, state)[0] = 1
}

// addClosedWalks adds to sum the number of parents whose rows 0 and 1 are first.
func (t *torus) addClosedWalks(ctx context.Context, first uint32, down, up *walk, sum *big.Int) error {
	if !t.known[0].allows(uint8(first>>t.width)) || !t.known[1].allows(uint8(t.lastRow(first))) {
		return nil
	}
	t.start(down, first)
	t.start(up, t.reversed(first))

	// The walks take turns, until each row of the target has been the middle one. They then end on the same two rows.
	height := len(t.tables)
	for turn := range height {
		if err := ctx.Err(); err != nil {
			return err
		}
		w := down
		middle := 1 + turn/2
		added := middle + 1
		if turn%2 == 1 {
			w = up
			added = height - 1 - turn/2
			middle = (added + 1) % height
		}
		t.step(ctx, w, middle, added)
		if len(w.now.states) == 0 {
			return ctx.Err() // no parent starts so, unless the step was cut short
		}
	}
	if err := ctx.Err(); err != nil { // the last step may be cut short
		return err
	}
	return t.addProducts(ctx, &down.now, &up.now, sum)
}

// step adds a row of the parent to a walk, and so meets the target's row at middle. It may stop early if ctx ends.
func (t *torus) step(ctx context.Context, w *walk, middle, added int) {
	table := t.tables[middle]
	known := t.known[added]
	next := &w.next
	t.empty(next)
	for _, state := range w.now.states {
		if t.words > 1 && ctx.Err() != nil { // with counts of one word, a whole step is short
			break
		}
		count := t.count(&w.now, state)
		shifted := t.lastRow(state) << t.width
		for _, row := range table.rows[table.from[state]:table.from[state+1]] {
			if !known.allows(row) {
				continue
			}
			to := shifted | uint32(row)
			if !next.listed[to] {
				next.listed[to] = true
				next.states = append(next.states, to)
			}

			// Each way to state is a way to the new one.
			if t.words == 1 {
				next.counts[to] += count[0]
				continue
			}
			sum := t.count(next, to)
			var word, carry uint
			for i := range sum {
				word, carry = bits.Add(uint(sum[i]), uint(count[i]), carry)
				sum[i] = big.Word(word)
			}
			if invariant.Checked {
				invariant.Assert(carry == 0, "the count of a walk has overflowed")
			}
		}
	}
	w.now, w.next = w.next, w.now
}

// addProducts adds to sum, for each state at which two walks meet, the product of their counts.
func (t *torus) addProducts(ctx context.Context, down, up *tally, sum *big.Int) error {
	// Small products add up in two words, which is much quicker than a big.Int. Below half, nothing can overflow.
	const half = 1 << (bits.UintSize - 1)
	var high, low uint
	var a, b, product big.Int
	for _, state := range up.states {
		other := t.reversed(state)
		if !down.listed[other] {
			continue
		}
		x, y := t.count(up, state), t.count(down, other)
		if t.words == 1 && high < half && max(x[0], y[0]) < half {
			productHigh, productLow := bits.Mul(uint(x[0]), uint(y[0]))
			var carry uint
			low, carry = bits.Add(low, productLow, 0)
			high += productHigh + carry
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		sum.Add(sum, product.Mul(a.SetBits(x), b.SetBits(y)))
	}
	sum.Add(sum, a.SetBits([]big.Word{big.Word(low), big.Word(high)}))
	return nil
}
