package x86

import (
	"fmt"
	"slices"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

type avx2 struct{ machine }

// NewAVX2 returns a machine with 16 vectors of 32 bytes, and its section.
func NewAVX2(r routine.Routine, pool *code.Pool) (kernel.Machine, *code.Section) {
	s := code.NewSection(newTarget(16, 32), pool)
	return &avx2{machine{Section: s, routine: r}}, s
}

func (m *avx2) And(a, b vector) vector    { return m.commuting("VPAND", a, b) }
func (m *avx2) Or(a, b vector) vector     { return m.commuting("VPOR", a, b) }
func (m *avx2) Xor(a, b vector) vector    { return m.commuting("VPXOR", a, b) }
func (m *avx2) AndNot(a, b vector) vector { return m.ordered("VPANDN", b, a) }

func (m *avx2) Select(by, ifClear, ifSet vector) vector {
	return m.Xor(ifClear, m.And(by, m.Xor(ifClear, ifSet)))
}

func (m *avx2) Majority(a, b, c vector) vector { return m.Or(m.And(a, b), m.And(m.Xor(a, b), c)) }

// blend takes each byte or lane from one of two vectors, by the top bit of that in a third.
func (m *avx2) blend(name string, by, ifClear, ifSet vector) vector {
	return m.Compute(m.folding(name+" {0}, {2}, {1}, {out}", by, ifClear, ifSet))
}

func (m *avx2) SelectBySign(by, ifClear, ifSet vector) vector {
	return m.blend("VBLENDVPS", by, ifClear, ifSet)
}

func (m *avx2) Repeat(from code.Mem, bytes int) vector {
	return m.read(map[int]string{4: "VPBROADCASTD", 16: "VBROADCASTI128", 32: "VMOVUPS"}[bytes], from)
}

// avx2Shuffles has the quickest first.
var avx2Shuffles = func() (all []fixedShuffle) {
	for control := range 256 {
		all = append(all, fixedShuffle{fmt.Sprintf("VPBLENDD $%#02x,", control), func(lane, b int) int {
			return lane + control>>lane&1*b
		}})
	}
	all = append(all, withinFours()...)
	for low := range 4 {
		for high := range 4 {
			all = append(all, fixedShuffle{fmt.Sprintf("VPERM2I128 $0x%d%d,", high, low), func(lane, b int) int {
				half := [2]int{low, high}[lane/4]
				return lane&3 + half&1*4 + half>>1*b
			}})
		}
	}
	return all
}()

func (m *avx2) Shuffle(a, b vector, indexes []int) vector {
	a, b, indexes = sources(a, b, indexes)
	if v := m.tryFixed(avx2Shuffles, a, b, indexes); v != nil {
		return v
	}
	if a == b {
		return m.permute(a, indexes)
	}
	// Try one instruction that leaves only the middle two words to be swapped.
	swapped := slices.Concat(indexes[:2], indexes[4:6], indexes[2:4], indexes[6:])
	if v := m.tryFixed(avx2Shuffles, a, b, swapped); v != nil {
		return m.permute(v, []int{0, 1, 4, 5, 2, 3, 6, 7})
	}
	// Put each source's lanes in their places, and blend the two.
	fromA, fromB, blended := slices.Clone(indexes), slices.Clone(indexes), make([]int, 8)
	for lane, index := range indexes {
		blended[lane] = lane
		if index >= 8 {
			fromA[lane], blended[lane] = kernel.Any, lane+8
		} else {
			fromB[lane] = kernel.Any
		}
	}
	return m.Shuffle(m.Shuffle(a, b, fromA), m.Shuffle(a, b, fromB), blended)
}

// permute shuffles one vector across its halves. On AMD's processors, VPERMD takes twice as long as two others do.
func (m *avx2) permute(v vector, indexes []int) vector {
	if kernel.Fits(indexes, func(lane int) int { return (lane + 1) % 8 }) {
		return m.ordered("VPALIGNR $4,", m.ordered("VPERM2I128 $0x01,", v, v), v)
	}
	for control := range 256 {
		if kernel.Fits(indexes, func(lane int) int { return control>>(lane&6)&3*2 + lane&1 }) {
			return m.unary(fmt.Sprintf("VPERMQ $%#02x,", control), v)
		}
	}
	return m.ordered("VPERMD", m.indexVector(indexes), v)
}

func (m *avx2) EqualLanes(bits scalar, vectors []vector, v vector) {
	equal := func(i int) vector { return m.commuting("VPCMPEQD", v, vectors[i]) }
	if len(vectors) == 2 {
		m.Effect(m.form(fmt.Sprint("VMOVMSKPS {0}, ", bits), equal(0)))
		m.Effect(m.form(fmt.Sprint("VMOVMSKPS {0}, ", m.scratch()), equal(1)))
		m.Line("SHLL $8, %[1]s\nORL %[1]s, %[2]s", m.scratch(), bits)
		return
	}
	// Packing leaves a byte for each lane, but works within halves.
	first, second := m.ordered("VPACKSSDW", equal(0), equal(1)), m.ordered("VPACKSSDW", equal(2), equal(3))
	packed := m.ordered("VPACKSSWB", first, second)
	m.Effect(m.form(fmt.Sprint("VPMOVMSKB {0}, ", bits), m.permute(packed, []int{0, 4, 1, 5, 2, 6, 3, 7})))
}

func (m *avx2) NonzeroBytes(bits scalar, v vector) {
	m.Effect(m.form(fmt.Sprint("VPMOVMSKB {0}, ", bits), m.commuting("VPCMPEQB", v, m.Constant(0))))
	m.Line("NOTL %s", bits)
}

func (m *avx2) WithRim(tile, beyond code.Mem, backward bool) vector {
	if backward { // this reads before the tile, which is why tile 0 is padding
		return m.ordered("VPBLENDD $0xfe,", m.Repeat(beyond.Plus(4*6), 4), m.Memory(tile.Plus(-4)))
	}
	return m.ordered("VPBLENDD $0x7f,", m.Repeat(beyond, 4), m.Memory(tile))
}

// LookUp makes one bit of each byte at a time. A byte shuffle has a table of only 16, so it takes four, and blends.
func (m *avx2) LookUp(tables code.Mem, above, a, b, below vector) (nextA, nextB vector) {
	seven := m.Constant(7 * eachByte)
	// atTop(i) has cell i of b in the top bit of each byte, and so cell i-4 in bit 3.
	atTop := func(i int) vector { return m.ShiftDown(b, 32, i-7) }
	var next [2]vector
	for x := range 8 {
		// Row a and the first cell of b choose a byte in each part of a table, and b's other two cells the part.
		index := m.Or(m.And(m.ShiftDown(a, 32, x), seven), m.And(atTop(x+4), m.Constant(8*eachByte)))
		for i, third := range []vector{above, below} {
			part := func(n int) vector { return m.ordered("VPSHUFB", m.Repeat(tables.Plus(64*i+16*n), 16), index) }
			ifDead := m.blend("VPBLENDVB", atTop(x+1), part(0), part(1))
			ifAlive := m.blend("VPBLENDVB", atTop(x+1), part(2), part(3))
			entry := m.blend("VPBLENDVB", atTop(x+2), ifDead, ifAlive)

			// The third row chooses the bit. An average with 0 or 255 shifts that in at the top.
			bit := m.ordered("VPSHUFB", m.bitOfByte(), m.And(m.ShiftDown(third, 32, x), seven))
			alive := m.commuting("VPCMPEQB", bit, m.And(entry, bit))
			if x == 0 {
				next[i] = m.Constant(0)
			}
			next[i] = m.commuting("VPAVGB", alive, next[i])
		}
	}
	return next[0], next[1]
}
