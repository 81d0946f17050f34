package quadtree

import (
	"image"
	"iter"
	"math/big"
	"math/bits"
	"slices"
)

// An axis is the shift that takes a quadrant to its column or its row.
type axis int

const (
	axisX axis = 0
	axisY axis = 1
)

// half returns 0 for a quadrant that comes first along the axis, and else 1.
func (a axis) half(quadrant int) int { return quadrant >> a & 1 }

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (f *Forest) Bounds(sq Square) Rect {
	if sq.Root == 0 {
		return RectOf(image.Rectangle{})
	}
	extent := func(a axis) (first, size *big.Int) {
		first = f.extreme(sq, a, 0)
		size = f.extreme(sq, a, 1)
		size.Sub(size, first)
		return first, size.Add(size, big.NewInt(1))
	}
	x, w := extent(axisX)
	y, h := extent(axisY)
	return Rect{x, y, w, h}.Moved(sq.X, sq.Y)
}

// extreme returns the offset of the first (side 0) or last (side 1) live cell along an axis.
// It goes down level by level, with the distinct squares of the outermost line that has any.
func (f *Forest) extreme(sq Square, a axis, side int) *big.Int {
	offset := new(big.Int)
	line := []ID{sq.Root}
	var halves [2][]ID
	for level := sq.Level; level > LeafLevel; level-- {
		halves[0], halves[1] = halves[0][:0], halves[1][:0]
		for _, id := range line {
			for q, kid := range f.Nodes[id].Kids {
				if kid != 0 {
					halves[a.half(q)] = append(halves[a.half(q)], kid)
				}
			}
		}
		half := side
		if len(halves[half]) == 0 {
			half = 1 - side
		}
		offset.SetBit(offset, level-1, uint(half))
		slices.Sort(halves[half])
		line = append(line[:0], slices.Compact(halves[half])...)
	}

	var used uint16
	for _, id := range line {
		if a == axisX {
			used |= usedColumns(f.Leaf(id))
		} else {
			used |= usedRows(f.Leaf(id))
		}
	}
	place := bits.TrailingZeros16(used)
	if side == 1 {
		place = bits.Len16(used) - 1
	}
	return offset.Add(offset, big.NewInt(int64(place)))
}

// Cell reports whether a cell is alive.
func (f *Forest) Cell(sq Square, x, y *big.Int) bool {
	x, y = new(big.Int).Sub(x, sq.X), new(big.Int).Sub(y, sq.Y)
	if x.Sign() < 0 || y.Sign() < 0 || x.BitLen() > sq.Level || y.BitLen() > sq.Level {
		return false
	}
	id := sq.Root
	for level := sq.Level; level > LeafLevel; level-- {
		id = f.Nodes[id].Kids[y.Bit(level-1)<<1|x.Bit(level-1)]
	}
	return f.Leaf(id)[inLeaf(y)]>>inLeaf(x)&1 != 0
}

// inLeaf returns the place within its leaf of an offset that is not negative.
func inLeaf(offset *big.Int) uint {
	if offset.Sign() == 0 {
		return 0
	}
	return uint(offset.Bits()[0] & leafMask)
}

// MaxWalk is the highest level whose leaves can be walked: the offsets within it fit an int64, with room to spare.
const MaxWalk = 60

// A Placed square has its top-left cell X cells from the left of the root.
type Placed struct {
	X  int64
	ID ID
}

// Bands yields, from the top down, each band of 16 rows that has a live cell: its
// offset from the top of sq, and its leaves from left to right. The level is at most MaxWalk.
func (f *Forest) Bands(sq Square) iter.Seq2[int64, []Placed] {
	return func(yield func(int64, []Placed) bool) {
		lines := make([][]Placed, sq.Level+1) // by level, the squares that the walk is in
		var walk func(level int, y int64) bool
		walk = func(level int, y int64) bool {
			switch {
			case len(lines[level]) == 0:
				return true
			case level == LeafLevel:
				return yield(y, lines[level])
			}
			for half := range 2 { // the northern children, and then the southern
				line := lines[level-1][:0]
				for _, p := range lines[level] {
					for i, kid := range f.Nodes[p.ID].Kids[2*half:][:2] {
						if kid != 0 {
							line = append(line, Placed{p.X + int64(i)<<(level-1), kid})
						}
					}
				}
				lines[level-1] = line
				if !walk(level-1, y+int64(half)<<(level-1)) {
					return false
				}
			}
			return true
		}
		lines[sq.Level] = []Placed{{0, sq.Root}}
		walk(sq.Level, 0)
	}
}

// Cells yields the offsets of the live cells within sq, leaf by leaf. The level is at most MaxWalk.
func (f *Forest) Cells(sq Square) iter.Seq2[int64, int64] {
	return func(yield func(x, y int64) bool) {
		for top, leaves := range f.Bands(sq) {
			for _, p := range leaves {
				for y, row := range f.Leaf(p.ID) {
					for ; row != 0; row &= row - 1 {
						if !yield(p.X+int64(bits.TrailingZeros16(row)), top+int64(y)) {
							return
						}
					}
				}
			}
		}
	}
}

// A Survey describes the leaves of a square that have a live cell.
type Survey struct {
	// Leaves counts each as often as it occurs.
	Leaves float64
	// Distinct counts those that differ, and Cells the live cells in them.
	Distinct, Cells int
}

// Survey looks at each distinct square once.
func (f *Forest) Survey(sq Square) (s Survey) {
	c := f.collectionOf(sq.Root)
	c.keptNodes.rank()
	known := make([]float64, c.keptNodes.count) // for each node, by its rank
	var leavesBelow func(id ID) float64
	leavesBelow = func(id ID) float64 {
		if isLeaf(id) {
			return 1
		}
		leaves := &known[c.keptNodes.moved(id)]
		if id != 0 && *leaves == 0 {
			for _, kid := range f.Nodes[id].Kids {
				*leaves += leavesBelow(kid)
			}
		}
		return *leaves
	}
	s.Leaves = leavesBelow(sq.Root)
	s.Distinct = c.keptLeaves.count - 1 // without the empty one
	for id := range c.keptLeaves.all() {
		s.Cells += population(&f.leaves[id])
	}
	return s
}
