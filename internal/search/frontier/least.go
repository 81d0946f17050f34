package frontier

import (
	"context"
	"slices"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// To minimise, a state's value is the least cost of a partial solution that ends in it, and a link from which that
// solution can be traced back. The cost is the high half of the word, so where two states merge, the smaller value is
// the cheaper one and brings its link along. A state goes as soon as its cost reaches the bound.

const (
	// BytesPerWork is about the most memory that a unit of work takes.
	BytesPerWork = 12
	// workPerState limits the length of the list, to the work allowed divided by this.
	// With less, the lists would outgrow BytesPerWork. With more, a short and wide circuit is given up needlessly.
	workPerState = 16
	// manyLinks is the number of links beyond which room is taken for all that can come. Less takes that memory for
	// small circuits too. More copies long slices as they grow, which takes time and twice the memory.
	manyLinks = 1 << 20

	costShift = 32
)

// A Minimiser finds the cheapest solutions of circuits. It keeps its storage from one to the next.
type Minimiser struct {
	// Each step reads now and fills next, and then the two change places.
	now, next list
	// links has an entry for each state after each stage:
	// the link of the state that it came from, shifted left, and the value of the stage's variable.
	links []uint32
	// Work is the number of states that the last call went through.
	Work int
}

// Least returns the cheapest solution that costs less than bound, and its cost:
// values[v] is variable v's value, and costs[v] is paid if that is true. If there
// is none, values is nil and the cost is bound. After mostWork states, which
// must be below 2^30, it gives up with ErrTooWide.
func (m *Minimiser) Least(
	ctx context.Context, c Circuit, costs []uint32, bound uint32, mostWork int,
) (values []bool, cost uint32, err error) {
	m.Work = 0
	stages, ok, err := plan(ctx, c)
	if !ok || bound == 0 {
		return nil, bound, err
	}
	m.now.resize(1) // the empty partial solution
	m.now.states[0] = 0
	m.now.values[0] = 0
	m.links = m.links[:0]
	for i := range stages {
		st := &stages[i]
		m.Work += len(m.now.states)
		if m.Work > mostWork || len(m.now.states) > mostWork/workPerState {
			return nil, bound, ErrTooWide
		}
		m.branch(ctx, st, costs[i+1], bound)
		for _, bit := range st.drops {
			m.drop(ctx, bit)
		}
		if err := ctx.Err(); err != nil { // the lists may be cut short
			return nil, bound, err
		}
		if len(m.now.states) == 0 {
			return nil, bound, nil
		}
		if invariant.Checked {
			m.now.check(st, 1)
		}
		m.link(mostWork)
	}
	best := m.now.values[0] // the frontier is empty, so there is one state
	return m.trace(uint32(best), c.Vars), uint32(best >> costShift), nil
}

// trace follows a link back through all stages, and returns the values of the variables.
func (m *Minimiser) trace(link uint32, vars int) []bool {
	values := make([]bool, vars+1)
	for v := vars; v > 0; v-- {
		values[v] = m.links[link]&1 != 0
		link = m.links[link] >> 1
	}
	return values
}

// branch gives each state both values of a stage's variable, and keeps those that pass its checks and the bound.
// It leaves in the low half of each value the entry that link is to store. It stops early if ctx ends.
func (m *Minimiser) branch(ctx context.Context, st *stage, cost, bound uint32) {
	from, to := &m.now, &m.next
	to.resize(2*len(from.states) + 1)
	states, values := to.states, to.values
	limit := uint64(bound) << costShift
	kept := 0
	for alive := range uint64(2) {
		bit := alive * st.bit
		add := alive * (uint64(cost)<<costShift | 1)
		for first := 0; first < len(from.states) && ctx.Err() == nil; first += pollStates {
			end := min(first+pollStates, len(from.states))
			for i, state := range from.states[first:end] {
				// Adding the low half to itself shifts the link left, and add fills the bit that this frees.
				value := from.values[first+i]
				value += add + uint64(uint32(value))

				// Write the entry in any case. If it fails, the next one takes its place.
				states[kept] = state | bit
				values[kept] = value
				cheap := int((value - limit) >> 63) // 1 if the cost is below the bound
				kept += st.passes(state|bit) & cheap
			}
		}
	}
	m.swap(kept)
}

// drop removes a bit from the states, and keeps the cheaper of those that become one. It may stop early if ctx ends.
func (m *Minimiser) drop(ctx context.Context, bit uint) {
	from, to := &m.now, &m.next
	to.resize(len(from.states))
	kept := 0
	if bit == 0 {
		// Nearly always the oldest variable goes. States that merge are then neighbours, and the loop needs no branch:
		// the second of a pair writes over the first.
		states, values := to.states, to.values
		last := ^uint64(0) // the state last written
		best := uint64(0)  // and its value
		for i, state := range from.states {
			value := from.values[i]
			step := 1
			if state>>1 == last {
				value = min(value, best)
				step = 0
			}
			last = state >> 1
			best = value
			kept += step
			states[kept-1] = last
			values[kept-1] = best
		}
	} else {
		merge(ctx, from.states, bit, func(state uint64, i, j int) {
			to.states[kept] = state
			to.values[kept] = min(from.values[i], from.values[max(i, j)]) // with no second state, i stands for it
			kept++
		})
	}
	m.swap(kept)
}

// link moves the low half of each value to a new entry of links, and leaves the number of that entry in its place.
func (m *Minimiser) link(mostWork int) {
	first := len(m.links)
	end := first + len(m.now.values)
	if end > max(manyLinks, cap(m.links)) {
		// There is a link for each unit of work, and for the last list, which may be twice the longest allowed.
		most := mostWork + mostWork/(workPerState/2)
		m.links = append(make([]uint32, 0, max(end, most)), m.links...)
	}
	m.links = slices.Grow(m.links, end-first)[:end]
	links, values := m.links[first:], m.now.values
	for i, value := range values {
		links[i] = uint32(value)
		values[i] = value>>costShift<<costShift | uint64(first+i)
	}
}

// swap makes the list just filled the present one.
func (m *Minimiser) swap(kept int) {
	m.next.resize(kept)
	m.now, m.next = m.next, m.now
}
