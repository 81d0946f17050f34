package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A window is 32 rows of 32 cells, a row to a lane, in two vectors or four.
// The same lane of each has rows that follow one another, so most neighbours need no shuffle.
type window []vector

// windowSize returns the number of vectors in a window.
func windowSize(m Machine) int { return 32 / lanesOf(m) }

// rowOf returns the row in a lane of a window's vector v. Each eight lanes have every fourth row.
func rowOf(v, lane int) int { return v + 2*(lane/8) + 4*(lane%8) }

// placeOf returns the offset of a window's vector v in a step.Tile.
func placeOf(v int) int { return 64*(v&1) + 32*(v>>1) }

// laneOf returns the lane of vector v that has a row, or Any if none has.
func laneOf(m Machine, v, row int) int {
	for lane := range lanesOf(m) {
		if rowOf(v, lane) == row {
			return lane
		}
	}
	return Any
}

// nextRows returns the vector that would come a whole window after v. Its last row may be anything.
func nextRows(m Machine, v vector) vector {
	return shuffle(m, v, v, func(lane int) int { return laneOf(m, 0, rowOf(windowSize(m), lane)) })
}

// A circuitKind is a step.circuit.
type circuitKind int

var circuitNames = [...]string{
	routine.LifeCircuit: "life", routine.CountsCircuit: "counts", routine.TableCircuit: "table",
}

// A stepper steps rows that lie in lanes, by one circuit. Its results drift, as step.Stepper says.
type stepper struct {
	Machine
	kind circuitKind
	// program points at the step.program of the generation in hand.
	program scalar
}

// forEachCircuit returns a section for each circuit, after one that jumps to the one in the parameter "circuit".
func forEachCircuit(body func(s stepper)) []Section {
	sections := []Section{func(m Machine) {
		kind := param(m, "circuit")
		m.JumpIf(kind, Equal, code.Number(routine.CountsCircuit), circuitNames[routine.CountsCircuit])
		m.JumpIf(kind, Equal, code.Number(routine.TableCircuit), circuitNames[routine.TableCircuit])
	}}
	for kind := range circuitNames {
		sections = append(sections, func(m Machine) {
			if kind != routine.LifeCircuit && windowSize(m) > 2 { // these run out of registers
				m.AlignFrame()
			}
			body(stepper{m, circuitKind(kind), m.NewScalar()})
		})
		if next := kind + 1; next < len(circuitNames) {
			sections = append(sections, func(m Machine) { m.Label(circuitNames[next]) })
		}
	}
	return sections
}

// label returns a label that no other circuit has.
func (s stepper) label(name string) string { return circuitNames[s.kind] + name }

func (s stepper) sum(row vector) line {
	self := s.ShiftDown(row, 32, 1)
	return line{circuit.Add(s.Machine, row, s.ShiftDown(row, 32, 2), self), self}
}

// next returns the next generation of a line's cell, which is in the pair a and b.
func (s stepper) next(a, b, third line, self vector) vector {
	if s.kind == routine.LifeCircuit {
		return circuit.Life(s.Machine, a.Sum, b.Sum, third.Sum, self)
	}
	// Each term is worked out here, which leaves the general registers free.
	return circuit.Counts(s.Machine, a.Sum, b.Sum, third.Sum, func(i int) vector {
		ifDead := code.At(s.program).Plus(2 * i * routine.Vector)
		if i == 0 || i == 9 { // these do not depend on the cell
			return s.Memory(ifDead)
		}
		return s.Xor(s.Memory(ifDead), s.And(self, s.Memory(ifDead.Plus(routine.Vector))))
	})
}

func (s stepper) lookUp(above, a, b, below vector) (nextA, nextB vector) {
	return s.LookUp(code.At(s.program).Plus(routine.ProgramTables), above, a, b, below)
}

// row returns the generation after three rows.
func (s stepper) row(top, middle, bottom vector) vector {
	if s.kind == routine.TableCircuit {
		next, _ := s.lookUp(top, middle, bottom, bottom)
		return next
	}
	m := s.sum(middle)
	return s.next(m, s.sum(bottom), s.sum(top), m.self)
}

// generation returns the next generation of a window. Each two outputs see four rows, of which they share two.
func (s stepper) generation(w window) (next window) {
	n := len(w)
	row := func(i int) vector {
		if i < n {
			return w[i]
		}
		return nextRows(s, w[i-n])
	}
	sum := func(i int) line {
		if i < n {
			return s.sum(w[i])
		}
		if i == n && n > 2 { // it is quicker to move one vector and add again than to move three
			return s.sum(row(i))
		}
		l := s.sum(w[i-n])
		return line{circuit.Sum{Low: nextRows(s, l.Low), High: nextRows(s, l.High)}, nextRows(s, l.self)}
	}
	for i := 0; i < n; i += 2 {
		if s.kind == routine.TableCircuit {
			upper, lower := s.lookUp(row(i), row(i+1), row(i+2), row(i+3))
			next = append(next, upper, lower)
			continue
		}
		a, b := sum(i+1), sum(i+2)
		next = append(next, s.next(a, b, sum(i), a.self))
		next = append(next, s.next(a, b, sum(i+3), b.self))
	}
	return next
}

// run advances a window, under the programs in the parameters "first" and "second" by turns.
// It counts generations down to 0, and overwrites scratch.
func (s stepper) run(w window, generations, scratch scalar) window {
	return s.runIn(s.holdWindow(), "Generation", w, generations, scratch)
}

// holdWindow returns variables for a window.
func (s stepper) holdWindow() []code.Variable {
	held := make([]code.Variable, windowSize(s))
	for i := range held {
		held[i] = s.NewVariable()
	}
	return held
}

// runIn is run with the given variables and label, for a section that has several such loops.
func (s stepper) runIn(held []code.Variable, label string, w window, generations, scratch scalar) window {
	set := func(w window) {
		for i, v := range held {
			s.Set(v, w[i])
		}
	}
	get := func() (w window) {
		for _, v := range held {
			w = append(w, s.Get(v))
		}
		return w
	}

	set(w)
	hasProgram := s.kind != routine.LifeCircuit
	if hasProgram { // an exclusive or with scratch turns either program into the other
		s.Param(s.program, "first")
		s.Param(scratch, "second")
		s.Calculate(scratch, scratch, BitXor, s.program)
	}
	s.Label(s.label(label))
	set(s.generation(get()))
	if hasProgram {
		s.Calculate(s.program, s.program, BitXor, scratch)
	}
	s.CountDown(generations, 1, s.label(label))
	return get()
}
