// Package circuit describes the Boolean circuits that step cells, once for all instruction sets.
//
// A circuit is a function over [Gates], and calling it emits its instructions in order. All are bit-sliced:
// a value is a vector of bits, and each place in it belongs to a cell of its own.
//
// Each starts from the sums of three lines of three cells, which may be rows or columns. Two outputs side by side
// both see the two lines between them, so a circuit joins that pair once, and then the third line of each output.
package circuit

// Gates is what an instruction set must offer. V is a vector, and each call returns a new one.
// A value that the caller has supplied from memory is only ever the first operand.
type Gates[V any] interface {
	And(a, b V) V
	Or(a, b V) V
	Xor(a, b V) V
	// AndNot returns a &^ b.
	AndNot(a, b V) V
}

// A Sum is a number from 0 to 3.
type Sum[V any] struct{ Low, High V }

// Add is a full adder, of 5 gates.
func Add[V any](g Gates[V], a, b, c V) Sum[V] {
	odd := g.Xor(a, b)
	low := g.Xor(odd, c)
	high := g.Or(g.And(a, b), g.And(odd, c))
	return Sum[V]{low, high}
}

// A LifePair is what B3/S23 needs to know of the total of two lines.
type LifePair[V any] struct {
	g Gates[V]
	// For a total of   0 1 2 3 4 5 6
	// odd is           0 1 0 1 0 1 0
	// stripes is       0 1 1 0 0 1 1
	// and oneToFour    0 1 1 1 1 0 0
	odd, stripes, oneToFour V
}

// JoinForLife joins two lines, in 6 gates.
func JoinForLife[V any](g Gates[V], a, b Sum[V]) LifePair[V] {
	odd := g.Xor(a.Low, b.Low)
	highsDiffer := g.Xor(a.High, b.High)
	stripes := g.Xor(g.Or(odd, b.Low), highsDiffer)
	oneToFour := g.Or(g.Xor(stripes, b.High), highsDiffer)
	return LifePair[V]{g, odd, stripes, oneToFour}
}

// Next returns a cell's next state under B3/S23, in 9 gates. The cell is in one of the pair's lines.
func (p LifePair[V]) Next(third Sum[V], self V) V {
	g := p.g
	odd := g.Xor(p.odd, third.Low) // bit 0 of the 3 x 3 total
	carry := g.And(third.Low, odd)
	// Of the totals 3 and 4, a dead cell needs the odd one. The other two factors leave just those totals.
	allowed := g.Or(self, odd)
	wanted := g.And(allowed, g.Xor(g.And(third.High, carry), p.oneToFour))
	barred := g.Xor(carry, g.Xor(p.stripes, third.High))
	return g.AndNot(wanted, barred)
}

// A CountsPair is the total of two lines, in binary.
type CountsPair[V any] struct {
	g                 Gates[V]
	ones, twos, fours V
}

// JoinForCounts adds two lines, in 7 gates.
func JoinForCounts[V any](g Gates[V], a, b Sum[V]) CountsPair[V] {
	ones := g.Xor(a.Low, b.Low)
	upper := Add(g, a.High, b.High, g.And(a.Low, b.Low))
	return CountsPair[V]{g, ones, upper.Low, upper.High}
}

// Next returns a cell's next state under any B/S rule. It adds the third line, and evaluates the rule's
// polynomial at the bits t0..t3 of the total. Term i, from 0 to 9, multiplies the bits that are set in i.
func (p CountsPair[V]) Next(third Sum[V], term func(i int) V) V {
	g := p.g
	t0 := g.Xor(p.ones, third.Low)
	upper := Add(g, p.twos, third.High, g.And(p.ones, third.Low))
	t1, carry := upper.Low, upper.High

	// Horner's rule, over two terms and over four.
	two := func(i int) V {
		odd := g.And(term(i+1), t0)
		return g.Xor(term(i), odd)
	}
	four := func(i int) V { return g.Xor(g.And(t1, two(i+2)), two(i)) }

	// t2 and t3 are made where they are used, which saves two registers.
	out := g.And(four(4), g.Xor(p.fours, carry))
	out = g.Xor(out, g.And(two(8), g.And(p.fours, carry)))
	return g.Xor(out, four(0))
}
