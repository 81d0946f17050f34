package step

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/simd"
)

// SlicedUnit is what Sliced rounds the size of a rectangle up to, at most.
var SlicedUnit = image.Pt(8, 2)

// Sliced steps a rectangle of 64 patterns at once. A word is one cell, with a bit for each pattern, and a row has
// stride words. The cells of dst become the next generation of those of src in the patterns that have a bit in keep,
// and dead in the others. It takes the rule of an even generation.
//
// It may step further cells to the right and below, as far as SlicedUnit says. All must have their neighbours in src.
func (s *Stepper) Sliced(dst, src []uint64, stride int, r image.Rectangle, keep uint64) {
	if r.Empty() {
		return
	}
	first := r.Min.Y*stride + r.Min.X
	if s.set == simd.Portable || s.circuit == tableCircuit {
		for at := first; at < r.Max.Y*stride; at += stride {
			s.slicedRowGo(dst[at:][:r.Dx()], src[at-stride-1:], src[at-1:], src[at+stride-1:], keep)
		}
		return
	}
	// Check the bounds for the assembly.
	end := r.Max.Add(SlicedUnit)
	_, _ = dst[(end.Y-1)*stride+end.X-1], src[(end.Y-1)*stride+end.X-1]

	keeps, program := [2]uint64{keep, keep}, s.programs[0].address()
	if s.circuit == lifeCircuit {
		slicedLifeAsm(s.set, &dst[first], &src[first-stride-1], 8*stride, r.Dx(), r.Dy(), &keeps[0], program)
	} else {
		slicedCountsAsm(s.set, &dst[first], &src[first-stride-1], 8*stride, r.Dx(), r.Dy(), &keeps[0], program)
	}
}

// slicedRowGo is the twin of the assembly for one row. The three of the source start a cell further left.
func (s *Stepper) slicedRowGo(dst, above, row, below []uint64, keep uint64) {
	p := &s.programs[0]
	// At the top of the loop, l is the sum of the column left of the cell, and m that of its own.
	l0, l1 := add3(above[0], row[0], below[0])
	m0, m1 := add3(above[1], row[1], below[1])
	for i := range dst {
		r0, r1 := add3(above[i+2], row[i+2], below[i+2])
		switch s.circuit {
		case lifeCircuit:
			odd, stripes, oneToFour := lifePair(l0, l1, m0, m1)
			dst[i] = lifeCell(row[i+1], r0, r1, odd, stripes, oneToFour) & keep
		case countsCircuit:
			dst[i] = p.evaluate(row[i+1], l0, l1, m0, m1, r0, r1) & keep
		default:
			cells := [9]uint64{
				above[i], above[i+1], above[i+2],
				row[i], row[i+1], row[i+2],
				below[i], below[i+1], below[i+2],
			}
			dst[i] = p.lookUpSliced(&cells, keep)
		}
		l0, l1, m0, m1 = m0, m1, r0, r1
	}
}

// lookUpSliced returns the next state of one cell in some patterns. It looks each distinct neighbourhood up once.
func (p *program) lookUpSliced(cells *[9]uint64, patterns uint64) (alive uint64) {
	for patterns != 0 {
		first := bits.TrailingZeros64(patterns)
		var neighbourhood uint64
		same := patterns
		for i, word := range cells {
			state := word >> first & 1
			neighbourhood |= state << i
			same &^= word ^ -state
		}
		alive |= same & -next(&p.rule, neighbourhood)
		patterns &^= same
	}
	return alive
}
