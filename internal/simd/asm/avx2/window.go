package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A window is 32 rows of 32 cells. Vector v holds rows v, v+4, v+8 and so on, a lane to each.
type window [4]Op

// A windowRule emits one generation of rows that lie in lanes. Its results drift, as step.Stepper says.
type windowRule interface {
	// row returns the generation after three rows.
	row(top, middle, bottom Op) Op
	// generation advances a window in place.
	generation(w window, down mover)
}

// A mover gives each lane of a vector the row that lies four further down. The last lane may get anything.
type mover func(Op) Op

// nextLane is the mover for rows in order. It has half the latency of a permutation.
func nextLane(v Op) Op {
	upper := YMM()
	VPERM2I128(Imm(otherHalves), v, v, upper)
	out := YMM()
	VPALIGNR(Imm(4), v, upper, out)
	return out
}

// forEachRule emits a body for each circuit, and a jump to the one that the parameter "circuit" names.
// Each body must end in RET. Its labels must start with the given name.
func forEachRule(program Register, body func(name string, r windowRule)) {
	CMPQ(param("circuit"), Imm(routine.CountsCircuit))
	JEQ(LabelRef("counts"))
	JGT(LabelRef("table"))
	body("life", summing{&lifeRule{}})
	Label("counts")
	body("counts", summing{&programRule{program: program}})
	Label("table")
	body("table", lookup{program})
}

// repeat advances a window under the programs in the parameters "first" and "second" by turns.
// It counts generations down to 0.
func repeat(name string, r windowRule, w window, down mover, program, generations Register) {
	Load(Param("first"), program)
	Label(name + "Generation")
	r.generation(w, down)
	if s, ok := r.(summing); !ok || !s.isLife() {
		// Program is one of the two, so this makes it the other.
		XORQ(param("first"), program)
		XORQ(param("second"), program)
	}
	DECQ(generations)
	JNZ(LabelRef(name + "Generation"))
}

// summing is a windowRule that adds up each row's three cells, and hands the sums to a circuit.
type summing struct{ sumRule }

func (s summing) isLife() bool {
	_, ok := s.sumRule.(*lifeRule)
	return ok
}

func sumRow(v Op) line {
	self := shiftDown(v, 1)
	return line{circuit.Add(gates, v, shiftDown(v, 2), self), self}
}

func (s summing) row(top, middle, bottom Op) Op {
	m := sumRow(middle)
	s.pair(m, sumRow(bottom))
	return s.cell(sumRow(top), m.self, 0)
}

// generation needs six rows for four outputs. Rows 4 and 5 are rows 0 and 1 of the next lane.
func (s summing) generation(w window, down mover) {
	if !s.isLife() { // the other circuit leaves no registers for sums that could be used again
		row4 := down(w[0])
		row5 := down(w[1])
		s.two(w[0], w[1], w[2], w[3])
		s.two(w[2], w[3], row4, row5)
		return
	}
	// This order keeps the live values within 16 registers.
	row4 := down(w[0])
	sum1 := sumRow(w[1])
	sum2 := sumRow(w[2])
	s.pair(sum1, sum2)
	VMOVDQA(s.cell(sumRow(w[0]), sum1.self, 0), w[0])
	sum5 := line{Sum: circuit.Sum[Op]{Low: down(sum1.Low), High: down(sum1.High)}}
	sum3 := sumRow(w[3])
	VMOVDQA(s.cell(sum3, sum2.self, 1), w[1])
	sum4 := sumRow(row4)
	s.pair(sum3, sum4)
	VMOVDQA(s.cell(sum2, sum3.self, 0), w[2])
	VMOVDQA(s.cell(sum5, sum4.self, 1), w[3])
}

// two replaces the first two of four rows.
func (s summing) two(a, b, c, d Op) {
	s.pair(sumRow(b), sumRow(c))
	VMOVDQA(s.cell(sumRow(a), shiftDown(b, 1), 0), a)
	VMOVDQA(s.cell(sumRow(d), shiftDown(c, 1), 1), b)
}
