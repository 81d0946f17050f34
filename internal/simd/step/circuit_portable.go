package step

// These are the twins of the circuits in asm/circuit, on words of 64 cells. The sum of a line of three cells is
// two words: u0 and u1 are the low and the high bit of one sum, and so on. Each is small enough to be inlined.

// add3 is a full adder.
func add3(a, b, c uint64) (low, high uint64) {
	x := a ^ c
	return x ^ b, a&c | x&b
}

// lifePair joins the sums of the two lines that two outputs share, as circuit.LifePair describes.
func lifePair(m0, m1, b0, b1 uint64) (odd, stripes, oneToFour uint64) {
	odd = m0 ^ b0
	highsDiffer := m1 ^ b1
	stripes = (odd | b0) ^ highsDiffer
	return odd, stripes, (stripes ^ b1) | highsDiffer
}

// lifeCell returns a cell's next state under B3/S23, from a pair and the sum of the third line.
func lifeCell(self, u0, u1, odd, stripes, oneToFour uint64) uint64 {
	t0 := odd ^ u0
	carry := u0 & t0
	return (self | t0) & ((u1 & carry) ^ oneToFour) &^ (carry ^ stripes ^ u1)
}

// classify returns the bits that circuit.Counts tells the totals of three sums apart by.
func classify(u0, u1, m0, m1, b0, b1 uint64) (odd, halfIsOdd, halfIsTwo, twoHighs uint64) {
	odd, carry := add3(u0, m0, b0)
	oddHighs, twoHighs := add3(u1, m1, b1)
	return odd, oddHighs ^ carry, twoHighs ^ carry, twoHighs
}

// choose takes each bit from one of two words, by that bit of a third.
func choose(by, ifClear, ifSet uint64) uint64 { return ifClear ^ by&(ifClear^ifSet) }
