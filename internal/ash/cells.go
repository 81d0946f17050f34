// Package ash takes patterns apart into objects, and runs them until only objects are left.
//
// A population or a hash only ever suggests. A period comes from comparing
// cells, and a pattern has settled only once no two of its objects can ever meet.
//
// The words of this package:
//
//   - A cycle is a shape that recurs, and a body is a cycle in its place. Cells that are no body are loose.
//   - A giant is a pattern that recurs, but whose phases are too many to hold.
//   - A run steps a pattern by strides. A look takes the present generation apart into bodies. A deep look,
//     at each doubling of the age, also seeks long periods and steady growth.
//   - A leap is HashLife's way from one deep look to the next. A jump skips generations in which bodies only fly.
//   - A forecast works out separate collisions one by one, so that a jump can pass them.
//   - In growth, an engine is the gun or puffer, and a scrap is a piece of it that does not recur alone.
//     Lab.engine is another thing: the tiles that step the cells.
package ash

import (
	"image"
	"math"
	"slices"
)

// Cells is live cells in reading order.
type Cells []image.Point

// Bounds returns the least rectangle that holds the cells.
func (c Cells) Bounds() image.Rectangle {
	if len(c) == 0 {
		return image.Rectangle{}
	}
	left, right := c[0].X, c[0].X
	for _, p := range c {
		left, right = min(left, p.X), max(right, p.X)
	}
	return image.Rectangle{image.Pt(left, c[0].Y), image.Pt(right+1, c[len(c)-1].Y+1)}
}

// appendMoved appends the cells, moved, to a list.
func (c Cells) appendMoved(list []image.Point, by image.Point) []image.Point {
	list = slices.Grow(list, len(c))
	for _, p := range c {
		list = append(list, p.Add(by))
	}
	return list
}

// Moved returns a copy in another place.
func (c Cells) Moved(by image.Point) Cells { return c.appendMoved(make(Cells, 0, len(c)), by) }

// copiedAtOnce is the most cells that are copied without a look at the context. Fresh memory is slow to touch.
const copiedAtOnce = 1 << 16

// appendMoved is that of Cells for lists of any length.
func (l *Lab) appendMoved(list []image.Point, c Cells, by image.Point) []image.Point {
	if len(list) > copiedAtOnce && len(list)+len(c) > cap(list) {
		list = l.appendMoved(make(Cells, 0, len(list)+max(len(c), len(list)/2)), list, image.Point{})
	}
	list = slices.Grow(list, len(c))
	for len(c) > 0 {
		n := min(len(c), copiedAtOnce)
		l.Spend(10 + 8*n)
		list, c = c[:n].appendMoved(list, by), c[n:]
	}
	return list
}

// clone returns a copy of any length.
func (l *Lab) clone(c Cells) Cells { return l.appendMoved(make(Cells, 0, len(c)), c, image.Point{}) }

// atOrigin returns a copy whose first cell is at the origin.
func (l *Lab) atOrigin(c Cells) Cells { return l.appendMoved(make(Cells, 0, len(c)), c, c[0].Mul(-1)) }

// offsetTo reports whether o is the same shape, and how far it has moved.
func (c Cells) offsetTo(o Cells) (move image.Point, same bool) {
	if len(c) != len(o) || len(c) == 0 {
		return move, len(c) == len(o)
	}
	move = o[0].Sub(c[0])
	return move, slices.EqualFunc(c, o, func(a, b image.Point) bool { return a.Add(move) == b })
}

// step returns the next generation, in the storage of out if that is enough. Out must be empty.
func (l *Lab) step(c, out Cells) Cells {
	if len(c) > copiedAtOnce && cap(out) < len(c) {
		out = make(Cells, 0, len(c)+len(c)/8)
	}
	var above, middle, below Cells
	for y := 0; len(c)+len(middle)+len(below) > 0; y++ {
		if len(middle)+len(below) == 0 {
			y = c[0].Y - 1
		}
		n := 0
		for n < len(c) && c[n].Y == y+1 {
			n++
		}
		above, middle, below, c = middle, below, c[:n], c[n:]
		out = l.stepRow(out, y, above, middle, below)
	}
	return out
}

