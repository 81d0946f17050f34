package forward

import (
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

const (
	// smallGridBytes is the size up to which a bounded grid is run densely however empty it is. If it were less, small
	// grids would pay for ghost cells at each touch of an edge. If more, a lone glider would pay for a large grid.
	smallGridBytes = 2 << 20
	// crowdedBytesPerLeaf says when a larger grid is crowded: once it has a live leaf for each 1024 of its bytes,
	// which is one leaf in 32. If it were less, the plane would run grids that are full of activity, far more slowly
	// for each cell. If more, the dense engine would compute mostly empty space.
	crowdedBytesPerLeaf = 1024
	// shortRun is the most generations for which a soup on the plane is run densely. If it were less, moving the cells
	// to tiles would take longer than the run. If more, the dense engine would go on computing what has settled.
	shortRun = 256
)

// suitsDense reports whether the dense engine is to run the generations that are left.
func (u *Universe) suitsDense(left *big.Int) bool {
	switch {
	case u.hasFixedFrame() && u.d.Frame().Empty():
		return true
	case u.d.Phases(u.shape)[0].HasB0(): // where B0 holds as it stands, no space stays empty
		return true
	case u.Engine != Auto:
		return u.Engine == Dense
	case u.shape == geom.Plane:
		return u.isShortRunOfSoup(left)
	case u.onPlane:
		return u.plane.crowded
	case u.d.Sparse == nil:
		return true
	}
	bytes := pattern.DenseBytes(u.d.Frame())
	return bytes <= smallGridBytes || u.isCrowded(u.d.Sparse.Alive, bytes)
}

// isShortRunOfSoup reports whether a pattern on the plane is done sooner densely than by way of tiles.
func (u *Universe) isShortRunOfSoup(left *big.Int) bool {
	if u.onPlane || u.d.Sparse != nil || left.Cmp(big.NewInt(shortRun)) > 0 {
		return false
	}
	// The grid gets a margin of a cell for each generation, which must stay small beside it.
	if 4*left.Int64() > int64(min(u.d.Cells.W, u.d.Cells.H)) {
		return false
	}
	frame := u.d.Frame()
	if float64(u.d.Cells.Population()) < frame.Area()/16 {
		return false
	}
	// The engine takes up to 6 copies of the grid with its margin, which about doubles it.
	if !u.Memory.Fits(12 * pattern.DenseBytes(frame)) {
		return false
	}
	_, outerTotalistic := u.d.Rule.Counts() // only those rules have the fast form of the engine
	return outerTotalistic
}

// isCrowded reports whether some cells make a bounded grid quicker to run densely, and whether there is room to.
func (u *Universe) isCrowded(t *quadtree.Tree, gridBytes float64) bool {
	return u.Engine == Auto &&
		gridBytes <= t.Survey(t.Square).Leaves*crowdedBytesPerLeaf &&
		u.Memory.Fits(6*gridBytes)
}
