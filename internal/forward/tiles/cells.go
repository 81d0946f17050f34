package tiles

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	// startMargin is the cells between a new pattern and the top and left of its first tile.
	// It puts a soup of 16 x 16 in the middle of one tile.
	startMargin = 6
	// maxKeptIndex is the most tiles whose index Reset keeps. With more, one large pattern would leave
	// each small one after it a large index to clear. With fewer, the index would be grown again for most soups.
	maxKeptIndex = 256
)

// Reset replaces the pattern with a list of cells, and keeps the storage.
func (e *Engine) Reset(ctx context.Context, cells []image.Point) error {
	if err := e.removeAll(); err != nil {
		return err
	}
	if len(cells) > 0 {
		least := cells[0]
		for _, p := range cells {
			least.X = min(least.X, p.X)
			least.Y = min(least.Y, p.Y)
		}
		e.dx = int64(least.X) - startMargin
		e.dy = int64(least.Y) - startMargin
	}

	// The next cell is mostly in the same tile, which saves looking that up.
	var id uint32
	last := place{-1, -1}
	for i, p := range cells {
		if i%pollEvery == pollEvery-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		x := uint64(int64(p.X) - e.dx)
		y := uint64(int64(p.Y) - e.dy)
		if at := (place{int64(x / side), int64(y / side)}); at != last {
			var err error
			id, err = e.tileAt(at)
			if err != nil {
				return err
			}
			last = at
		}
		*e.layers[0].Items[id].Row(int(y % side)) |= 1 << (x % side)
	}
	e.planCompaction()
	if invariant.Checked {
		e.check()
	}
	return nil
}

// removeAll leaves the engine with no tiles, and with storage for some.
func (e *Engine) removeAll() error {
	if len(e.places) > maxKeptIndex {
		e.index = grid.Index{}
	}
	e.index.Clear()
	if e.awake == nil {
		if err := e.grow(minCapacity); err != nil {
			return err
		}
	}
	words := e.words()
	clear(e.awake[:words])
	for i := range e.threads {
		t := &e.threads[i]
		clear(t.woken[:words])
		t.wanted = t.wanted[:0]
	}
	e.places = e.places[:firstTile]
	e.layer = 0
	e.fullSteps = 2
	e.dx, e.dy = 0, 0
	e.Hold = false
	e.gauges = [2]gauge{}
	return nil
}

// Population returns the number of live cells.
func (e *Engine) Population() (n int) {
	tiles := e.present()
	for id := firstTile; id < len(tiles); id++ {
		n += tiles[id].Population()
	}
	e.Work += countCost * int64(len(tiles))
	return n
}

// AppendCells appends the live cells of some tiles, in no order, in the coordinates that Reset was given.
// The cursor starts at 0. While there are more tiles, the next call takes the cursor that this one returns.
func (e *Engine) AppendCells(cells []image.Point, cursor int) (_ []image.Point, next int, more bool) {
	const tilesAtOnce = 64 // about 50,000 cells at most, between the caller's looks at its limits
	next = min(cursor+tilesAtOnce, len(e.places))
	for id := max(cursor, firstTile); id < next; id++ {
		cells = e.appendTile(cells, id)
	}
	return cells, next, next < len(e.places)
}

func (e *Engine) appendTile(cells []image.Point, id int) []image.Point {
	return e.present()[id].AppendCells(cells, e.area(id).Min)
}

// HasAll reports whether some cells are all alive, in the coordinates that Reset was given.
func (e *Engine) HasAll(cells []image.Point) bool {
	// The next cell is mostly in the same tile, which saves looking that up.
	var tile *step.Tile
	var area image.Rectangle
	for _, p := range cells {
		if !p.In(area) {
			at := e.placeOf(p.X, p.Y)
			id := int(e.index.Get(at.x, at.y))
			if id == 0 {
				return false
			}
			tile, area = &e.present()[id], e.area(id)
		}
		if *tile.Row(p.Y - area.Min.Y)>>(p.X-area.Min.X)&1 == 0 {
			return false
		}
	}
	return true
}
