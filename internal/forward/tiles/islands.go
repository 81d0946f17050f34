package tiles

import (
	"context"
	"image"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/simd/step"
)

// The calls here count cells as those of Reset were counted.

// The most tiles and live cells in an island that Shed offers.
const (
	islandTiles = 8
	islandCells = 40
)

// area returns the cells that a tile holds at present.
func (e *Engine) area(id int) image.Rectangle {
	x, y := int(e.places[id].x*step.TileSide+e.dx), int(e.places[id].y*step.TileSide+e.dy)
	return image.Rect(x, y, x+step.TileSide, y+step.TileSide)
}

// Touches reports whether a tile, even an empty one, overlaps a small rectangle.
func (e *Engine) Touches(r image.Rectangle) bool {
	tile := func(cell int, corner int64) int64 {
		n := int64(cell) - corner
		return (n - n>>63&(step.TileSide-1)) / step.TileSide // rounded down
	}
	for y := tile(r.Min.Y, e.dy); y <= tile(r.Max.Y-1, e.dy); y++ {
		for x := tile(r.Min.X, e.dx); x <= tile(r.Max.X-1, e.dx); x++ {
			if e.index.Get(x, y) != 0 {
				return true
			}
		}
	}
	return false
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
	e.tidy()
	const taken = 1
	islands := make([]uint32, len(e.places)) // each tile's, by the first tile in it
	members, cells, shed := make([]uint32, 0, 64), []image.Point(nil), false
	for first := uint32(step.VoidTile + 1); int(first) < len(islands); first++ {
		if islands[first] != 0 || !e.isDue(first) {
			continue
		}
		if members = e.flood(members[:0], first, islands); len(members) > islandTiles {
			continue
		}
		alive := 0
		for _, id := range members {
			alive += population(&e.present()[id])
		}
		if alive == 0 || alive > islandCells {
			continue
		}
		cells = slices.Grow(cells[:0], alive)
		for _, id := range members {
			cells = e.appendTile(cells, int(id))
		}
		others := func(yield func(image.Rectangle) bool) {
			for id := step.VoidTile + 1; id < len(islands); id++ {
				if islands[id] != first && islands[id] != taken && !yield(e.area(id)) {
					return
				}
			}
		}
		if take(cells, others) {
			for _, id := range members {
				e.layers[0].Items[id], e.layers[1].Items[id], islands[id], shed = step.Tile{}, step.Tile{}, taken, true
				e.due[id/32] &^= 1 << (id % 32)
			}
		}
	}
	if shed {
		e.tidy()
	}
	return nil
}

// flood marks and lists the tiles that links lead to from the first.
func (e *Engine) flood(members []uint32, first uint32, islands []uint32) []uint32 {
	members, islands[first] = append(members, first), first
	for i := 0; i < len(members); i++ {
		for layer := range e.links {
			for _, next := range e.links[layer].Items[members[i]].To {
				if next != step.VoidTile && islands[next] == 0 {
					members, islands[next] = append(members, next), first
				}
			}
		}
	}
	return members
}
