package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func stripFunction() {
	TEXT("stripAVX2", NOSPLIT, "func(circuit int, dst, src *uint32, rows int, program *uint64)")
	Doc("stripAVX2 is Stepper.Strip.")
	Pragma("noescape")
	dst, src, rows := Load(Param("dst"), GP64()), Load(Param("src"), GP64()), Load(Param("rows"), GP64())
	forEachRule(Load(Param("program"), GP64()), func(name string, r rowRule) {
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

func leapFunction() {
	TEXT("leapAVX2", NOSPLIT, "func(circuit int, out, nw, ne, sw, se *uint16, first, second *uint64)")
	Doc("leapAVX2 is Stepper.Leap.")
	Pragma("noescape")
	leaf := func(name string) VecVirtual { return load(Mem{Base: Load(Param(name), GP64())}) }
	// unpack interleaves a and b within each half of a vector.
	unpack := func(low, high func(...Op), a, b VecVirtual) (VecVirtual, VecVirtual) {
		return anyOp(low, b, a), anyOp(high, b, a)
	}
	t0, t1 := unpack(VPUNPCKLWD, VPUNPCKHWD, leaf("nw"), leaf("ne"))
	b0, b1 := unpack(VPUNPCKLWD, VPUNPCKHWD, leaf("sw"), leaf("se"))
	t01, t23 := unpack(VPUNPCKLDQ, VPUNPCKHDQ, t0, t1)
	b01, b23 := unpack(VPUNPCKLDQ, VPUNPCKHDQ, b0, b1)
	var w window
	w[0], w[1] = unpack(VPUNPCKLQDQ, VPUNPCKHQDQ, t01, b01)
	w[2], w[3] = unpack(VPUNPCKLQDQ, VPUNPCKHQDQ, t23, b23)
	Comment("The lanes of the first vector now hold rows 0, 4, 16, 20, 8, 12, 24 and 28.")
	down := func(v VecVirtual) VecVirtual { return anyOp(VPERMD, v, load(constant(1, 4, 3, 6, 5, 2, 7, 7))) }

	program, generations := GP64(), GP64()
	MOVQ(U32(8), generations)
	forEachRule(program, func(name string, r rowRule) {
		repeat(name, r, w, down, program, generations)
		pack := func(a, b VecVirtual) VecVirtual {
			out := YMM()
			VPBLENDW(Imm(0b10101010), lower(b, -16), a, out)
			return out
		}
		VMOVDQU(anyOp(VPUNPCKLDQ, pack(w[2], w[3]), pack(w[0], w[1])), Mem{Base: Load(Param("out"), GP64())})
		VZEROUPPER()
		RET()
	})
}
