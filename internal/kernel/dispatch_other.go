//go:build !amd64 || purego

package kernel

func (k *Kernel) step(rows []Vector, first, stride, n int) { k.stepGo(rows, first, stride, n) }

func argMax(keys []int32) int { return argMaxGo(keys) }

func believe(cells []Belief, at, stride int, w *Weights, power float32) {
	believeGo(cells, at, stride, w, power)
}
