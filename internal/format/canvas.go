package format

import (
	"image"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
)

// A canvas is a grid that grows as it is drawn on, within a memory limit.
type canvas struct {
	memory budget.Memory
	cells  *grid.Grid // nil until the first reserve
}

// reserve makes room for w x h cells.
func (c *canvas) reserve(w, h int) error {
	if c.cells == nil {
		c.cells = grid.New(0, 0)
	}
	if w <= c.cells.W && h <= c.cells.H {
		return nil
	}
	// Doubling keeps the copying linear. Near the limit, smaller steps use the room that is left.
	for _, share := range []int{1, 16} {
		roomW, roomH := grown(c.cells.W, w, share), grown(c.cells.H, h, share)
		if c.memory.Fits(grid.Bytes(roomW, roomH) + grid.Bytes(c.cells.W, c.cells.H)) {
			c.cells = c.cells.Crop(image.Rect(0, 0, roomW, roomH))
			return nil
		}
	}
	need := grid.Bytes(grown(c.cells.W, w, 16), grown(c.cells.H, h, 16)) + grid.Bytes(c.cells.W, c.cells.H)
	return c.memory.Check(need, "a frame of %d x %d cells", max(w, c.cells.W), max(h, c.cells.H))
}

func grown(have, need, share int) int {
	if need <= have {
		return have
	}
	return max(need, have+have/share)
}

// fill makes n cells alive, from (x, y) on.
func (c *canvas) fill(x, y, n int) error {
	if err := c.reserve(x+n, y+1); err != nil {
		return err
	}
	c.cells.Row(y).Fill(x, n)
	return nil
}

// finish returns the w x h grid that was drawn. Nothing may have been drawn outside it.
func (c *canvas) finish(w, h int) (*grid.Grid, error) {
	if err := c.reserve(w, h); err != nil {
		return nil, err
	}
	return c.cells.Shrink(w, h), nil
}

// finishIfUsed is finish, but returns nil for a canvas that was never drawn on.
func (c *canvas) finishIfUsed(w, h int) (*grid.Grid, error) {
	if c.cells == nil {
		return nil, nil
	}
	return c.finish(w, h)
}
