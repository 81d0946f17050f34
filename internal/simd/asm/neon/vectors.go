package neon

import (
	"fmt"
	"strings"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
)

// Vector r is the registers 2r and 2r+1.
var target = &code.Target{
	Vectors: 16, Bytes: 32, Scalars: scalars,
	Frame: code.At("RSP").Plus(16), // past the return address
	Pool:  code.At(pool),
	Load: func(to int, from code.Mem) string {
		return fmt.Sprintf("FLDPQ %s, (F%d, F%d)", address(from), 2*to, 2*to+1)
	},
	Store: func(from int, to code.Mem) string {
		return fmt.Sprintf("FSTPQ (F%d, F%d), %s", 2*from, 2*from+1, address(to))
	},
	Copy: func(to, from int) string { return move(2*to, 2*from) + "\n" + move(2*to+1, 2*from+1) },
}

func move(to, from int) string { return fmt.Sprintf("VMOV V%d.B16, V%d.B16", from, to) }

// An instruction prints itself for single registers: its result d, and its sources in the manual's order, n and m.
type instruction func(d int, sources ...int) string

// named returns an instruction that Go's assembler knows, which takes its sources backward.
func named(name, lanes string) instruction {
	return func(d int, sources ...int) string {
		text := fmt.Sprintf("V%d.%s", d, lanes)
		for _, s := range sources {
			text = fmt.Sprintf("V%d.%s, %s", s, lanes, text)
		}
		return name + " " + text
	}
}

// encoded returns one that it does not know, from its bits with every register 0.
func encoded(name, lanes string, bits uint32) instruction {
	return func(d int, sources ...int) string {
		word := bits | uint32(d)
		for i, s := range sources {
			word |= uint32(s) << [2]int{5, 16}[i]
		}
		return fmt.Sprintf("WORD $%#08x // %s", word, named(name, lanes)(d, sources...))
	}
}

// halves returns the form that does the same to both halves of its arguments.
func halves(in instruction, args ...vector) code.Form {
	return code.Form{Args: args, Print: func(out int, operands []code.Operand) string {
		var lines []string
		for half := range 2 {
			var sources []int
			for _, o := range operands {
				sources = append(sources, 2*o.Register+half)
			}
			lines = append(lines, in(2*out+half, sources...))
		}
		return strings.Join(lines, "\n")
	}}
}

// overwriting is halves for an instruction that also reads the register of its result, which is the first argument.
func overwriting(in instruction, args ...vector) code.Form {
	f := halves(func(d int, sources ...int) string { return in(d, sources[1:]...) }, args...)
	f.Overwrites = true
	return f
}

func (m *machine) each(in instruction, args ...vector) vector { return m.Compute(halves(in, args...)) }

func (m *machine) And(a, b vector) vector    { return m.each(named("VAND", "B16"), a, b) }
func (m *machine) Or(a, b vector) vector     { return m.each(named("VORR", "B16"), a, b) }
func (m *machine) Xor(a, b vector) vector    { return m.each(named("VEOR", "B16"), a, b) }
func (m *machine) AndNot(a, b vector) vector { return m.each(encoded("VBIC", "B16", 0x4e601c00), a, b) }

// Select has three instructions, which differ in the input that they overwrite.
func (m *machine) Select(by, ifClear, ifSet vector) vector {
	return m.Compute(
		overwriting(named("VBSL", "B16"), by, ifSet, ifClear),
		overwriting(named("VBIT", "B16"), ifClear, ifSet, by),
		overwriting(named("VBIF", "B16"), ifSet, ifClear, by))
}

func (m *machine) Majority(a, b, c vector) vector { return m.Select(m.Xor(a, b), a, c) }

var arithmetic = map[kernel.Arithmetic]instruction{
	kernel.AddInts:      named("VADD", "S4"),
	kernel.SubtractInts: named("VSUB", "S4"),
	kernel.MaxInts:      encoded("VSMAX", "S4", 0x4ea06400),
	kernel.MinUnsigned:  named("VUMIN", "S4"),
	kernel.Add:          encoded("VFADD", "S4", 0x4e20d400),
	kernel.Subtract:     encoded("VFSUB", "S4", 0x4ea0d400),
	kernel.Multiply:     encoded("VFMUL", "S4", 0x6e20dc00),
	kernel.Divide:       encoded("VFDIV", "S4", 0x6e20fc00),
}

func (m *machine) Apply(a vector, op kernel.Arithmetic, b vector) vector {
	return m.each(arithmetic[op], a, b)
}

func (m *machine) ToFloats(v vector) vector { return m.each(encoded("VSCVTF", "S4", 0x4e21d800), v) }
func (m *machine) ToInts(v vector) vector   { return m.each(encoded("VFCVTZS", "S4", 0x4ea1b800), v) }

func (m *machine) SelectBySign(by, ifClear, ifSet vector) vector {
	return m.Select(m.each(encoded("VCMLT $0,", "S4", 0x4ea0a800), by), ifClear, ifSet)
}

