package sat

import "math/bits"

// As CNF, one cell of Life is about two hundred clauses. But under a B/S rule, what a cell forces depends only on how
// many neighbours are known to be alive and dead, and on the centre and the output. So a cell constraint keeps its
// whole state in one word. Assigning a literal is one addition, and one look in a table says what follows:
//
//	bits 0-10   an index: live neighbours + 9*dead neighbours + 81*centre + 243*output,
//	            where the last two are 0 (unassigned), 1 (dead) or 2 (alive)
//	bits 11-30  two marks for each of the ten places: the low one for dead, the high one for alive
//
// The marks say which places are assigned, so a copy of them serves as a reason.
// An output that is a constant is 3 (dead) or 4 (alive) and has no mark, which keeps it out of reasons.

// A Cell constrains ten literals: the one at Output is the next generation of the one at Centre, whose neighbours are
// the first eight, in reading order. A variable may stand in several places.
type Cell [places]Lit

// Centre and Output are the places of a Cell after its eight neighbours.
const (
	Centre = 8
	Output = 9
	places = 10
)

// The parts of a state.
const (
	indexBits = 11
	indexMask = 1<<indexBits - 1

	// What each digit of the index counts in.
	liveUnit   = 1
	deadUnit   = 9
	centreUnit = 81
	outputUnit = 243
	indexes    = 5 * outputUnit

	// Groups of marks, once the index is shifted out. Mark m is of place m/2, and says alive if m is odd.
	deadNeighbourMarks = 0x5555
	liveNeighbourMarks = 0xaaaa
	centreMarks        = 3 << (2 * Centre)
	outputMarks        = 3 << (2 * Output)
)

// constraints holds the cell constraints.
//
// Invariants, while indexed:
//   - A state is the sum of the weights of its constants, and of its literals on the trail before cellHead.
//   - Once propagation has ended without a conflict, no state forces anything.
type constraints struct {
	table  *Table
	cells  []Cell
	states []uint32 // by cell constraint

	// The occurrences of literal l are occurs[occursFrom[l]:occursFrom[l+1]].
	occurs     []occurrence
	occursFrom []uint32
	indexed    bool // states and occurs cover all variables and cells
}

func (c *constraints) emptied() constraints {
	return constraints{table: c.table, states: c.states, occurs: c.occurs, occursFrom: c.occursFrom}
}

func (c *constraints) bytes() int {
	return bytesOf(c.cells) + bytesOf(c.states) + bytesOf(c.occurs) + bytesOf(c.occursFrom)
}

// weight returns what is added to a state when the literal at a place takes a value.
func weight(place int, alive bool) uint32 {
	value := 0
	if alive {
		value = 1
	}
	var index int
	switch {
	case place == Centre:
		index = centreUnit * (1 + value)
	case place == Output:
		index = outputUnit * (1 + value)
	case alive:
		index = liveUnit
	default:
		index = deadUnit
	}
	mark := 2*place + value
	return uint32(index + 1<<(indexBits+mark))
}

// constantWeight is weight for a place that holds True or False.
func constantWeight(place int, alive bool) uint32 {
	if place == Output {
		return weight(Output, alive)&indexMask + 2*outputUnit
	}
	return weight(place, alive)
}

// falseLit returns the literal that is false when a mark is set.
func (c *Cell) falseLit(mark int) Lit { return *at(c[:], mark>>1) ^ Lit(mark&1) }

// propagateCells adds the new literals of the trail to the states of their cell constraints, and assigns what those
// force. It returns a conflict or the zero reason.
func (s *Solver) propagateCells() reason {
	if s.table.partials != nil {
		return s.propagateNonTotalistic()
	}
	states := s.states
	occurs, from := s.occurs, s.occursFrom
	forces := &s.table.forces
	for s.cellHead < len(s.trail) {
		l := s.trail[s.cellHead]
		s.cellHead++
		var conflict reason
		for i, end := *at(from, l), *at(from, l+1); i < end; i++ {
			// Add the weight even after a conflict: backtrack subtracts it from all of l's constraints.
			o := at(occurs, i)
			state := at(states, o.cell)
			before := *state
			after := before + o.weight
			*state = after

			// What the state forced before is on the trail already, so only new actions count. Mostly there are none.
			actions := forces[after&indexMask] &^ forces[before&indexMask]
			if actions != 0 && conflict.marks == 0 {
				conflict = s.force(o.cell, actions)
			}
		}
		if conflict.marks != 0 {
			return conflict
		}
	}
	return reason{}
}

// actionPlaces has, for each pair of actions, the low marks of the places that they assign.
var actionPlaces = [4]uint32{deadNeighbourMarks, 1 << (2 * Centre), 1 << (2 * Output)}

// force carries out a set of actions on a cell constraint, and returns a conflict or the zero reason.
func (s *Solver) force(cell uint32, actions uint8) reason {
	state := *at(s.states, cell)
	lits := at(s.cells, cell)
	marks := state >> indexBits
	unmarked := ^(marks | marks>>1) // has the low mark of each place with neither
	for ; actions != 0; actions &= actions - 1 {
		action := bits.TrailingZeros8(actions) & 7 // the mask spares two bounds checks
		why := reason{cell, fromCell | marks&at(s.table.because[:], state&indexMask)[action]}

		// The marked places break the rule by themselves.
		if action == contradiction {
			return why
		}

		negate := Lit(^action & 1) // 1 if the action forces dead
		for left := unmarked & actionPlaces[action>>1]; left != 0; left &= left - 1 {
			// An unmarked place may have a value all the same, from a literal beyond cellHead.
			mark := bits.TrailingZeros32(left)
			l := *at(lits[:], mark>>1) ^ negate
			switch value := *at(s.values, l); {
			case value == unassigned:
				s.assign(l, why)
			case value < unassigned:
				// It has the wrong value. The reason, with the mark that this value will leave, is a conflict.
				why.marks |= 1 << (mark + int(negate))
				return why
			}
		}
	}
	return reason{}
}

// subtractWeights takes literals out of the states of their cell constraints.
func (c *constraints) subtractWeights(lits []Lit) {
	states := c.states
	occurs, from := c.occurs, c.occursFrom
	for _, l := range lits {
		for i, end := *at(from, l), *at(from, l+1); i < end; i++ {
			o := at(occurs, i)
			*at(states, o.cell) -= o.weight
		}
	}
}
