package quadtree

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Square is a node in its place: its top-left cell is (X, Y). Outside it, all is dead. Its numbers never change.
//
// Its Level is above LeafLevel, and is that of Root unless that is 0. check.go asserts both.
type Square struct {
	Root  ID
	Level int
	X, Y  *big.Int
}

// Empty returns a square with no live cell.
func Empty() Square { return Square{0, LeafLevel + 1, new(big.Int), new(big.Int)} }

// Moved returns the square in another place.
func (sq Square) Moved(dx, dy *big.Int) Square {
	sq.X, sq.Y = sum(sq.X, dx), sum(sq.Y, dy)
	return sq
}

// times returns n * 2^level.
func times(n, level int) *big.Int {
	x := big.NewInt(int64(n))
	return x.Lsh(x, uint(level))
}

func sum(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }

// Pad returns the same cells in the middle of a square n levels larger.
func (s *Store) Pad(sq Square, n int) Square {
	if n <= 0 {
		return sq
	}
	k := s.Nodes[sq.Root].Kids
	for range n {
		for q := range k {
			var around Kids
			around[3-q] = k[q] // the opposite quadrant is the one at the middle
			k[q] = s.Join(around)
		}
	}
	back := new(big.Int).Sub(times(1, sq.Level-1), times(1, sq.Level+n-1))
	sq.Root = s.Join(k)
	sq.Level += n
	return sq.Moved(back, back)
}

// Trim returns the same cells in a square that is less than four times as wide as they are, or of the least level.
func (s *Store) Trim(sq Square) Square {
	if invariant.Checked && !s.Full() {
		s.checkSquare(sq)
	}
	if sq.Root == 0 {
		return Empty()
	}
	// Go down while some 2 x 2 of the 4 x 4 grandchildren hold all the cells.
	for ; sq.Level > LeafLevel+1 && !s.Full(); sq.Level-- {
		g := s.Grandkids(sq.Root)
		var columns, rows uint8
		for i := range 16 {
			if g[i/4][i%4] != 0 {
				columns |= 1 << (i % 4)
				rows |= 1 << (i / 4)
			}
		}
		x, okX := pairThatHolds(columns)
		y, okY := pairThatHolds(rows)
		if !okX || !okY {
			break
		}
		sq = sq.Moved(times(x, sq.Level-2), times(y, sq.Level-2))
		sq.Root = s.Join(quarter(&g, x, y))
	}
	return sq
}

// pairThatHolds returns the first of two neighbouring lines, out of four, that hold all those in use.
// The middle pair is preferred.
func pairThatHolds(used uint8) (int, bool) {
	for _, first := range [...]int{1, 0, 2} {
		if used&^(3<<first) == 0 {
			return first, true
		}
	}
	return 0, false
}

// cover pads sq until it holds the square of the given level whose top-left cell is (x, y).
func (s *Store) cover(sq Square, x, y *big.Int, level int) Square {
	wanted := level
	for _, offset := range []*big.Int{new(big.Int).Sub(x, sq.X), new(big.Int).Sub(y, sq.Y)} {
		if offset.Sign() < 0 || sum(offset, times(1, level)).Cmp(times(1, sq.Level)) > 0 {
			// The offset and both sides add up to less than 4 times the largest, and the padding goes both ways.
			wanted = max(wanted, max(level, sq.Level, offset.BitLen())+3)
		}
	}
	return s.Pad(sq, wanted-sq.Level)
}

