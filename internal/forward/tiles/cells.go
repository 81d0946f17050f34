package tiles

import (
	"context"
	"image"
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
)

// Reset replaces the pattern with a list of cells, and keeps the storage.
func (e *Engine) Reset(ctx context.Context, cells []image.Point) error {
	const side = step.TileSide
	if len(e.places) > 256 { // an index that large takes long to clear, again and again
		e.index = grid.Index{}
	}
	e.index.Clear()
	if e.due != nil {
		e.gather()
		clear(e.due[:e.words()])
	} else if err := e.grow(0); err != nil {
		return err
	}
	for i := range e.threads {
		e.threads[i].wanted = e.threads[i].wanted[:0]
	}
	e.places, e.layer, e.unsettled, e.dx, e.dy = e.places[:step.VoidTile+1], 0, 2, 0, 0
	e.Hold = false
	for i, p := range cells {
		if i == 0 || int64(p.X)-6 < e.dx {
			e.dx = int64(p.X) - 6 // so that a soup of 16 x 16 starts in the middle of one tile
		}
		if i == 0 || int64(p.Y)-6 < e.dy {
			e.dy = int64(p.Y) - 6
		}
	}
	id, last := uint32(0), place{-1, -1}
	for i, p := range cells {
		if i%pollEvery == pollEvery-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		x, y := uint64(int64(p.X)-e.dx), uint64(int64(p.Y)-e.dy)
		if at := (place{int64(x / side), int64(y / side)}); at != last {
			var err error
			if id, err = e.tileAt(at); err != nil {
				return err
			}
			last = at
		}
		*e.layers[0].Items[id].Row(int(y % side)) |= 1 << (x % side)
	}
	e.tidyAt = len(e.places) + len(e.places)/2 + 128
	return nil
}

func (e *Engine) present() []step.Tile { return e.layers[e.layer].Items[:len(e.places)] }

// Population returns the number of live cells.
func (e *Engine) Population() (n int) {
	tiles := e.present()
	for id := step.VoidTile + 1; id < len(tiles); id++ {
		n += population(&tiles[id])
	}
	e.Work += countCost * int64(len(tiles))
	return n
}

func population(t *step.Tile) (n int) {
	v := (*[4][4]uint64)(unsafe.Pointer(t))
	for i := range v {
		n += bits.OnesCount64(v[i][0]) + bits.OnesCount64(v[i][1]) + bits.OnesCount64(v[i][2]) + bits.OnesCount64(v[i][3])
	}
	return n
}

// AppendCells appends the live cells of some tiles, in no order, counted as those of Reset were.
// The cursor starts at 0. While there are more tiles, the next call takes the cursor that this one returns.
func (e *Engine) AppendCells(cells []image.Point, cursor int) (_ []image.Point, next int, more bool) {
	const tilesAtOnce = 64 // they hold at most 50,000 cells
	next = min(cursor+tilesAtOnce, len(e.places))
	for id := max(cursor, step.VoidTile+1); id < next; id++ {
		cells = e.appendTile(cells, id)
	}
	return cells, next, next < len(e.places)
}

func (e *Engine) appendTile(cells []image.Point, id int) []image.Point {
	tile, corner := &e.present()[id], e.area(id).Min
	for i, pair := range (*[16]uint64)(unsafe.Pointer(tile)) {
		for lane := i % 4 * 2; pair != 0 && lane < i%4*2+2; lane++ {
			for row := tile[i/4][lane]; row != 0; row &= row - 1 {
				cells = append(cells, corner.Add(image.Pt(bits.TrailingZeros32(row), 4*lane+i/4)))
			}
		}
	}
	return cells
}
