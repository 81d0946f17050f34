package board

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/simd/step"
)

// A Mirror is a symmetry that takes the upper half of the plane to the lower. The zero value is none.
type Mirror struct {
	// Transform is FlipY or Rotate180, and Shift is added after it. Each coordinate of that is 0 or -1.
	Transform geom.Transform
	Shift     image.Point
}

// A half is the part of the board that runs. With a mirror, that is the tiles down to the axis. Those just below them
// are ghosts, which never run: their top rows are copied from the rows above the axis, for the step forward to read.
type half struct {
	mirrored bool
	// mirror is in the board's coordinates, and origin is the pattern's (0, 0) in those.
	mirror Mirror
	origin image.Point
	// rows is how many rows of tiles run.
	rows int
	// skip is 1 if the axis runs through the last row of cells, which is then its own image. Otherwise it is 0.
	skip int
	// copied has, for each column of tiles, the rows that its image was last made from.
	copied [side]rim
}

// A rim is the rows of a tile that a ghost needs, from the axis outward.
type rim [step.TileRim]uint32

func newHalf(m Mirror) half {
	const middle = width / 2
	if m.Transform == geom.Identity {
		const margin = (tileSide - 16) / 2 // puts a soup of 16 x 16 in the middle of one tile
		return half{origin: image.Pt(middle+margin, middle+margin), rows: side}
	}
	h := half{mirrored: true, mirror: m, rows: side / 2, skip: 1 + m.Shift.Y}
	h.origin = image.Pt(middle+tileSide/2, middle-h.skip)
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

func (b *Board) freezeGhosts() {
	for column := 0; b.mirrored && column < side; column++ {
		b.tiles.Freeze(b.rows*side + column)
	}
}

func (b *Board) clearGhosts() {
	for column := 0; b.mirrored && column < side; column++ {
		b.copyRim(column, rim{})
	}
}

// updateGhosts copies the rows above the axis that have changed. Only a tile that is awake can have any.
func (b *Board) updateGhosts() {
	firstOnAxis := uint32((b.rows - 1) * side)
	var columns uint64
	for _, id := range b.tiles.Awake(0) {
		columns |= 1 << (id - firstOnAxis) // for a tile above those, the shift is so large that it gives 0
	}
	for ; columns != 0; columns &= columns - 1 {
		column := bits.TrailingZeros64(columns)
		tile := b.tiles.Tile(0, int(firstOnAxis)+column)
		y := tileSide - 1 - b.skip
		b.copyRim(column, rim{*tile.Row(y), *tile.Row(y - 1), *tile.Row(y - 2), *tile.Row(y - 3)})
	}
}

// copyRim gives the ghosts the image of a column's rim, and wakes the tiles that read what has changed.
func (b *Board) copyRim(column int, rows rim) {
	old := &b.copied[column]
	if (rows[0]^old[0])|(rows[1]^old[1])|(rows[2]^old[2])|(rows[3]^old[3]) == 0 {
		return
	}
	// The image of a tile may lie across two ghosts.
	_, x := b.imageOfRow(column, 0)
	id := b.rows*side + x/tileSide
	left, right := b.tiles.Tile(0, id), b.tiles.Tile(0, id+1)
	var changed uint64
	for y, row := range rows {
		change, _ := b.imageOfRow(column, row^old[y])
		wide := uint64(change) << (x % tileSide)
		*left.Row(y) ^= uint32(wide & (1<<tileSide - 1))
		*right.Row(y) ^= uint32(wide >> tileSide)
		changed |= wide
	}
	*old = rows
	b.tiles.Edited(id, uint32(changed&(1<<tileSide-1)), 1)
	if changed>>tileSide != 0 {
		b.tiles.Edited(id+1, uint32(changed>>tileSide), 1)
	}
}