// Window returns the cells of sq that lie in the square of the given level whose top-left cell is (x, y).
func (s *Store) Window(sq Square, x, y *big.Int, level int) Square {
	sq = s.cover(sq, x, y, level)
	dx, dy := new(big.Int).Sub(x, sq.X), new(big.Int).Sub(y, sq.Y)

	// A square that is wanted is held by a node of twice its side. Its corner is in that node's north-west child, at
	// the offset that the lower bits of dx and dy give. First go down to the node that holds the whole window.
	holder := s.Join(Kids{sq.Root})
	for l := sq.Level; l > level; l-- {
		g := s.Grandkids(holder)
		holder = s.Join(quarter(&g, int(dx.Bit(l-1)), int(dy.Bit(l-1))))
	}

	// Then cut each child of the window from a holder of its own.
	isAligned := func(n *big.Int, level int) bool { return n.Sign() == 0 || int(n.TrailingZeroBits()) >= level }
	done := memo{store: s}
	var cut func(holder ID, level int) ID
	cut = func(holder ID, level int) ID {
		if holder == 0 || s.Full() || isAligned(dx, level) && isAligned(dy, level) {
			return s.Nodes[holder].Kids[0]
		}
		return done.get(holder, 0, func() ID {
			if level == LeafLevel {
				return s.Plant(s.leafWithin(s.Nodes[holder].Kids, inLeaf(dx), inLeaf(dy)))
			}
			g := s.Grandkids(holder)
			left, top := int(dx.Bit(level-1)), int(dy.Bit(level-1))
			return s.mapKids(0, func(q int, _ ID) ID {
				return cut(s.Join(quarter(&g, left+q&1, top+q>>1)), level-1)
			})
		})
	}
	return Square{cut(holder, level), level, x, y}
}

// Clip returns the cells of sq that lie in r.
func (s *Store) Clip(sq Square, r Rect) Square {
	sq = s.cut(sq, axisX, r.X, false)
	sq = s.cut(sq, axisX, r.EndX(), true)
	sq = s.cut(sq, axisY, r.Y, false)
	return s.cut(sq, axisY, r.EndY(), true)
}

// cut keeps the cells on one side of a line across an axis: those below the value at, or else the rest.
func (s *Store) cut(sq Square, a axis, at *big.Int, keepsBelow bool) Square {
	offset := new(big.Int).Sub(at, [...]*big.Int{axisX: sq.X, axisY: sq.Y}[a])
	if offset.Sign() <= 0 || offset.BitLen() > sq.Level { // the line misses the square
		if isBelow := offset.Sign() > 0; isBelow != keepsBelow {
			sq.Root = 0
		}
		return sq
	}
	done := memo{store: s}
	var cut func(id ID, level int) ID
	cut = func(id ID, level int) ID {
		if id == 0 || s.Full() {
			return 0
		}
		return done.get(id, 0, func() ID {
			if level == LeafLevel {
				return s.Plant(cutLeaf(*s.Leaf(id), a, inLeaf(offset), keepsBelow))
			}
			crossed := int(offset.Bit(level - 1))
			return s.mapKids(id, func(q int, kid ID) ID {
				if a.half(q) == crossed {
					return cut(kid, level-1)
				}
				if isBelow := a.half(q) < crossed; isBelow != keepsBelow {
					return 0
				}
				return kid
			})
		})
	}
	sq.Root = cut(sq.Root, sq.Level)
	return sq
}

func cutLeaf(l Leaf, a axis, at uint, keepsBelow bool) Leaf {
	kept := uint16(1<<at - 1)
	if !keepsBelow {
		kept = ^kept
	}
	for y := range l {
		if a == axisX {
			l[y] &= kept
		} else if kept>>y&1 == 0 {
			l[y] = 0
		}
	}
	return l
}

// Turn applies a transform about the top-left corner of cell (0, 0). So a mirror takes cell 0 to cell -1.
func (s *Store) Turn(sq Square, t geom.Transform) Square {
	done := memo{store: s}
	var turn func(id ID) ID
	turn = func(id ID) ID {
		if id == 0 || s.Full() {
			return 0
		}
		return done.get(id, 0, func() ID {
			if isLeaf(id) {
				return s.Plant(turnLeaf(s.Leaf(id), t))
			}
			var turned Kids
			kids := s.Nodes[id].Kids // a copy, since the nodes may move
			for q, kid := range kids {
				p := t.InFrame(image.Pt(q&1, q>>1), image.Pt(2, 2))
				turned[2*p.Y+p.X] = turn(kid)
			}
			return s.Join(turned)
		})
	}
	r := Rect{sq.X, sq.Y, times(1, sq.Level), times(1, sq.Level)}.Turned(t)
	return Square{turn(sq.Root), sq.Level, r.X, r.Y}
}

func turnLeaf(l *Leaf, t geom.Transform) (turned Leaf) {
	for y, row := range l {
		for ; row != 0; row &= row - 1 {
			p := t.InFrame(image.Pt(bits.TrailingZeros16(row), y), image.Pt(LeafSide, LeafSide))
			turned[p.Y] |= 1 << p.X
		}
	}
	return turned
}
