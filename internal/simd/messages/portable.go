package messages

import (
	"math"
	"sync"
)

// The twin rounds just as the assembly does. It adds the same numbers in the same order, and each conversion to
// float32 keeps the compiler from fusing a product with a sum.
// Numbers of states are in range already: masking one only spares a bounds check.

// A numbering gives, for the number of a state in one order of cells, its number in another.
type numbering [64]uint8

func renumber(from, to []int) numbering {
	var numbers numbering
	for n := range 1 << len(from) {
		numbers[n] = uint8(numberIn(to, stateIn(from, n)))
	}
	return numbers
}

// A sideNumbers has the numberings of one side.
type sideNumbers struct {
	ofCross numbering    // from the centre and the edges, as Weights has them, to the side's order
	corners [2]numbering // from the side's to those of its two corners
	sent    numbering    // from the side's to that of the neighbour that reads the message
}

// cornerOwners has, for each side, the ways to the two beliefs whose top-left corners lie on it.
var cornerOwners = [4][2]int{Up: {self, Right}, Down: {Down, DownRight}, Left: {self, Down}, Right: {Right, DownRight}}

var numbers = sync.OnceValue(func() *[4]sideNumbers {
	var all [4]sideNumbers
	for side, order := range sideOrders {
		all[side].ofCross = renumber(weightOrder[:5], order)
		all[side].sent = renumber(order, seenFrom(side, sideOrders[side^1]))
		for i, way := range cornerOwners[side] {
			all[side].corners[i] = renumber(order, seenFrom(way, cornerOrder))
		}
	}
	return &all
})

// believeGo is the twin of the assembly.
func believeGo(c *Belief, around *Neighbours, w *Weights, f *Factors, power float32) {
	sides := numbers()
	beliefs := [...]*Belief{around[0], around[1], around[2], around[3], around[4], self: c}

	// Receive: weigh each neighbour's message by the two corners of the side that it comes in by.
	var in [4][64]float32
	for side := range sides {
		n := &sides[side]
		first, second := &beliefs[cornerOwners[side][0]].Corner, &beliefs[cornerOwners[side][1]].Corner
		for s, message := range &around[side].Sent[side^1] {
			in[side][s] = message * first[n.corners[0][s]%16] * second[n.corners[1][s]%16]
		}
	}

	sums := marginals(c, &in, w, f)
	weighCorner(c, &sums[Up], power)

	// Send: divide out what each side was told, scale the result, and mix it into the old message.
	for side := range sides {
		message, told := &sums[side], &in[side]
		for s := range message {
			message[s] /= told[s]
		}
		scratch := *message
		scale := newShare / fold(scratch[:], 1)[0]
		old, places := &c.Sent[side], &sides[side].sent
		for s, p := range message {
			sent := &old[places[s]%64]
			*sent = float32(*sent*damping) + floor + float32(p*scale)
		}
	}
}

// fold adds the upper half of some floats to the lower, until n are left. So it sums the last cells of their order.
func fold(floats []float32, n int) []float32 {
	for half := len(floats) / 2; half >= n; half /= 2 {
		lower, upper := floats[:half], floats[half:][:half]
		for i, x := range upper {
			lower[i] += x
		}
	}
	return floats[:n]
}

// A blockSums adds up the four states that differ only in the corners nw and se.
type blockSums struct {
	byNW   [2]float32 // over se, which the upper and the left side lack
	bySE   [2]float32 // over nw, which the other two lack
	signed float32    // over both, without the child's factors
}

