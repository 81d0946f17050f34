package sat

import (
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A cell constraint ties ten literals: eight neighbours, the centre, and the
// output that the rule gives them. Its whole state is one word, so assigning a
// literal is one addition:
//
//	bits 0-10   an index: live neighbours + 9*dead neighbours + 81*centre + 243*output,
//	            where the last two are 0 (open), 1 (dead) or 2 (alive)
//	bits 11-30  two marks for each of the ten places: the low one for dead, the high one for alive
//
// An output that is a constant is 3 (dead) or 4 (alive) and has no mark, which keeps it out of reasons.
const (
	// Centre and Output are the places of a Cell after its eight neighbours.
	Centre    = 8
	Output    = 9
	places    = 10
	indexBits = 11
	indexMask = 1<<indexBits - 1

	deadNeighbours = 0x5555
	liveNeighbours = 0xaaaa
	centreMarks    = 3 << (2 * Centre)
	outputMarks    = 3 << (2 * Output)
)

// weight returns what is added to a state when the literal at a place takes a value.
func weight(place int, alive bool) uint32 {
	value := 0
	if alive {
		value = 1
	}
	index := 9 - 8*value
	switch place {
	case Centre:
		index = 81 * (1 + value)
	case Output:
		index = 243 * (1 + value)
	}
	return uint32(index + 1<<(indexBits+2*place+value))
}

// constantOutput returns what is added to a state for an output that is a constant.
func constantOutput(alive bool) uint32 { return weight(Output, alive)&indexMask + 2*243 }

// What a state can force. An odd action forces alive.
const (
	neighboursDead = iota
	neighboursAlive
	centreDead
	centreAlive
	outputDead
	outputAlive
	contradiction
	actions
)

// A Table holds what each state of a cell constraint forces under one rule. Solvers may share it.
type Table struct {
	// forces has a bit for each action.
	forces [1 << indexBits]uint8
	// because gives the marks that an action rests on.
	because [81 * 3 * 5][8]uint32
	// shapes is set in place of those two, unless the rule is a B/S rule.
	shapes *shapeTable
}

// knowledge is an index taken apart. Centre and output are -1 when open.
type knowledge struct{ live, dead, centre, output int }

func outputOf(index int) int { return [5]int{-1, 0, 1, 0, 1}[index/243] }

// lifeTable is made once, since that takes longer than solving a small problem.
var lifeTable = sync.OnceValue(func() *Table { return makeTable(rule.Life()) })

// NewTable returns the table for a rule.
func NewTable(r rule.Rule) *Table {
	if r == rule.Life() {
		return lifeTable()
	}
	return makeTable(r)
}

func makeTable(whole rule.Rule) *Table {
	t := new(Table)
	r, ok := whole.Counts()
	if !ok {
		t.shapes = newShapeTable(whole)
		return t
	}
	for index := range len(t.because) {
		k := knowledge{index % 9, index / 9 % 9, index/81%3 - 1, outputOf(index)}
		if k.live+k.dead > 8 {
			continue
		}
		for action := actions - 1; action >= 0; action-- {
			if k.settled(action) || !k.forces(r, action) {
				continue
			}
			t.forces[index] |= 1 << action
			t.because[index][action] = k.reason(r, action)
			if action == contradiction {
				break
			}
		}
	}
	return t
}

// settled reports whether the action has nothing left to force.
func (k knowledge) settled(action int) bool {
	return [4]bool{k.live+k.dead == 8, k.centre >= 0, k.output >= 0, false}[action/2]
}

// forces reports whether going against the action breaks the rule.
func (k knowledge) forces(r rule.Counts, action int) bool {
	switch action {
	case neighboursDead:
		k.live++
	case neighboursAlive:
		k.dead++
	case centreDead, centreAlive:
		k.centre = 1 - action&1
	case outputDead, outputAlive:
		k.output = 1 - action&1
	}
	if k.output < 0 {
		return false
	}
	counts := uint16(1<<(9-k.dead) - 1<<k.live)
	birth, survival := r.Birth, r.Survival
	if k.output == 0 {
		birth, survival = ^birth, ^survival
	}
	return (k.centre == 1 || birth&counts == 0) && (k.centre == 0 || survival&counts == 0)
}

// reason returns the marks that a forced action needs, leaving out each group that it can do without.
func (k knowledge) reason(r rule.Counts, action int) uint32 {
	marks := uint32(deadNeighbours | liveNeighbours | centreMarks | outputMarks)
	try := func(less knowledge, group uint32) {
		if less.forces(r, action) {
			k, marks = less, marks&^group
		}
	}
	try(knowledge{k.live, 0, k.centre, k.output}, deadNeighbours)
	try(knowledge{0, k.dead, k.centre, k.output}, liveNeighbours)
	try(knowledge{k.live, k.dead, -1, k.output}, centreMarks)
	return marks
}
