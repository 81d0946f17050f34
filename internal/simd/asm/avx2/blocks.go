package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// strip emits Stepper.Strip, eight rows a turn.
func strip() {
	dst, src, rows := param("dst"), param("src"), param("rows")
	forEachRule(param("program"), func(name string, r windowRule) {
		Label(name + "Rows")
		at := Mem{Base: src}
		VMOVDQU(r.row(load(at), load(at.Offset(4)), load(at.Offset(8))), Mem{Base: dst})
		ADDQ(Imm(vector), src)
		ADDQ(Imm(vector), dst)
		SUBQ(Imm(8), rows)
		JNZ(LabelRef(name + "Rows"))
		VZEROUPPER()
		RET()
	})
}

// unpack interleaves a and b within each half of a vector.
func unpack(low, high func(...Op), a, b Op) (Op, Op) { return anyOp(low, b, a), anyOp(high, b, a) }

// leap emits Stepper.Leap.
func leap() {
	// Join the leaves into rows of 32 cells, and deal those to the four vectors.
	leaf := func(name string) Op { return load(Mem{Base: param(name)}) }
	top0, top1 := unpack(VPUNPCKLWD, VPUNPCKHWD, leaf("nw"), leaf("ne"))
	bottom0, bottom1 := unpack(VPUNPCKLWD, VPUNPCKHWD, leaf("sw"), leaf("se"))
	top01, top23 := unpack(VPUNPCKLDQ, VPUNPCKHDQ, top0, top1)
	bottom01, bottom23 := unpack(VPUNPCKLDQ, VPUNPCKHDQ, bottom0, bottom1)
	var w window
	w[0], w[1] = unpack(VPUNPCKLQDQ, VPUNPCKHQDQ, top01, bottom01)
	w[2], w[3] = unpack(VPUNPCKLQDQ, VPUNPCKHQDQ, top23, bottom23)
	Comment("The lanes of the first vector now hold rows 0, 4, 16, 20, 8, 12, 24 and 28.")
	down := func(v Op) Op { return anyOp(VPERMD, v, load(constant(1, 4, 3, 6, 5, 2, 7, 7))) }

	program := GP64()
	generations := GP64()
	MOVQ(U32(routine.LeafGenerations), generations)
	forEachRule(program, func(name string, r windowRule) {
		repeat(name, r, w, down, program, generations)
		// The result has drifted to the top-left leaf.
		pack := func(a, b Op) Op {
			out := YMM()
			VPBLENDW(Imm(0b10101010), shiftDown(b, -16), a, out)
			return out
		}
		result := anyOp(VPUNPCKLDQ, pack(w[2], w[3]), pack(w[0], w[1]))
		VMOVDQU(result, Mem{Base: param("out")})
		VZEROUPPER()
		RET()
	})
}
