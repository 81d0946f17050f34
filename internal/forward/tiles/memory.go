package tiles

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// bytesPerTile is the memory for a tile's two layers, its two sets of links, its place, its entry in the index,
	// and its figures in the two gauges.
	bytesPerTile = 2*128 + 2*16 + 16 + grid.BytesPerEntry/2 + 2*12
	// threadBytesPerTile is what each thread adds to that: an entry of wanted, and a bit of woken.
	threadBytesPerTile = 5
	// minCapacity spares a small pattern the first few doublings.
	minCapacity = 16
	// maxCapacity lets an id fit in an entry of wanted.
	maxCapacity = 1 << 28
)

// Bytes returns the memory that the engine takes.
func (e *Engine) Bytes() int64 { return e.bytesFor(e.capacity()) }

// SetLimit changes the memory that the engine may grow to.
func (e *Engine) SetLimit(memory budget.Memory) { e.memory = memory }

func (e *Engine) bytesFor(tiles int) int64 {
	return int64(tiles) * int64(bytesPerTile+threadBytesPerTile*len(e.threads))
}

// capacity returns the number of ids that there is room for. It reads the array that grows last.
func (e *Engine) capacity() int { return len(e.links[1].Items) }

// grow raises the capacity to n, or to what the limit allows. It fails if that leaves no room for another tile.
func (e *Engine) grow(n int) error {
	n = max(minCapacity, n)
	if !e.memory.Fits(float64(e.bytesFor(n))) {
		n = int(e.memory.Bytes() / e.bytesFor(1))
	}
	if n <= len(e.places) || n > maxCapacity {
		return e.memory.Exceeded("the pattern's area")
	}
	defer e.setDirections() // the arrays may have moved, even if some could not grow
	for i := range e.layers {
		if err := e.layers[i].Grow(n); err != nil {
			return err
		}
		if err := e.links[i].Grow(n); err != nil {
			return err
		}
	}
	for i := range e.threads {
		t := &e.threads[i]
		t.woken = t.woken.grown(n)
		t.wanted = slices.Grow(t.wanted, n-len(t.wanted)) // the kernel needs room for an entry from every tile
	}
	e.awake = e.awake.grown(n)
	return nil
}

// grown returns the set with room for n ids.
func (s tileSet) grown(n int) tileSet { return append(s, make(tileSet, n/32+1-len(s))...) }

func (e *Engine) setDirections() {
	for i := range e.directions {
		e.directions[i] = step.TileStep{
			From:     e.layers[i].Items,
			To:       e.layers[1-i].Items,
			Links:    e.links[i].Items,
			Backward: i == 1,
		}
	}
}
