//go:build !purego

package step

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

func (s *Stepper) strip(dst, src []uint32, p *program) {
	if !cpu.X86.HasAVX2 {
		s.stripGo(dst, src, p)
		return
	}
	stripAVX2(int(s.circuit), &dst[0], &src[0], len(dst), &p.terms[0][0][0])
}

func (s *Stepper) leap(out, nw, ne, sw, se *Leaf, first, second *program) {
	if !cpu.X86.HasAVX2 {
		s.leapGo(out, nw, ne, sw, se, first, second)
		return
	}
	leapAVX2(int(s.circuit), &out[0], &nw[0], &ne[0], &sw[0], &se[0], &first.terms[0][0][0], &second.terms[0][0][0])
}

func (s *Stepper) tiles(p *TilePass, ids, awake, wanted []uint32) int {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 {
		return s.tilesGo(p, ids, awake, wanted)
	}
	to, from, links := &p.To[0][0][0], &p.From[0][0][0], &p.Links[0].To[0]
	first, second := &s.programs[p.Parity&1].terms[0][0][0], &s.programs[^p.Parity&1].terms[0][0][0]
	if p.Backward {
		return tilesBackwardAVX2(int(s.circuit), to, from, links, ids, &awake[0], &wanted[0], first, second, p.Generations)
	}
	return tilesForwardAVX2(int(s.circuit), to, from, links, ids, &awake[0], &wanted[0], first, second, p.Generations)
}
