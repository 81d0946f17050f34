package quadtree

import (
	"iter"
	"math/big"
	"math/bits"
	"slices"
)

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (f *Forest) Bounds(sq Square) Rect {
	if sq.Root == 0 {
		zero := new(big.Int)
		return Rect{zero, zero, zero, zero}
	}
	x, y := f.extreme(sq, 0, 0), f.extreme(sq, 1, 0)
	size := func(first, last *big.Int) *big.Int { return last.Add(last.Sub(last, first), big.NewInt(1)) }
	return Rect{x, y, size(x, f.extreme(sq, 0, 1)), size(y, f.extreme(sq, 1, 1))}.Moved(sq.X, sq.Y)
}

// extreme returns the offset of the first (side 0) or last (side 1) live cell
// along an axis. It goes down level by level, with the distinct squares of the outermost line that has any.
func (f *Forest) extreme(sq Square, axis, side int) *big.Int {
	offset, line := new(big.Int), []ID{sq.Root}
	var halves [2][]ID
	for level := sq.Level; level > LeafLevel; level-- {
		halves[0], halves[1] = halves[0][:0], halves[1][:0]
		for _, id := range line {
			for q, kid := range f.Nodes[id].Kids {
				if half := &halves[q>>axis&1]; kid != 0 {
					*half = append(*half, kid)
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
		for y, row := range f.Leaf(id) {
			used |= [2]uint16{row, min(row, 1) << y}[axis]
		}
	}
	return offset.Add(offset, big.NewInt(int64([2]int{bits.TrailingZeros16(used), bits.Len16(used) - 1}[side])))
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
	fifteen := big.NewInt(15)
	return f.Leaf(id)[y.And(y, fifteen).Int64()]>>x.And(x, fifteen).Int64()&1 != 0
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
		lines := make([][]Placed, sq.Level+1) // by level
		var walk func(level int, y int64) bool
		walk = func(level int, y int64) bool {
			if len(lines[level]) == 0 {
				return true
			} else if level == LeafLevel {
				return yield(y, lines[level])
			}
			for half := range 2 {
				line := lines[level-1][:0]
				for _, p := range lines[level] {
					for i, kid := range f.Nodes[p.ID].Kids[2*half:][:2] {
						if kid != 0 {
							line = append(line, Placed{p.X + int64(i)<<(level-1), kid})
						}
					}
				}
				if lines[level-1] = line; !walk(level-1, y+int64(half)<<(level-1)) {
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
	c := f.collection()
	c.mark(sq.Root, false)
	c.keptNodes.number()
	counts := make([]float64, 0, c.keptNodes.count)
	for id := range c.keptNodes.all() {
		s.Leaves = 0 // the root comes last
		for _, kid := range f.Nodes[id].Kids {
			if kid&leafBit != 0 {
				s.Leaves++
			} else if kid != 0 {
				s.Leaves += counts[c.keptNodes.moved(kid)]
			}
		}
		counts = append(counts, s.Leaves)
	}
	for id := range c.keptLeaves.all() {
		s.Cells += population(&f.leaves[id])
	}
	s.Distinct = c.keptLeaves.count - 1
	return s
}

func population(l *Leaf) (n int) {
	for _, w := range words(l) {
		n += bits.OnesCount64(w)
	}
	return n
}
