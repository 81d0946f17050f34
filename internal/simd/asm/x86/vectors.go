package x86

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
)

// newTarget returns the target whose vector registers have the given number and size.
func newTarget(vectors, bytes int) *code.Target {
	name := func(r int) string { return register(bytes, r) }
	return &code.Target{
		Vectors: vectors, Bytes: bytes, Scalars: scalars,
		Frame: code.At("SP"), Pool: code.At(pool), KeepsConstants: vectors > 16,
		Load:  func(to int, from code.Mem) string { return "VMOVUPS " + address(from) + ", " + name(to) },
		Store: func(from int, to code.Mem) string { return "VMOVUPS " + name(from) + ", " + address(to) },
		Copy:  func(to, from int) string { return "VMOVAPS " + name(from) + ", " + name(to) },
	}
}

func register(bytes, r int) string { return fmt.Sprint(map[int]string{32: "Y", 64: "Z"}[bytes], r) }

// form returns a form whose text has {0}, {1} and so on for its arguments, and {out} for its result.
func (m *machine) form(text string, args ...vector) code.Form {
	return code.Form{Args: args, Print: func(out int, operands []code.Operand) string {
		names := []string{"{out}", register(m.Bytes(), out)}
		for i, o := range operands {
			name := register(m.Bytes(), o.Register)
			if o.Memory != nil {
				name = address(*o.Memory)
			}
			names = append(names, fmt.Sprintf("{%d}", i), name)
		}
		return strings.NewReplacer(names...).Replace(text)
	}}
}

// folding is form for an instruction whose last argument may be in memory.
func (m *machine) folding(text string, args ...vector) code.Form {
	f := m.form(text, args...)
	f.FoldsLast = true
	return f
}

// ordered emits an instruction on a and b. The name may be followed by a control, such as "VSHUFPS $1,".
func (m *machine) ordered(name string, a, b vector) vector {
	return m.Compute(m.folding(name+" {1}, {0}, {out}", a, b))
}

// commuting is ordered for an instruction whose operands may change places.
func (m *machine) commuting(name string, a, b vector) vector {
	text := name + " {1}, {0}, {out}"
	return m.Compute(m.folding(text, a, b), m.folding(text, b, a))
}

func (m *machine) unary(name string, v vector) vector {
	return m.Compute(m.folding(name+" {0}, {out}", v))
}

func (m *machine) Apply(a vector, op kernel.Arithmetic, b vector) vector {
	if name, ok := map[kernel.Arithmetic]string{
		kernel.SubtractInts: "VPSUBD", kernel.Subtract: "VSUBPS", kernel.Divide: "VDIVPS",
	}[op]; ok {
		return m.ordered(name, a, b)
	}
	return m.commuting(map[kernel.Arithmetic]string{
		kernel.AddInts: "VPADDD", kernel.MaxInts: "VPMAXSD", kernel.MinUnsigned: "VPMINUD",
		kernel.Add: "VADDPS", kernel.Multiply: "VMULPS",
	}[op], a, b)
}

func (m *machine) ShiftDown(v vector, bits, count int) vector {
	if count == 0 {
		return v
	}
	name := "VPSRL"
	if count < 0 {
		name, count = "VPSLL", -count
	}
	name += map[int]string{32: "D", 64: "Q"}[bits]
	return m.Compute(m.form(fmt.Sprintf("%s $%d, {0}, {out}", name, count), v))
}

func (m *machine) ToFloats(v vector) vector { return m.unary("VCVTDQ2PS", v) }
func (m *machine) ToInts(v vector) vector   { return m.unary("VCVTTPS2DQ", v) }

func (m *machine) StoreEight(v vector, to code.Mem) {
	m.Effect(code.Form{Args: []vector{v}, Print: func(_ int, args []code.Operand) string {
		return "VMOVUPS " + register(32, args[0].Register) + ", " + address(to)
	}})
}

// read emits a load that is no plain one.
func (m *machine) read(name string, from code.Mem) vector {
	return m.Read(m.form(name + " " + address(from) + ", {out}"))
}

// A fixedShuffle is an instruction that needs no vector of indexes.
type fixedShuffle struct {
	name string
	// gives returns the index that a lane gets, if the second source starts at index b.
	gives func(lane, b int) int
}

// withinFours returns the shuffles that treat each four lanes alike.
func withinFours() []fixedShuffle {
	all := []fixedShuffle{
		{"VUNPCKLPS", func(lane, b int) int { return lane&^3 | lane&3>>1 + lane&1*b }},
		{"VUNPCKHPS", func(lane, b int) int { return lane&^3 | 2 | lane&3>>1 + lane&1*b }},
	}
	for control := range 256 {
		all = append(all, fixedShuffle{fmt.Sprintf("VSHUFPS $%#02x,", control), func(lane, b int) int {
			return lane&^3 | control>>(lane&3*2)&3 + lane>>1&1*b
		}})
	}
	return all
}

// sources returns the vectors that a shuffle reads, and its indexes into those. If that is one, b is a.
func sources(a, b vector, indexes []int) (_, _ vector, _ []int) {
	n := len(indexes)
	if a != b && slices.Max(indexes) >= n && slices.ContainsFunc(indexes, func(i int) bool { return 0 <= i && i < n }) {
		return a, b, indexes
	}
	if slices.Max(indexes) >= n {
		a = b
	}
	own := slices.Clone(indexes)
	for lane := range own {
		own[lane] %= n
	}
	return a, a, own
}

// tryFixed returns a shuffle by one of some instructions, or nil if none does it.
func (m *machine) tryFixed(all []fixedShuffle, a, b vector, indexes []int) vector {
	if kernel.Fits(indexes, func(lane int) int { return lane }) {
		return a
	}
	second := len(indexes)
	if a == b {
		second = 0
	}
	for _, s := range all {
		if kernel.Fits(indexes, func(lane int) int { return s.gives(lane, second) }) {
			return m.ordered(s.name, a, b)
		}
	}
	return nil
}

// indexVector returns the indexes of a shuffle as a constant.
func (m *machine) indexVector(indexes []int) vector {
	var lanes []uint32
	for _, index := range indexes {
		lanes = append(lanes, uint32(max(0, index)))
	}
	return m.Constant(lanes...)
}

// eachByte repeats a byte through a lane.
const eachByte = 0x01010101

// bitOfByte returns a table that has, for each number, the byte in which just the bit of its low three is set.
func (m *machine) bitOfByte() vector { return m.Constant(0x08040201, 0x80402010) }
