package format

import (
	"iter"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// liveCells yields the x and y of each live cell, dense or sparse, in reading order.
// They must fit an int64, which excessOfCoordinates makes sure of.
func liveCells(d pattern.Data) iter.Seq2[int64, int64] {
	return func(yield func(x, y int64) bool) {
		if d.Sparse == nil {
			left, top := d.X.Int64(), d.Y.Int64()
			for cell := range d.Cells.Live() {
				if !yield(left+int64(cell.X), top+int64(cell.Y)) {
					return
				}
			}
			return
		}
		for top, leaves := range treeBands(d.Sparse.Alive.Moved(d.X, d.Y)) {
			for y := range int64(16) {
				for left, leaf := range leaves {
					for row := leaf[y]; row != 0; row &= row - 1 {
						if !yield(left+int64(bits.TrailingZeros16(row)), top+y) {
							return
						}
					}
				}
			}
		}
	}
}

// A band is 16 rows of a pattern. It yields its leaves that have a live cell, from left to right, each with its x.
// It may be gone through more than once.
type band = iter.Seq2[int64, *quadtree.Leaf]

// placedBands returns the bands of a pattern, and the place that their x and y are counted from.
func placedBands(d pattern.Data) (bands iter.Seq2[int64, band], x, y int64) {
	if d.Sparse != nil {
		return treeBands(d.Sparse.Alive.Moved(d.X, d.Y)), 0, 0
	}
	return gridBands(d.Cells), d.X.Int64(), d.Y.Int64()
}

// gridBands yields each band of a grid, with its y.
func gridBands(g *grid.Grid) iter.Seq2[int64, band] {
	return func(yield func(int64, band) bool) {
		for top := 0; top < g.H; top += 16 {
			if !yield(int64(top), gridBand(g, top)) {
				return
			}
		}
	}
}

func gridBand(g *grid.Grid, top int) band {
	return func(yield func(int64, *quadtree.Leaf) bool) {
		var leaf quadtree.Leaf
		for x := 0; x < g.W; x += 16 {
			for y := range min(16, g.H-top) {
				leaf[y] = uint16(g.Row(top + y)[x>>6] >> (x & 63))
			}
			if leaf != (quadtree.Leaf{}) && !yield(int64(x), &leaf) {
				return
			}
		}
	}
}

// alwaysListed is how many squares of each level a bandWalker may list for any tree. They take 15 MB at most.
// Below a list that would be too long, each band is found by going down the tree again, which is slower.
const alwaysListed = 1 << 14

// A bandWalker goes down a tree by halves. Unlike quadtree's Bands, its memory does not grow with the tree's width,
// which a small file can make vast.
type bandWalker struct {
	*quadtree.Tree
	lists   [][]quadtree.Placed // by level, the squares in the rows that are being walked
	longest int
	yield   func(int64, band) bool
}

// treeBands yields each band of a tree that has a live cell, with its y. The tree's place must fit an int64.
func treeBands(t *quadtree.Tree) iter.Seq2[int64, band] {
	return func(yield func(int64, band) bool) {
		if t.Root == 0 {
			return
		}
		w := bandWalker{Tree: t, lists: make([][]quadtree.Placed, t.Level+1), yield: yield}
		w.longest = max(alwaysListed, t.Size()/(4*t.Level)) // so the lists take a fifth of what the tree does
		w.lists[t.Level] = []quadtree.Placed{{X: t.X.Int64(), ID: t.Root}}
		w.walk(t.Level, t.Level, 0)
	}
}

// walk yields the bands in the squares of a level that start y rows down. Listed is the lowest level with a list.
func (w *bandWalker) walk(listed, level int, y int64) bool {
	if level == quadtree.LeafLevel {
		return w.yield(w.Y.Int64()+y, func(yield func(int64, *quadtree.Leaf) bool) {
			w.squares(listed, level, y, func(p quadtree.Placed) bool { return yield(p.X, w.Leaf(p.ID)) })
		})
	}
	level--
	for _, top := range [...]int64{y, y + 1<<level} {
		list := w.lists[level][:0]
		whole := w.squares(listed, level, top, func(p quadtree.Placed) bool {
			list = append(list, p)
			return len(list) < w.longest
		})
		w.lists[level] = list
		below := listed
		if whole {
			below = level
		}
		if len(list) > 0 && !w.walk(below, level, top) {
			return false
		}
	}
	return true
}

// squares visits the squares of a level that start y rows down, from left to right, until visit returns false.
func (w *bandWalker) squares(listed, level int, y int64, visit func(quadtree.Placed) bool) bool {
	for _, p := range w.lists[listed] {
		if !w.descend(p, listed, level, y, visit) {
			return false
		}
	}
	return true
}

func (w *bandWalker) descend(p quadtree.Placed, from, to int, y int64, visit func(quadtree.Placed) bool) bool {
	if from == to {
		return visit(p)
	}
	from--
	for i, kid := range w.Nodes[p.ID].Kids[2*(y>>from&1):][:2] {
		if kid != 0 && !w.descend(quadtree.Placed{X: p.X + int64(i)<<from, ID: kid}, from, to, y, visit) {
			return false
		}
	}
	return true
}
