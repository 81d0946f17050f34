// Package circuit describes the Boolean circuits that step cells, once for all instruction sets.
//
// A circuit is a function over [Gates], and calling it emits its instructions in order. All are bit-sliced:
// a value is a vector of bits, and each place in it belongs to a cell of its own.
//
// Each starts from the sums of three lines of three cells, which may be rows or columns. Two outputs side by side
// both see the two lines between them. So a circuit starts with gates that read only that pair, and since a gate
// that is asked for twice is emitted once, the second output gets them for nothing.
package circuit

import "github.com/vida-life/vida/internal/simd/asm/code"

// A Vector has a bit for each cell.
type Vector = *code.Value

// Gates is what an instruction set must offer. One that has gates of three inputs merges smaller gates into those.
type Gates interface {
	And(a, b Vector) Vector
	Or(a, b Vector) Vector
	Xor(a, b Vector) Vector
	// AndNot returns a &^ b.
	AndNot(a, b Vector) Vector
	// Select takes each bit from one of two vectors, by that bit of a third.
	Select(by, ifClear, ifSet Vector) Vector
	// Majority returns the bits that are set in two or three of the inputs. It may use Xor(a, b).
	Majority(a, b, c Vector) Vector
}

// TernaryGates is an instruction set that has any gate of three inputs.
type TernaryGates interface {
	// Ternary returns bit 4a+2b+c of a truth table.
	Ternary(a, b, c Vector, table uint8) Vector
}

// A Sum is a number from 0 to 3.
type Sum struct{ Low, High Vector }

// Add is a full adder.
func Add(g Gates, a, b, c Vector) Sum {
	return Sum{g.Xor(g.Xor(a, b), c), g.Majority(a, b, c)}
}

// Life returns a cell's next state under B3/S23. A and b are the pair, and the cell is in one of them.
//
// No one circuit is known that is the shortest both in gates of two inputs and in gates of three, so there are two.
func Life(g Gates, a, b, third Sum, self Vector) Vector {
	if ternary, ok := g.(TernaryGates); ok {
		return ternaryLife(ternary, a, b, third, self)
	}
	return binaryLife(g, a, b, third, self)
}

// binaryLife takes 6 gates for the pair, and 9 for each output.
func binaryLife(g Gates, a, b, third Sum, self Vector) Vector {
	// For a pair whose total is   0 1 2 3 4 5 6
	// pairIsOdd is                0 1 0 1 0 1 0
	// stripes is                  0 1 1 0 0 1 1
	// and oneToFour               0 1 1 1 1 0 0
	pairIsOdd := g.Xor(a.Low, b.Low)
	highsDiffer := g.Xor(a.High, b.High)
	stripes := g.Xor(g.Or(pairIsOdd, b.Low), highsDiffer)
	oneToFour := g.Or(g.Xor(stripes, b.High), highsDiffer)

	odd := g.Xor(pairIsOdd, third.Low) // bit 0 of the 3 x 3 total
	carry := g.And(third.Low, odd)
	// Of the totals 3 and 4, a dead cell needs the odd one. The other two factors leave just those totals.
	allowed := g.Or(self, odd)
	wanted := g.And(allowed, g.Xor(g.And(third.High, carry), oneToFour))
	barred := g.Xor(carry, g.Xor(stripes, third.High))
	return g.AndNot(wanted, barred)
}

// ternaryLife takes 3 gates for the pair, and 4 for each output. A SAT search found it, so the first gates mean little.
func ternaryLife(g TernaryGates, a, b, third Sum, self Vector) Vector {
	const parity, exactlyOne = 0x96, 0x16
	s0 := g.Ternary(a.Low, a.High, b.High, 0x8e)
	s1 := g.Ternary(a.Low, b.Low, s0, 0x42)
	s2 := g.Ternary(a.High, b.High, s0, parity)

	chosen := g.Ternary(s0, s1, third.Low, 0xb8)
	threeOrFour := g.Ternary(s2, third.High, chosen, exactlyOne)
	odd := g.Ternary(a.Low, b.Low, third.Low, parity)
	return g.Ternary(self, threeOrFour, odd, 0xc8) // threeOrFour & (self | odd)
}

// Counts returns a cell's next state under any B/S rule, from ten terms that depend on the rule and on the cell.
//
// Let the 3 x 3 total be 2h + odd. Terms 2h and 2h+1 give the next state as term(2h) ^ odd&term(2h+1).
// For an h of 3 or 4 they give only how it differs from that for 1 or 0. step.countsTerms makes them.
func Counts(g Gates, a, b, third Sum, term func(i int) Vector) Vector {
	lows := Add(g, a.Low, b.Low, third.Low)
	odd, carry := lows.Low, lows.High
	forHalf := func(h int) Vector { return g.Xor(term(2*h), g.And(odd, term(2*h+1))) }

	// h is the carry plus the three high bits. It is not added up in full: three bits tell the five cases apart.
	twoHighs := g.Majority(a.High, b.High, third.High)
	halfIsOdd := g.Xor(g.Xor(a.High, b.High), g.Xor(third.High, carry))
	halfIsTwo := g.Xor(carry, twoHighs) // if it is even

	zeroOrFour := g.Xor(forHalf(0), g.And(twoHighs, forHalf(4)))
	even := g.Select(halfIsTwo, zeroOrFour, forHalf(2))
	oneOrThree := g.Xor(forHalf(1), g.And(twoHighs, forHalf(3)))
	return g.Select(halfIsOdd, even, oneOrThree)
}
