// Package messages passes the messages of belief propagation between neighbouring cells.
package messages

import (
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Belief is one cell's part in belief propagation over 3 x 3 neighbourhoods, which package belief explains.
//
// A neighbourhood is three rows of three bits. Each side of it, the six cells
// that it shares with the next neighbourhood that way, has 64 states, numbered
// by its rows from the top. The four cells of a corner have 16.
//
// The layout is repeated in asm/routine.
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
	// damping is the share of the old message that stays in the new. With less, messages oscillate,
	// and with more they take more iterations to settle.
	damping = 0.46
	// floor keeps a message from ruling a state out for good, and products clear of subnormal numbers.
	floor = 64e-7
	// cornerFloor does so for a corner's belief, which is scaled to a mean of 1.
	cornerFloor = 16e-6
)

// Believe updates cells[at] from its neighbours, in rows of the given length.
// The cell's corner is weighed by its belief to the given power.
func Believe(cells []Belief, at, stride int, w *Weights, power float32) {
	if invariant.Checked {
		invariant.Assert(stride > 0, "a row of beliefs has no cells")
	}
	// Check the bounds for the assembly: it reads from the cell above to the one below and to the right.
	_ = &cells[at-stride]
	_ = &cells[at+stride+1]
	if simd.InUse() == simd.Portable {
		believeGo(cells, at, stride, w, power)
		return
	}
	// The order is repeated in asm/routine.
	consts := [...]float32{power, damping, 64 * (1 - damping), floor, cornerFloor, 16, 1, octave, bend / octave}
	believeAsm(&cells[at].Sent[0][0], stride*int(unsafe.Sizeof(Belief{})), &w[0][0][0], &consts[0])
}
