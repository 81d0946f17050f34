package messages

import "math"

// believeGo is the twin of the assembly, but for the rounding of sums.
func believeGo(c *Belief, around *Neighbours, w *Weights, f *Factors, power float32) {
	var in, sum [4][64]float32

	// Receive: weigh each neighbour's message by the two corners of the side that it comes in by.
	nw, ne := &c.Corner, &around[Right].Corner
	sw, se := &around[Down].Corner, &around[DownRight].Corner
	for s := range 64 {
		west, east := s>>3&3<<2|s&3, s>>4<<2|s>>1&3 // the corners of an upper or lower side in state s
		in[Up][s] = around[Up].Sent[Down][s] * nw[west] * ne[east]
		in[Down][s] = around[Down].Sent[Up][s] * sw[west] * se[east]
		in[Left][s] = around[Left].Sent[Right][s] * nw[s>>2] * sw[s&15]
		in[Right][s] = around[Right].Sent[Left][s] * ne[s>>2] * se[s&15]
	}

	// Marginals: multiply out the 512 states, and add them up for each side. The sides' states are u, d, l and r.
	c.Signed = [8]float32{}
	for top := range 8 {
		for middle := range 8 {
			u := top<<3 | middle
			fromAbove := in[Up][u] * f.Centre[middle>>1&1]
			upperLeft := top&3<<4 | middle&3<<2
			upperRight := top>>1<<4 | middle>>1<<2
			for bottom, weight := range &w[top][middle] {
				d := (middle<<3 | bottom) & 63
				l := (upperLeft | bottom&3) & 63
				r := (upperRight | bottom>>1) & 63
				p := weight * fromAbove * in[Down][d] * in[Left][l] * in[Right][r]
				c.Signed[bottom] += p
				p = max(p*f.Child[0], -p*f.Child[1])
				sum[Up][u] += p
				sum[Down][d] += p
				sum[Left][l] += p
				sum[Right][r] += p
			}
		}
	}

	// Weigh the middle row and the top-left corner.
	c.Middle = [8]float32{}
	total := float32(0)
	for s, p := range &sum[Up] {
		c.Middle[s&7] += p
		total += p
	}
	for s := range c.Corner {
		p := sum[Left][4*s:]
		c.Corner[s] = RoughPower((p[0]+p[1]+p[2]+p[3])*(16/total)+cornerFloor, power)
	}

	// Send: divide out what each side was told, scale the result, and mix it into the old message.
	for side := range sum {
		total = 0
		for s := range 64 {
			sum[side][s] /= in[side][s]
			total += sum[side][s]
		}
		for s, p := range &sum[side] {
			c.Sent[side][s] = c.Sent[side][s]*damping + p*(64*(1-damping)/total) + floor
		}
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
