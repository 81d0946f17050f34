//go:build !purego

package messages

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func believe(cells []Belief, at, stride int, w *Weights, power float32) {
	if !cpu.X86.HasAVX2 {
		believeGo(cells, at, stride, w, power)
		return
	}
	consts := [...]float32{power, damping, 64 * (1 - damping), floor, cornerFloor, 16, 1, octave, bend / octave}
	believeAVX2(&cells[at].Sent[0][0], stride*int(unsafe.Sizeof(Belief{})), &w[0][0][0], &consts[0])
}
