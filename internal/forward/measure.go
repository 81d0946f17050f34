package forward

import (
	"math/big"

	"github.com/vida-life/vida/internal/cells/quadtree"
)

// Population returns the number of live cells, as a new number. It counts them where the engine holds them.
func (u *Universe) Population() *big.Int {
	u.fetchCells()
	switch p := u.plane; {
	case !u.onPlane:
		return u.d.Population()
	case p.tiles != nil:
		return big.NewInt(int64(p.tiles.Population()))
	default:
		return p.hash.Population(p.sq)
	}
}

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (u *Universe) Bounds() quadtree.Rect {
	u.fetchCells()
	switch p := u.plane; {
	case !u.onPlane:
		return u.d.Live()
	case p.tiles != nil:
		_, bounds := p.tiles.Measure()
		return bounds
	default:
		return p.hash.Bounds(p.sq)
	}
}
