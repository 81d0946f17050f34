//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func (k *Kernel) step(rows []Vector, first, stride, n int) {
	const size = int(unsafe.Sizeof(Vector{}))
	switch {
	case !cpu.X86.HasAVX2:
		k.stepGo(rows, first, stride, n)
	case k.life:
		stepLifeAVX2(&rows[first][0], stride*size, n, k.K*size, &k.consts.long[0])
	default:
		stepAnyAVX2(&rows[first][0], stride*size, n, k.K*size, &k.consts.long[0])
	}
}

func argMax(keys []int32) int {
	if cpu.X86.HasAVX2 {
		return argMaxAVX2(keys)
	}
	return argMaxGo(keys)
}

func believe(cells []Belief, at, stride int, w *Weights, power float32) {
	if !cpu.X86.HasAVX2 {
		believeGo(cells, at, stride, w, power)
		return
	}
	consts := [...]float32{power, damping, 64 * (1 - damping), floor, cornerFloor, 16, 1, octave, bend / octave}
	believeAVX2(&cells[at].Sent[0][0], stride*int(unsafe.Sizeof(Belief{})), &w[0][0][0], &consts[0])
}
