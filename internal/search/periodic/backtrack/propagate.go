package backtrack

import (
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/search/sat"
)

// A network is the constraints of a model, laid out for propagation. Walkers share it.
type network struct {
	table     *Table
	variables [][places]int32 // by constraint and place; 0 for a constant
	constants []uint16        // by constraint: its state before anything is assigned
	occurs    [][]occurrence  // by variable
}

// An occurrence is a constraint that a variable is in, and the sum of the weights of its places there.
type occurrence struct {
	constraint int32
	weight     uint16
}

func newNetwork(table *Table, vars int, constraints []sat.Cell) network {
	n := network{
		table:     table,
		variables: make([][places]int32, len(constraints)),
		constants: make([]uint16, len(constraints)),
		occurs:    make([][]occurrence, vars+1),
	}
	storage := make([]occurrence, len(n.occurs)*places)
	for v := range n.occurs {
		n.occurs[v] = storage[v*places:][:0:places]
	}
	for c, lits := range constraints {
		for place, l := range lits {
			v, weight := l.Var(), digitWeights[place]
			n.variables[c][place] = int32(v)
			last := len(n.occurs[v]) - 1
			switch {
			case v == 0:
				n.constants[c] += weight * uint16(constant(l))
			case last >= 0 && n.occurs[v][last].constraint == int32(c):
				n.occurs[v][last].weight += weight
			default:
				n.occurs[v] = append(n.occurs[v], occurrence{int32(c), weight})
			}
		}
	}
	return n
}

func constant(l sat.Lit) value {
	if l == sat.True {
		return alive
	}
	return dead
}

// An assignment gives values to some variables, and keeps the states of the constraints in step.
type assignment struct {
	network
	// values is by literal. Only those of the variables themselves and of the two constants are used.
	values []value
	states []uint16
	trail  []int32 // the assigned variables, in order
	// steps counts the assignments that have been undone, as a measure of work.
	steps int
}

// newAssignment returns what the constants force, and false if they break a constraint.
func newAssignment(n network) (a assignment, ok bool) {
	a = assignment{
		network: n,
		values:  make([]value, sat.Var(len(n.occurs))),
		states:  slices.Clone(n.constants),
		trail:   make([]int32, 0, len(n.occurs)),
	}
	a.values[sat.True] = alive
	a.values[sat.False] = dead
	for c, state := range n.constants {
		if n.table[state] == conflict || !a.force(int32(c), n.table[state]) {
			a.trail = a.trail[:0]
			return a, false
		}
	}
	return a, a.propagate(0)
}

func (a *assignment) valueOf(v int) value { return a.values[sat.Var(v)] }

// decide assigns an unknown variable, and all that follows. It reports false at a conflict.
func (a *assignment) decide(v int, to value) bool {
	a.values[sat.Var(v)] = to
	a.trail = append(a.trail, int32(v))
	return a.propagate(len(a.trail) - 1)
}

// propagate adds the variables of the trail, from head on, to the states, and assigns what those force.
// It reports false at a conflict, and then leaves only such variables on the trail as are in the states.
func (a *assignment) propagate(head int) bool {
	states, table := a.states, a.table
	for ; head < len(a.trail); head++ {
		v := a.trail[head]
		digit := uint16(a.values[2*v])
		occurs := a.occurs[v]
		// The first loop has no branch to mispredict. It notes which of the constraints force something.
		// Past 64 of them it loses some, which are then seen only as conflicts.
		var all forcing
		var forcers uint64
		for _, o := range occurs {
			state := states[o.constraint] + o.weight*digit
			states[o.constraint] = state
			forced := table[state]
			all |= forced
			forcers = 2*forcers + uint64(forced&forces)/uint64(forces)
		}
		ok := all&conflict == 0
		for ; ok && forcers != 0; forcers &= forcers - 1 {
			c := occurs[len(occurs)-1-bits.TrailingZeros64(forcers)].constraint
			ok = a.force(c, table[states[c]])
		}
		if !ok {
			for _, waiting := range a.trail[head+1:] {
				a.values[2*waiting] = unknown
			}
			a.trail = a.trail[:head+1]
			return false
		}
	}
	return true
}

// force puts on the trail what a constraint forces. It reports false if a variable has the other value already.
func (a *assignment) force(c int32, forced forcing) bool {
	variables := &a.variables[c]
	for forced &^= forces; forced != 0; forced &= forced - 1 {
		bit := bits.TrailingZeros32(uint32(forced))
		v, to := variables[bit/2], dead+value(bit%2)
		switch present := &a.values[2*v]; *present {
		case unknown:
			*present = to
			a.trail = append(a.trail, v)
		case to:
		default:
			return false
		}
	}
	return true
}

// undo cuts the trail back to a length.
func (a *assignment) undo(length int) {
	states := a.states
	for _, v := range a.trail[length:] {
		digit := uint16(a.values[2*v])
		a.values[2*v] = unknown
		for _, o := range a.occurs[v] {
			states[o.constraint] -= o.weight * digit
		}
	}
	a.steps += len(a.trail) - length
	a.trail = a.trail[:length]
}
