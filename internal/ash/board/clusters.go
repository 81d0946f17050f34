package board

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/ash"
)

// maxReach is the most cells that a cluster may reach from its first one, in any direction. It lets one word hold
// each row, with 2 cells to spare on either side, and keeps a cluster on the axis within the rows that are unfolded.
const maxReach = 22

// A bitmap has the board's cells row by row, so that a cluster is read the same wherever it lies among the tiles.
// It is empty but during sortOut. Each row has room for a word that starts in its last byte.
type bitmap [width][width/8 + 7]byte

// word returns 64 cells of a row, from an x that is a multiple of 8.
func (m *bitmap) word(x, y int) uint64 { return binary.LittleEndian.Uint64(m[y][x>>3:]) }

// flip changes some of the 56 cells of a row from x on, or of the 64 if that is a multiple of 8.
func (m *bitmap) flip(x, y int, cells uint64) {
	binary.LittleEndian.PutUint64(m[y][x>>3:], m.word(x, y)^cells<<(x&7))
}

// sortOut is ash.Recogniser.SortOut for the present generation: both halves, and the ships that are lifted.
// It fails if a cluster is too large.
func (b *Board) sortOut() (bodies []ash.Body, loose []ash.Cells, ok bool) {
	b.recogniser.NextGeneration()
	var filled [side * side]uint16
	ids := b.unfold(filled[:0])
	b.bodies = b.appendShips(b.bodies[:0])
	var c cluster
	for _, id := range ids {
		left, top := int(id)%side*tileSide, int(id)/side*tileSide
		for rows := b.tiles.Tile(0, int(id)).Rows(); rows != 0; rows &= rows - 1 {
			y := top + bits.TrailingZeros32(rows)
			for {
				row := b.bitmap.word(left, y) >> (left & 7) & (1<<tileSide - 1)
				if row == 0 {
					break
				}
				x := left + bits.TrailingZeros64(row)
				if b.addIfAlone(x, y) {
					continue
				}
				if !c.cutOut(b.bitmap, x, y) {
					*b.bitmap = bitmap{}
					return nil, nil, false
				}
				loose = b.add(&c, loose)
			}
		}
	}
	if b.mirrored {
		clear(b.bitmap[b.rows*tileSide:][:tileSide])
	}
	return b.bodies, loose, true
}

// unfold copies the tiles to the bitmap, and the image of those on the axis too.
// It appends the ids of those that have a live cell.
func (b *Board) unfold(ids []uint16) []uint16 {
	used := b.used()
	for row := used.Min.Y; row < used.Max.Y; row++ {
		for column := used.Min.X; column < used.Max.X; column++ {
			tile := b.tiles.Tile(0, row*side+column)
			if tile.Columns() == 0 {
				continue
			}
			ids = append(ids, uint16(row*side+column))
			onAxis := b.mirrored && row == b.rows-1
			for rows := tile.Rows(); rows != 0; rows &= rows - 1 {
				y := bits.TrailingZeros32(rows)
				b.bitmap.flip(column*tileSide, row*tileSide+y, uint64(*tile.Row(y)))
				if onAxis && y < tileSide-b.skip {
					cells, x := b.imageOfRow(column, *tile.Row(y))
					b.bitmap.flip(x, b.mirror.Shift.Y-(row*tileSide+y), uint64(cells))
				}
			}
		}
	}
	return ids
}

// addIfAlone is the quick way for most bodies: those that lie within 4 x 4 cells, from one left of their first,
// and have nothing else within 2 of that square. It reports whether it has moved one from the bitmap to the bodies.
func (b *Board) addIfAlone(x, y int) bool {
	const square = 0x0000_3c3c_3c3c_0000
	corner := image.Pt(x-3, y-2)
	if b.mirrored && !b.needsImage(y+4) { // the square may have two clusters, of which only one is on the axis
		return false
	}
	var word uint64
	for i := range smallSide {
		word |= b.bitmap.word(corner.X, corner.Y+i) >> (corner.X & 7) & 0xff << (smallSide * i)
	}
	if word&^square != 0 {
		return false
	}
	found := b.smallShape(word)
	if found.body.Cycle == nil {
		return false
	}
	for i := 2; i < smallSide-2; i++ {
		b.bitmap.flip(corner.X, corner.Y+i, word>>(smallSide*i)&0xff)
	}
	b.addBody(found, corner, y+4)
	return true
}

