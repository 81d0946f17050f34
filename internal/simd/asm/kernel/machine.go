// Package kernel has the body of each routine, written once for all instruction sets.
//
//	machine.go   what an instruction set must offer
//	rows.go      whole rows of a wide grid, and the transposition that loads them
//	window.go    32 x 32 cells in registers, under each circuit
//	tiles.go     tiles, through a window
//	board.go     the tiles of a board, which need no links
//	blocks.go    strips, and HashLife's leaves
//	sliced.go    64 patterns at once, with a word for each cell
//	scans.go     the solver's scan, and HashLife's lookups
//	believe.go   belief propagation
//	table.go     its tables, whose states are spread over lanes and registers
package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

type (
	vector = *code.Value
	scalar = code.Scalar
)

// A Machine emits one section of a function, in one instruction set.
//
// A vector has 32 bytes or 64. In this module a lane is always 32 bits of it, and a word 64.
type Machine interface {
	Registers
	Control
	Scalars
	circuit.Gates
	Lanes
	Floats
	Specials
}

// Registers is the part of a machine that [code.Section] gives it.
type Registers interface {
	Bytes() int
	NewScalar() scalar
	NewVariable() code.Variable
	Get(v code.Variable) vector
	Set(v code.Variable, value vector)
	Load(from code.Mem) vector
	Memory(at code.Mem) vector
	Store(v vector, to code.Mem)
	Constant(lanes ...uint32) vector
	Label(name string)
}

// A Condition compares two signed numbers.
type Condition int

// The conditions.
const (
	Equal Condition = iota
	NotEqual
	Less
	// Overlap holds if the two have a set bit in common, and Disjoint if they have none.
	Overlap
	Disjoint
)

// Control is parameters and jumps.
type Control interface {
	// Param loads a parameter.
	Param(to scalar, name string)
	// Return ends the routine, with its result if it has one.
	Return(result ...scalar)
	Jump(label string)
	JumpIf(a scalar, c Condition, b scalar, label string)
	// CountDown takes a step off a counter, and jumps if that is still positive.
	CountDown(counter scalar, step int, label string)
	// AlignFrame aligns the values that no register is left for. It takes a general register.
	AlignFrame()
}

// An Operator is arithmetic on general registers.
type Operator int

// The operators.
const (
	Plus Operator = iota
	Minus
	Times
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
)

// Scalars works on general registers, of 64 bits.
type Scalars interface {
	Move(to, from scalar)
	// Calculate sets to = a op b. B must be a number for a shift, and a register for Times.
	// It may not be to, unless a is.
	Calculate(to, a scalar, op Operator, b scalar)
	// AddScaled sets to = a + scale*b, for a scale of 2 or 4.
	AddScaled(to, a, b scalar, scale int)
	Load32(to scalar, from code.Mem)
	Load64(to scalar, from code.Mem)
	Store32(from scalar, to code.Mem)
	// TrailingZeros is for a number that is not 0.
	TrailingZeros(to, from scalar)
	// ClearLowest clears the lowest bit that is set.
	ClearLowest(bits scalar)
	// AnyOf sets flag to 1 if some bit of a mask is set in bits, and else to 0.
	AnyOf(flag, bits scalar, mask uint32)
	// OrBit puts a flag into a set that has 32 bits to a word. It overwrites the index and the flag.
	OrBit(set, index, flag scalar)
	Prefetch(at code.Mem)
}

// An Arithmetic is an operation on each lane of two vectors.
type Arithmetic int

// The operations: on integers, and then on floats.
const (
	AddInts Arithmetic = iota
	SubtractInts
	MaxInts
	MinUnsigned
	Add
	Subtract
	Multiply
	Divide
)

// Any stands for a lane of a shuffle that may get anything.
const Any = -1

