package board

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
)

// Throughout each stride, this holds for each ship that is lifted:
//
//  1. No live cell on the board comes within 2 of it.
//  2. It never meets another that is lifted.
//
// So it evolves as if it were alone. A ship for which the first is in doubt is put back before the stride.

const (
	// reach is how near, in cells, two must be to have a neighbour in common.
	reach = 2
	// sway is how many cells a tile that is asleep may reach beyond those that it has now. Its period divides 4.
	sway = 3
	// maxLookAhead is the most generations for which a ship's way is checked at once. A longer way is more often
	// beside some ash, and then counts for nothing. A shorter one is checked more often.
	maxLookAhead = 8 * stride
)

// A ship is one that is lifted. Its generations count from the start of the run.
type ship struct {
	body ash.Body
	// image is its mirror image, if the board has a mirror.
	image ash.Body
	// safeUntil is a generation up to which nothing on the board can reach it, unless another ship is put back.
	safeUntil int
	// Many a ship is put back in the survey that lifts it, and should then wake no tile. So until that survey ends,
	// tile is the id of the one that it came from, and cells is what that had. Otherwise tile is 0.
	tile  int
	cells step.Tile
}

// followShips lifts the ships that it can, and puts back those that it must.
// It reports whether those are on the board.
func (b *Board) followShips() bool {
	// Ships that fly side by side are in each other's way until both are lifted. So first lift them all.
	if b.now%liftEvery == 0 {
		b.liftShips()
	}
	if b.safeUntil > b.now {
		return true
	}
	b.safeUntil = ash.Forever
	for i := 0; i < len(b.ships); {
		s := &b.ships[i]
		if s.safeUntil > b.now || b.isSafe(s) {
			b.safeUntil = min(b.safeUntil, s.safeUntil)
			i++
			continue
		}
		if !b.putBack(s) {
			return false
		}
		b.ships = slices.Delete(b.ships, i, i+1)
		i = 0 // it may be in the way of an earlier one
	}
	for i := range b.ships {
		if s := &b.ships[i]; s.tile != 0 {
			b.tiles.Edited(s.tile, s.cells.Columns(), s.cells.Rows())
			s.tile = 0
		}
	}
	return true
}

// path returns a rectangle that holds a ship for the next generations.
func (b *Board) path(s *ship, generations int) image.Rectangle {
	period, box := s.body.Period(), s.body.Box()
	first, last := b.now/period, (b.now+generations+period-1)/period
	return box.Add(s.body.Move.Mul(first)).Union(box.Add(s.body.Move.Mul(last)))
}

// isSafe reports whether nothing on the board can reach a ship in the next stride. It may set safeUntil.
func (b *Board) isSafe(s *ship) bool {
	// A change starts in a tile that is awake, and travels at most a cell in a generation. So does the ship.
	// Until the two can meet, only what is asleep can be in its way.
	path := b.path(s, stride)
	active := image.Rectangle{b.active.Min.Mul(tileSide), b.active.Max.Mul(tileSide)}
	gap := gapBetween(path, active)
	if b.mirrored {
		gap = min(gap, gapBetween(b.imageOfBox(path), active))
	}
	ahead := min((gap-reach)/2/stride*stride, maxLookAhead)
	if ahead > 0 && b.isEmpty(b.path(s, ahead).Inset(-reach-sway)) {
		s.safeUntil = b.now + ahead
		return true
	}
	// Otherwise take every live cell to be active.
	return b.isEmpty(path.Inset(-reach - stride))
}

// gapBetween returns the cells between two rectangles along some axis. It is negative if they overlap.
func gapBetween(a, b image.Rectangle) int {
	return max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// isEmpty reports whether a rectangle has no live cell, in either half.
func (b *Board) isEmpty(r image.Rectangle) bool {
	return b.tilesAreEmpty(r) && (!b.mirrored || b.tilesAreEmpty(b.imageOfBox(r)))
}

// tilesAreEmpty reports whether the tiles that run have no live cell in a rectangle.
func (b *Board) tilesAreEmpty(r image.Rectangle) bool {
	used := b.used()
	r = r.Intersect(image.Rectangle{used.Min.Mul(tileSide), used.Max.Mul(tileSide)})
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
	if s.tile != 0 { // another ship may have been put into its tile meanwhile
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
	putBody := func(body ash.Body) bool {
		var segments []Segment
		for _, p := range body.AppendAt(nil, b.now) {
			segments = append(segments, Segment{p, 1})
		}
		return b.put(segments, image.Point{})
	}
	return putBody(s.body) && (!b.mirrored || putBody(s.image))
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
