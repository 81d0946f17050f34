package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of kernel.Belief.
const (
	side       = 8 * vector
	corner     = 4 * side
	middleRow  = corner + 2*vector
	beliefSize = middleRow + 2*vector

	up, down, left, right = 0, 1, 2, 3
)

// The order of the constants that kernel.believe passes.
const (
	powerConst = iota
	dampingConst
	shareConst
	floorConst
	cornerFloorConst
	sixteenConst
	oneConst
	octaveConst
	bendConst
)

func mul(a, b Op) VecVirtual  { return anyOp(VMULPS, a, b) }
func plus(a, b Op) VecVirtual { return anyOp(VADDPS, a, b) }

// pairs adds neighbouring lanes, of a and then of b, within each half.
func pairs(a, b Op) VecVirtual { return op(VHADDPS, b, a) }

// halves adds the two halves of a into the low half, and those of b into the high.
func halves(a, b Op) VecVirtual {
	low, high := YMM(), YMM()
	VPERM2F128(Imm(0x20), b, a, low)
	VPERM2F128(Imm(0x31), b, a, high)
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

// A believer emits kernel.Believe. A vector is the eight states of a neighbourhood's bottom row, or eight of a side.
type believer struct {
	cell, above, below, weights, consts Register
	// Scratch space: what each side was told, the sums for each side, and the right side's messages doubled.
	in, sum, wide Mem
	doubling      Mem // the indexes 0 0 1 1 2 2 3 3
	quadrupling   Mem // 0 0 0 0 1 1 1 1
}

func believeFunction() {
	var b believer
	b.doubling = GLOBL("spreads", RODATA|NOPTR)
	b.quadrupling = b.doubling.Offset(vector)
	for i := range 16 {
		DATA(4*i, U32(i%8/(2+i/8*2)))
	}
	TEXT("believeAVX2", 0, "func(cell *float32, stride int, weights *float32, consts *float32)")
	Doc("believeAVX2 is Believe. The stride is in bytes.")
	Pragma("noescape")
	b.cell, b.below = Load(Param("cell"), GP64()), Load(Param("stride"), GP64())
	b.weights, b.consts, b.above = Load(Param("weights"), GP64()), Load(Param("consts"), GP64()), GP64()
	MOVQ(b.cell, b.above)
	SUBQ(b.below, b.above)
	ADDQ(b.cell, b.below)
	scratch := GP64()
	LEAQ(AllocLocal(10*side+vector).Offset(vector-1), scratch)
	ANDQ(I8(-vector), scratch)
	b.in, b.sum, b.wide = Mem{Base: scratch}, Mem{Base: scratch, Disp: 4 * side}, Mem{Base: scratch, Disp: 8 * side}

	b.receive()
	b.marginals()
	b.weighCorner()
	b.send()
	VZEROUPPER()
	RET()
}

func (b *believer) constant(i int) VecVirtual { return broadcast(Mem{Base: b.consts, Disp: 4 * i}) }

// spread returns lanes of the floats at m, as the indexes choose.
func spread(m, indexes Mem) VecVirtual { return anyOp(VPERMPS, m, load(indexes)) }

func (b *believer) receive() {
	nw, sw := Mem{Base: b.cell, Disp: corner}, Mem{Base: b.below, Disp: corner}
	ne, se := nw.Offset(beliefSize), sw.Offset(beliefSize)
	for v := range 8 {
		at := func(s int) int { return s*side + v*vector }
		across := func(to int, from, west, east Mem) {
			weight := mul(repeated(west.Offset(16*(v&3))), spread(east.Offset(16*(v>>1)), b.doubling))
			VMOVUPS(mul(from, weight), b.in.Offset(at(to)))
		}
		along := func(to int, from, north, south Mem) VecVirtual {
			message := mul(from, mul(south.Offset(vector*(v&1)), spread(north.Offset(8*v), b.quadrupling)))
			VMOVUPS(message, b.in.Offset(at(to)))
			return message
		}
		across(up, Mem{Base: b.above, Disp: at(down)}, nw, ne)
		across(down, Mem{Base: b.below, Disp: at(up)}, sw, se)
		along(left, Mem{Base: b.cell, Disp: at(right) - beliefSize}, nw, sw)
		message := along(right, Mem{Base: b.cell, Disp: at(left) + beliefSize}, ne, se)
		low, high := anyOp(VUNPCKLPS, message, message), anyOp(VUNPCKHPS, message, message)
		for half, control := range []uint64{0x20, 0x31} {
			doubled := YMM()
			VPERM2F128(Imm(control), high, low, doubled)
			VMOVUPS(doubled, b.wide.Offset((2*v+half)*vector))
		}
	}
}

// marginals multiplies out the 512 states, and adds them up for each side.
func (b *believer) marginals() {
	// accumulate adds v to m, or for the first term stores it.
	accumulate := func(v VecVirtual, m Mem, first bool) {
		if !first {
			v = plus(m, v)
		}
		VMOVUPS(v, m)
	}
	for top := range 8 {
		var p [8]VecVirtual
		for middle := range p {
			sides := mul(repeated(b.in.Offset(left*side+16*(top&3<<2|middle&3))), load(b.wide.Offset(vector*(top>>1<<2|middle>>1))))
			ends := mul(b.in.Offset(down*side+middle*vector), broadcast(b.in.Offset(up*side+top*vector+4*middle)))
			p[middle] = mul(mul(Mem{Base: b.weights, Disp: (8*top + middle) * vector}, ends), sides)
			accumulate(p[middle], b.sum.Offset(down*side+middle*vector), top == 0)
		}
		for v := range 2 {
			accumulate(halves(plus(p[2*v], p[2*v+4]), plus(p[2*v+1], p[2*v+5])), b.sum.Offset(left*side+(top&3<<1|v)*vector), top < 4)
		}
		var quarters [2]VecVirtual
		for v := range quarters {
			first, second := pairs(p[4*v], p[4*v+1]), pairs(p[4*v+2], p[4*v+3])
			quarters[v] = pairs(first, second)
			// first and second hold the sums for the right side too, of two middle rows each.
			even, odd, ordered := YMM(), YMM(), YMM()
			VUNPCKLPD(second, first, even)
			VUNPCKHPD(second, first, odd)
			VPERMPD(Imm(0b11_01_10_00), plus(even, odd), ordered)
			accumulate(ordered, b.sum.Offset(right*side+(top>>1<<1|v)*vector), top&1 == 0)
		}
		VMOVUPS(halves(quarters[0], quarters[1]), b.sum.Offset(up*side+top*vector))
	}
}

func (b *believer) weighCorner() {
	middle := load(b.sum.Offset(up * side))
	for v := 1; v < 8; v++ {
		middle = plus(b.sum.Offset(up*side+v*vector), middle)
	}
	VMOVUPS(middle, Mem{Base: b.cell, Disp: middleRow})
	scale := anyOp(VDIVPS, total(middle), b.constant(sixteenConst))
	for v := range 2 {
		part := func(i int) Mem { return b.sum.Offset(left*side + (4*v+i)*vector) }
		// The low half has the even states, and the high half the odd.
		mixed, swapped, belief := pairs(pairs(load(part(0)), part(1)), pairs(load(part(2)), part(3))), YMM(), YMM()
		VPERM2F128(Imm(0x01), mixed, mixed, swapped)
		VPERM2F128(Imm(0x20), anyOp(VUNPCKHPS, swapped, mixed), anyOp(VUNPCKLPS, swapped, mixed), belief)
		VMOVUPS(b.roughPower(plus(b.constant(cornerFloorConst), mul(belief, scale))), Mem{Base: b.cell, Disp: corner + v*vector})
	}
}

func (b *believer) roughPower(x VecVirtual) VecVirtual {
	toFloat := func(v VecVirtual) VecVirtual { out := YMM(); VCVTDQ2PS(v, out); return out }
	toInt := func(v VecVirtual) VecVirtual { out := YMM(); VCVTTPS2DQ(v, out); return out }
	bent := func(bits VecVirtual) VecVirtual {
		f := toFloat(anyOp(VPSRLD, Imm(9), anyOp(VPSLLD, Imm(9), bits)))
		return toInt(mul(mul(f, anyOp(VSUBPS, f, b.constant(octaveConst))), b.constant(bendConst)))
	}
	one := b.constant(oneConst)
	logarithm := anyOp(VPSUBD, one, x)
	logarithm = toInt(mul(toFloat(anyOp(VPADDD, logarithm, bent(logarithm))), b.constant(powerConst)))
	return anyOp(VPADDD, one, anyOp(VPSUBD, bent(logarithm), logarithm))
}

func (b *believer) send() {
	damping, floor := b.constant(dampingConst), b.constant(floorConst)
	for s := range 4 {
		var message [8]VecVirtual
		for v := range message {
			message[v] = anyOp(VDIVPS, b.in.Offset(s*side+v*vector), load(b.sum.Offset(s*side+v*vector)))
		}
		sum := message[0]
		for _, m := range message[1:] {
			sum = plus(m, sum)
		}
		scale := anyOp(VDIVPS, total(sum), b.constant(shareConst))
		for v, m := range message {
			sent := Mem{Base: b.cell, Disp: s*side + v*vector}
			VMOVUPS(plus(plus(floor, mul(sent, damping)), mul(m, scale)), sent)
		}
	}
}
