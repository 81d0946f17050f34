package board

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/geom"
)

// A Mirror is a symmetry that takes the upper half of the plane to the lower. The zero value is none.
type Mirror struct {
	// Transform is FlipY or Rotate180, and Shift is added after it. Each coordinate of that is 0 or -1.
	Transform geom.Transform
	Shift     image.Point
}

// A half is the part of the board that runs. With a mirror, that is the tiles down to the axis. Those just below them
// are ghosts, which never run: their top rows are copied from the rows above the axis, for the step forward to read.
//
//	                           FlipY        Rotate180
//	the last row that runs     A B C D      A B C D
//	the ghosts                 a b c d      d c b a
//
// So under a half turn, a change that crosses the axis comes back in the opposite column.
type half struct {
	mirrored bool
	// mirror is in the board's coordinates, and origin is the pattern's (0, 0) in those.
	mirror Mirror
	origin image.Point
	// rows is how many rows of tiles run.
	rows int
	// skip is 1 if the axis runs through the last row of cells, which is then its own image. Otherwise it is 0.
	skip int
}

func newHalf(m Mirror) half {
	const middle = width / 2
	if m.Transform == geom.Identity {
		const margin = (tileSide - 16) / 2 // puts a soup of 16 x 16 in the middle of one tile
		return half{origin: image.Pt(middle+margin, middle+margin), rows: side}
	}
	h := half{mirrored: true, mirror: m, rows: side / 2, skip: 1 + m.Shift.Y}
	h.origin = image.Pt(middle, middle-h.skip)
	h.mirror.Shift = m.Shift.Add(h.origin).Sub(m.Transform.Apply(h.origin))
	return h
}

// image returns where the mirror takes a cell.
func (h *half) image(p image.Point) image.Point {
	return h.mirror.Transform.Apply(p).Add(h.mirror.Shift)
}

// imageOfBox returns where the mirror takes a rectangle.
func (h *half) imageOfBox(r image.Rectangle) image.Rectangle {
	one := image.Pt(1, 1)
	box := image.Rectangle{h.image(r.Min), h.image(r.Max.Sub(one))}.Canon()
	box.Max = box.Max.Add(one)
	return box
}

// imageOfRow returns the image of a row of a tile in some column, and the x at which that starts.
func (h *half) imageOfRow(column int, row uint32) (_ uint32, x int) {
	if h.mirror.Transform == geom.FlipY {
		return row, column * tileSide
	}
	return bits.Reverse32(row) >> (32 - tileSide), h.mirror.Shift.X - (column*tileSide + tileSide - 1)
}

// nearsAxis reports whether a change in some tiles may reach the rows that ghosts copy, within a stride.
func (h *half) nearsAxis(tiles image.Rectangle) bool { return h.mirrored && tiles.Max.Y >= h.rows-1 }

// withOpposite widens some tiles to those in which their changes may come back across the axis, within a stride.
// Column c is opposite column side-1-c, to within a cell.
func (h *half) withOpposite(tiles image.Rectangle) image.Rectangle {
	if h.mirror.Transform != geom.Rotate180 || !h.nearsAxis(tiles) {
		return tiles
	}
	return tiles.Union(image.Rect(side-tiles.Max.X, h.rows-1, side-tiles.Min.X, h.rows))
}

func (b *Board) freezeGhosts() {
	for column := 0; b.mirrored && column < side; column++ {
		b.tiles.Freeze(b.rows*side + column)
	}
}

// clearGhosts empties those whose cells came from the given tiles, which are empty.
func (b *Board) clearGhosts(used image.Rectangle) {
	if b.mirrored && used.Max.Y == b.rows {
		b.updateColumns(1<<used.Max.X - 1<<used.Min.X)
	}
}

// updateGhosts follows the rows above the axis that have changed. Only a tile that is awake can have any.
func (b *Board) updateGhosts() {
	firstOnAxis := uint32((b.rows - 1) * side)
	var columns uint64
	for _, id := range b.tiles.Awake(0) {
		columns |= 1 << (id - firstOnAxis) // for a tile above those, the shift is so large that it gives 0
	}
	b.updateColumns(columns)
}

// updateColumns makes anew the ghosts that have cells from some columns of tiles, which have a bit each.
func (b *Board) updateColumns(columns uint64) {
	firstGhost := b.rows * side
	if b.mirror.Transform == geom.FlipY {
		for ; columns != 0; columns &= columns - 1 {
			column := bits.TrailingZeros64(columns)
			near, far := b.rim(column)
			b.tiles.SetRim(firstGhost+column, uint32(near), uint32(near>>32), uint32(far), uint32(far>>32))
		}
		return
	}

	// Half a turn takes a tile to the ghost in the opposite column, if the centre lies between two cells. If it lies in
	// one, the image lags a cell to the right. A ghost's first cells are then the first of the tile after its own.
	lag := b.mirror.Shift.X - (width - 1)
	for columns |= columns >> lag; columns != 0; columns &= columns - 1 {
		column := bits.TrailingZeros64(columns)
		near, far := b.rim(column)
		if lag == 1 {
			const firstCells = 1 | 1<<32
			nextNear, nextFar := b.rim(column + 1)
			near |= nextNear & firstCells << tileSide
			far |= nextFar & firstCells << tileSide
		}
		// Reversing a pair swaps its rows.
		const pairOfRows = (1<<tileSide - 1) * (1 | 1<<32)
		near = bits.Reverse64(near) >> (32 - tileSide - lag) & pairOfRows
		far = bits.Reverse64(far) >> (32 - tileSide - lag) & pairOfRows
		b.tiles.SetRim(firstGhost+side-1-column, uint32(near>>32), uint32(near), uint32(far>>32), uint32(far))
	}
}

// rim returns, from the axis outward, the four rows of a column's last tile that a ghost needs.
// They are in pairs, with the first in the low half.
func (b *Board) rim(column int) (near, far uint64) {
	const last = tileSide - 1
	t := b.tiles.Tile(0, (b.rows-1)*side+column)
	pair := func(low, high *uint32) uint64 { return uint64(*low) | uint64(*high)<<32 }
	if b.skip == 1 {
		return pair(t.Row(last-1), t.Row(last-2)), pair(t.Row(last-3), t.Row(last-4))
	}
	return pair(t.Row(last), t.Row(last-1)), pair(t.Row(last-2), t.Row(last-3))
}
