package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

const (
	side = routine.BeliefSide

	up, down, left, right = routine.Up, routine.Down, routine.Left, routine.Right
)

// A believer emits messages.Believe, in the same four stages as its twin.
// A vector is the eight states of a neighbourhood's bottom row, or eight states of a side.
type believer struct {
	cell, weights, consts Register
	around                [routine.DownRight + 1]Register
	// Scratch space: what each side was told, the sums for each side, the right side's messages doubled,
	// and the lower side's times the centre's factor.
	in, sum, wide, biased Mem
	doubling              Mem // the indexes 0 0 1 1 2 2 3 3
	quadrupling           Mem // 0 0 0 0 1 1 1 1
}

func believe() {
	Attributes(0) // the frame is too large for NOSPLIT
	var b believer
	b.doubling = GLOBL("spreads", RODATA|NOPTR)
	b.quadrupling = b.doubling.Offset(vector)
	for i, index := range []uint32{0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 0, 0, 1, 1, 1, 1} {
		DATA(4*i, U32(index))
	}

	b.cell = param("cell")
	b.weights = param("weights")
	b.consts = param("consts")
	around := param("around")
	for i := range b.around {
		b.around[i] = GP64()
		MOVQ(Mem{Base: around, Disp: 8 * i}, b.around[i])
	}

	scratch := GP64() // aligned to a vector
	LEAQ(AllocLocal(11*side+vector).Offset(vector-1), scratch)
	ANDQ(I8(-vector), scratch)
	b.in = Mem{Base: scratch}
	b.sum = b.in.Offset(4 * side)
	b.wide = b.sum.Offset(4 * side)
	b.biased = b.wide.Offset(2 * side)

	b.receive()
	b.marginals()
	b.weighCorner()
	b.send()
	VZEROUPPER()
	RET()
}

func (b *believer) constant(i int) VecVirtual { return broadcast(Mem{Base: b.consts, Disp: 4 * i}) }

// at returns the offset of vector v of one side's 64 states.
func at(s, v int) int { return s*side + v*vector }

// receive weighs each neighbour's message by the two corners of the side that it comes in by.
func (b *believer) receive() {
	nw := Mem{Base: b.cell, Disp: routine.BeliefCorner}
	sw := Mem{Base: b.around[down], Disp: routine.BeliefCorner}
	ne := Mem{Base: b.around[right], Disp: routine.BeliefCorner}
	se := Mem{Base: b.around[routine.DownRight], Disp: routine.BeliefCorner}
	for v := range 8 {
		across := func(to int, from, west, east Mem) VecVirtual {
			weight := mul(repeated(west.Offset(16*(v&3))), spread(east.Offset(16*(v>>1)), b.doubling))
			message := mul(from, weight)
			VMOVUPS(message, b.in.Offset(at(to, v)))
			return message
		}
		along := func(to int, from, north, south Mem) VecVirtual {
			weight := mul(south.Offset(vector*(v&1)), spread(north.Offset(8*v), b.quadrupling))
			message := mul(from, weight)
			VMOVUPS(message, b.in.Offset(at(to, v)))
			return message
		}
		across(up, Mem{Base: b.around[up], Disp: at(down, v)}, nw, ne)
		lower := across(down, Mem{Base: b.around[down], Disp: at(up, v)}, sw, se)
		centre := v >> 1 & 1 // v is the middle row
		VMOVUPS(mul(lower, b.constant(routine.DeadCentre+centre)), b.biased.Offset(v*vector))
		along(left, Mem{Base: b.around[left], Disp: at(right, v)}, nw, sw)
		message := along(right, Mem{Base: b.around[right], Disp: at(left, v)}, ne, se)

		// The right side does not see the bottom row's first cell, so each of its states serves two lanes.
		low := anyOp(VUNPCKLPS, message, message)
		high := anyOp(VUNPCKHPS, message, message)
		for half, control := range []uint64{lowHalves, highHalves} {
			doubled := YMM()
			VPERM2F128(Imm(control), high, low, doubled)
			VMOVUPS(doubled, b.wide.Offset((2*v+half)*vector))
		}
	}
}

// accumulate adds v to vector i of one side's sums, or for the first term stores it.
func (b *believer) accumulate(v VecVirtual, s, i int, first bool) {
	sum := b.sum.Offset(at(s, i))
	if !first {
		v = plus(sum, v)
	}
	VMOVUPS(v, sum)
}

