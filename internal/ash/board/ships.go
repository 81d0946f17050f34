package board

import (
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
)

// At the start of each stride, this holds for each ship that is lifted:
//
//  1. No live cell on the board is within clearance of its path in that stride.
//  2. It never meets another that is lifted.
//
// So it evolves as if it were alone. A ship for which the first is about to fail is put back.

// clearance is the cells that a change can travel in a stride, and 2 more for a neighbour in common.
const clearance = stride + 2

// liftEvery is the generations between two searches for ships. With fewer, the searches cost more than stepping would.
const liftEvery = 2 * stride

// A ship is one that is lifted. Its generations count from the start of the run.
type ship struct {
	body ash.Body
	// image is its mirror image, if the board has a mirror.
	image ash.Body
	// safeUntil is a generation up to which nothing on the board can reach it, unless another ship is put back.
	safeUntil int
	// Until the end of the survey that lifts it, tile is the id of the one that had it, and cells is what that had.
	// Afterwards tile is 0.
	tile  int
	cells step.Tile
}

// followShips lifts the ships that it can, and puts back those that it must.
// It reports whether those are on the board.
func (b *Board) followShips() bool {
	// Ships that fly side by side are in each other's way until both are lifted. So first lift them all.
	if b.now%liftEvery == 0 {
		b.unknown, b.unknownBefore = b.unknownBefore[:0], b.unknown
		for _, id := range b.tiles.Awake(0) {
			b.liftIfShip(int(id))
		}
	}
	for i := 0; i < len(b.ships); {
		s := &b.ships[i]
		if s.safeUntil > b.now || b.isClear(s) {
			i++
			continue
		}
		if !b.putBack(s) {
			return false
		}
		b.ships = slices.Delete(b.ships, i, i+1)
		i = 0 // it may be in the way of an earlier one
	}
	for i := len(b.ships) - 1; i >= 0 && b.ships[i].tile != 0; i-- {
		s := &b.ships[i]
		b.tiles.Edited(s.tile, s.cells.Columns(), s.cells.Rows())
		s.tile = 0
	}
	return true
}

// liftIfShip empties a tile that has one small ship and nothing else, unless that meets a ship that is lifted.
func (b *Board) liftIfShip(id int) {
	tile := b.tiles.Tile(0, id)
	columns := tile.Columns()
	if !isSmallAndInside(columns) {
		return
	}
	rows := tile.Rows()
	if !isSmallAndInside(rows) {
		return
	}
	left, top := bits.TrailingZeros32(columns), bits.TrailingZeros32(rows)
	var word uint64
	for y := top; y < bits.Len32(rows); y++ {
		word |= uint64(*tile.Row(y)>>left) << (smallSide * (y - top))
	}
	found := b.shapes[word]
	if found == nil {
		// Most are sparks, which are not worth stepping. A ship is the same at the next search.
		if !slices.Contains(b.unknownBefore, word) {
			b.unknown = append(b.unknown, word)
			return
		}
		found = b.shapeOf(word)
	}
	if found.body.Cycle == nil || !found.body.Moves() {
		return
	}

	body, mirrored := b.place(found, image.Pt(id%side*tileSide+left, id/side*tileSide+top))
	s := ship{body: b.recogniser.Since(body, b.now), tile: id, cells: *tile}
	if b.mirrored {
		s.image = b.recogniser.Since(mirrored, b.now)
	}
	if b.mirrored && b.meet(s.body, s.image) {
		return
	}
	for i := range b.ships {
		if other := &b.ships[i]; b.meet(s.body, other.body) || b.mirrored && b.meet(s.body, other.image) {
			return
		}
	}
	b.ships = append(b.ships, s)
	*tile = step.Tile{}
}

// isSmallAndInside reports whether some columns or rows of a tile could be those of a whole small shape.
// What touches the tile's edge is mostly part of something larger.
func isSmallAndInside(lines uint32) bool {
	const edges = 1 | 1<<(tileSide-1)
	lowest := lines & -lines
	return lines&edges == 0 && uint64(lines) < uint64(lowest)<<smallSide
}

// meet reports whether two ships may have an effect on each other, now or later.
func (b *Board) meet(s, other ash.Body) bool {
	span, ok := ash.Meeting(s, other)
	return ok && span.To >= b.now
}

// isClear reports whether nothing on the board can reach a ship in the next stride.
func (b *Board) isClear(s *ship) bool {
	period := s.body.Period()
	first, last := b.now/period, (b.now+stride+period-1)/period
	box := s.body.Box()
	zone := box.Add(s.body.Move.Mul(first)).Union(box.Add(s.body.Move.Mul(last))).Inset(-clearance)
	used := b.used()
	used = image.Rectangle{used.Min.Mul(tileSide), used.Max.Mul(tileSide)}
	mirrored := zone
	if b.mirrored {
		mirrored = b.imageOfBox(zone)
	}
	// Outside the tiles that are used, a gap closes by at most 2 cells a generation.
	if gap := min(gapBetween(zone, used), gapBetween(mirrored, used)); gap >= 0 {
		s.safeUntil = b.now + gap/2/stride*stride
		return true
	}
	return b.isEmpty(zone.Intersect(used)) && (!b.mirrored || b.isEmpty(mirrored.Intersect(used)))
}

// gapBetween returns the cells between two rectangles along some axis. It is negative if they overlap.
func gapBetween(a, b image.Rectangle) int {
	return max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// isEmpty reports whether a part of the board has no live cell.
func (b *Board) isEmpty(r image.Rectangle) bool {
	for top := r.Min.Y - r.Min.Y%tileSide; top < r.Max.Y; top += tileSide {
		for left := r.Min.X - r.Min.X%tileSide; left < r.Max.X; left += tileSide {
			tile := b.tiles.Tile(0, top/tileSide*side+left/tileSide)
			columns := uint32(1)<<min(r.Max.X-left, tileSide) - uint32(1)<<max(r.Min.X-left, 0)
			if tile.Columns()&columns == 0 {
				continue
			}
			for y := max(r.Min.Y-top, 0); y < min(r.Max.Y-top, tileSide); y++ {
				if *tile.Row(y)&columns != 0 {
					return false
				}
			}
		}
	}
	return true
}

// putBack returns a ship to the board, and reports whether there is room for it.
func (b *Board) putBack(s *ship) bool {
	if s.tile != 0 { // no tile has seen it go, but another ship may have been put into its own
		tile := b.tiles.Tile(0, s.tile).Pairs()
		for v, part := range s.cells.Pairs() {
			for i, pair := range part {
				tile[v][i] |= pair
			}
		}
		return true
	}
	for i := range b.ships {
		b.ships[i].safeUntil = 0
	}
	inside := image.Rect(0, 0, width, width).Inset((border + 1) * tileSide)
	b.cells = s.body.AppendAt(b.cells[:0], b.now)
	if b.mirrored {
		b.cells = s.image.AppendAt(b.cells, b.now)
	}
	for _, p := range b.cells {
		if !p.In(inside) {
			return false
		}
		b.put(p, 1)
	}
	return true
}

// appendShips appends the ships that are lifted, with their generations counted from the present one.
func (b *Board) appendShips(bodies []ash.Body) []ash.Body {
	for i := range b.ships {
		bodies = append(bodies, b.recogniser.Since(b.ships[i].body, -b.now))
		if b.mirrored {
			bodies = append(bodies, b.recogniser.Since(b.ships[i].image, -b.now))
		}
	}
	return bodies
}
