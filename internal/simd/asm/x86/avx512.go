package x86

import (
	"fmt"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// An avx512 uses the extensions F, BW, DQ and VL, and in LookUp alone VBMI.
// A mask never outlasts the instruction after the one that makes it, so K1 and K2 serve for all.
type avx512 struct {
	machine
	// gates has the gate behind each vector that one has made.
	gates map[vector]emitted
}

// NewAVX512 returns a machine with 32 vectors of 64 bytes, and its section.
func NewAVX512(r routine.Routine, pool *code.Pool) (kernel.Machine, *code.Section) {
	s := code.NewSection(newTarget(32, 64), pool)
	return &avx512{machine{Section: s, routine: r}, map[vector]emitted{}}, s
}

func (m *avx512) SelectBySign(by, ifClear, ifSet vector) vector {
	return m.Compute(m.folding("VPMOVD2M {0}, K1\nVBLENDMPS {2}, {1}, K1, {out}", by, ifClear, ifSet))
}

func (m *avx512) Repeat(from code.Mem, bytes int) vector {
	return m.read(map[int]string{4: "VPBROADCASTD", 16: "VBROADCASTI32X4", 32: "VBROADCASTI64X4"}[bytes], from)
}

var avx512Shuffles = func() []fixedShuffle {
	all := withinFours()
	for control := range 256 {
		all = append(all, fixedShuffle{fmt.Sprintf("VSHUFI32X4 $%#02x,", control), func(lane, b int) int {
			return lane&3 + control>>(lane/4*2)&3*4 + lane/8*b
		}})
	}
	return all
}()

func (m *avx512) Shuffle(a, b vector, indexes []int) vector {
	a, b, indexes = sources(a, b, indexes)
	if v := m.tryFixed(avx512Shuffles, a, b, indexes); v != nil {
		return v
	}
	order := m.indexVector(indexes)
	if a == b {
		// Recent Intel cores wait for the old value of VPERMD's destination, so that had better be its source.
		inPlace := m.form("VPERMD {out}, {1}, {out}", a, order)
		inPlace.Overwrites = true
		return m.Compute(inPlace)
	}
	overSource := m.folding("VPERMT2D {2}, {1}, {out}", a, order, b)
	overIndexes := m.folding("VPERMI2D {2}, {1}, {out}", order, a, b)
	overSource.Overwrites, overIndexes.Overwrites = true, true
	return m.Compute(overSource, overIndexes)
}

func (m *avx512) EqualLanes(bits scalar, vectors []vector, v vector) {
	m.Effect(m.folding("VPCMPEQD {1}, {0}, K1", v, vectors[0]))
	if len(vectors) == 1 {
		m.Line("KMOVW K1, %s", bits)
		return
	}
	m.Effect(m.folding("VPCMPEQD {1}, {0}, K2", v, vectors[1]))
	m.Line("KUNPCKWD K1, K2, K1\nKMOVD K1, %s", bits)
}

func (m *avx512) NonzeroBytes(bits scalar, v vector) {
	m.Effect(m.form("VPTESTMB {0}, {0}, K1", v))
	m.Line("KMOVQ K1, %[1]s\nRORXQ $32, %[1]s, %[2]s\nORL %[2]s, %[1]s", bits, m.scratch())
}

func (m *avx512) WithRim(tile, beyond code.Mem, backward bool) vector {
	eight := [8]int{0, 1, 2, 3, 4, 5, 6, 16}
	if backward {
		eight = [8]int{16 + 6, 0, 1, 2, 3, 4, 5, 6}
	}
	indexes := make([]int, 16)
	for lane := range indexes {
		indexes[lane] = eight[lane%8] + lane&8
	}
	return m.Shuffle(m.Memory(tile), m.Memory(beyond), indexes)
}

// LookUp makes one bit of each byte at a time. VPERMB reads only the low six bits of an index.
func (m *avx512) LookUp(tables code.Mem, above, a, b, below vector) (nextA, nextB vector) {
	entries := [2]vector{m.Memory(tables), m.Memory(tables.Plus(64))}
	var next [2]vector
	for x := range 8 {
		index := m.Select(m.Constant(7*eachByte), m.ShiftDown(b, 32, x-3), m.ShiftDown(a, 32, x))
		own := m.Constant(eachByte << x)
		for i, third := range []vector{above, below} {
			entry := m.ordered("VPERMB", index, entries[i])
			bit := m.ordered("VPERMB", m.ShiftDown(third, 32, x), m.bitOfByte())
			f := m.folding("VPTESTMB {0}, {1}, K1\nVMOVDQU8.Z {2}, K1, {out}", entry, bit, own)
			if x > 0 {
				f = m.folding("VPTESTMB {1}, {2}, K1\nVPADDB {3}, {out}, K1, {out}", next[i], entry, bit, own)
				f.Overwrites = true
			}
			next[i] = m.Compute(f)
		}
	}
	return next[0], next[1]
}
