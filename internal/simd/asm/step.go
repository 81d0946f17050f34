package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const vector = 32 // bytes

// Offsets of the fields of kernel.constants.
const (
	longMask  = 0 * vector
	shortMask = 1 * vector
	carryUp   = 2 * vector
	carryDown = 3 * vector
	term0     = 4 * vector
	term9     = 5 * vector
	values    = 6 * vector
	offsets   = 14 * vector
	ragged    = 16 * vector
)

// A column is three cells, one above another, in every lane: their sum, and the middle one.
type column struct{ low, high, self VecVirtual }

func newColumn() column { return column{YMM(), YMM(), YMM()} }

// A circuit turns columns into the next generation.
type circuit interface {
	// prepare runs once, before the first row.
	prepare(consts Register)
	// pair joins two neighbouring columns, for the two outputs that see both.
	pair(m, b column)
	// cell returns an output from the last pair, its third column and its own cell. Slot is 0 or 1.
	cell(third column, self VecVirtual, slot int) VecVirtual
}

// op emits a three-operand instruction into a new register.
func op(instruction func(a, b, out Op), a, b Op) VecVirtual {
	out := YMM()
	instruction(a, b, out)
	return out
}

// anyOp is op for the instructions that avo declares with any number of operands.
func anyOp(instruction func(...Op), a, b Op) VecVirtual {
	out := YMM()
	instruction(a, b, out)
	return out
}

func load(m Mem) VecVirtual {
	out := YMM()
	VMOVDQU(m, out)
	return out
}

// A walker moves along three rows. Its cursor is at the next output, in the top row.
type walker struct {
	circuit
	cursor, stride Register
}

// sum loads the column i vectors past the cursor.
func (w walker) sum(i int, into column) {
	above := load(Mem{Base: w.cursor, Disp: i * vector})
	VMOVDQU(Mem{Base: w.cursor, Index: w.stride, Scale: 1, Disp: i * vector}, into.self)
	below := Mem{Base: w.cursor, Index: w.stride, Scale: 2, Disp: i * vector}
	x, both := xor(below, above), and(below, above)
	VPXOR(x, into.self, into.low)
	VPOR(both, and(x, into.self), into.high)
}

// one writes output i from the columns before it (u) and at it (m), and leaves the next column in b.
func (w walker) one(i int, u, m, b column) {
	w.sum(i+1, b)
	w.pair(m, b)
	VMOVDQU(w.cell(u, m.self, 0), Mem{Base: w.cursor, Disp: i * vector})
}

// two writes outputs i and i+1, and leaves the columns for output i+2 in b and m.
func (w walker) two(i int, u, m, b column) {
	w.one(i, u, m, b)
	w.sum(i+2, m)
	VMOVDQU(w.cell(m, b.self, 1), Mem{Base: w.cursor, Disp: (i + 1) * vector})
}

// stepFunction emits Kernel.Step for one circuit.
func stepFunction(name, rule string, c circuit) {
	TEXT(name, NOSPLIT, "func(row *uint64, stride, rows, width int, consts *uint64)")
	Doc(name + " is Kernel.Step under " + rule + ". Stride and width are in bytes.")
	Pragma("noescape")
	w := walker{c, Load(Param("row"), GP64()), Load(Param("stride"), GP64())}
	consts := Load(Param("consts"), GP64())
	rows := AllocLocal(8)
	MOVQ(Load(Param("rows"), GP64()), rows)
	c.prepare(consts)

	Label("row")
	remaining := Load(Param("width"), GP64())
	ADDQ(Imm(vector), w.cursor)
	u, m, b := newColumn(), newColumn(), newColumn()
	w.sum(-1, u)
	w.sum(0, m)
	SUBQ(U32(4*vector), remaining)
	JLT(LabelRef("tail"))

	Comment("Four outputs a turn, so that the columns end in the registers where they began.")
	Label("four")
	w.two(0, u, m, b)
	w.two(2, b, m, u)
	ADDQ(U32(4*vector), w.cursor)
	SUBQ(U32(4*vector), remaining)
	JGE(LabelRef("four"))

	Label("tail")
	TESTQ(U32(2*vector), remaining)
	JZ(LabelRef("odd"))
	w.two(0, u, m, b)
	VMOVDQA(b.low, u.low)
	VMOVDQA(b.high, u.high)
	ADDQ(Imm(2*vector), w.cursor)
	Label("odd")
	TESTQ(U32(vector), remaining)
	JZ(LabelRef("seal"))
	w.one(0, u, m, b)
	ADDQ(Imm(vector), w.cursor)

	Label("seal")
	start := GP64()
	Load(Param("width"), start)
	NEGQ(start)
	LEAQ(Mem{Base: w.cursor, Index: start, Scale: 1, Disp: -vector}, start)
	seal(start, w.cursor, consts)
	LEAQ(Mem{Base: start, Index: w.stride, Scale: 1}, w.cursor)
	DECQ(rows)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}

// seal emits Kernel.Seal for the row whose ghosts are at before and after.
func seal(before, after, consts Register) {
	field := func(offset int) Mem { return Mem{Base: consts, Disp: offset} }
	end := Mem{Base: after, Disp: -vector}
	last, next := load(end), YMM()
	rotateFirst := func() {
		first, moved := load(Mem{Base: before, Disp: vector}), YMM()
		VPERMQ(Imm(0b00_11_10_01), first, moved)
		VPOR(anyOp(VPSRLQ, Imm(1), first), anyOp(VPSLLVQ, field(carryDown), moved), next)
	}

	CMPQ(field(ragged), Imm(0))
	JNE(LabelRef("ragged"))
	rotateFirst()
	JMP(LabelRef("ghosts"))

	Label("ragged")
	VPAND(field(longMask), last, last)
	VMOVDQU(last, end)
	rotateFirst()
	short := load(field(shortMask))
	VMOVDQU(op(VPOR, last, op(VPAND, short, next)), end)
	VPOR(op(VPAND, end.Offset(-vector), short), last, last)

	Label("ghosts")
	VMOVDQU(next, Mem{Base: after})
	moved := YMM()
	VPERMQ(Imm(0b10_01_00_11), last, moved)
	VMOVDQU(op(VPOR, anyOp(VPSLLQ, Imm(1), last), anyOp(VPSRLVQ, field(carryUp), moved)), Mem{Base: before})
}