// stepRow slides a neighbourhood along three rows, and skips the gaps. Column x is its right one.
func (l *Lab) stepRow(out Cells, y int, above, middle, below Cells) Cells {
	next := func(row Cells) int {
		if len(row) == 0 {
			return math.MaxInt
		}
		return row[0].X
	}
	for x, cells := 0, 0; ; x++ {
		if cells = cells >> 1 & 0b011_011_011; cells == 0 {
			if x = min(next(above), next(middle), next(below)); x == math.MaxInt {
				return out
			}
		}
		l.Spend(6)
		if next(above) == x {
			above, cells = above[1:], cells|4
		}
		if next(middle) == x {
			middle, cells = middle[1:], cells|4<<3
		}
		if next(below) == x {
			below, cells = below[1:], cells|4<<6
		}
		if l.rule.Next(cells) {
			out = append(out, image.Pt(x-1, y))
		}
	}
}

// A forest is disjoint sets of the numbers from 0 up. A set's root is its least number.
type forest []int32

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) root(i int) int {
	for int(f[i]) != i {
		f[i] = f[f[i]]
		i = int(f[i])
	}
	return i
}

// join reports whether the two were apart.
func (f forest) join(i, j int) bool {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = int32(min(i, j))
	return i != j
}

// labels numbers the sets from 0, and returns each member's number and how many sets there are.
func (f forest) labels() (labels []int32, sets int) {
	labels = make([]int32, len(f))
	for i := range f {
		if root := f.root(i); root == i {
			labels[i], sets = int32(sets), sets+1
		} else {
			labels[i] = labels[root]
		}
	}
	return labels, sets
}

// near calls visit with each pair of a cell of c and a cell of o that are at most reach apart, for a reach of 1 or 2.
func (l *Lab) near(c, o Cells, reach int, visit func(i, j int)) {
	var cursors [5]int
	for i, p := range c {
		l.Spend(40)
		for row := range 2*reach + 1 {
			from, j := image.Pt(p.X-reach, p.Y+row-reach), cursors[row]
			for j < len(o) && (o[j].Y < from.Y || o[j].Y == from.Y && o[j].X < from.X) {
				j++
			}
			for cursors[row] = j; j < len(o) && o[j].Y == from.Y && o[j].X <= p.X+reach; j++ {
				visit(i, j)
			}
		}
	}
}

// clusters splits the cells where they are more than reach apart. Cells more than 2 apart have no neighbour in common.
func (l *Lab) clusters(c Cells, reach int) []Cells {
	f := newForest(len(c))
	top := 0 // the first cell that is not too far up
	for i, p := range c {
		l.Spend(30)
		for c[top].Y < p.Y-reach {
			top++
		}
		if i-top > 64 { // the rows are crowded, so a scan of them would be slow
			l.near(c, c, reach, func(i, j int) { f.join(i, j) })
			break
		}
		for j, q := range c[top:i] {
			if uint(q.X-p.X+reach) <= uint(2*reach) {
				f.join(i, top+j)
			}
		}
	}
	labels, sets := f.labels()
	l.Spend(8 * len(c))
	return l.split(c, labels, sets)
}

// split sorts the cells into sets by their labels.
func (l *Lab) split(c Cells, labels []int32, sets int) []Cells {
	sizes, storage, parts := make([]int, sets), make(Cells, len(c)), make([]Cells, sets)
	for _, label := range labels[:len(c)] {
		sizes[label]++
	}
	for i, size := range sizes {
		parts[i], storage = storage[:0:size], storage[size:]
	}
	for i, p := range c {
		l.Spend(8)
		parts[labels[i]] = append(parts[labels[i]], p)
	}
	return parts
}

// reaches reports whether some cell is within 2 of a point.
func (c Cells) reaches(p image.Point) bool {
	for y := p.Y - 2; y <= p.Y+2; y++ {
		i, _ := slices.BinarySearchFunc(c, image.Pt(p.X-2, y), compare)
		if i < len(c) && c[i].Y == y && c[i].X <= p.X+2 {
			return true
		}
	}
	return false
}

func (c Cells) has(p image.Point) bool {
	_, found := slices.BinarySearchFunc(c, p, compare)
	return found
}
