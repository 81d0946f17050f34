package x86

import (
	"fmt"
	"slices"

	"github.com/vida-life/vida/internal/simd/asm/code"
)

// AVX-512 has one instruction for any gate of three inputs. A gate whose inputs come from gates is merged with those,
// if that leaves no more than three inputs. The smaller gates then drop out, unless something else uses them.

// A gate is a function of up to three vectors. Bit i of its argument is the bit of input i.
type gate struct {
	inputs []vector
	of     func(bits int) int
}

// wire returns the gate that passes a vector on.
func wire(v vector) gate { return gate{[]vector{v}, func(bits int) int { return bits & 1 }} }

// given returns a gate's output, where bit i of bits is that of inputs[i].
func (g gate) given(inputs []vector, bits int) int {
	own := 0
	for i, v := range g.inputs {
		own |= bits >> slices.Index(inputs, v) & 1 << i
	}
	return g.of(own)
}

// merged returns a gate on the outputs of two, and whether it has few enough inputs.
func merged(a, b gate, op func(x, y int) int) (gate, bool) {
	inputs := slices.Clone(a.inputs)
	for _, v := range b.inputs {
		if !slices.Contains(inputs, v) {
			inputs = append(inputs, v)
		}
	}
	return gate{inputs, func(bits int) int { return op(a.given(inputs, bits), b.given(inputs, bits)) }}, len(inputs) <= 3
}

// binary emits a gate of two inputs, merged with as much of what makes them as fits.
func (m *avx512) binary(a, b vector, op func(x, y int) int) vector {
	source := func(v vector) gate {
		if g, ok := m.gates[v]; ok {
			return g
		}
		return wire(v)
	}
	g, fits := merged(source(a), source(b), op)
	if !fits {
		g, fits = merged(wire(a), source(b), op)
	}
	if !fits {
		g, fits = merged(source(a), wire(b), op)
	}
	if !fits {
		g, _ = merged(wire(a), wire(b), op)
	}
	out := m.emit(g)
	m.gates[out] = g
	return out
}

// emit offers a gate in every order of its inputs, since the instruction overwrites the first and may load the last.
func (m *avx512) emit(g gate) vector {
	var forms []code.Form
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		if len(g.inputs) < 3 && order[0] != 2 { // two inputs go last
			continue
		}
		table := 0
		for row := range 8 {
			table |= g.of(row>>2<<order[0]|row>>1&1<<order[1]|row&1<<order[2]) << row
		}
		if len(g.inputs) == 3 {
			text := fmt.Sprintf("VPTERNLOGD $%#02x, {2}, {1}, {out}", table)
			f := m.folding(text, g.inputs[order[0]], g.inputs[order[1]], g.inputs[order[2]])
			f.Overwrites = true
			forms = append(forms, f)
		} else if name := map[int]string{0x88: "VPANDD", 0xee: "VPORD", 0x66: "VPXORD", 0x22: "VPANDND"}[table]; name != "" {
			forms = append(forms, m.folding(name+" {1}, {0}, {out}", g.inputs[order[1]], g.inputs[order[2]]))
		}
	}
	return m.Compute(forms...)
}

func (m *avx512) And(a, b vector) vector { return m.binary(a, b, func(x, y int) int { return x & y }) }
func (m *avx512) Or(a, b vector) vector  { return m.binary(a, b, func(x, y int) int { return x | y }) }
func (m *avx512) Xor(a, b vector) vector { return m.binary(a, b, func(x, y int) int { return x ^ y }) }
func (m *avx512) AndNot(a, b vector) vector {
	return m.binary(a, b, func(x, y int) int { return x &^ y })
}

func (m *avx512) Ternary(a, b, c vector, table uint8) vector {
	return m.emit(gate{[]vector{c, b, a}, func(bits int) int { return int(table) >> bits & 1 }})
}

func (m *avx512) Select(by, ifClear, ifSet vector) vector { return m.Ternary(by, ifSet, ifClear, 0xca) }

func (m *avx512) Majority(a, b, c vector) vector { return m.Ternary(a, b, c, 0xe8) }
