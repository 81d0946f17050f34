package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func and(a, b Op) VecVirtual { return op(VPAND, a, b) }
func or(a, b Op) VecVirtual  { return op(VPOR, a, b) }
func xor(a, b Op) VecVirtual { return op(VPXOR, a, b) }

// lifeCircuit is the twin of kernel.lifeRow.
type lifeCircuit struct{ x0, lo, hi VecVirtual }

func (*lifeCircuit) prepare(Register) {}

func (l *lifeCircuit) pair(m, b column) {
	l.x0 = xor(m.low, b.low)
	x1 := xor(m.high, b.high)
	l.lo = xor(or(l.x0, b.low), x1)
	l.hi = or(xor(l.lo, b.high), x1)
}

func (l *lifeCircuit) cell(u column, self VecVirtual, _ int) VecVirtual {
	s := xor(l.x0, u.low)
	c := and(u.low, s)
	keep := and(or(self, s), xor(and(u.high, c), l.hi))
	return op(VPANDN, keep, xor(c, xor(l.lo, u.high)))
}

// anyCircuit is the twin of kernel.anyRow. Each term of the rule's polynomial
// is 0, 1, the cell or its inverse. The circuit stores those four, and reads
// each term through a pointer chosen for the rule, so a term costs a load and
// no arithmetic.
type anyCircuit struct {
	adder
	consts Register
	terms  [8]Register
}

func (a *anyCircuit) prepare(consts Register) {
	a.consts = consts
	for i := range a.terms {
		a.terms[i] = GP64()
		MOVQ(Mem{Base: consts, Disp: offsets + 8*i}, a.terms[i])
		ADDQ(consts, a.terms[i])
	}
}

func (a *anyCircuit) cell(u column, self VecVirtual, slot int) VecVirtual {
	value := func(term int) Mem { return Mem{Base: a.consts, Disp: values + (4*slot+term)*vector} }
	VMOVDQU(xor(value(3), self), value(1))
	VMOVDQU(self, value(2))
	return a.polynomial(u, func(i int) Op {
		switch i {
		case 0:
			return Mem{Base: a.consts, Disp: term0}
		case 9:
			return Mem{Base: a.consts, Disp: term9}
		}
		return Mem{Base: a.terms[i-1], Disp: 4 * slot * vector}
	})
}

// countsCircuit is the twin of program.evaluate. It works each term out, which leaves the general registers free.
type countsCircuit struct {
	adder
	program Register
}

func (c *countsCircuit) prepare(program Register) { c.program = program }

func (c *countsCircuit) cell(u column, self VecVirtual, _ int) VecVirtual {
	return c.polynomial(u, func(i int) Op {
		term := Mem{Base: c.program, Disp: 2 * i * vector}
		return xor(term, and(term.Offset(vector), self))
	})
}

// An adder holds the sum of a pair of columns.
type adder struct{ p0, p1, p2 VecVirtual }

// add returns the two bits of a+b+c.
func add(a, b, c Op) (low, high VecVirtual) {
	x := xor(a, b)
	return xor(x, c), or(and(a, b), and(x, c))
}

func (a *adder) pair(m, b column) {
	a.p0 = xor(m.low, b.low)
	a.p1, a.p2 = add(m.high, b.high, and(m.low, b.low))
}

// polynomial adds a third column, and evaluates the terms at that total.
func (a *adder) polynomial(u column, term func(i int) Op) VecVirtual {
	t0 := xor(a.p0, u.low)
	t1, more := add(a.p1, u.high, and(a.p0, u.low))
	two := func(i int) VecVirtual {
		odd := and(term(i+1), t0)
		return xor(term(i), odd)
	}
	four := func(i int) VecVirtual { return xor(and(t1, two(i+2)), two(i)) }
	out := and(four(4), xor(a.p2, more))
	out = xor(out, and(two(8), and(a.p2, more)))
	return xor(out, four(0))
}
