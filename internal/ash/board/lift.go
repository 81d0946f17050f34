package board

import (
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
)

const (
	// liftEvery is the generations between two searches for ships. With fewer, the searches cost more than stepping.
	liftEvery = 2 * stride
	// outskirts is the tiles along each edge in which liftFlotilla is tried too. With more, common soups would pay
	// for it. With fewer, more flotillas would reach the border first.
	outskirts = side / 4
	// maxFlotilla is the most cells that liftFlotilla takes for one ship.
	maxFlotilla = 40
)

// liftShips takes off the board each ship that it finds in a tile that is awake, unless that meets a lifted one.
// It does not look at what is near them.
func (b *Board) liftShips() {
	b.unknown, b.unknownBefore = b.unknownBefore[:0], b.unknown
	middle := image.Rect(0, 0, side, side).Inset(outskirts)
	reachesOutskirts := !b.active.In(middle)
	for _, id := range b.tiles.Awake(0) {
		b.liftSmall(int(id))
		if at := image.Pt(int(id%side), int(id/side)); reachesOutskirts && !at.In(middle) {
			b.liftFlotilla(at)
		}
	}
}

// liftSmall empties a tile that has one small ship and nothing else.
func (b *Board) liftSmall(id int) {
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
	// Most new shapes are sparks, which are not worth stepping. A ship is the same at the next search.
	if b.small.slot(word).word != word && !slices.Contains(b.unknownBefore, word) {
		b.unknown = append(b.unknown, word)
		return
	}
	if s := b.lift(b.smallShape(word), image.Pt(id%side*tileSide+left, id/side*tileSide+top)); s != nil {
		s.tile, s.cells = id, *tile
		*tile = step.Tile{}
	}
}

// isSmallAndInside reports whether some columns or rows of a tile could be those of a whole small shape.
// What touches the tile's edge is mostly part of something larger.
func isSmallAndInside(lines uint32) bool {
	const edges = 1 | 1<<(tileSide-1)
	lowest := lines & -lines
	return lines&edges == 0 && uint64(lines) < uint64(lowest)<<smallSide
}

// liftFlotilla empties a tile and those around it, if all their cells travel as one ship.
// That takes the ships that fly close together, or along the edge of a tile.
func (b *Board) liftFlotilla(at image.Point) {
	if at.Y+2 >= b.rows { // its image may be among them
		return
	}
	var ids []int
	population := 0
	for i := range 9 {
		id := (at.Y+i/3-1)*side + at.X + i%3 - 1
		if n := b.tiles.Tile(0, id).Population(); n > 0 {
			ids = append(ids, id)
			population += n
		}
	}
	if population == 0 || population > maxFlotilla {
		return
	}
	var points []image.Point
	for _, id := range ids {
		for y := range tileSide {
			for row := *b.tiles.Tile(0, id).Row(y); row != 0; row &= row - 1 {
				points = append(points, image.Pt(id%side*tileSide+bits.TrailingZeros32(row), id/side*tileSide+y))
			}
		}
	}
	found := b.recognise(ash.Sorted(b.recogniser.Meter, points))
	if b.lift(&found, image.Point{}) == nil {
		return
	}
	for _, id := range ids {
		tile := b.tiles.Tile(0, id)
		b.edited(id, tile.Columns(), tile.Rows())
		*tile = step.Tile{}
	}
}

// lift adds a shape, once it is moved, to the ships and returns it. The caller must take its cells off the board.
// It returns nil if that is no ship, or meets one that is lifted.
func (b *Board) lift(found *shape, by image.Point) *ship {
	if found.body.Cycle == nil || !found.body.Moves() {
		return nil
	}
	body, mirrored := b.place(found, by)
	body = b.recogniser.Since(body, b.now)
	meets := func(other ash.Body) bool {
		span, ok := ash.Meeting(body, other)
		return ok && span.To >= b.now
	}
	if b.mirrored {
		mirrored = b.recogniser.Since(mirrored, b.now)
		if meets(mirrored) {
			return nil
		}
	}
	for i := range b.ships {
		if other := &b.ships[i]; meets(other.body) || b.mirrored && meets(other.image) {
			return nil
		}
	}
	b.safeUntil = 0
	b.ships = append(b.ships, ship{body: body, image: mirrored})
	return &b.ships[len(b.ships)-1]
}
