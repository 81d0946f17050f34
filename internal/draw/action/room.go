package action

import (
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/cells/quadtree"
)

// The measures of the room around the action, in cells.
const (
	// smallSide is a view in which cells are large anyway, so that nothing is gained by leaving some out.
	smallSide = 64
	// leastMargin shows a ship on its way out, and holds the ships that escort a puffer.
	leastMargin = 12
	// marginsPerSide widens that for a large action. With fewer, the margins would take a pixel from each cell.
	marginsPerSide = 16
)

// Room returns what to show, given the bounds of the action and a rectangle that holds everything.
// That is the latter, unless the action would look much smaller in it.
func Room(action, whole quadtree.Rect) quadtree.Rect {
	if action.Empty() || Side(whole) <= smallSide {
		return whole
	}
	const leastGain = 1.25
	if room := Within(WithMargin(action), whole); Side(whole) > leastGain*Side(room) {
		return room
	}
	return whole
}

// WithMargin returns the action with the cells around it that a [Room] shows in any case.
func WithMargin(action quadtree.Rect) quadtree.Rect {
	const mostMargin = 1 << 30 // it fits an int
	return action.Grown(int(min(max(leastMargin, Side(action)/marginsPerSide), mostMargin)))
}

// Side returns the longer side of a rectangle, roughly. It may be infinite.
func Side(r quadtree.Rect) float64 {
	side, _ := greater(r.W, r.H).Float64()
	return side
}

// Within returns the part of r that lies in limits. They must overlap.
func Within(r, limits quadtree.Rect) quadtree.Rect {
	x, y := greater(r.X, limits.X), greater(r.Y, limits.Y)
	endX, endY := lesser(r.EndX(), limits.EndX()), lesser(r.EndY(), limits.EndY())
	return quadtree.Rect{X: x, Y: y, W: new(big.Int).Sub(endX, x), H: new(big.Int).Sub(endY, y)}
}

func greater(a, b *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp) }
func lesser(a, b *big.Int) *big.Int  { return slices.MinFunc([]*big.Int{a, b}, (*big.Int).Cmp) }