func (m *machine) ShiftDown(v vector, bits, count int) vector {
	lanes := map[int]string{32: "S4", 64: "D2"}[bits]
	switch {
	case count > 0:
		return m.each(named(fmt.Sprintf("VUSHR $%d,", count), lanes), v)
	case count < 0:
		return m.each(named(fmt.Sprintf("VSHL $%d,", -count), lanes), v)
	}
	return v
}

func (m *machine) Repeat(from code.Mem, bytes int) vector {
	if bytes == 32 {
		return m.Load(from)
	}
	return m.Read(code.Form{Print: func(out int, _ []code.Operand) string {
		first := fmt.Sprintf("FMOVQ %s, F%d", address(from), 2*out)
		if bytes == 4 {
			setUp, base := m.addressIn(from)
			first = fmt.Sprintf("%sVLD1R (%s), [V%d.S4]", setUp, base, 2*out)
		}
		return first + "\n" + move(2*out+1, 2*out)
	}})
}

func (m *machine) StoreEight(v vector, to code.Mem) { m.Store(v, to) }

// toBits sets a general register from a vector whose bytes are each 0 or 255: a bit for each of the first n.
// NEON has no such instruction, so this keeps one bit of each byte, and adds neighbours three times.
func (m *machine) toBits(bits scalar, bytes vector, n int) {
	weighed := m.And(bytes, m.Constant(0x08040201, 0x80402010))
	add := named("VADDP", "B16")
	packed := m.Compute(code.Form{Args: []vector{weighed}, Print: func(out int, args []code.Operand) string {
		d, s := 2*out, 2*args[0].Register
		return add(d, s, s+1) + "\n" + add(d, d, d) + "\n" + add(d, d, d)
	}})
	m.Effect(code.Form{Args: []vector{packed}, Print: func(_ int, args []code.Operand) string {
		return fmt.Sprintf("VMOV V%d.%s[0], %s", 2*args[0].Register, map[int]string{16: "H", 32: "S"}[n], bits)
	}})
}

func (m *machine) NonzeroBytes(bits scalar, v vector) {
	m.toBits(bits, m.each(named("VCMTST", "B16"), v, v), 32)
}

func (m *machine) EqualLanes(bits scalar, vectors []vector, v vector) {
	equal := func(i int) vector { return m.each(named("VCMEQ", "S4"), v, vectors[i]) }
	// narrow keeps half of each element: those of a, and then those of b.
	narrow := func(lanes string, a, b vector) vector {
		return m.Compute(code.Form{Args: []vector{a, b}, Apart: true, Print: func(out int, args []code.Operand) string {
			even := named("VUZP1", lanes)
			a, b := 2*args[0].Register, 2*args[1].Register
			return even(2*out, a, a+1) + "\n" + even(2*out+1, b, b+1)
		}})
	}
	first := narrow("H8", equal(0), equal(1))
	second := narrow("H8", equal(len(vectors)-2), equal(len(vectors)-1))
	m.toBits(bits, narrow("B16", first, second), 8*len(vectors))
}

func (m *machine) WithRim(tile, beyond code.Mem, backward bool) vector {
	half, lane := 1, 3
	if backward { // this reads before the tile, which is why tile 0 is padding
		half, lane = 0, 0
		tile, beyond = tile.Plus(-4), beyond.Plus(4*6)
	}
	return m.Read(code.Form{Print: func(out int, _ []code.Operand) string {
		setUp, base := m.addressIn(beyond)
		return fmt.Sprintf("%s\n%sVLD1 (%s), V%d.S[%d]", target.Load(out, tile), setUp, base, 2*out+half, lane)
	}})
}

// LookUp makes one bit of each byte at a time. TBL looks in 64 bytes, which must lie in four registers in a row.
func (m *machine) LookUp(tables code.Mem, above, a, b, below vector) (nextA, nextB vector) {
	const eachByte = 0x01010101
	if m.tables == nil {
		m.tables = new(m.NewVariable())
		for range 3 {
			m.NewVariable()
		}
	}
	// The variables are never set, so the allocator leaves their registers alone.
	for i := range 4 {
		m.Line("%s", target.Load(int(*m.tables)+i, tables.Plus(32*i)))
	}

	seven := m.Constant(7 * eachByte)
	var next [2]vector
	for x := range 8 {
		index := m.Select(seven, m.ShiftDown(b, 32, x-3), m.ShiftDown(a, 32, x))
		index = m.And(index, m.Constant(63*eachByte))
		for i, third := range []vector{above, below} {
			first := 2*int(*m.tables) + 4*i
			entry := m.Read(halves(func(d int, sources ...int) string {
				const text = "VTBL V%d.B16, [V%d.B16, V%d.B16, V%d.B16, V%d.B16], V%d.B16"
				return fmt.Sprintf(text, sources[0], first, first+1, first+2, first+3, d)
			}, index))

			// Shift the bit that the third row chooses to the top, and the earlier bits in below it.
			top := m.each(encoded("VUSHL", "B16", 0x6e204400), entry, m.AndNot(seven, m.ShiftDown(third, 32, x)))
			if x > 0 {
				top = m.Compute(overwriting(named("VSRI $1,", "B16"), top, next[i]))
			}
			next[i] = top
		}
	}
	return next[0], next[1]
}
