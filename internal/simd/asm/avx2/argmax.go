package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// argMax emits argmax.Of, 32 keys a turn: one pass finds the greatest key, and a second its place.
func argMax() {
	keys := Load(Param("keys").Base(), GP64())
	i := Load(Param("keys").Len(), GP64())
	at := func(v int) Mem { return Mem{Base: keys, Index: i, Scale: 4, Disp: v * vector} }

	// From the last key down to the first, with four running maxima so that none waits for another.
	var best [4]VecVirtual
	for v := range best {
		best[v] = load(Mem{Base: keys})
	}
	Label("greatest")
	for v := range best {
		VPMAXSD(at(v-4), best[v], best[v])
	}
	SUBQ(Imm(32), i)
	JNZ(LabelRef("greatest"))

	// Bring the greatest of all into every lane.
	greatest := best[0]
	for _, b := range best[1:] {
		VPMAXSD(b, greatest, greatest)
	}
	other := YMM()
	VPERMQ(Imm(swapHalves), greatest, other)
	VPMAXSD(other, greatest, greatest)
	for _, swap := range []uint64{swapHalves, swapNeighbours} {
		VPSHUFD(Imm(swap), greatest, other)
		VPMAXSD(other, greatest, greatest)
	}

	// From the first key up, until some lane equals it.
	Label("place")
	var equal [4]VecVirtual
	for v := range equal {
		equal[v] = YMM()
		VPCMPEQD(at(v), greatest, equal[v])
	}
	ADDQ(Imm(32), i)
	some := or(or(equal[0], equal[1]), or(equal[2], equal[3]))
	VPTEST(some, some)
	JZ(LabelRef("place"))

	// Take a bit for each key of that turn, and find the first.
	found, part := GP64(), GP64()
	XORL(found.As32(), found.As32())
	for v := range equal {
		VMOVMSKPS(equal[3-v], part.As32())
		SHLL(Imm(8), found.As32())
		ORL(part.As32(), found.As32())
	}
	BSFL(found.As32(), found.As32())
	LEAQ(Mem{Base: i, Index: found, Scale: 1, Disp: -32}, i)
	Store(i, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
