package frontier

import (
	"context"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// A list is states, each with a value of one or more words.
//
// Invariant: the states rise strictly. Between stages, they have no bit outside the frontier.
type list struct {
	states, values []uint64
}

// withSlack returns the capacity to take for n items. Less slack means more allocations, and more wastes memory.
func withSlack(n int) int { return n + n/4 }

// resize sets the length of a list whose values have one word. Its contents are lost if it outgrows its storage.
func (l *list) resize(n int) {
	if cap(l.states) < n {
		l.states = make([]uint64, withSlack(n))
		l.values = make([]uint64, withSlack(n))
	}
	l.states = l.states[:n]
	l.values = l.values[:n]
}

// check asserts the invariant of a list that has been through a stage.
func (l *list) check(st *stage, words int) {
	invariant.Assert(len(l.values) == words*len(l.states), "a list has not one value for each state")
	highest := (st.bit<<1 - 1) >> len(st.drops)
	for i, state := range l.states {
		invariant.Assert(i == 0 || l.states[i-1] < state, "the states of a list do not rise")
		invariant.Assert(state <= highest, "a state has a bit outside the frontier")
	}
}

// merge removes one bit from sorted states. It calls visit with each new state, in order, and with the positions of
// the one or two old states that it comes from: j is -1 if there is no second. It stops early if ctx ends.
func merge(ctx context.Context, states []uint64, bit uint, visit func(state uint64, i, j int)) {
	low := uint64(1)<<bit - 1
	visits := 1
	for i := 0; i < len(states); {
		// The states that agree above the bit form two sorted runs: from i with it clear, and from middle with it set.
		high := states[i] >> bit &^ 1
		middle := i
		for middle < len(states) && states[middle]>>bit == high {
			middle++
		}
		end := middle
		for end < len(states) && states[end]>>bit == high|1 {
			end++
		}

		// Merge the runs by their low bits. The high ones move down a place.
		top := high >> 1 << bit
		for j := middle; i < middle || j < end; visits++ {
			if visits%pollStates == 0 && ctx.Err() != nil {
				return
			}
			switch {
			case j == end || i < middle && states[i]&low < states[j]&low: // only in the first run
				visit(top|states[i]&low, i, -1)
				i++
			case i == middle || states[j]&low < states[i]&low: // only in the second
				visit(top|states[j]&low, j, -1)
				j++
			default: // in both
				visit(top|states[i]&low, i, j)
				i++
				j++
			}
		}
		i = end
	}
}
