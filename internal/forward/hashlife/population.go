package hashlife

import (
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/quadtree"
)

// directLevel is the highest level whose squares are counted each time that they occur: 256 x 256 cells.
// If it were lower, the map of larger squares would take as much memory as a copy of the pattern. If it were higher,
// a pattern that repeats itself would have the same leaves counted thousands of times.
const directLevel = 8

// Population returns the number of live cells in a square, as a new number. It makes no square, so it cannot fail.
func (e *Engine) Population(sq quadtree.Square) *big.Int {
	known := map[id]*big.Int{}
	var count func(square id, level int) *big.Int
	count = func(square id, level int) *big.Int {
		if square == 0 || level <= directLevel {
			return big.NewInt(int64(e.countDirectly(square, level)))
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
	return count(sq.Root, sq.Level)
}

func (e *Engine) countDirectly(square id, level int) (n int) {
	switch {
	case square == 0:
	case level == quadtree.LeafLevel:
		for _, row := range e.Leaf(square) {
			n += bits.OnesCount16(row)
		}
	default:
		for _, kid := range e.Nodes[square].Kids {
			n += e.countDirectly(kid, level-1)
		}
	}
	return n
}
