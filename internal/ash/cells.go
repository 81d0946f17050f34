package ash

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
)

// Cells is live cells in reading order, each once. A []image.Point may be in any order.
type Cells []image.Point

// BytesPerCell covers all the lists that taking a generation apart makes, with their garbage.
const BytesPerCell = 200

// NeedCells ends the call unless there is memory to take n cells apart.
func NeedCells(m *meter.Meter, n int) { m.Need(BytesPerCell*n, "taking the pattern apart") }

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

// Side returns the longer side of the bounds.
func (c Cells) Side() int {
	size := c.Bounds().Size()
	return max(size.X, size.Y)
}

// Has reports whether a cell is alive.
func (c Cells) Has(p image.Point) bool {
	_, found := slices.BinarySearchFunc(c, p, geom.Compare)
	return found
}

// HasAll reports whether some points are all alive, once they are moved.
func (c Cells) HasAll(points []image.Point, by image.Point) bool {
	return !slices.ContainsFunc(points, func(p image.Point) bool { return !c.Has(p.Add(by)) })
}

// reaches reports whether some cell is within 2 of a point.
func (c Cells) reaches(p image.Point) bool {
	for y := p.Y - 2; y <= p.Y+2; y++ {
		i, _ := slices.BinarySearchFunc(c, image.Pt(p.X-2, y), geom.Compare)
		if i < len(c) && c[i].Y == y && c[i].X <= p.X+2 {
			return true
		}
	}
	return false
}

// OffsetTo reports whether o is the same shape, and how far it has moved.
func (c Cells) OffsetTo(o Cells) (move image.Point, same bool) {
	if len(c) != len(o) || len(c) == 0 {
		return move, len(c) == len(o)
	}
	move = o[0].Sub(c[0])
	return move, slices.EqualFunc(c, o, func(a, b image.Point) bool { return a.Add(move) == b })
}

// Ends returns the given length of each end of a long, thin shape, such as a wick.
func (c Cells) Ends(length int) (both [2]Cells) {
	bounds := c.Bounds()
	head, tail := bounds, bounds
	if bounds.Dy() > bounds.Dx()*2 {
		head.Max.Y = bounds.Min.Y + length
		tail.Min.Y = bounds.Max.Y - length
	} else {
		head.Max.X = bounds.Min.X + length
		tail.Min.X = bounds.Max.X - length
	}
	for i, end := range []image.Rectangle{head, tail} {
		for _, p := range c {
			if p.In(end) {
				both[i] = append(both[i], p)
			}
		}
	}
	return both
}

// AppendMoved appends the cells, moved, to a list. It cannot be cancelled, so it is for few cells.
func (c Cells) AppendMoved(list []image.Point, by image.Point) []image.Point {
	list = slices.Grow(list, len(c))
	for _, p := range c {
		list = append(list, p.Add(by))
	}
	return list
}

// Moved returns a copy in another place.
func (c Cells) Moved(by image.Point) Cells { return c.AppendMoved(make(Cells, 0, len(c)), by) }

// CopiedAtOnce is the most cells that are copied between two polls of the context. Fresh memory is slow to touch, so
// copying millions at once would delay a cancellation.
const CopiedAtOnce = 1 << 16

// Append appends cells to a list. Both may be of any length.
func Append(m *meter.Meter, list []image.Point, c Cells) []image.Point {
	return appendMoved(m, list, c, image.Point{})
}

// appendMoved is Cells.AppendMoved for lists of any length.
func appendMoved(m *meter.Meter, list []image.Point, c Cells, by image.Point) []image.Point {
	if len(list) > CopiedAtOnce && len(list)+len(c) > cap(list) { // Grow would copy the list all at once
		list = Append(m, make(Cells, 0, len(list)+max(len(c), len(list)/2)), list)
	}
	list = slices.Grow(list, len(c))
	for len(c) > 0 {
		n := min(len(c), CopiedAtOnce)
		m.Spend(10 + 8*n)
		list = c[:n].AppendMoved(list, by)
		c = c[n:]
	}
	return list
}

// Clone returns a copy of any length.
func Clone(m *meter.Meter, c Cells) Cells { return Append(m, make(Cells, 0, len(c)), c) }

// atOrigin returns a copy whose first cell is at the origin.
func atOrigin(m *meter.Meter, c Cells) Cells {
	return appendMoved(m, make(Cells, 0, len(c)), c, c[0].Mul(-1))
}

// Transformed returns cells after a turn or a mirror.
func Transformed(m *meter.Meter, cells Cells, t geom.Transform) Cells {
	points := make([]image.Point, len(cells))
	for i, p := range cells {
		m.Spend(8)
		points[i] = t.Apply(p)
	}
	return Sorted(m, points)
}

// Shape returns a key that is the same for the same cells in any place. There must be some.
func Shape(m *meter.Meter, cells Cells) string {
	return string(appendShape(m, make([]byte, 0, 128), cells))
}

// appendShape appends each cell's offset from the one before.
func appendShape(m *meter.Meter, key []byte, cells Cells) []byte {
	for i, p := range cells[1:] {
		m.Spend(8)
		key = binary.AppendVarint(key, int64(p.X-cells[i].X))
		key = binary.AppendVarint(key, int64(p.Y-cells[i].Y))
	}
	return key
}
