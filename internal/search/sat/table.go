package sat

import (
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A state forces an action if going against it leaves no count of neighbours that meets the rule. The table tries that
// for every index. It also finds the groups of marks that the action can do without, since a shorter reason gives a
// shorter learned clause.

// The actions: what a state can force on its unassigned places. An odd action forces alive.
const (
	neighboursDead = iota
	neighboursAlive
	centreDead
	centreAlive
	outputDead
	outputAlive
	contradiction
)

// A Table holds what each state of a cell constraint forces under one rule. Solvers may share it.
type Table struct {
	// forces has, by index, a bit for each action.
	forces [1 << indexBits]uint8
	// because has, by index and action, the marks that the action rests on.
	because [indexes][8]uint32
	// partials is set in place of those two, unless the rule is a B/S rule.
	partials *partialTable

	rule rule.Rule
}

// lifeTable is made once, since that takes longer than solving a small problem.
var lifeTable = sync.OnceValue(func() *Table { return makeTable(rule.Life()) })

// NewTable returns the table for a rule.
func NewTable(r rule.Rule) *Table {
	if r == rule.Life() {
		return lifeTable()
	}
	return makeTable(r)
}

func makeTable(r rule.Rule) *Table {
	t := &Table{rule: r}
	counts, ok := r.Counts()
	if !ok {
		t.partials = newPartialTable(r)
		return t
	}
	for index := range indexes {
		k := knowledgeOf(index)
		if k.live+k.dead > 8 {
			continue
		}
		for action := contradiction; action >= 0; action-- {
			if k.settled(action) || !k.forces(counts, action) {
				continue
			}
			t.forces[index] |= 1 << action
			t.because[index][action] = k.reason(counts, action)
			if action == contradiction { // it implies every other action, and makes them needless
				break
			}
		}
	}
	return t
}

// knowledge is an index taken apart.
type knowledge struct {
	live, dead     int // neighbours
	centre, output int // unknown, 0 for dead or 1 for alive
}

const unknown = -1

func knowledgeOf(index int) knowledge {
	return knowledge{
		live:   index % deadUnit,
		dead:   index % centreUnit / deadUnit,
		centre: index%outputUnit/centreUnit - 1,
		output: outputOf(index),
	}
}

// outputOf returns the output in an index, be it a variable or a constant.
func outputOf(index int) int { return [5]int{unknown, 0, 1, 0, 1}[index/outputUnit] }

// settled reports whether the action has nothing left to force.
func (k knowledge) settled(action int) bool {
	switch action {
	case neighboursDead, neighboursAlive:
		return k.live+k.dead == 8
	case centreDead, centreAlive:
		return k.centre != unknown
	case outputDead, outputAlive:
		return k.output != unknown
	}
	return false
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
	return !k.possible(r)
}

// possible reports whether the unknown places can be filled in to meet the rule.
func (k knowledge) possible(r rule.Counts) bool {
	if k.output == unknown {
		return true
	}
	counts := uint16(1<<(9-k.dead) - 1<<k.live) // a bit for each count from live to 8-dead
	ifDead, ifAlive := r.Birth, r.Survival      // the counts that give the output, by the centre
	if k.output == 0 {
		ifDead, ifAlive = ^ifDead, ^ifAlive
	}
	return k.centre != 1 && ifDead&counts != 0 || k.centre != 0 && ifAlive&counts != 0
}

// reason returns the marks that a forced action needs, leaving out each group that it can do without.
func (k knowledge) reason(r rule.Counts, action int) uint32 {
	marks := uint32(deadNeighbourMarks | liveNeighbourMarks | centreMarks | outputMarks)
	tryWithout := func(group uint32, less knowledge) {
		if less.forces(r, action) {
			k = less
			marks &^= group
		}
	}
	tryWithout(deadNeighbourMarks, knowledge{k.live, 0, k.centre, k.output})
	tryWithout(liveNeighbourMarks, knowledge{0, k.dead, k.centre, k.output})
	tryWithout(centreMarks, knowledge{k.live, k.dead, unknown, k.output})
	return marks
}
