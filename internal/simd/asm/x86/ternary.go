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

// An emitted gate has the machine's count of effects at the time.
type emitted struct {
	gate
	effects int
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
	of := func(bits int) int { return op(a.given(inputs, bits), b.given(inputs, bits)) }
	return gate{inputs, of}, len(inputs) <= 3
}

// binary emits a gate of two inputs, merged with as much of what makes them as fits.
func (m *avx512) binary(a, b vector, op func(x, y int) int) vector {
	source := func(v vector) gate {
		g, ok := m.gates[v]
		// Merging reads the inputs again, and one that is in memory may have changed since.
		if !ok || g.effects != m.Effects() && slices.ContainsFunc(g.inputs, vector.IsUnread) {
			return wire(v)
		}
		return g.gate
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
	if _, ok := m.gates[out]; !ok {
		m.gates[out] = emitted{g, m.Effects()}
	}
	return out
}

// binaryGates has the instructions of two inputs, which overwrite neither, by their tables.
var binaryGates = map[int]string{0x88: "VPANDD", 0xee: "VPORD", 0x66: "VPXORD", 0x22: "VPANDND"}

// emit offers a gate in every order of its inputs, since VPTERNLOG overwrites the first and may load the last.
func (m *avx512) emit(g gate) vector {
	inputs := slices.Concat(g.inputs, g.inputs, g.inputs)[:3] // the gate ignores those that are repeated
	var binary, ternary []code.Form
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		table := 0
		for row := range 8 {
			table |= g.of(row>>2<<order[0]|row>>1&1<<order[1]|row&1<<order[2]) << row
		}
		a, b, c := inputs[order[0]], inputs[order[1]], inputs[order[2]]
		if name, ok := binaryGates[table]; ok {
			binary = append(binary, m.folding(name+" {1}, {0}, {out}", b, c))
		}
		f := m.folding(fmt.Sprintf("VPTERNLOGD $%#02x, {2}, {1}, {out}", table), a, b, c)
		f.Overwrites = true
		ternary = append(ternary, f)
	}
	if binary != nil {
		return m.Compute(binary...)
	}
	return m.Compute(ternary...)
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
