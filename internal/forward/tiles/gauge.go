package tiles

import (
	"image"
	"math"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
)

// Bounds returns the least rectangle that holds the live cells of an engine that Load has made.
// All of it is zero if there are none.
func (e *Engine) Bounds() quadtree.Rect {
	var left, top int64 = math.MaxInt64, math.MaxInt64
	var right, bottom int64 = math.MinInt64, math.MinInt64
	tiles := e.present()
	for id := firstTile; id < len(tiles); id++ {
		if tiles[id] == (step.Tile{}) {
			continue
		}
		columns, rows := occupied(&tiles[id])
		x, y := e.corner(id)
		left = min(left, x+int64(bits.TrailingZeros32(columns)))
		right = max(right, x+int64(bits.Len32(columns)))
		top = min(top, y+int64(bits.TrailingZeros32(rows)))
		bottom = max(bottom, y+int64(bits.Len32(rows)))
	}
	if left > right {
		return quadtree.RectOf(image.Rectangle{})
	}
	r := quadtree.Rect{
		X: big.NewInt(left), Y: big.NewInt(top),
		W: big.NewInt(right - left), H: big.NewInt(bottom - top),
	}
	return r.Moved(e.x, e.y)
}

// occupied returns a bit for each column and for each row of a tile that has a live cell.
func occupied(t *step.Tile) (columns, rows uint32) {
	for y := range side {
		row := *t.Row(y)
		columns |= row
		rows |= min(row, 1) << y
	}
	return columns, rows
}
