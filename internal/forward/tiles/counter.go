package tiles

import (
	"context"
	"image"
	"math"
	"math/bits"
)

// A Counter follows an engine's population from step to step. It counts only the tiles that have run.
// Nothing else may advance or reset the engine while it is in use.
type Counter struct {
	engine *Engine
	// counts has the live cells of each tile in each layer, and totals has their sums.
	counts [2][]uint16
	totals [2]int
	// compactions is the engine's number when each layer was last counted in full, or -1 before that.
	compactions [2]int

	ran   tileSet       // the tiles that ran in the last step
	cells []image.Point // scratch
}

// NewCounter returns a counter for an engine.
func NewCounter(e *Engine) *Counter { return &Counter{engine: e, compactions: [2]int{-1, -1}} }

// Step runs two generations, and returns the population. It counts as much work as Advance and Population would.
func (c *Counter) Step(ctx context.Context) (int, error) {
	e := c.engine
	e.beforeStep = func() { c.ran = append(c.ran[:0], e.awake[:e.words()]...) }
	_, err := e.Advance(ctx, 2)
	e.beforeStep = nil
	if err != nil {
		return 0, err
	}
	tiles := e.present()
	layer := e.layer
	e.Work += countCost * int64(len(tiles))

	// If the tiles have new ids, start again as if all had run.
	if c.compactions[layer] != e.compactions {
		c.compactions[layer] = e.compactions
		c.counts[layer] = c.counts[layer][:0]
		c.totals[layer] = 0
		for i := range c.ran {
			c.ran[i] = math.MaxUint32
		}
	}

	// Count those that ran. A new tile's old count is 0.
	counts := c.counts[layer]
	counts = append(counts, make([]uint16, len(tiles)-len(counts))...)
	for id := range c.ranTiles {
		n := tiles[id].Population()
		c.totals[layer] += n - int(counts[id])
		counts[id] = uint16(n)
	}
	c.counts[layer] = counts
	return c.totals[layer], nil
}

// Changed yields the live cells of each tile that ran in the last step, in storage that it uses again.
// The other tiles are as they were two steps before.
func (c *Counter) Changed(yield func([]image.Point) bool) {
	for id := range c.ranTiles {
		c.cells = c.engine.appendTile(c.cells[:0], id)
		if !yield(c.cells) {
			return
		}
	}
}

func (c *Counter) ranTiles(yield func(id int) bool) {
	for word, ran := range c.ran {
		for ; ran != 0; ran &= ran - 1 {
			id := 32*word + bits.TrailingZeros32(ran)
			if id >= firstTile && id < len(c.engine.places) && !yield(id) {
				return
			}
		}
	}
}
