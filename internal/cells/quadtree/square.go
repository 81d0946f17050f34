package quadtree

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
)

// A Square is a node in its place: its top-left cell is (X, Y). Outside it, all is dead. Its numbers never change.
type Square struct {
	Root  ID
	Level int // above LeafLevel
	X, Y  *big.Int
}

// Empty returns a square with no live cell.
func Empty() Square { return Square{0, LeafLevel + 1, new(big.Int), new(big.Int)} }

// Moved returns the square in another place.
func (sq Square) Moved(dx, dy *big.Int) Square {
	sq.X, sq.Y = new(big.Int).Add(sq.X, dx), new(big.Int).Add(sq.Y, dy)
	return sq
}

// times returns n * 2^level.
func times(n, level int) *big.Int {
	x := big.NewInt(int64(n))
	return x.Lsh(x, uint(level))
}

// mapKids joins what f makes of each child of a node.
func (s *Store) mapKids(id ID, f func(q int, kid ID) ID) ID {
	k := s.Nodes[id].Kids
	for q := range k {
		k[q] = f(q, k[q])
	}
	return s.Join(k)
}

// Pad returns the same cells in the middle of a square n levels larger.
func (s *Store) Pad(sq Square, n int) Square {
	if n <= 0 {
		return sq
	}
	k := s.Nodes[sq.Root].Kids
	for range n {
		for q := range k {
			var around Kids
			around[3-q] = k[q]
			k[q] = s.Join(around)
		}
	}
	back := new(big.Int).Sub(times(1, sq.Level-1), times(1, sq.Level+n-1))
	sq.Root, sq.Level = s.Join(k), sq.Level+n
	return sq.Moved(back, back)
}

func quarter(g *[4][4]ID, x, y int) Kids { return Kids{g[y][x], g[y][x+1], g[y+1][x], g[y+1][x+1]} }

// Trim returns the same cells in a square that is less than four times as wide as they are, or of the least level.
func (s *Store) Trim(sq Square) Square {
	if sq.Root == 0 {
		return Empty()
	}
	for ; sq.Level > LeafLevel+1 && !s.Full(); sq.Level-- {
		g := s.Grandkids(sq.Root)
		var columns, rows uint8
		for i := range 16 {
			if g[i/4][i%4] != 0 {
				columns, rows = columns|1<<(i%4), rows|1<<(i/4)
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
	reach := level
	for _, d := range []*big.Int{new(big.Int).Sub(x, sq.X), new(big.Int).Sub(y, sq.Y)} {
		if end := new(big.Int).Add(d, times(1, level)); d.Sign() < 0 || end.Cmp(times(1, sq.Level)) > 0 {
			reach = max(reach, max(level, sq.Level, d.BitLen())+3)
		}
	}
	return s.Pad(sq, reach-sq.Level)
}

// Window returns the cells of sq that lie in the square of the given level whose top-left cell is (x, y).
func (s *Store) Window(sq Square, x, y *big.Int, level int) Square {
	sq = s.cover(sq, x, y, level)
	dx, dy := new(big.Int).Sub(x, sq.X), new(big.Int).Sub(y, sq.Y)
	// Throughout, the window's corner is in the north-west child of id, at the offset that the lower bits give.
	id := s.Join(Kids{sq.Root})
	for l := sq.Level; l > level; l-- {
		g := s.Grandkids(id)
		id = s.Join(quarter(&g, int(dx.Bit(l-1)), int(dy.Bit(l-1))))
	}
	aligned := func(n *big.Int, level int) bool { return n.Sign() == 0 || int(n.TrailingZeroBits()) >= level }
	low := func(n *big.Int) uint { return n.Bit(0) | n.Bit(1)<<1 | n.Bit(2)<<2 | n.Bit(3)<<3 }
	done := memo{store: s}
	var shift func(id ID, level int) ID
	shift = func(id ID, level int) ID {
		if id == 0 || s.Full() || aligned(dx, level) && aligned(dy, level) {
			return s.Nodes[id].Kids[0]
		}
		return done.get(id, 0, func() ID {
			if level == LeafLevel {
				return s.Plant(s.leafWithin(s.Nodes[id].Kids, low(dx), low(dy)))
			}
			g := s.Grandkids(id)
			return s.mapKids(0, func(q int, _ ID) ID {
				return shift(s.Join(quarter(&g, int(dx.Bit(level-1))+q&1, int(dy.Bit(level-1))+q>>1)), level-1)
			})
		})
	}
	return Square{shift(id, level), level, x, y}
}

// Cut keeps the cells on one side of a line. Axis 0 cuts at a value of x, and 1 at one of y.
// If before is set, the cells below that value stay, and else the rest.
func (s *Store) Cut(sq Square, axis int, at *big.Int, before bool) Square {
	offset := new(big.Int).Sub(at, [2]*big.Int{sq.X, sq.Y}[axis])
	if past := offset.Sign() > 0; !past || offset.BitLen() > sq.Level {
		if past != before {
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
				return s.cutLeaf(*s.Leaf(id), axis, uint(offset.Bits()[0]&15), before)
			}
			crossed := int(offset.Bit(level - 1))
			return s.mapKids(id, func(q int, kid ID) ID {
				if half := q >> axis & 1; half == crossed {
					return cut(kid, level-1)
				} else if half < crossed != before {
					return 0
				}
				return kid
			})
		})
	}
	sq.Root = cut(sq.Root, sq.Level)
	return sq
}

func (s *Store) cutLeaf(l Leaf, axis int, at uint, before bool) ID {
	kept := uint16(1<<at - 1)
	if !before {
		kept = ^kept
	}
	for y := range l {
		if axis == 0 {
			l[y] &= kept
		} else if kept>>y&1 == 0 {
			l[y] = 0
		}
	}
	return s.Plant(l)
}

// Clip returns the cells of sq that lie in r.
func (s *Store) Clip(sq Square, r Rect) Square {
	sq = s.Cut(s.Cut(sq, 0, r.X, false), 0, r.EndX(), true)
	return s.Cut(s.Cut(sq, 1, r.Y, false), 1, r.EndY(), true)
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
			if id&leafBit == 0 {
				k, kids := Kids{}, s.Nodes[id].Kids
				for q, kid := range kids {
					p := t.InFrame(image.Pt(q&1, q>>1), image.Pt(2, 2))
					k[2*p.Y+p.X] = turn(kid)
				}
				return s.Join(k)
			}
			var l Leaf
			for i := range 256 {
				p := t.InFrame(image.Pt(i&15, i>>4), image.Pt(16, 16))
				l[p.Y] |= s.Leaf(id)[i>>4] >> (i & 15) & 1 << p.X
			}
			return s.Plant(l)
		})
	}
	r := Rect{sq.X, sq.Y, times(1, sq.Level), times(1, sq.Level)}.Turned(t)
	return Square{turn(sq.Root), sq.Level, r.X, r.Y}
}
