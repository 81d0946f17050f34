package sat

import (
	"math/bits"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A rule that looks at which neighbours are alive, and not only at how many,
// cannot use the index in a constraint's state. It reads the marks instead, as a
// number in base 3 with a digit for each place but the output: 0 open, 1 dead, 2 alive.

const partials = 19683 // 3^9

// A shapeTable holds what each partial neighbourhood allows.
type shapeTable struct {
	// outputs has bit 0 set if the output can be dead, and bit 1 if it can be alive.
	outputs [partials]uint8
	// barred has, for a dead and for a live output, the marks that cannot be added.
	barred [partials][2]uint32
	// worth is what each mark adds to the number, and digits is the sum of that over nine marks at a time.
	worth  [2 * Output]int
	digits [2][1 << Output]int32
}

// Neighbourhood returns the bit that a place of a Cell, but the output, has in a rule's neighbourhood.
func Neighbourhood(place int) int { return [...]int{1, 2, 4, 8, 32, 64, 128, 256, rule.Centre}[place] }

func newShapeTable(r rule.Rule) *shapeTable {
	t := new(shapeTable)
	for place, power := 0, 1; place < Output; place, power = place+1, 3*power {
		t.worth[2*place], t.worth[2*place+1] = power, 2*power
	}
	for half := range t.digits {
		for marks := 1; marks < len(t.digits[half]); marks++ {
			t.digits[half][marks] = t.digits[half][marks&(marks-1)] + int32(t.worth[Output*half+bits.TrailingZeros(uint(marks))])
		}
	}
	for n := partials - 1; n >= 0; n-- { // filling a place in makes the number larger
		cells := 0
		for place, rest := 0, n; place < Output; place, rest = place+1, rest/3 {
			cells |= rest % 3 / 2 * Neighbourhood(place)
			for mark := 2 * place; rest%3 == 0 && mark < 2*place+2; mark++ {
				outputs := t.outputs[n+t.worth[mark]]
				t.outputs[n] |= outputs
				t.barred[n][0] |= uint32(^outputs&1) << mark
				t.barred[n][1] |= uint32(^outputs>>1&1) << mark
			}
		}
		if t.outputs[n] == 0 {
			if t.outputs[n] = 1; r.Next(cells) {
				t.outputs[n] = 2
			}
		}
	}
	return t
}

func (t *shapeTable) number(marks uint32) int {
	return int(t.digits[0][marks&(1<<Output-1)] + t.digits[1][marks>>Output&(1<<Output-1)])
}

// needed drops each of the marks that is not needed to rule an output out. Extra counts too, but is not among them.
func (t *shapeTable) needed(marks, extra uint32, output int) uint32 {
	n := t.number(marks | extra)
	for left := marks &^ outputMarks; left != 0; left &= left - 1 {
		if mark := bits.TrailingZeros32(left); t.outputs[n-t.worth[mark]]>>output&1 == 0 {
			n, marks = n-t.worth[mark], marks&^(1<<mark)
		}
	}
	return marks
}

// propagateShapes is propagateCells for such a rule.
func (s *Solver) propagateShapes() (conflict reason) {
	for s.counted < len(s.trail) && conflict.marks == 0 {
		l := s.trail[s.counted]
		s.counted++
		for _, u := range s.uses[s.useFrom[l]:s.useFrom[l+1]] {
			if s.states[u.cell] += u.weight; conflict.marks == 0 {
				conflict = s.forceShape(u.cell)
			}
		}
	}
	return conflict
}

// forceShape assigns what a cell constraint forces, and returns a conflict or the zero reason.
func (s *Solver) forceShape(cell uint32) reason {
	t, state := s.table.shapes, s.states[cell]
	marks := state >> indexBits
	n, output := t.number(marks), outputOf(int(state&indexMask))
	var barred uint32
	switch outputs := t.outputs[n]; {
	case output < 0 && outputs == 3:
	case output < 0:
		output = int(outputs & 1) // the one that cannot be
		barred = 1 << (2*Output + output)
	case outputs>>output&1 == 0:
		return reason{cell, fromCell | t.needed(marks, 0, output)}
	default:
		barred = t.barred[n][output]
	}
	for ; barred != 0; barred &= barred - 1 {
		mark := bits.TrailingZeros32(barred)
		l := s.cells[cell][mark>>1] ^ Lit(mark&1)
		if s.values[l] > 0 {
			continue
		}
		why := reason{cell, fromCell | t.needed(marks, 1<<mark, output)}
		if s.values[l] < 0 {
			why.marks |= 1 << mark
			return why
		}
		s.assign(l, why)
	}
	return reason{}
}
