package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A line is three cells in a row or in a column, for every output: their sum, and the middle one.
type line struct {
	circuit.Sum[Op]
	self Op
}

// A sumRule gives a circuit the terms of its rule.
type sumRule interface {
	// prepare runs once, before the first cell. Consts points at the rule.
	prepare(consts Register)
	// pair joins two neighbouring lines, for the two outputs that see both.
	pair(a, b line)
	// cell returns an output from the last pair, its third line and its own cell. Slot tells the two outputs apart.
	cell(third line, self Op, slot int) Op
}

// lifeRule is B3/S23, which has no terms.
type lifeRule struct{ last circuit.LifePair[Op] }

func (*lifeRule) prepare(Register) {}

func (r *lifeRule) pair(a, b line) { r.last = circuit.JoinForLife(gates, a.Sum, b.Sum) }

func (r *lifeRule) cell(third line, self Op, _ int) Op { return r.last.Next(third.Sum, self) }

// pointedRule is any B/S rule, from a step.rowConstants. Each term of the rule's polynomial is 0, 1, the cell or its
// inverse. It stores those four, and reads each term through a pointer chosen for the rule. So a term costs a load
// and no arithmetic, but takes a general register.
type pointedRule struct {
	last   circuit.CountsPair[Op]
	consts Register
	terms  [8]Register // terms 1 to 8; the other two are constants
}

func (r *pointedRule) prepare(consts Register) {
	r.consts = consts
	for i := range r.terms {
		r.terms[i] = GP64()
		MOVQ(Mem{Base: consts, Disp: routine.Offsets + 8*i}, r.terms[i])
		ADDQ(consts, r.terms[i])
	}
}

func (r *pointedRule) pair(a, b line) { r.last = circuit.JoinForCounts(gates, a.Sum, b.Sum) }

func (r *pointedRule) cell(third line, self Op, slot int) Op {
	const ifDead, ifAlive, always = 1, 2, 3 // as a step.term
	value := func(term int) Mem { return Mem{Base: r.consts, Disp: routine.Values + (4*slot+term)*vector} }
	VMOVDQU(xor(value(always), self), value(ifDead))
	VMOVDQU(self, value(ifAlive))
	return r.last.Next(third.Sum, func(i int) Op {
		switch i {
		case 0:
			return Mem{Base: r.consts, Disp: routine.Term0}
		case 9:
			return Mem{Base: r.consts, Disp: routine.Term9}
		}
		return Mem{Base: r.terms[i-1], Disp: 4 * slot * vector}
	})
}

// programRule is any B/S rule, from a step.program. It works each term out, which leaves the general registers free.
type programRule struct {
	last    circuit.CountsPair[Op]
	program Register
}

func (r *programRule) prepare(program Register) { r.program = program }

func (r *programRule) pair(a, b line) { r.last = circuit.JoinForCounts(gates, a.Sum, b.Sum) }

func (r *programRule) cell(third line, self Op, _ int) Op {
	return r.last.Next(third.Sum, func(i int) Op {
		ifDead := Mem{Base: r.program, Disp: 2 * i * vector}
		changeIfAlive := ifDead.Offset(vector)
		return xor(ifDead, and(changeIfAlive, self))
	})
}
