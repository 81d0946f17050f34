package backtrack

import (
	"cmp"
	"math/bits"

	"github.com/vida-life/vida/internal/search/sat"
)

// MostConstraints is the most constraints in a model. An array of states that is a power of two long needs no bounds
// check, and its last state belongs to no constraint.
const MostConstraints = 1<<18 - 1

type stateArray [MostConstraints + 1]uint16

// A network is the constraints of a model, laid out for propagation. Walkers share it.
type network struct {
	table     *Table
	variables [][places]int32 // by constraint and place; 0 for a constant
	constants []uint16        // by constraint: its state before anything is assigned
	occurs    []occurrences   // by variable
}

// An occurrence is a constraint that a variable is in, and the sum of the weights of its places there.
type occurrence struct {
	constraint uint32
	weight     uint16
}

// occurrences has those of one variable. Nearly all have ten, or are filled up to that, so that the loops over them can
// be written out. Only a glide that does not suit the symmetry makes more.
type occurrences struct {
	ten  [10]occurrence
	more *occurrences
}

func newNetwork(table *Table, vars int, constraints []sat.Cell) network {
	n := network{
		table:     table,
		variables: make([][places]int32, len(constraints)),
		constants: make([]uint16, len(constraints)),
		occurs:    make([]occurrences, vars+1),
	}
	for c, lits := range constraints {
		for place, l := range lits {
			n.variables[c][place] = int32(l.Var())
			if l.Var() == 0 {
				n.constants[c] += digitWeights[place] * uint16(constant(l))
			} else {
				n.occurs[l.Var()].add(uint32(c), digitWeights[place])
			}
		}
	}
	for v := range n.occurs {
		for list := &n.occurs[v]; list != nil; list = list.more {
			for i := range list.ten {
				if list.ten[i].weight == 0 {
					list.ten[i].constraint = MostConstraints
				}
			}
		}
	}
	return n
}

func (list *occurrences) add(constraint uint32, weight uint16) {
	for i := range list.ten {
		if o := &list.ten[i]; o.weight == 0 || o.constraint == constraint {
			*o = occurrence{constraint, o.weight + weight}
			return
		}
	}
	list.more = cmp.Or(list.more, new(occurrences))
	list.more.add(constraint, weight)
}

// add adds a digit to the state of a constraint, and returns the state. To take one away, add its negation.
func (s *stateArray) add(o *occurrence, digit uint16) uint16 {
	state := &s[o.constraint&MostConstraints]
	*state += o.weight * digit
	return *state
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
	states *stateArray
	trail  []int32 // the assigned variables, in order
	// steps counts the assignments that have been undone, as a measure of work.
	steps int
}

// newAssignment returns what the constants force, and false if they break a constraint.
func newAssignment(n network) (a assignment, ok bool) {
	a = assignment{
		network: n,
		values:  make([]value, sat.Var(len(n.occurs))),
		states:  new(stateArray),
		trail:   make([]int32, 0, len(n.occurs)),
	}
	copy(a.states[:], n.constants)
	a.values[sat.True] = alive
	a.values[sat.False] = dead
	for c, state := range n.constants {
		if n.table[state] == conflict || !a.force(uint32(c), n.table[state]) {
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
	for ; head < len(a.trail); head++ {
		v := a.trail[head]
		ok := true
		for list := &a.occurs[v]; list != nil; list = list.more {
			forcers, isConflict := a.addDigit(&list.ten, uint16(a.values[2*v]))
			ok = ok && !isConflict
			for ; ok && forcers != 0; forcers &= forcers - 1 {
				c := list.ten[bits.TrailingZeros32(forcers)].constraint
				ok = a.force(c, a.table[a.states[c]])
			}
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

// addDigit adds a digit to ten states. It returns a bit for each that then forces something.
// It has no loop and no branch, which saves a fifth of the whole search.
func (a *assignment) addDigit(o *[10]occurrence, digit uint16) (forcers uint32, isConflict bool) {
	s, t := a.states, a.table
	flags := t[s.add(&o[0], digit)] & flagBits >> 9
	flags |= t[s.add(&o[1], digit)] & flagBits >> 8
	flags |= t[s.add(&o[2], digit)] & flagBits >> 7
	flags |= t[s.add(&o[3], digit)] & flagBits >> 6
	flags |= t[s.add(&o[4], digit)] & flagBits >> 5
	flags |= t[s.add(&o[5], digit)] & flagBits >> 4
	flags |= t[s.add(&o[6], digit)] & flagBits >> 3
	flags |= t[s.add(&o[7], digit)] & flagBits >> 2
	flags |= t[s.add(&o[8], digit)] & flagBits >> 1
	flags |= t[s.add(&o[9], digit)] & flagBits >> 0
	return uint32(flags / (forces >> 9)), flags%(forces>>9) != 0
}

// force puts on the trail what a constraint forces. It reports false if a variable has the other value already.
func (a *assignment) force(c uint32, forced forcing) bool {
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
	s := a.states
	for _, v := range a.trail[length:] {
		digit := -uint16(a.values[2*v])
		a.values[2*v] = unknown
		for list := &a.occurs[v]; list != nil; list = list.more {
			o := &list.ten
			s.add(&o[0], digit)
			s.add(&o[1], digit)
			s.add(&o[2], digit)
			s.add(&o[3], digit)
			s.add(&o[4], digit)
			s.add(&o[5], digit)
			s.add(&o[6], digit)
			s.add(&o[7], digit)
			s.add(&o[8], digit)
			s.add(&o[9], digit)
		}
	}
	a.steps += len(a.trail) - length
	a.trail = a.trail[:length]
}
