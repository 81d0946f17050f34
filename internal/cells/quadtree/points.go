package quadtree

import (
	"iter"
	"math/big"
	"math/bits"
)

// This file lists the cells of a tree, and builds a tree from a list, at coordinates of any size.

// Points yields the places of the live cells in reading order, as new numbers.
//
// Its time follows the cells that it has yielded and the size of the tree, and its memory that size alone.
// So the first cells of a pattern with 2^100 in a row come at once.
func (t *Tree) Points() iter.Seq2[*big.Int, *big.Int] {
	return func(yield func(x, y *big.Int) bool) {
		if t.Root != 0 {
			l := lister{Forest: &t.Forest, yield: yield}
			l.band(&strip{id: t.Root}, t.Level, t.X, t.Y)
		}
	}
}

// A strip is squares of one level that lie side by side, of which none is empty. It is either one square or two
// strips. Equal squares share a strip, so the strips of a row are no more than the tree's nodes above that row.
type strip struct {
	id ID

	left, right *strip
	gap         *big.Int // from the start of left to the start of right

	// rows has a bit for each row with a live cell, in a strip of leaves.
	rows uint16
}

// A placedStrip starts x cells to the right of some other. A nil strip is empty.
type placedStrip struct {
	*strip
	x *big.Int
}

type lister struct {
	*Forest
	yield func(x, y *big.Int) bool
}

// band yields the cells of a strip whose top-left cell is (x, y), and reports whether to go on.
func (l *lister) band(s *strip, level int, x, y *big.Int) bool {
	for ; level > LeafLevel; level-- {
		upper, lower := l.half(s, level, 0), l.half(s, level, 1)
		next := upper
		if lower.strip != nil {
			if upper.strip != nil && !l.band(upper.strip, level-1, sum(x, upper.x), y) {
				return false
			}
			next = lower
			y = sum(y, times(1, level-1))
		}
		s = next.strip
		x = sum(x, next.x)
	}
	for rows := s.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros16(rows)
		if !l.row(s, row, x, sum(y, big.NewInt(int64(row)))) {
			return false
		}
	}
	return true
}

// half returns the upper (0) or the lower (1) half of a strip, which is a strip of the level below.
func (l *lister) half(whole *strip, level, half int) placedStrip {
	zero := new(big.Int)
	side := times(1, level-1)
	singles := map[ID]*strip{0: nil}
	single := func(id ID) *strip {
		s, ok := singles[id]
		if !ok {
			s = l.stripOf(id)
			singles[id] = s
		}
		return s
	}
	halves := map[*strip]placedStrip{}
	var halve func(s *strip) placedStrip
	halve = func(s *strip) placedStrip {
		h, ok := halves[s]
		switch {
		case ok:
			return h
		case s.left == nil:
			kids := l.Nodes[s.id].Kids[2*half:]
			h = beside(placedStrip{single(kids[0]), zero}, placedStrip{single(kids[1]), side})
		default:
			right := halve(s.right)
			right.x = sum(s.gap, right.x)
			h = beside(halve(s.left), right)
		}
		halves[s] = h
		return h
	}
	return halve(whole)
}

func (l *lister) stripOf(id ID) *strip {
	s := &strip{id: id}
	if isLeaf(id) {
		s.rows = usedRows(l.Leaf(id))
	}
	return s
}

// beside joins two strips, either of which may be empty.
func beside(left, right placedStrip) placedStrip {
	switch {
	case right.strip == nil:
		return left
	case left.strip == nil:
		return right
	}
	gap := new(big.Int).Sub(right.x, left.x)
	return placedStrip{&strip{left: left.strip, right: right.strip, gap: gap, rows: left.rows | right.rows}, left.x}
}

// row yields the cells in one row of a strip of leaves, which starts at (x, y). It reports whether to go on.
func (l *lister) row(s *strip, row int, x, y *big.Int) bool {
	switch {
	case s.rows>>row&1 == 0:
		return true
	case s.left != nil:
		return l.row(s.left, row, x, y) && l.row(s.right, row, sum(x, s.gap), y)
	}
	for cells := l.Leaf(s.id)[row]; cells != 0; cells &= cells - 1 {
		column := big.NewInt(int64(bits.TrailingZeros16(cells)))
		if !l.yield(column.Add(column, x), new(big.Int).Set(y)) {
			return false
		}
	}
	return true
}

// builderBits is the most bits of an offset that is given to a Builder, whose squares must not overflow an int64.
const builderBits = 56

// FromPoints puts cells, in any order, in the store. It keeps none of their numbers, and stops once the store is full.
func (s *Store) FromPoints(points iter.Seq2[*big.Int, *big.Int]) Square {
	// Cells go to a Builder as offsets from an anchor. One that is too far away for that starts another.
	all := Empty()
	near := Builder{Memory: s.memory}
	anchorX, anchorY := new(big.Int), new(big.Int)
	var dx, dy big.Int
	for x, y := range points {
		dx.Sub(x, anchorX)
		dy.Sub(y, anchorY)
		if dx.BitLen() > builderBits || dy.BitLen() > builderBits {
			all = s.Union(all, near.Build(s).Moved(anchorX, anchorY))
			near = Builder{Memory: s.memory}
			anchorX.Set(x)
			anchorY.Set(y)
			dx.SetInt64(0)
			dy.SetInt64(0)
		}
		near.Or(dx.Int64(), dy.Int64(), 1)
		if near.Err() != nil || s.Full() {
			break
		}
	}
	return s.Union(all, near.Build(s).Moved(anchorX, anchorY))
}