// A cluster is cells that are each within 2 of another.
type cluster struct {
	// corner is the cell of bit 0 in rows[0].
	corner image.Point
	// rows[top:bottom] has the cells, and columns is the union of those rows. The other rows are 0.
	rows        [2*(maxReach+4) + 1]uint64
	top, bottom int
	columns     uint64
}

// cutOut moves the cluster of a live cell out of a bitmap. It reports whether that is within maxReach.
func (c *cluster) cutOut(m *bitmap, x, y int) bool {
	const middle = len(c.rows) / 2
	clear(c.rows[c.top:c.bottom])
	c.corner = image.Pt((x-maxReach-2)&^7, y-middle)
	c.columns = 1 << (x - c.corner.X)
	c.rows[middle] = c.columns
	c.top, c.bottom = middle, middle+1
	inReach := c.columns<<(maxReach+1) - c.columns>>maxReach

	// Take in each cell that is near one of the cluster's, until a pass over the rows finds none.
	for grew := true; grew; {
		grew = false
		for i := c.top - 2; i < c.bottom+2; i++ {
			near := c.rows[i-2] | c.rows[i-1] | c.rows[i] | c.rows[i+1] | c.rows[i+2]
			near |= near<<1 | near>>1
			near |= near<<1 | near>>1
			row := m.word(c.corner.X, c.corner.Y+i) & near
			if row == c.rows[i] {
				continue
			}
			if row&^inReach != 0 || max(i-middle, middle-i) > maxReach {
				return false
			}
			c.rows[i] = row
			c.columns |= row
			c.top, c.bottom = min(c.top, i), max(c.bottom, i+1)
			grew = true
		}
	}
	for i := c.top; i < c.bottom; i++ {
		m.flip(c.corner.X, c.corner.Y+i, c.rows[i])
	}
	return true
}

// topLeft returns the top-left cell of the bounds.
func (c *cluster) topLeft() image.Point {
	return c.corner.Add(image.Pt(bits.TrailingZeros64(c.columns), c.top))
}

// appendCells appends the cells in reading order, with the top-left cell of their bounds at a given place.
func (c *cluster) appendCells(cells ash.Cells, at image.Point) ash.Cells {
	for y, row := range c.rows[c.top:c.bottom] {
		for row >>= bits.TrailingZeros64(c.columns); row != 0; row &= row - 1 {
			cells = append(cells, at.Add(image.Pt(bits.TrailingZeros64(row), y)))
		}
	}
	return cells
}

// add adds a cluster to the board's bodies, or else appends it to the loose ones.
func (b *Board) add(c *cluster, loose []ash.Cells) []ash.Cells {
	bottom := c.corner.Y + c.bottom
	if found := b.shapeOf(c); found.body.Cycle != nil {
		b.addBody(found, c.topLeft(), bottom)
		return loose
	}
	cells := c.appendCells(nil, c.topLeft())
	loose = append(loose, cells)
	if b.needsImage(bottom) {
		loose = append(loose, ash.Transformed(b.recogniser.Meter, cells, b.mirror.Transform).Moved(b.mirror.Shift))
	}
	return loose
}

// addBody adds the body of a shape, once that is moved. Its rows then end before bottom.
func (b *Board) addBody(found *shape, by image.Point, bottom int) {
	body, mirrored := b.place(found, by)
	b.bodies = append(b.bodies, body)
	if b.needsImage(bottom) {
		b.bodies = append(b.bodies, mirrored)
	}
}

// needsImage reports whether a cluster whose rows end before bottom has an image that sortOut would not find.
// One that is on the axis is its own image, or else its image has cells in the upper half.
func (b *Board) needsImage(bottom int) bool { return b.mirrored && bottom <= b.rows*tileSide-b.skip }
