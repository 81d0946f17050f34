package frontier

import (
	"context"
	"slices"
)

// A Minimiser finds the cheapest solutions of circuits. It keeps its storage from one to the next.
type Minimiser struct {
	now, next list
	// links traces solutions back: each is an earlier link, shifted left, and one variable's value.
	links []uint32
	// Work is the number of states that the last call went through.
	Work int
}

// BytesPerWork is about the most memory that a unit of work takes.
const BytesPerWork = 12

// Least returns the cheapest solution that costs less than bound, and its cost:
// values[v] is variable v's value, and costs[v] is paid if that is true. If there
// is none, values is nil and the cost is bound. After mostWork states, which
// must be below 2^30, it gives up with ErrTooWide.
func (m *Minimiser) Least(ctx context.Context, c Circuit, costs []uint32, bound uint32, mostWork int) (values []bool, cost uint32, err error) {
	m.Work = 0
	stages, ok, err := plan(ctx, c.Rule, c.Vars, c.Cells)
	if !ok || bound == 0 {
		return nil, bound, err
	}
	// A state's value is its least cost in the high half, and its link in the low half.
	m.now.resize(1, 1)
	m.now.states[0], m.now.values[0], m.links = 0, 0, m.links[:0]
	for i := range stages {
		if m.Work += len(m.now.states); m.Work > mostWork || len(m.now.states) > mostWork/16 {
			return nil, bound, ErrTooWide
		}
		m.branch(ctx, &stages[i], costs[i+1], bound)
		for _, bit := range stages[i].drops {
			m.drop(ctx, bit)
		}
		if err := ctx.Err(); err != nil { // the lists may be cut short
			return nil, bound, err
		}
		if len(m.now.states) == 0 {
			return nil, bound, nil
		}
		m.link(mostWork)
	}
	values = make([]bool, c.Vars+1)
	for v, link := c.Vars, uint32(m.now.values[0]); v > 0; v-- {
		values[v], link = m.links[link]&1 != 0, m.links[link]>>1
	}
	return values, uint32(m.now.values[0] >> 32), nil
}

// branch leaves in the low half of each value what its link is to hold.
func (m *Minimiser) branch(ctx context.Context, st *stage, cost, bound uint32) {
	from, to := &m.now, &m.next
	to.resize(2*len(from.states)+1, 1)
	states, values, kept := to.states, to.values, 0
	for alive := range uint64(2) {
		bit, add, limit := alive*st.bit, alive*(uint64(cost)<<32|1), uint64(bound)<<32
		for first := 0; first < len(from.states) && ctx.Err() == nil; first += pollStates {
			for i, state := range from.states[first:min(first+pollStates, len(from.states))] {
				value := from.values[first+i]
				value += add + uint64(uint32(value))
				states[kept], values[kept] = state|bit, value
				kept += st.passes(state|bit) & int((value-limit)>>63)
			}
		}
	}
	m.turn(kept)
}

func (m *Minimiser) drop(ctx context.Context, bit uint) {
	from, to := &m.now, &m.next
	to.resize(len(from.states), 1)
	kept := 0
	if bit == 0 { // nearly always, and then without a branch
		last, best := ^uint64(0), uint64(0)
		for i, state := range from.states {
			value, step := from.values[i], 1
			if state>>1 == last {
				value, step = min(value, best), 0
			}
			last, best, kept = state>>1, value, kept+step
			to.states[kept-1], to.values[kept-1] = last, best
		}
	} else {
		merge(ctx, from.states, bit, func(state uint64, i, j int) {
			to.states[kept], to.values[kept] = state, min(from.values[i], from.values[max(i, j)])
			kept++
		})
	}
	m.turn(kept)
}

// link gives each state a link of its own.
func (m *Minimiser) link(mostWork int) {
	// Copying many links takes long, and twice the memory. So past a million, there is room for all that can come.
	const manyLinks = 1 << 20
	first := len(m.links)
	if end := first + len(m.now.values); end > max(manyLinks, cap(m.links)) {
		m.links = append(make([]uint32, 0, max(end, mostWork+mostWork/8)), m.links...)
	}
	m.links = slices.Grow(m.links, len(m.now.values))[:first+len(m.now.values)]
	for i, value := range m.now.values {
		m.links[first+i], m.now.values[i] = uint32(value), value>>32<<32|uint64(first+i)
	}
}

func (m *Minimiser) turn(kept int) {
	m.next.resize(kept, 1)
	m.now, m.next = m.next, m.now
}
