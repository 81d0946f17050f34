package backtrack

import (
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// The state of a constraint is a number in base 3, with a digit for each of its ten places: the value of the variable
// there. So assigning a variable is one addition for each constraint that it is in, and a look in a table.

// A value is that of a variable, and a digit of a state.
type value = uint8

const (
	unknown value = iota
	dead
	alive
)

const (
	places = len(sat.Cell{})
	states = 59049 // 3 to the power of places
)

// A forcing is what a state forces. Bit 2*place says that the place must be dead, and the next that it must be alive.
type forcing uint32

const (
	// forces is set with any of those bits.
	forces forcing = 1 << 31
	// conflict is the forcing of a state that cannot be completed.
	conflict forcing = 1 << 21
	// flagBits is both. They are ten bits apart, so that those of ten states fit side by side in a word.
	flagBits = forces | conflict
)

// A Table has the forcing of each state under one rule. It is as long as any uint16, which spares a bounds check.
type Table [1 << 16]forcing

// TableBytes is the memory of a Table.
const TableBytes = 4 << 16

// digitWeights has what the digit of each place counts in.
var digitWeights = [places]uint16{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683}

// NewTable returns the table for a rule.
func NewTable(r rule.Rule) *Table {
	// First the table has the values that each place takes in some completion. A state's completions are those of the
	// two greater states in which its first unknown place is known.
	t := new(Table)
	for state := states - 1; state >= 0; state-- {
		digits, place := state, 0
		for place < places && digits%3 != int(unknown) {
			digits /= 3
			place++
		}
		if place == places {
			t[state] = complete(r, state)
			continue
		}
		weight := int(digitWeights[place])
		t[state] = t[state+weight*int(dead)] | t[state+weight*int(alive)]
	}
	// An unknown place with just one value is forced.
	const deadBits = 0x55555
	for state, possible := range t[:states] {
		both := possible & (possible >> 1) & deadBits
		switch forced := possible &^ (3 * both) &^ known(state); {
		case possible == 0:
			t[state] = conflict
		case forced == 0:
			t[state] = 0
		default:
			t[state] = forced | forces
		}
	}
	return t
}

// known returns the bit of each known place of a state, for the value that it has.
func known(state int) (f forcing) {
	for place := range places {
		f |= forcing(state%3) << (2 * place) // dead is 1 and alive 2, as their bits are
		state /= 3
	}
	return f
}

// complete returns the values of a state with no unknown place, or 0 if they break the rule.
func complete(r rule.Rule, state int) forcing {
	values := known(state)
	isAlive := func(place int) bool { return values>>(2*place+1)&1 != 0 }
	cells := 0
	for cell, place := range [9]int{0, 1, 2, 3, sat.Centre, 4, 5, 6, 7} {
		if isAlive(place) {
			cells |= 1 << cell
		}
	}
	if r.Next(cells) != isAlive(sat.Output) {
		return 0
	}
	return values
}