// marginals multiplies out the 512 states, and adds them up for each side.
func (b *believer) marginals() {
	deadChild, liveChild := b.constant(routine.DeadChild), b.constant(routine.NegatedLiveChild)
	signed := YMM()
	VXORPS(signed, signed, signed)
	for top := range 8 {
		// The products for this top row, by middle row. Each is a term of the lower side's sums as it stands.
		var p [8]VecVirtual
		for middle := range p {
			fromLeft := repeated(b.in.Offset(left*side + 16*(top&3<<2|middle&3)))
			fromRight := load(b.wide.Offset(vector * (top>>1<<2 | middle>>1)))
			sides := mul(fromLeft, fromRight)
			ends := mul(b.biased.Offset(middle*vector), broadcast(b.in.Offset(at(up, top)+4*middle)))
			weighed := mul(mul(Mem{Base: b.weights, Disp: (8*top + middle) * vector}, ends), sides)
			VADDPS(weighed, signed, signed)
			factor := YMM()
			VBLENDVPS(weighed, liveChild, deadChild, factor)
			p[middle] = mul(weighed, factor)
			b.accumulate(p[middle], down, middle, top == 0)
		}
		// The left side sums over the last cell of each row.
		for v := range 2 {
			sums := halves(plus(p[2*v], p[2*v+4]), plus(p[2*v+1], p[2*v+5]))
			b.accumulate(sums, left, top&3<<1|v, top < 4)
		}
		// The right side sums over the first cell of each row, and the upper side over the bottom row.
		var quarters [2]VecVirtual
		for v := range quarters {
			first := pairs(p[4*v], p[4*v+1])
			second := pairs(p[4*v+2], p[4*v+3])
			quarters[v] = pairs(first, second)
			even, odd, ordered := YMM(), YMM(), YMM()
			VUNPCKLPD(second, first, even)
			VUNPCKHPD(second, first, odd)
			VPERMPD(Imm(swapMiddle), plus(even, odd), ordered)
			b.accumulate(ordered, right, top>>1<<1|v, top&1 == 0)
		}
		VMOVUPS(halves(quarters[0], quarters[1]), b.sum.Offset(at(up, top)))
	}
	VMOVUPS(signed, Mem{Base: b.cell, Disp: routine.BeliefSigned})
}

// weighCorner stores the marginals of the middle row, and those of the top-left corner raised to the power.
func (b *believer) weighCorner() {
	middle := load(b.sum.Offset(at(up, 0)))
	for v := 1; v < 8; v++ {
		middle = plus(b.sum.Offset(at(up, v)), middle)
	}
	VMOVUPS(middle, Mem{Base: b.cell, Disp: routine.BeliefMiddle})
	all := total(middle)
	scale := divide(b.constant(routine.Sixteen), all)
	for v := range 2 {
		part := func(i int) Mem { return b.sum.Offset(at(left, 4*v+i)) }
		// The low half has the even states, and the high half the odd. Interleave them.
		mixed := pairs(pairs(load(part(0)), part(1)), pairs(load(part(2)), part(3)))
		swapped, belief := YMM(), YMM()
		VPERM2F128(Imm(otherHalves), mixed, mixed, swapped)
		VPERM2F128(Imm(lowHalves), anyOp(VUNPCKHPS, swapped, mixed), anyOp(VUNPCKLPS, swapped, mixed), belief)
		scaled := plus(b.constant(routine.CornerFloor), mul(belief, scale))
		VMOVUPS(b.roughPower(scaled), Mem{Base: b.cell, Disp: routine.BeliefCorner + v*vector})
	}
}

// roughPower emits messages.RoughPower.
func (b *believer) roughPower(x VecVirtual) VecVirtual {
	const aboveMantissa = 9 // bits
	bent := func(bits VecVirtual) VecVirtual {
		mantissa := toFloat(shiftDown(shiftDown(bits, -aboveMantissa), aboveMantissa))
		rest := anyOp(VSUBPS, mantissa, b.constant(routine.Octave))
		return toInt(mul(mul(mantissa, rest), b.constant(routine.Bend)))
	}
	one := b.constant(routine.One)
	logarithm := anyOp(VPSUBD, one, x)
	logarithm = anyOp(VPADDD, logarithm, bent(logarithm))
	logarithm = toInt(mul(toFloat(logarithm), b.constant(routine.Power)))
	return anyOp(VPADDD, one, anyOp(VPSUBD, bent(logarithm), logarithm))
}

// send divides what each side was told out of its sums, scales the result, and mixes it into the old message.
func (b *believer) send() {
	damping := b.constant(routine.Damping)
	floor := b.constant(routine.Floor)
	for s := range 4 {
		var message [8]VecVirtual
		for v := range message {
			message[v] = divide(load(b.sum.Offset(at(s, v))), b.in.Offset(at(s, v)))
		}
		sum := message[0]
		for _, m := range message[1:] {
			sum = plus(m, sum)
		}
		sum = total(sum)
		scale := divide(b.constant(routine.NewShare), sum)
		for v, m := range message {
			sent := Mem{Base: b.cell, Disp: at(s, v)}
			old := plus(floor, mul(sent, damping))
			VMOVUPS(plus(old, mul(m, scale)), sent)
		}
	}
}
