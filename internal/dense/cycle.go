package dense

import (
	"bytes"
	"unsafe"

	"github.com/vida-life/vida/internal/kernel"
)

// A snapshot finds cycles by Brent's method: it keeps the grid as it was after
// pass 1, 2, 4, 8 and so on, and compares each later grid with the last one
// kept. It compares cells, never a hash, and mostly stops at the first row.
type snapshot struct {
	words   []uint64
	vectors int // in a row
	pass    int // when words was filled, or 0
}

func newSnapshot(vectors, height int) *snapshot {
	return &snapshot{words: make([]uint64, vectors*len(kernel.Vector{})*height), vectors: vectors}
}

// period is called after each pass. It returns the number of passes since the
// grid was last as it is now, or 0 if no repeat is known.
func (s *snapshot) period(bands []*band, pass int) int {
	if s.pass > 0 && s.matches(bands) {
		return pass - s.pass
	}
	if pass >= 2*s.pass {
		s.pass = pass
		each(bands, func(b *band) {
			for y := range b.height {
				copy(s.rows(b, y))
			}
		})
	}
	return 0
}

func (s *snapshot) matches(bands []*band) bool {
	for _, b := range bands {
		for y := range b.height {
			if !bytes.Equal(s.rows(b, y)) {
				return false
			}
		}
	}
	return true
}

// rows returns the kept and the present form of a band's row, as bytes so that comparing them is vectorised.
func (s *snapshot) rows(b *band, y int) (kept, present []byte) {
	size := s.vectors * vectorBytes
	return unsafe.Slice((*byte)(unsafe.Pointer(&s.words[(b.top+y)*size/8])), size),
		unsafe.Slice((*byte)(unsafe.Pointer(&b.row(y)[1])), size)
}
