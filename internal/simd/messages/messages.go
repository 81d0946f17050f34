// Package messages passes the messages of belief propagation between neighbouring cells.
package messages

import (
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
)

// A Belief is one cell's part in belief propagation over 3 x 3 neighbourhoods, which package belief explains.
//
// Each side of a neighbourhood, the six cells that it shares with the next one that way, has 64 states.
// The four cells of a corner have 16. orders.go says how they are numbered.
//
// The layout is repeated in asm/routine.
type Belief struct {
	// Sent has the messages up, down, left and right. Each adds up to about 64, and is in its reader's order.
	Sent [4][64]float32
	// Corner weighs the states of the top-left corner.
	Corner [16]float32
	// Middle is the weight of each state of the middle row.
	Middle [8]float32
	// Signed adds up to the weight of the states with a dead child, less that of those with a live one.
	// The child's own factors are left out of it.
	Signed [8]float32
}

// The ways from a cell to a neighbour. The first four are also the sides, in the order of Belief.Sent.
const (
	Up = iota
	Down
	Left
	Right
	DownRight
)

// Neighbours has the beliefs that a cell reads, by the way to each. None may be nil.
type Neighbours [DownRight + 1]*Belief

// Weights has the weight of each state of a neighbourhood. A weight is negated if the state's child is alive.
type Weights [512]float32

// Factors weigh the states of one cell's neighbourhood further. Each pair is for a dead cell, and for a live one.
type Factors struct{ Centre, Child [2]float32 }

const (
	// damping is the share of the old message that stays in the new. With less, messages oscillate,
	// and with more they take more iterations to settle.
	damping = 0.46
	// newShare is the sum of the new part of a message.
	newShare = 64 * (1 - damping)
	// floor keeps a message from ruling a state out for good, and products clear of subnormal numbers.
	floor = 64e-7
	// cornerFloor does so for a corner's belief, which is scaled to a mean of 1.
	cornerFloor = 16e-6
)

// Believe updates a cell's belief from its neighbours'. The cell's corner is weighed by its belief to the given power.
// The result is the same to the last bit under every instruction set.
func Believe(c *Belief, around *Neighbours, w *Weights, f *Factors, power float32) {
	believe(simd.InUse(), c, around, w, f, power)
}

func believe(set simd.Set, c *Belief, around *Neighbours, w *Weights, f *Factors, power float32) {
	if set == simd.Portable {
		believeGo(c, around, w, f, power)
		return
	}
	// The order is repeated in asm/routine.
	consts := [...]float32{
		f.Centre[0], f.Centre[1], power, f.Child[0], -f.Child[1],
		damping, newShare, floor, cornerFloor, 16, 1, octave, bend / octave,
	}
	believeAsm(set, &c.Sent[0][0], (**float32)(unsafe.Pointer(around)), &w[0], &consts[0])
}
