package tiles

import (
	"context"
	"image"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/simd/step"
)

// An island is a set of tiles that links join, such as those of a glider that has left the rest behind.
// The calls here use the coordinates that Reset was given.

// The most tiles and live cells in an island that Shed offers. With fewer, the common ships would not be offered
// wherever they lie across tiles. With more, the caller would look at more islands that are no ship.
const (
	maxIslandTiles = 8
	maxIslandCells = 40
)

// area returns the cells that a tile holds at present.
func (e *Engine) area(id int) image.Rectangle {
	x, y := e.corner(id)
	return image.Rect(int(x), int(y), int(x)+side, int(y)+side)
}

// Touches reports whether a tile, even an empty one, overlaps a small rectangle.
func (e *Engine) Touches(r image.Rectangle) bool {
	first := e.placeOf(r.Min.X, r.Min.Y)
	last := e.placeOf(r.Max.X-1, r.Max.Y-1)
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			if e.index.Get(x, y) != 0 {
				return true
			}
		}
	}
	return false
}

// placeOf returns the place of the tile that would hold a cell at present.
func (e *Engine) placeOf(x, y int) place {
	floor := func(cells int64) int64 {
		if cells < 0 {
			cells -= side - 1
		}
		return cells / side
	}
	return place{floor(int64(x) - e.dx), floor(int64(y) - e.dy)}
}

// Shed drops the tiles that are empty and asleep, and offers the caller each small island of
// linked tiles that is awake: its cells, in no order, and the areas of all other tiles. If take
// returns true, the island is removed. The caller must see to it that it has no effect on the rest.
func (e *Engine) Shed(
	ctx context.Context, take func(cells []image.Point, others iter.Seq[image.Rectangle]) bool,
) error {
	if err := e.makeWanted(ctx); err != nil {
		return err
	}
	e.compact()

	// islands has, for each tile, the id that its island was found from. That is never one of these.
	const unseen, taken = 0, step.VoidTile
	islands := make([]uint32, len(e.places))
	members := make([]uint32, 0, 64)
	var cells []image.Point
	someTaken := false
	for first := uint32(firstTile); int(first) < len(islands); first++ {
		if islands[first] != unseen || !e.awake.has(first) {
			continue
		}
		members = e.floodFill(members[:0], first, islands)
		cells = e.appendIfSmall(cells[:0], members)
		if len(cells) == 0 {
			continue
		}
		others := func(yield func(image.Rectangle) bool) {
			for id := firstTile; id < len(islands); id++ {
				if islands[id] != first && islands[id] != taken && !yield(e.area(id)) {
					return
				}
			}
		}
		if !take(cells, others) {
			continue
		}
		// Leave its tiles empty and asleep, for the compaction to drop.
		for _, id := range members {
			e.layers[0].Items[id] = step.Tile{}
			e.layers[1].Items[id] = step.Tile{}
			e.awake.remove(id)
			islands[id] = taken
		}
		someTaken = true
	}
	if someTaken {
		e.compact()
	}
	return nil
}

// floodFill lists the tiles that links lead to from the first, and marks them as its island.
func (e *Engine) floodFill(members []uint32, first uint32, islands []uint32) []uint32 {
	members = append(members, first)
	islands[first] = first
	for i := 0; i < len(members); i++ {
		for layer := range e.links {
			for _, next := range e.links[layer].Items[members[i]].To {
				if next != step.VoidTile && islands[next] == 0 {
					members = append(members, next)
					islands[next] = first
				}
			}
		}
	}
	return members
}

// appendIfSmall appends the live cells of an island, if it is small enough to offer.
func (e *Engine) appendIfSmall(cells []image.Point, members []uint32) []image.Point {
	if len(members) > maxIslandTiles {
		return cells
	}
	alive := 0
	for _, id := range members {
		alive += e.present()[id].Population()
	}
	if alive == 0 || alive > maxIslandCells {
		return cells
	}
	cells = slices.Grow(cells, alive)
	for _, id := range members {
		cells = e.appendTile(cells, int(id))
	}
	return cells
}
