package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// tableOffset is that of the table in a kernel.program.
const tableOffset = 20 * vector

// A window is 32 rows of 32 cells. Vector v holds rows v, v+4, v+8 and so on, a lane to each.
type window [4]VecVirtual

// A rowRule emits one generation of rows that lie in lanes. Its results drift, as kernel.Stepper says.
type rowRule interface {
	// row returns the generation after three rows.
	row(top, middle, bottom VecVirtual) VecVirtual
	// generation advances a window in place.
	generation(w window, down mover)
}

var constants = map[[8]uint32]Mem{}

// constant returns a vector in read-only memory. One lane stands for all eight.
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

// lower shifts each lane toward its low bits. A negative count shifts it the other way.
func lower(v VecVirtual, n int) VecVirtual {
	switch {
	case n > 0:
		return anyOp(VPSRLD, Imm(uint64(n)), v)
	case n < 0:
		return anyOp(VPSLLD, Imm(uint64(-n)), v)
	}
	return v
}

// A mover gives each lane of a vector the row that lies four further down. The last lane may get anything.
type mover func(VecVirtual) VecVirtual

// nextLane is the mover for rows in order. It has half the latency of a permutation.
func nextLane(v VecVirtual) VecVirtual {
	upper, out := YMM(), YMM()
	VPERM2I128(Imm(1), v, v, upper)
	VPALIGNR(Imm(4), v, upper, out)
	return out
}

// forEachRule emits a body for each circuit, and a jump to the one that the parameter "circuit" names.
// Each body must end in RET. Its labels must start with the given name.
func forEachRule(program Register, body func(name string, r rowRule)) {
	which := Load(Param("circuit"), GP64())
	CMPQ(which, Imm(1))
	JEQ(LabelRef("counts"))
	JGT(LabelRef("table"))
	body("life", summing{&lifeCircuit{}})
	Label("counts")
	body("counts", summing{&countsCircuit{program: program}})
	Label("table")
	body("table", lookup{program})
}

// repeat advances a window so many generations, under the programs in the parameters "first" and "second" by turns.
func repeat(name string, r rowRule, w window, down mover, program, generations Register) {
	Load(Param("first"), program)
	Label(name + "Generation")
	r.generation(w, down)
	if s, ok := r.(summing); !ok || !s.isLife() {
		XORQ(Load(Param("first"), GP64()), program)
		XORQ(Load(Param("second"), GP64()), program)
	}
	DECQ(generations)
	JNZ(LabelRef(name + "Generation"))
}

// summing is a rowRule that adds up each row's three cells, and hands the sums to a circuit as its columns.
type summing struct{ circuit }

func (s summing) isLife() bool {
	_, ok := s.circuit.(*lifeCircuit)
	return ok
}

func sumRow(v VecVirtual) column {
	self := lower(v, 1)
	low, high := add(v, lower(v, 2), self)
	return column{low, high, self}
}

func (s summing) row(top, middle, bottom VecVirtual) VecVirtual {
	m := sumRow(middle)
	s.pair(m, sumRow(bottom))
	return s.cell(sumRow(top), m.self, 0)
}

func (s summing) generation(w window, down mover) {
	if !s.isLife() { // the other circuit has no registers for the sums that could be used again
		fifth, sixth := down(w[0]), down(w[1])
		s.two(w[0], w[1], w[2], w[3])
		s.two(w[2], w[3], fifth, sixth)
		return
	}
	fifth := down(w[0])
	c1, c2 := sumRow(w[1]), sumRow(w[2])
	s.pair(c1, c2)
	VMOVDQA(s.cell(sumRow(w[0]), c1.self, 0), w[0])
	c5 := column{low: down(c1.low), high: down(c1.high)}
	c3 := sumRow(w[3])
	VMOVDQA(s.cell(c3, c2.self, 1), w[1])
	c4 := sumRow(fifth)
	s.pair(c3, c4)
	VMOVDQA(s.cell(c2, c3.self, 0), w[2])
	VMOVDQA(s.cell(c5, c4.self, 1), w[3])
}

// two replaces the first two of four rows.
func (s summing) two(a, b, c, d VecVirtual) {
	s.pair(sumRow(b), sumRow(c))
	VMOVDQA(s.cell(sumRow(a), lower(b, 1), 0), a)
	VMOVDQA(s.cell(sumRow(d), lower(c, 1), 1), b)
}

// lookup is a rowRule for any table. It makes one bit of each byte at a time: six
// cells choose a byte of the table, by shuffles and blends, and three more a bit of that.
type lookup struct{ program Register }

func (l lookup) row(top, middle, bottom VecVirtual) VecVirtual {
	const bytes = 0x01010101
	blend := func(ifClear, ifSet, by VecVirtual) VecVirtual {
		out := YMM()
		VPBLENDVB(by, ifSet, ifClear, out)
		return out
	}
	seven := load(constant(7 * bytes))
	// A blend looks at the top bit of each byte, so tops[i] has cell i there. Its bit 3 has cell i-4.
	tops := map[int]VecVirtual{}
	topAt := func(i int) VecVirtual {
		if tops[i] == nil {
			tops[i] = lower(top, i-7)
		}
		return tops[i]
	}
	out := YMM()
	VPXOR(seven, seven, out)
	for x := range 8 {
		index := or(and(seven, lower(middle, x)), and(constant(8*bytes), topAt(x+4)))
		part := func(i int) VecVirtual {
			return anyOp(VPSHUFB, index, load(Mem{Base: l.program, Disp: tableOffset + i*vector}))
		}
		entry := blend(blend(part(0), part(1), topAt(x+1)), blend(part(2), part(3), topAt(x+1)), topAt(x+2))
		bit := anyOp(VPSHUFB, and(seven, lower(bottom, x)), load(constant(0x08040201, 0x80402010)))
		out = anyOp(VPAVGB, anyOp(VPCMPEQB, bit, and(entry, bit)), out) // an average with 0 or 255 shifts a bit in at the top
	}
	return out
}

var lookupLoops int

// generation goes round a loop of one row, passing the rows along a queue, since four rows unrolled are 5 kB of code.
func (l lookup) generation(w window, down mover) {
	lookupLoops++
	label, count := fmt.Sprint("row", lookupLoops), GP32()
	queue := []VecVirtual{YMM(), YMM(), w[0], w[1], w[2], w[3]}
	fifth, sixth := down(w[0]), down(w[1])
	for i, v := range []VecVirtual{w[0], w[1], w[2], w[3], fifth, sixth} {
		VMOVDQA(v, queue[i])
	}
	MOVL(U32(4), count)
	Label(label)
	next := l.row(queue[0], queue[1], queue[2])
	for i, v := range queue[1:] {
		VMOVDQA(v, queue[i])
	}
	VMOVDQA(next, queue[5])
	DECL(count)
	JNZ(LabelRef(label))
}
