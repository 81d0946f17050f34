//go:build !amd64 || purego

package messages

func believe(cells []Belief, at, stride int, w *Weights, power float32) {
	believeGo(cells, at, stride, w, power)
}
