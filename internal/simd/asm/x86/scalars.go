// Package x86 has the machines for AVX2 and AVX-512.
//
// Operands are in the order of Go's assembler: sources first, and only the first of them may be in memory.
package x86

import (
	"fmt"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

type (
	vector = *code.Value
	scalar = code.Scalar
)

// A machine is what the two instruction sets share.
type machine struct {
	*code.Section
	routine routine.Routine
	// spare is a general register for the machine's own use, taken when it is first needed.
	spare scalar
}

// scalars leaves out R15, which dynamic linking takes. BP comes last, since a function that writes it needs a frame.
var scalars = []scalar{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "BP"}

const pool = "SB"

func address(m code.Mem) string {
	switch {
	case m.Base == pool:
		return fmt.Sprintf("%s+%d(SB)", code.PoolName, m.Offset)
	case m.Offset == 0:
		return fmt.Sprintf("(%s)", m.Base)
	}
	return fmt.Sprintf("%d(%s)", m.Offset, m.Base)
}

func (m *machine) scratch() scalar {
	if m.spare == "" {
		m.spare = m.NewScalar()
	}
	return m.spare
}

func (m *machine) Param(to scalar, name string) { m.Line("MOVQ %s, %s", m.routine.Param(name), to) }

func (m *machine) Return(result ...scalar) {
	for _, r := range result {
		m.Line("MOVQ %s, %s", r, m.routine.Result())
	}
	m.EndBlock("VZEROUPPER\nRET")
}

func (m *machine) Jump(label string) { m.EndBlock("JMP %s", label) }

func (m *machine) JumpIf(a scalar, c kernel.Condition, b scalar, label string) {
	jump := map[kernel.Condition]string{
		kernel.Equal: "JEQ", kernel.NotEqual: "JNE", kernel.Less: "JLT",
		kernel.Overlap: "JNE", kernel.Disjoint: "JEQ",
	}[c]
	if c == kernel.Overlap || c == kernel.Disjoint {
		m.EndBlock("TESTQ %s, %s\n%s %s", b, a, jump, label)
	} else {
		m.EndBlock("CMPQ %s, %s\n%s %s", a, b, jump, label)
	}
}

func (m *machine) CountDown(counter scalar, step int, label string) {
	m.EndBlock("SUBQ $%d, %s\nJGT %s", step, counter, label)
}

func (m *machine) AlignFrame() {
	frame := m.NewScalar()
	m.Line("LEAQ %s, %s", address(m.Frame.Plus(m.Bytes()-1)), frame)
	m.Line("ANDQ $%d, %s", -m.Bytes(), frame)
	m.Frame = code.At(frame)
}

func (m *machine) Move(to, from scalar) {
	if to != from {
		m.Line("MOVQ %s, %s", from, to)
	}
}

func (m *machine) Calculate(to, a scalar, op kernel.Operator, b scalar) {
	if op == kernel.Plus && to != a && !b.IsNumber() {
		m.AddScaled(to, a, b, 1)
		return
	}
	name := map[kernel.Operator]string{
		kernel.Plus: "ADDQ", kernel.Minus: "SUBQ", kernel.Times: "IMULQ",
		kernel.BitAnd: "ANDQ", kernel.BitOr: "ORQ", kernel.BitXor: "XORQ",
		kernel.ShiftLeft: "SHLQ", kernel.ShiftRight: "SHRQ",
	}[op]
	if to == b && to != a {
		panic("x86: a calculation would overwrite its second operand")
	}
	m.Move(to, a)
	m.Line("%s %s, %s", name, b, to)
}

func (m *machine) AddScaled(to, a, b scalar, scale int) {
	m.Line("LEAQ (%s)(%s*%d), %s", a, b, scale, to)
}

func (m *machine) Load32(to scalar, from code.Mem)  { m.Line("MOVL %s, %s", address(from), to) }
func (m *machine) Load64(to scalar, from code.Mem)  { m.Line("MOVQ %s, %s", address(from), to) }
func (m *machine) Store32(from scalar, to code.Mem) { m.Line("MOVL %s, %s", from, address(to)) }
func (m *machine) TrailingZeros(to, from scalar)    { m.Line("TZCNTQ %s, %s", from, to) }
func (m *machine) ClearLowest(bits scalar)          { m.Line("BLSRQ %[1]s, %[1]s", bits) }
func (m *machine) Prefetch(at code.Mem)             { m.Line("PREFETCHT0 %s", address(at)) }

func (m *machine) AnyOf(flag, bits scalar, mask uint32) {
	m.Line("XORL %[1]s, %[1]s\nTESTL $%#[2]x, %[3]s\nSETNE %[1]s", flag, mask, bits)
}

func (m *machine) OrBit(set, index, flag scalar) {
	m.Line("SHLXL %[2]s, %[3]s, %[3]s\nSHRL $5, %[2]s\nORL %[3]s, (%[1]s)(%[2]s*4)", set, index, flag)
}
