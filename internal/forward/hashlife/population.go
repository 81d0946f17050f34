package hashlife

import (
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/quadtree"
)

// directLevel is the highest level whose squares are counted each time that they occur: 64 x 64 cells.
// If it were lower, the map of larger squares would take as much memory as a copy of the pattern. If it were higher,
// a pattern that repeats itself would have the same leaves counted thousands of times.
const directLevel = 6

// maxCounts is the squares whose populations are kept from one count to the next. They take about 2 MB.
// With fewer, a run that is sampled often would count its whole pattern anew more often.
const maxCounts = 1 << 16

// counts has the populations of some squares, while their ids last.
type counts struct {
	known       map[id]int64
	collections int
}

// Population returns the number of live cells in a square, as a new number. It makes no square, so it cannot fail.
func (e *Engine) Population(sq quadtree.Square) *big.Int {
	// smallLevel is the highest whose cells can be counted in an int64.
	const smallLevel = 31
	if e.counts.known == nil || e.counts.collections != e.Collections() {
		e.counts = counts{map[id]int64{}, e.Collections()}
	}
	known := map[id]*big.Int{}
	var count func(square id, level int) *big.Int
	count = func(square id, level int) *big.Int {
		if square == 0 || level <= smallLevel {
			return big.NewInt(e.countSmall(square, level))
		}
		if sum, ok := known[square]; ok {
			return sum
		}
		sum := new(big.Int)
		for _, kid := range e.Nodes[square].Kids {
			sum.Add(sum, count(kid, level-1))
		}
		known[square] = sum
		return sum
	}
	population := count(sq.Root, sq.Level)
	if len(e.counts.known) > maxCounts {
		e.counts.known = nil
	}
	return population
}

func (e *Engine) countSmall(square id, level int) (n int64) {
	switch {
	case square == 0:
		return 0
	case level == quadtree.LeafLevel:
		for _, row := range e.Leaf(square) {
			n += int64(bits.OnesCount16(row))
		}
		return n
	case level > directLevel:
		if n, ok := e.counts.known[square]; ok {
			return n
		}
	}
	for _, kid := range e.Nodes[square].Kids {
		n += e.countSmall(kid, level-1)
	}
	if level > directLevel {
		e.counts.known[square] = n
	}
	return n
}
