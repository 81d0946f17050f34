//go:build !amd64 || purego

package step

func (k *Kernel) step(rows []Vector, first, stride, n int) { k.stepGo(rows, first, stride, n) }

func (s *Stepper) strip(dst, src []uint32, p *program) { s.stripGo(dst, src, p) }

func (s *Stepper) leap(out, nw, ne, sw, se *Leaf, first, second *program) {
	s.leapGo(out, nw, ne, sw, se, first, second)
}

func (s *Stepper) tiles(p *TilePass, ids, awake, wanted []uint32) int {
	return s.tilesGo(p, ids, awake, wanted)
}
