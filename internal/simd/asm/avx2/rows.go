package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A walker moves along three rows, a column at a time. Its cursor is at the next output, in the top row.
type walker struct {
	sumRule
	cursor, stride Register
}

// newColumn returns registers that hold a column from one turn of a loop to the next.
func newColumn() line { return line{circuit.Sum[Op]{Low: YMM(), High: YMM()}, YMM()} }

// sum loads and adds the column i vectors past the cursor.
// It writes into registers that the loop carries, where circuit.Add would need two moves.
func (w walker) sum(i int, into line) {
	above := load(Mem{Base: w.cursor, Disp: i * vector})
	VMOVDQU(Mem{Base: w.cursor, Index: w.stride, Scale: 1, Disp: i * vector}, into.self)
	below := Mem{Base: w.cursor, Index: w.stride, Scale: 2, Disp: i * vector}
	either := xor(below, above)
	both := and(below, above)
	VPXOR(either, into.self, into.Low)
	VPOR(both, and(either, into.self), into.High)
}

// one writes output i from the columns before it and at it, and leaves the next column in after.
func (w walker) one(i int, before, at, after line) {
	w.sum(i+1, after)
	w.pair(at, after)
	VMOVDQU(w.cell(before, at.self, 0), Mem{Base: w.cursor, Disp: i * vector})
}

// two writes outputs i and i+1. The column before output i+2 is then in after, and its own in at.
func (w walker) two(i int, before, at, after line) {
	w.one(i, before, at, after)
	w.sum(i+2, at)
	VMOVDQU(w.cell(at, after.self, 1), Mem{Base: w.cursor, Disp: (i + 1) * vector})
}

// stepRows emits RowStepper.Step for one kind of rule.
func stepRows(rule sumRule) {
	w := walker{rule, param("row"), param("stride")}
	consts := param("consts")
	rows := AllocLocal(8)
	MOVQ(param("rows"), rows)
	rule.prepare(consts)

	// Start a row: the ghost's column, and the first cell's.
	Label("row")
	remaining := param("width")
	ADDQ(Imm(vector), w.cursor)
	before, at, after := newColumn(), newColumn(), newColumn()
	w.sum(-1, before)
	w.sum(0, at)
	SUBQ(U32(4*vector), remaining)
	JLT(LabelRef("tail"))

	Comment("Four outputs a turn, so that the columns end in the registers where they began.")
	Label("four")
	w.two(0, before, at, after)
	w.two(2, after, at, before)
	ADDQ(U32(4*vector), w.cursor)
	SUBQ(U32(4*vector), remaining)
	JGE(LabelRef("four"))

	// Up to three outputs are left. Remaining is negative, but its low bits still count them.
	Label("tail")
	TESTQ(U32(2*vector), remaining)
	JZ(LabelRef("odd"))
	w.two(0, before, at, after)
	VMOVDQA(after.Low, before.Low)
	VMOVDQA(after.High, before.High)
	ADDQ(Imm(2*vector), w.cursor)
	Label("odd")
	TESTQ(U32(vector), remaining)
	JZ(LabelRef("seal"))
	w.one(0, before, at, after)
	ADDQ(Imm(vector), w.cursor)

	// The cursor is at the row's last ghost.
	Label("seal")
	start := param("width")
	NEGQ(start)
	LEAQ(Mem{Base: w.cursor, Index: start, Scale: 1, Disp: -vector}, start)
	setGhosts(start, w.cursor, consts)
	LEAQ(Mem{Base: start, Index: w.stride, Scale: 1}, w.cursor)
	DECQ(rows)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}

// setGhosts emits RowStepper.SetGhosts for the row whose ghosts are at before and after.
func setGhosts(before, after, consts Register) {
	field := func(offset int) Mem { return Mem{Base: consts, Disp: offset} }
	end := Mem{Base: after, Disp: -vector}
	last := load(end) // each segment's last cell
	next := YMM()     // and the first cell of the next segment
	findNext := func() {
		first := load(Mem{Base: before, Disp: vector})
		moved := YMM()
		VPERMQ(Imm(rotateDown), first, moved)
		VPOR(anyOp(VPSRLQ, Imm(1), first), anyOp(VPSLLVQ, field(routine.CarryDown), moved), next)
	}

	CMPQ(field(routine.Ragged), Imm(0))
	JNE(LabelRef("ragged"))
	findNext()
	JMP(LabelRef("ghosts"))

	// Some segments are short: their ghosts go in the last vector, and their last cells are in the one before.
	Label("ragged")
	VPAND(field(routine.LongMask), last, last)
	VMOVDQU(last, end) // in a row of one vector, findNext reads this
	findNext()
	short := load(field(routine.ShortMask))
	VMOVDQU(or(last, and(short, next)), end)
	VPOR(and(end.Offset(-vector), short), last, last)

	Label("ghosts")
	VMOVDQU(next, Mem{Base: after})
	moved := YMM()
	VPERMQ(Imm(rotateUp), last, moved)
	previous := or(anyOp(VPSLLQ, Imm(1), last), anyOp(VPSRLVQ, field(routine.CarryUp), moved))
	VMOVDQU(previous, Mem{Base: before})
}