// Lanes works on the lanes of vectors.
type Lanes interface {
	Apply(a vector, op Arithmetic, b vector) vector
	// ShiftDown shifts each lane or word, by its bits, toward its low end. A negative count shifts it the other way.
	ShiftDown(v vector, bits, count int) vector
	// Shuffle returns the lanes that some indexes name. Those of b follow those of a.
	Shuffle(a, b vector, indexes []int) vector
	// Repeat fills a vector with copies of 4, 16 or 32 bytes.
	Repeat(from code.Mem, bytes int) vector
	// StoreEight writes the first eight lanes.
	StoreEight(v vector, to code.Mem)
	// EqualLanes gives a bit for each lane of some vectors, which have 16 or 32 in all: whether it equals that of v.
	EqualLanes(bits scalar, vectors []vector, v vector)
	// NonzeroBytes gives a bit for each of 32 bytes. A wider vector has its halves laid over each other.
	NonzeroBytes(bits scalar, v vector)
}

// Floats is what belief propagation needs beside Apply.
type Floats interface {
	ToFloats(v vector) vector
	// ToInts rounds toward zero, as Go does.
	ToInts(v vector) vector
	// SelectBySign takes each lane from one of two vectors, by the sign bit of that lane in a third.
	SelectBySign(by, ifClear, ifSet vector) vector
}

// Specials is the steps that each set does best in a way of its own.
type Specials interface {
	// WithRim returns a vector of a tile, with one lane of the tile beyond it in each eight. Going forward, lane 0 of
	// that follows the tile's own seven. Going backward, its lane 6 comes before them.
	WithRim(tile, beyond code.Mem, backward bool) vector
	// LookUp returns the next generation of rows a and b, which lie between two more, under any rule.
	// It reads the two tables of a step.program. Its results drift, as step.Stepper says.
	LookUp(tables code.Mem, above, a, b, below vector) (nextA, nextB vector)
}

// A Section is the code that one machine emits. Control enters it at the top, where its constants may be loaded.
// So a label that another section jumps to stands in a section of its own, just before.
type Section = func(m Machine)

// Bodies has the sections of each routine, by its name. The first is where it starts.
var Bodies = map[string][]Section{
	"rowsLife":      {stepRows(newLifeRule)},
	"rowsCounts":    {stepRows(newCountsRule)},
	"transpose":     {transpose},
	"strip":         forEachCircuit(strip),
	"leap":          forEachCircuit(leap),
	"shortLeap":     forEachCircuit(shortLeap),
	"tilesForward":  forEachCircuit(stepTiles(false)),
	"tilesBackward": forEachCircuit(stepTiles(true)),
	"board":         forEachCircuit(stepBoard),
	"slicedLife":    {stepSliced(routine.LifeCircuit)},
	"slicedCounts":  {stepSliced(routine.CountsCircuit)},
	"prefetch":      {prefetch},
	"probe":         {probe},
	"argMax":        {argMax},
	"believe":       {believe},
}

// lanesOf returns the number of lanes in a vector.
func lanesOf(m Machine) int { return m.Bytes() / 4 }

// param loads a parameter into a new register.
func param(m Machine, name string) scalar {
	r := m.NewScalar()
	m.Param(r, name)
	return r
}

// advance moves some pointers on.
func advance(m Machine, bytes int, pointers ...scalar) {
	for _, p := range pointers {
		m.Calculate(p, p, Plus, code.Number(bytes))
	}
}

// shuffle is Machine.Shuffle, with the index for each lane given by a function.
func shuffle(m Machine, a, b vector, index func(lane int) int) vector {
	indexes := make([]int, lanesOf(m))
	for lane := range indexes {
		indexes[lane] = index(lane)
	}
	return m.Shuffle(a, b, indexes)
}

// reduce combines the first n lanes of a vector into each of them: the two halves first, and neighbours last.
func reduce(m Machine, v vector, op Arithmetic, n int) vector {
	for distance := n / 2; distance > 0; distance /= 2 {
		v = m.Apply(v, op, shuffle(m, v, v, func(lane int) int { return lane ^ distance }))
	}
	return v
}

// Fits reports whether an instruction that gives each lane the index that a function returns does a shuffle.
func Fits(indexes []int, gives func(lane int) int) bool {
	for lane, index := range indexes {
		if index != Any && index != gives(lane) {
			return false
		}
	}
	return true
}
