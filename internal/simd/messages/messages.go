// Package messages passes the messages of belief propagation between neighbouring cells.
package messages

import "math"

// A Belief is one cell's part in belief propagation over 3 x 3 neighbourhoods, which package anneal explains.
//
// A neighbourhood is three rows of three bits. Each side of it, the six cells
// that it shares with the next neighbourhood that way, has 64 states, numbered
// by its rows from the top. The four cells of a corner have 16.
type Belief struct {
	// Sent has the messages up, down, left and right. Each adds up to about 64.
	Sent [4][64]float32
	// Corner weighs the states of the top-left corner.
	Corner [16]float32
	// Middle is the weight of each state of the middle row.
	Middle [8]float32
	_      [8]float32 // to a whole number of cache lines
}

// Weights has the weight of each state of a neighbourhood, by its top, middle and bottom rows.
type Weights [8][8][8]float32

const (
	// damping is how much of the old message stays in the new.
	damping = 0.46
	// floor keeps a message from ruling a state out for good, and products clear of subnormal numbers.
	floor = 64e-7
	// cornerFloor does so for a corner's belief, which is scaled to a mean of 1.
	cornerFloor = 16e-6
)

// Believe updates cells[at] from its neighbours, in rows of the given length.
// The cell's corner is weighed by its belief to the given power.
func Believe(cells []Belief, at, stride int, w *Weights, power float32) {
	_, _ = &cells[at-stride], &cells[at+stride+1]
	believe(cells, at, stride, w, power)
}

// believeGo is the portable twin of the assembly, but for the rounding of sums.
func believeGo(cells []Belief, at, stride int, w *Weights, power float32) {
	const up, down, left, right = 0, 1, 2, 3
	c := &cells[at]
	nw, ne, sw, se := &c.Corner, &cells[at+1].Corner, &cells[at+stride].Corner, &cells[at+stride+1].Corner
	var in, sum [4][64]float32
	for s := range 64 {
		west, east := s>>3&3<<2|s&3, s>>4<<2|s>>1&3
		in[up][s] = cells[at-stride].Sent[down][s] * nw[west] * ne[east]
		in[down][s] = cells[at+stride].Sent[up][s] * sw[west] * se[east]
		in[left][s] = cells[at-1].Sent[right][s] * nw[s>>2] * sw[s&15]
		in[right][s] = cells[at+1].Sent[left][s] * ne[s>>2] * se[s&15]
	}
	for top := range 8 {
		for middle := range 8 {
			u, l, r := top<<3|middle, top&3<<4|middle&3<<2, top>>1<<4|middle>>1<<2
			for bottom, weight := range &w[top][middle] {
				d, l, r := (middle<<3|bottom)&63, (l|bottom&3)&63, (r|bottom>>1)&63
				p := weight * in[up][u] * in[down][d] * in[left][l] * in[right][r]
				sum[up][u] += p
				sum[down][d] += p
				sum[left][l] += p
				sum[right][r] += p
			}
		}
	}

	c.Middle = [8]float32{}
	total := float32(0)
	for s, p := range &sum[up] {
		c.Middle[s&7] += p
		total += p
	}
	for s := range c.Corner {
		p := sum[left][4*s:]
		c.Corner[s] = roughPower((p[0]+p[1]+p[2]+p[3])*(16/total)+cornerFloor, power)
	}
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
	oneBits = 0x3f800000
	octave  = 1 << 23
)

// roughPower returns about x to the given power.
func roughPower(x, power float32) float32 {
	bent := func(bits int32) int32 {
		f := float32(bits & (octave - 1))
		return int32(f * (octave - f) * (bend / octave))
	}
	logarithm := int32(math.Float32bits(x)) - oneBits
	logarithm = int32(float32(logarithm+bent(logarithm)) * power)
	return math.Float32frombits(uint32(logarithm - bent(logarithm) + oneBits))
}
