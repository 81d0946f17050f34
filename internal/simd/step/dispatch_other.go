//go:build !amd64 || purego

package step

func (k *Kernel) step(rows []Vector, first, stride, n int) { k.stepGo(rows, first, stride, n) }

func argMax(keys []int32) int { return argMaxGo(keys) }

func believe(cells []Belief, at, stride int, w *Weights, power float32) {
	believeGo(cells, at, stride, w, power)
}

func (s *Stepper) strip(dst, src []uint32, p *program) { s.stripGo(dst, src, p) }

func (s *Stepper) leap(out, nw, ne, sw, se *Leaf, first, second *program) {
	s.leapGo(out, nw, ne, sw, se, first, second)
}

func (s *Stepper) tiles(p *TilePass, ids, awake, wanted []uint32) int {
	return s.tilesGo(p, ids, awake, wanted)
}

func prefetch(_, _ uintptr, _ []uint32) {}

func probe(out []uint32, hashes []uint64, slots []uint32, mask uint32, _, _ uintptr) {
	probeGo(out, hashes, slots, mask)
}
