package kernel

import (
	"slices"

	"github.com/vida-life/vida/internal/simd/asm/code"
)

// A cell is one of a neighbourhood, numbered from 0 to 8 in reading order. A state has a bit for each.
type cell = int

// A table has a float for each state of some cells. The states of some of those lie side by side in the lanes of
// a vector, and each state of the others has a vector of its own. That is emitted when it is first asked for.
type table struct {
	m Machine
	// cells has a bit for each cell that the table depends on.
	cells int
	// lanes has the cell of each bit of a lane's number. The table need not depend on all of them.
	lanes []cell

	emit  func(state int) vector
	known map[int]vector
}

func maskOf(cells []cell) (mask int) {
	for _, c := range cells {
		mask |= 1 << c
	}
	return mask
}

// stateOf returns the state that has the given number, in an order of cells. indexOf is its inverse.
func stateOf(index int, order []cell) (state int) {
	for bit, c := range order {
		state |= index >> bit & 1 << c
	}
	return state
}

func indexOf(state int, order []cell) (index int) {
	for bit, c := range order {
		index |= state >> c & 1 << bit
	}
	return index
}

func newTable(m Machine, cells int, lanes []cell, emit func(state int) vector) *table {
	return &table{m, cells, lanes, emit, map[int]vector{}}
}

// at returns the vector that has a state.
func (t *table) at(state int) vector {
	state &= t.cells &^ maskOf(t.lanes)
	if t.known[state] == nil {
		t.known[state] = t.emit(state)
	}
	return t.known[state]
}

// lanesIn returns the cells that lie in lanes when a table is stored in some order.
func lanesIn(m Machine, order []cell) []cell {
	if lanesOf(m) == 16 {
		return order[:4]
	}
	return order[:3]
}

// stored returns a table that lies in memory, in an order of cells from the lowest bit up, with the given lanes.
func stored(m Machine, at code.Mem, order, lanes []cell) *table {
	// Where the lanes only repeat a part of the memory, the load itself can do that.
	same := 0
	for same < len(lanes) && lanes[same] == order[same] {
		same++
	}
	if repeats := maskOf(lanes[same:])&maskOf(order) == 0; repeats && same >= 2 {
		return newTable(m, maskOf(order), lanes, func(state int) vector {
			first := at.Plus(4 * indexOf(state, order))
			if same == len(lanes) {
				return m.Memory(first)
			}
			return m.Repeat(first, 4<<same)
		})
	}
	return stored(m, at, order, lanesIn(m, order)).arranged(lanes)
}

// each visits the vectors of a table that has the lanes of some order, and the offset of each in that order.
func (t *table) each(order []cell, visit func(v vector, offset int)) {
	for index := 0; index < 1<<len(order); index += lanesOf(t.m) {
		visit(t.at(stateOf(index, order)), 4*index)
	}
}

// arranged returns the same table with other cells in its lanes.
func (t *table) arranged(lanes []cell) *table {
	// A shuffle has two sources, so it can bring in only one cell. Bring in all but the last, one at a time.
	isNew := func(c cell) bool { return t.cells>>c&1 != 0 && !slices.Contains(t.lanes, c) }
	first := slices.IndexFunc(lanes, isNew)
	if first >= 0 && slices.ContainsFunc(lanes[first+1:], isNew) {
		step := slices.Clone(t.lanes)
		place := first
		if slices.Contains(lanes, step[place]) {
			place = slices.IndexFunc(step, func(c cell) bool { return !slices.Contains(lanes, c) })
		}
		step[place] = lanes[first]
		return t.arranged(step).arranged(lanes)
	}

	return newTable(t.m, t.cells, lanes, func(state int) vector {
		a, b, brought := t.at(state), t.at(state), 0
		if first >= 0 {
			brought = 1 << lanes[first]
			b = t.at(state | brought)
		}
		return shuffle(t.m, a, b, func(lane int) int {
			wanted := (state | stateOf(lane, lanes)) & t.cells
			return indexOf(wanted, t.lanes) + min(wanted&brought, 1)*lanesOf(t.m)
		})
	})
}

// apply combines two tables that have the same lanes.
func (t *table) apply(op Arithmetic, u *table) *table {
	if !slices.Equal(t.lanes, u.lanes) {
		panic("kernel: two tables have different lanes")
	}
	return newTable(t.m, t.cells|u.cells, t.lanes, func(state int) vector {
		return t.m.Apply(t.at(state), op, u.at(state))
	})
}

func (t *table) times(u *table) *table { return t.apply(Multiply, u) }

// mapped returns a function of each vector.
func (t *table) mapped(f func(vector) vector) *table {
	return newTable(t.m, t.cells, t.lanes, func(state int) vector { return f(t.at(state)) })
}

// sum adds up the two states of each of some cells in turn. That order is the same whatever the lanes are,
// so every instruction set rounds alike.
func (t *table) sum(cells ...cell) *table {
	if len(cells) == 0 {
		return t
	}
	c := cells[0]
	return newTable(t.m, t.cells&^(1<<c), t.lanes, func(state int) vector {
		v := t.at(state)
		if bit := slices.Index(t.lanes, c); bit >= 0 {
			return t.m.Apply(v, Add, shuffle(t.m, v, v, func(lane int) int { return lane ^ 1<<bit }))
		}
		return t.m.Apply(v, Add, t.at(state|1<<c))
	}).sum(cells[1:]...)
}

// total returns the sum of a table in every lane. It goes through an order of cells from the last to the first.
func (t *table) total(order []cell) vector {
	backward := slices.Clone(order)
	slices.Reverse(backward)
	return t.sum(backward...).at(0)
}
