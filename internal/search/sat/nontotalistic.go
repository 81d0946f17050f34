package sat

import (
	"math/bits"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A non-totalistic rule looks at which neighbours are alive, and not only at how many, so the counts in a constraint's
// index do not say what it forces. The marks do. They are read as a partial neighbourhood: a number in base 3, with a
// digit for each place but the output, which is 0 (unassigned), 1 (dead) or 2 (alive). There are few enough to list.

const (
	partialCount = 19683 // 3^9

	inputMarks = 2 * Output // the marks of the neighbours and the centre
	halfMarks  = inputMarks / 2
	halfMask   = 1<<halfMarks - 1
)

// A set of outputs has bit 0 for dead, and bit 1 for alive.
const (
	onlyDead     = 1
	onlyAlive    = 2
	eitherOutput = onlyDead | onlyAlive
)

// A partialTable holds what each partial neighbourhood allows.
type partialTable struct {
	// outputs has the set of outputs that some way of filling it in gives.
	outputs [partialCount]uint8
	// barred has, for a dead and for a live output, the marks that would rule that output out.
	barred [partialCount][2]uint32
	// worth is what each mark adds to the number.
	worth [inputMarks]int
	// sums has the worth of each set of the low half of the marks, and of the high half.
	sums [2][1 << halfMarks]int32
}

// Neighbourhood returns the bit that a place of a Cell, but the output, has in a rule's neighbourhood.
func Neighbourhood(place int) int { return [...]int{1, 2, 4, 8, 32, 64, 128, 256, rule.Centre}[place] }

func newPartialTable(r rule.Rule) *partialTable {
	t := new(partialTable)
	power := 1
	for place := range Output {
		t.worth[2*place] = power
		t.worth[2*place+1] = 2 * power
		power *= 3
	}
	for half := range t.sums {
		sums := &t.sums[half]
		for marks := 1; marks < len(sums); marks++ {
			lowest := halfMarks*half + bits.TrailingZeros(uint(marks))
			sums[marks] = sums[marks&(marks-1)] + int32(t.worth[lowest])
		}
	}
	for n := partialCount - 1; n >= 0; n-- { // filling a place in makes the number larger, so those are done first
		t.fill(r, n)
	}
	return t
}

// fill works out the entries of a partial neighbourhood from those with one more place assigned.
func (t *partialTable) fill(r rule.Rule, n int) {
	liveCells := 0
	digits := n
	for place := range Output {
		switch digits % 3 {
		case 0:
			for mark := 2 * place; mark < 2*place+2; mark++ {
				outputs := t.outputs[n+t.worth[mark]]
				t.outputs[n] |= outputs
				t.barred[n][0] |= uint32(^outputs&1) << mark
				t.barred[n][1] |= uint32(^outputs>>1&1) << mark
			}
		case 2:
			liveCells |= Neighbourhood(place)
		}
		digits /= 3
	}
	if t.outputs[n] != 0 {
		return
	}
	// All places are assigned, so the rule decides.
	t.outputs[n] = onlyDead
	if r.Next(liveCells) {
		t.outputs[n] = onlyAlive
	}
}

// number returns the partial neighbourhood that marks stand for.
func (t *partialTable) number(marks uint32) int {
	return int(t.sums[0][marks&halfMask] + t.sums[1][marks>>halfMarks&halfMask])
}

// needed drops each of the marks that is not needed to rule an output out. Extra counts too, but is not among them.
func (t *partialTable) needed(marks, extra uint32, output int) uint32 {
	n := t.number(marks | extra)
	for left := marks &^ outputMarks; left != 0; left &= left - 1 {
		mark := bits.TrailingZeros32(left)
		if without := n - t.worth[mark]; t.outputs[without]>>output&1 == 0 {
			n = without
			marks &^= 1 << mark
		}
	}
	return marks
}

// propagateNonTotalistic is propagateCells for such a rule.
func (s *Solver) propagateNonTotalistic() (conflict reason) {
	for s.cellHead < len(s.trail) && conflict.marks == 0 {
		l := s.trail[s.cellHead]
		s.cellHead++
		for _, o := range s.occurs[s.occursFrom[l]:s.occursFrom[l+1]] {
			s.states[o.cell] += o.weight // even after a conflict, since backtrack subtracts it
			if conflict.marks == 0 {
				conflict = s.forceNonTotalistic(o.cell)
			}
		}
	}
	return conflict
}

// forceNonTotalistic assigns what a cell constraint forces, and returns a conflict or the zero reason.
func (s *Solver) forceNonTotalistic(cell uint32) reason {
	t := s.table.partials
	state := s.states[cell]
	marks := state >> indexBits
	n := t.number(marks)
	output := outputOf(int(state & indexMask))

	// Find the marks that cannot be added, since with any one of them the neighbourhood cannot give output.
	var barred uint32
	switch outputs := t.outputs[n]; {
	case output == unknown && outputs == eitherOutput: // nothing follows
	case output == unknown: // the neighbourhood settles the output
		output = int(outputs & onlyDead) // the one that cannot be
		barred = 1 << (2*Output + output)
	case outputs>>output&1 == 0: // the marked places break the rule by themselves
		return reason{cell, fromCell | t.needed(marks, 0, output)}
	default: // the output may settle some of the neighbourhood
		barred = t.barred[n][output]
	}

	for ; barred != 0; barred &= barred - 1 {
		// The literal that the mark would make false must be true. It may have a value from beyond cellHead.
		mark := bits.TrailingZeros32(barred)
		l := s.cells[cell].falseLit(mark)
		if s.values[l] == isTrue {
			continue
		}
		why := reason{cell, fromCell | t.needed(marks, 1<<mark, output)}
		if s.values[l] == isFalse {
			why.marks |= 1 << mark
			return why
		}
		s.assign(l, why)
	}
	return reason{}
}
