// Package neon has the machine for 64-bit ARM. It uses only what every such processor has.
//
// A vector is a pair of registers, so that the kernels and their data are the same as for AVX2.
package neon

import (
	"fmt"
	"math/bits"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

type (
	vector = *code.Value
	scalar = code.Scalar
)

type machine struct {
	*code.Section
	routine routine.Routine
	// tables is the first of the variables that hold LookUp's tables, once it has taken them.
	tables *code.Variable
}

// scalars stops short of R16, which the linker may use.
var scalars = []scalar{
	"R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15",
}

// The machine's own registers.
const pool, scratch = "R19", "R20"

// Prologue points a register at the constants.
const Prologue = "MOVD $" + code.PoolName + "(SB), " + pool

// New returns a machine with 16 vectors of 32 bytes, and its section.
func New(r routine.Routine, constants *code.Pool) (kernel.Machine, *code.Section) {
	s := code.NewSection(target, constants)
	return &machine{Section: s, routine: r}, s
}

func address(m code.Mem) string { return fmt.Sprintf("%d(%s)", m.Offset, m.Base) }

func (m *machine) Param(to scalar, name string) { m.Line("MOVD %s, %s", m.routine.Param(name), to) }

func (m *machine) Return(result ...scalar) {
	for _, r := range result {
		m.Line("MOVD %s, %s", r, m.routine.Result())
	}
	m.EndBlock("RET")
}

func (m *machine) Jump(label string) { m.EndBlock("B %s", label) }

func (m *machine) JumpIf(a scalar, c kernel.Condition, b scalar, label string) {
	compare := "CMP"
	if c == kernel.Overlap || c == kernel.Disjoint {
		compare = "TST"
	}
	m.EndBlock("%s %s, %s\n%s %s", compare, b, a, map[kernel.Condition]string{
		kernel.Equal: "BEQ", kernel.NotEqual: "BNE", kernel.Less: "BLT",
		kernel.Overlap: "BNE", kernel.Disjoint: "BEQ",
	}[c], label)
}

func (m *machine) CountDown(counter scalar, step int, label string) {
	m.EndBlock("SUBS $%d, %s\nBGT %s", step, counter, label)
}

// AlignFrame has nothing to do, since the stack is aligned to a register.
func (m *machine) AlignFrame() {}

func (m *machine) Move(to, from scalar) { m.Line("MOVD %s, %s", from, to) }

func (m *machine) Calculate(to, a scalar, op kernel.Operator, b scalar) {
	m.Line("%s %s, %s, %s", map[kernel.Operator]string{
		kernel.Plus: "ADD", kernel.Minus: "SUB", kernel.Times: "MUL",
		kernel.BitAnd: "AND", kernel.BitOr: "ORR", kernel.BitXor: "EOR",
		kernel.ShiftLeft: "LSL", kernel.ShiftRight: "LSR",
	}[op], b, a, to)
}

func (m *machine) AddScaled(to, a, b scalar, scale int) {
	m.Line("ADD %s<<%d, %s, %s", b, bits.TrailingZeros(uint(scale)), a, to)
}

func (m *machine) Load32(to scalar, from code.Mem)  { m.Line("MOVWU %s, %s", address(from), to) }
func (m *machine) Load64(to scalar, from code.Mem)  { m.Line("MOVD %s, %s", address(from), to) }
func (m *machine) Store32(from scalar, to code.Mem) { m.Line("MOVW %s, %s", from, address(to)) }
func (m *machine) TrailingZeros(to, from scalar) {
	m.Line("RBIT %[1]s, %[2]s\nCLZ %[2]s, %[2]s", from, to)
}

func (m *machine) ClearLowest(bits scalar) {
	m.Line("SUB $1, %[1]s, %[2]s\nAND %[2]s, %[1]s, %[1]s", bits, scratch)
}

// addressIn returns a register that holds an address, for an instruction that takes no offset.
func (m *machine) addressIn(at code.Mem) (setUp string, base scalar) {
	if at.Offset == 0 {
		return "", at.Base
	}
	return fmt.Sprintf("ADD $%d, %s, %s\n", at.Offset, at.Base, scratch), scratch
}

func (m *machine) Prefetch(at code.Mem) {
	setUp, base := m.addressIn(at)
	m.Line("%sPRFM (%s), PLDL1KEEP", setUp, base)
}

func (m *machine) AnyOf(flag, bits scalar, mask uint32) {
	m.Line("TSTW $%#x, %s\nCSET NE, %s", mask, bits, flag)
}

func (m *machine) OrBit(set, index, flag scalar) {
	m.Line("LSLW %[1]s, %[2]s, %[2]s\nLSRW $5, %[1]s, %[1]s", index, flag)
	word := fmt.Sprintf("(%s)(%s<<2)", set, index)
	m.Line("MOVWU %[1]s, %[2]s\nORRW %[3]s, %[2]s, %[2]s\nMOVW %[2]s, %[1]s", word, scratch, flag)
}
