package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These work on eight float32 lanes.

func mul(a, b Op) VecVirtual  { return anyOp(VMULPS, a, b) }
func plus(a, b Op) VecVirtual { return anyOp(VADDPS, a, b) }

// divide returns a/b. Here it is b that may be in memory.
func divide(a, b Op) VecVirtual { return anyOp(VDIVPS, b, a) }

// pairs adds neighbouring lanes, of a and then of b, within each half.
func pairs(a, b Op) VecVirtual { return op(VHADDPS, b, a) }

// halves adds the two halves of a into the low half, and those of b into the high.
func halves(a, b Op) VecVirtual {
	low, high := YMM(), YMM()
	VPERM2F128(Imm(lowHalves), b, a, low)
	VPERM2F128(Imm(highHalves), b, a, high)
	return plus(low, high)
}

// total returns the sum of all lanes in every lane.
func total(v VecVirtual) VecVirtual {
	v = pairs(v, v)
	v = pairs(v, v)
	return halves(v, v)
}

func broadcast(m Mem) VecVirtual {
	out := YMM()
	VBROADCASTSS(m, out)
	return out
}

// repeated returns four floats as a b c d a b c d.
func repeated(m Mem) VecVirtual {
	out := YMM()
	VBROADCASTF128(m, out)
	return out
}

// spread returns lanes of the floats at m, as the indexes choose.
func spread(m, indexes Mem) VecVirtual { return anyOp(VPERMPS, m, load(indexes)) }

func toFloat(v Op) VecVirtual {
	out := YMM()
	VCVTDQ2PS(v, out)
	return out
}

// toInt rounds toward zero, as Go does.
func toInt(v Op) VecVirtual {
	out := YMM()
	VCVTTPS2DQ(v, out)
	return out
}
