package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// vector is the size of a register, in bytes.
const vector = routine.Vector

// The controls of a shuffle of four elements.
const (
	swapHalves     = 0b01_00_11_10
	swapNeighbours = 0b10_11_00_01
	rotateDown     = 0b00_11_10_01
	rotateUp       = 0b10_01_00_11
	swapMiddle     = 0b11_01_10_00
)

// The controls of VPERM2F128 and VPERM2I128.
const (
	lowHalves   = 0x20 // of both operands
	highHalves  = 0x31
	otherHalves = 0x01 // one operand's, swapped
)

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

func and(a, b Op) VecVirtual { return op(VPAND, a, b) }
func or(a, b Op) VecVirtual  { return op(VPOR, a, b) }
func xor(a, b Op) VecVirtual { return op(VPXOR, a, b) }

// gates runs package circuit on AVX2.
var gates circuit.Gates[Op] = avx2Gates{}

type avx2Gates struct{}

func (avx2Gates) And(a, b Op) Op    { return and(a, b) }
func (avx2Gates) Or(a, b Op) Op     { return or(a, b) }
func (avx2Gates) Xor(a, b Op) Op    { return xor(a, b) }
func (avx2Gates) AndNot(a, b Op) Op { return op(VPANDN, a, b) }

func load(m Mem) VecVirtual {
	out := YMM()
	VMOVDQU(m, out)
	return out
}

// param loads a parameter into a new register.
func param(name string) Register { return Load(Param(name), GP64()) }

// shiftDown shifts each lane of 32 bits toward its low bits. A negative count shifts it the other way.
func shiftDown(v Op, n int) Op {
	switch {
	case n > 0:
		return anyOp(VPSRLD, Imm(uint64(n)), v)
	case n < 0:
		return anyOp(VPSLLD, Imm(uint64(-n)), v)
	}
	return v
}

var constants = map[[8]uint32]Mem{}

// constant returns a vector in read-only memory. Fewer than eight lanes are repeated.
func constant(lanes ...uint32) Mem {
	var key [8]uint32
	for i := range key {
		key[i] = lanes[i%len(lanes)]
	}
	if _, ok := constants[key]; !ok {
		constants[key] = GLOBL(fmt.Sprint("lanes", len(constants)), RODATA|NOPTR)
		for i := 0; i < len(key); i += 2 {
			DATA(4*i, U64(uint64(key[i])|uint64(key[i+1])<<32))
		}
	}
	return constants[key]
}