// marginals multiplies out the 512 states, and adds them up for each side. It sets c.Signed too.
func marginals(c *Belief, in *[4][64]float32, w *Weights, f *Factors) (sums [4][64]float32) {
	// A cross is a state of the centre and the four edges.
	// A weight's number is its cross, and this much more for each live corner.
	const crosses, nw, ne, sw, se = 32, 32, 64, 128, 256
	// A side has its two corners last, so they add this much to the number of its state.
	const first, second = 16, 32

	// child weighs a product by its child's factor, and drops the sign that says which child that is.
	factors := [2]float32{f.Child[0], -f.Child[1]}
	child := func(p float32) float32 { return float32(p * factors[math.Float32bits(p)>>31]) }

	sides := numbers()
	var signed [crosses]float32
	for cross := range crosses {
		u, d := sides[Up].ofCross[cross]&15, sides[Down].ofCross[cross]&15
		l, r := sides[Left].ofCross[cross]&15, sides[Right].ofCross[cross]&15
		centre := f.Centre[cross&1]

		var blocks [4]blockSums // by ne and sw
		for i := range uint8(4) {
			isNE, isSW := i&1, i>>1&1
			up, left := u|isNE*second, l|isSW*second
			down, right := d|isSW*first, r|isNE*first
			withoutNW, withNW := in[Up][up]*centre*in[Left][left], in[Up][up|first]*centre*in[Left][left|first]
			withoutSE, withSE := in[Down][down]*in[Right][right], in[Down][down|second]*in[Right][right|second]

			// The digits of a product's name are nw and se.
			s := cross | int(isNE)*ne | int(isSW)*sw
			p00, p01 := float32(w[s]*withoutNW*withoutSE), float32(w[s|se]*withoutNW*withSE)
			p10, p11 := float32(w[s|nw]*withNW*withoutSE), float32(w[s|nw|se]*withNW*withSE)
			block := &blocks[i]
			block.signed = (p00 + p01) + (p10 + p11)
			p00, p01, p10, p11 = child(p00), child(p01), child(p10), child(p11)
			block.byNW[0], block.byNW[1] = p00+p01, p10+p11
			block.bySE[0], block.bySE[1] = p00+p10, p01+p11
		}

		// Each side sums over the other corner that it lacks, and then over the edge.
		neither, onlyNE, onlySW, neAndSW := &blocks[0], &blocks[1], &blocks[2], &blocks[3]
		for i := range uint8(2) {
			sums[Up][u|i*first] += neither.byNW[i] + onlySW.byNW[i]
			sums[Up][u|i*first|second] += onlyNE.byNW[i] + neAndSW.byNW[i]
			sums[Left][l|i*first] += neither.byNW[i] + onlyNE.byNW[i]
			sums[Left][l|i*first|second] += onlySW.byNW[i] + neAndSW.byNW[i]
			sums[Down][d|i*second] += neither.bySE[i] + onlyNE.bySE[i]
			sums[Down][d|i*second|first] += onlySW.bySE[i] + neAndSW.bySE[i]
			sums[Right][r|i*second] += neither.bySE[i] + onlySW.bySE[i]
			sums[Right][r|i*second|first] += onlyNE.bySE[i] + neAndSW.bySE[i]
		}
		signed[cross] = (neither.signed + onlyNE.signed) + (onlySW.signed + neAndSW.signed)
	}
	copy(c.Signed[:], fold(signed[:], len(c.Signed)))
	return sums
}

// weighCorner stores the marginals of the middle row, and those of the top-left corner raised to the power.
func weighCorner(c *Belief, upper *[64]float32, power float32) {
	scratch := *upper
	lessNE := [32]float32(fold(scratch[:], 32))
	copy(c.Middle[:], fold(scratch[:32], 8))
	scale := 16 / fold(scratch[:8], 1)[0]
	for s := range c.Corner {
		// Put the corner's state in the upper side's order, and sum over the east edge.
		const east = 4
		at := s&3 | s&4<<2 | s&8
		c.Corner[s] = RoughPower(float32((lessNE[at]+lessNE[at|east])*scale)+cornerFloor, power)
	}
}

// A float's bits, read as an integer, are its logarithm drawn with straight lines
// between the powers of two. A parabola of this height bends each line to within half a percent.
const (
	bend    = 0.345
	oneBits = 0x3f800000 // those of 1.0
	octave  = 1 << 23    // what doubling adds to the bits
)

// RoughPower returns about x to the given power.
func RoughPower(x, power float32) float32 {
	bent := func(bits int32) int32 {
		f := float32(bits & (octave - 1))
		return int32(f * (octave - f) * (bend / octave))
	}
	// Take the logarithm, scale it, and go back the same way.
	logarithm := int32(math.Float32bits(x)) - oneBits
	logarithm = int32(float32(logarithm+bent(logarithm)) * power)
	return math.Float32frombits(uint32(logarithm - bent(logarithm) + oneBits))
}
