package kernel

import (
	"fmt"

	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A line is three cells in a row or in a column, for every output: their sum, and the middle one.
type line struct {
	circuit.Sum
	self vector
}

// A sumRule returns an output from a pair of lines, its third line and its own cell.
// Slot is 0 or 1, and tells apart the two outputs of a pair.
type sumRule func(a, b, third circuit.Sum, self vector, slot int) vector

func newLifeRule(m Machine, _ scalar) sumRule {
	return func(a, b, third circuit.Sum, self vector, _ int) vector { return circuit.Life(m, a, b, third, self) }
}

// newCountsRule returns any B/S rule, from a step.rowConstants. Each of the rule's terms is 0, 1, the cell or its
// inverse. It stores those four, and reads each term through a pointer chosen for the rule. So a term costs a load
// and no arithmetic, but takes a general register.
func newCountsRule(m Machine, consts scalar) sumRule {
	const ifDead, ifAlive, always = 1, 2, 3 // as a step.term
	terms := [10]code.Mem{0: code.At(consts).Plus(routine.Term0), 9: code.At(consts).Plus(routine.Term9)}
	for i := 1; i < 9; i++ {
		pointer := m.NewScalar()
		m.Load64(pointer, code.At(consts).Plus(routine.Offsets+8*(i-1)))
		m.Calculate(pointer, pointer, Plus, consts)
		terms[i] = code.At(pointer)
	}
	return func(a, b, third circuit.Sum, self vector, slot int) vector {
		values := 4 * slot * routine.Vector
		value := func(term int) code.Mem { return code.At(consts).Plus(routine.Values + values + term*routine.Vector) }
		m.Store(m.Xor(self, m.Memory(value(always))), value(ifDead))
		m.Store(self, value(ifAlive))
		return circuit.Counts(m, a, b, third, func(i int) vector {
			if terms[i].Base == consts {
				return m.Memory(terms[i])
			}
			return m.Memory(terms[i].Plus(values))
		})
	}
}

// A walker moves along three rows, a column at a time.
type walker struct {
	Machine
	rule sumRule
	// rows points at the next output's column in each row. The output replaces the first.
	rows [3]scalar
	// before and at are the columns before the next output and at it. Held keeps them from one block to the next.
	before, at line
	held       [5]code.Variable
}

func (w *walker) place(row, column int) code.Mem {
	return code.At(w.rows[row]).Plus(column * w.Bytes())
}

// column loads and adds the column i vectors further on.
func (w *walker) column(i int) line {
	above, self := w.Load(w.place(0, i)), w.Load(w.place(1, i))
	return line{circuit.Add(w, above, w.Memory(w.place(2, i)), self), self}
}

func (w *walker) carried() [5]*vector {
	return [5]*vector{&w.before.Low, &w.before.High, &w.at.Low, &w.at.High, &w.at.self}
}

func (w *walker) hold() {
	for i, v := range w.carried() {
		w.Set(w.held[i], *v)
	}
}

// resume takes up the columns that hold has kept.
func (w *walker) resume() {
	for i, v := range w.carried() {
		*v = w.Get(w.held[i])
	}
}

// walk writes n outputs, two from each pair of columns, and moves past them.
func (w *walker) walk(n int) {
	w.resume()
	for i := 0; i < n; i += 2 {
		a, b := w.at, w.column(i+1)
		w.Store(w.rule(a.Sum, b.Sum, w.before.Sum, a.self, 0), w.place(0, i))
		if i+1 < n {
			w.before, w.at = b, w.column(i+2)
			w.Store(w.rule(a.Sum, b.Sum, w.at.Sum, b.self, 1), w.place(0, i+1))
		}
	}
	w.hold()
	advance(w, n*w.Bytes(), w.rows[:]...)
}

// stepRows returns RowStepper.Step for one kind of rule.
func stepRows(newRule func(m Machine, consts scalar) sumRule) Section {
	return func(m Machine) {
		consts := param(m, "consts")
		w := &walker{Machine: m, rule: newRule(m, consts)}
		w.rows = [3]scalar{param(m, "row"), m.NewScalar(), m.NewScalar()}
		for i := range w.held {
			w.held[i] = m.NewVariable()
		}
		rowsLeft, todo := param(m, "rows"), m.NewScalar()
		top, size := w.rows[0], m.Bytes()
		advance(m, size, top) // past the ghost

		m.Label("row")
		m.Param(todo, "stride")
		m.Calculate(w.rows[1], top, Plus, todo)
		m.Calculate(w.rows[2], w.rows[1], Plus, todo)
		w.before, w.at = w.column(-1), w.column(0)
		w.hold()

		// Todo is the number of outputs to come, less 3.
		m.Param(todo, "vectors")
		advance(m, -3, todo)
		m.JumpIf(todo, Less, code.Number(1), "tail")
		m.Label("four")
		w.walk(4)
		m.CountDown(todo, 4, "four")
		m.Label("tail")
		advance(m, 3, todo)
		m.JumpIf(todo, Disjoint, code.Number(2), "last")
		w.walk(2)
		m.Label("last")
		m.JumpIf(todo, Disjoint, code.Number(1), "ghosts")
		w.walk(1)

		// The pointers are at the ghosts that end their rows.
		m.Label("ghosts")
		start := w.rows[2]
		m.Param(todo, "bytes")
		m.Calculate(start, top, Minus, todo)
		setGhosts(m, code.At(start), code.At(top), code.At(consts), todo)
		m.Param(todo, "stride")
		m.Calculate(top, start, Plus, todo)
		m.CountDown(rowsLeft, 1, "row")
		m.Return()
	}
}

// setGhosts emits RowStepper.SetGhosts for the row whose cells lie from start up to end.
func setGhosts(m Machine, start, end, consts code.Mem, scratch scalar) {
	size := m.Bytes()
	field := func(offset int) vector { return m.Memory(consts.Plus(offset)) }
	// rotate gives each segment the cell of the next one (1) or of the one before (-1).
	rotate := func(v vector, way, carryMask int) vector {
		words := shuffle(m, v, v, func(lane int) int { return (lane + 2*way) & (lanesOf(m) - 1) })
		carried := m.And(m.ShiftDown(words, 64, -63*way), field(carryMask))
		return m.Or(m.ShiftDown(v, 64, way), carried)
	}
	setAfter := func() vector {
		after := rotate(m.Load(start), 1, routine.CarryDown)
		m.Store(after, end)
		return after
	}
	setBefore := func(last vector) { m.Store(rotate(last, -1, routine.CarryUp), start.Plus(-size)) }

	m.Load64(scratch, consts.Plus(routine.Ragged))
	m.JumpIf(scratch, Equal, code.Number(0), "whole")

	// Some segments are short: their ghosts go in the last vector, and their last cells are in the one before.
	long := m.And(m.Load(end.Plus(-size)), field(routine.LongMask))
	m.Store(long, end.Plus(-size)) // in a row of one vector, setAfter reads this
	short := field(routine.ShortMask)
	m.Store(m.Or(long, m.And(setAfter(), short)), end.Plus(-size))
	setBefore(m.Or(long, m.And(m.Load(end.Plus(-2*size)), short)))
	m.Jump("next")

	m.Label("whole")
	setAfter()
	setBefore(m.Load(end.Plus(-size)))
	m.Label("next")
}

// transpose emits RowLayout.Transpose: squares of 32, 16 and 8 bits are swapped, and then those of 4, 2 and 1.
func transpose(m Machine) {
	first, todo := m.NewScalar(), m.NewScalar()
	for _, apart := range []int{8, 1} { // how far the eight vectors of a turn lie from one another
		label := fmt.Sprint("apart", apart)
		m.Param(first, "vectors")
		m.Move(todo, code.Number(8))
		m.Label(label)
		place := func(i int) code.Mem { return code.At(first).Plus(i * apart * m.Bytes()) }
		var v [8]vector
		for i := range v {
			v[i] = m.Load(place(i))
		}
		for _, bit := range []int{4, 2, 1} {
			size := bit * apart
			evenGroups := ^uint64(0) / (1<<size + 1)
			mask := m.Constant(uint32(evenGroups), uint32(evenGroups>>32))
			for i := range v {
				if i&bit == 0 {
					differ := m.And(m.Xor(m.ShiftDown(v[i], 64, size), v[i|bit]), mask)
					v[i|bit] = m.Xor(v[i|bit], differ)
					v[i] = m.Xor(v[i], m.ShiftDown(differ, 64, -size))
				}
			}
		}
		for i := range v {
			m.Store(v[i], place(i))
		}
		advance(m, 8/apart*m.Bytes(), first)
		m.CountDown(todo, 1, label)
	}
	m.Return()
}
