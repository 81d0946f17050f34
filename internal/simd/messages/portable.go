package messages

import (
	"math"
	"sync"
)

// The twin rounds just as the assembly does. It adds the same numbers in the same order, and each conversion to
// float32 keeps the compiler from fusing a product with a sum.

// A numbering gives, for the number of a state in one order of cells, its number in another.
type numbering []uint8

func renumber(from, to []int) numbering {
	numbers := make(numbering, 1<<len(from))
	for n := range numbers {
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
	for side, n := range sides {
		first, second := &beliefs[cornerOwners[side][0]].Corner, &beliefs[cornerOwners[side][1]].Corner
		for s, message := range &around[side].Sent[side^1] {
			in[side][s] = message * first[n.corners[0][s]] * second[n.corners[1][s]]
		}
	}

	sums := marginals(c, &in, w, f)
	weighCorner(c, &sums[Up], power)

	// Send: divide out what each side was told, scale the result, and mix it into the old message.
	for side, n := range sides {
		message := &sums[side]
		for s := range message {
			message[s] /= in[side][s]
		}
		scratch := *message
		scale := newShare / fold(scratch[:], 1)[0]
		for s, p := range message {
			sent := &c.Sent[side][n.sent[s]]
			*sent = float32(*sent*damping) + floor + float32(p*scale)
		}
	}
}

// fold adds the upper half of some floats to the lower, until n are left. So it sums the last cells of their order.
func fold(floats []float32, n int) []float32 {
	for half := len(floats) / 2; half >= n; half /= 2 {
		for i := range half {
			floats[i] += floats[half+i]
		}
	}
	return floats[:n]
}

// marginals multiplies out the 512 states, and adds them up for each side. It sets c.Signed too.
func marginals(c *Belief, in *[4][64]float32, w *Weights, f *Factors) (sums [4][64]float32) {
	// The bits of a weight's number, above those of the centre and the four edges.
	const crosses, nw, ne, sw, se = 32, 1, 2, 4, 8
	sides := numbers()
	up, down, left, right := sides[Up].ofCross, sides[Down].ofCross, sides[Left].ofCross, sides[Right].ofCross
	var signed [crosses]float32
	for cross := range crosses {
		// Each side has its two corners last, so its states for one cross lie 16 apart.
		u, d, l, r := up[cross]&15, down[cross]&15, left[cross]&15, right[cross]&15
		var upperLeft, lowerRight [16]float32 // by the corners
		for corners := range uint8(8) {
			x, y, z := corners&1, corners>>1&1, corners>>2
			upper := in[Up][u|x<<4|y<<5] * f.Centre[cross&1] * in[Left][l|x<<4|z<<5] // they are nw, ne and sw
			upperLeft[corners], upperLeft[corners|se] = upper, upper
			lower := in[Down][d|y<<4|z<<5] * in[Right][r|x<<4|z<<5] // and here ne, sw and se
			lowerRight[corners<<1], lowerRight[corners<<1|nw] = lower, lower
		}
		var weighed, p [16]float32
		for corners := range p {
			weighed[corners] = float32(w[corners*crosses+cross] * upperLeft[corners] * lowerRight[corners])
			bits := math.Float32bits(weighed[corners])
			p[corners] = float32(math.Float32frombits(bits&^(1<<31)) * f.Child[bits>>31])
		}

		// Each side sums over the two corners that it lacks, and then over the edge.
		for i := range uint8(4) {
			a, b := i&1, i>>1
			sums[Up][u|i<<4] += sumOver(&p, a*nw+b*ne, se, sw)
			sums[Down][d|i<<4] += sumOver(&p, a*sw+b*se, nw, ne)
			sums[Left][l|i<<4] += sumOver(&p, a*nw+b*sw, se, ne)
			sums[Right][r|i<<4] += sumOver(&p, a*ne+b*se, nw, sw)
		}
		withoutSW := sumOver(&weighed, 0, se, nw) + sumOver(&weighed, ne, se, nw)
		signed[cross] = withoutSW + (sumOver(&weighed, sw, se, nw) + sumOver(&weighed, sw|ne, se, nw))
	}
	copy(c.Signed[:], fold(signed[:], len(c.Signed)))
	return sums
}

// sumOver adds the four states that differ from one in two corners.
func sumOver(of *[16]float32, state, first, second uint8) float32 {
	return (of[state&15] + of[(state|first)&15]) + (of[(state|second)&15] + of[(state|second|first)&15])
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
