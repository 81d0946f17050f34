package tiles

import (
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// check asserts the first four invariants of an Engine. It looks at every tile, so it is called only where all
// are visited anyway: after loading, and around a compaction.
func (e *Engine) check() {
	for layer := range e.layers {
		invariant.Assert(e.layers[layer].Items[step.VoidTile] == step.Tile{}, "the void tile has a live cell")
	}
	for id := firstTile; id < len(e.places); id++ {
		p := e.places[id]
		invariant.Assert(e.index.Get(p.x, p.y) == uint32(id), "the index does not lead to a tile")
		for layer := range e.layers {
			e.checkLinks(id, layer)
			checkPadding(&e.layers[layer].Items[id])
		}
	}
	for id := len(e.places); id < 32*e.words(); id++ {
		invariant.Assert(!e.awake.has(uint32(id)), "a tile that does not exist is awake")
	}
}

func (e *Engine) checkLinks(id, layer int) {
	links := e.links[layer].Items[id]
	for i, next := range links.To {
		q := e.places[id].beside(layer, i)
		want := max(e.index.Get(q.x, q.y), step.VoidTile)
		invariant.Assert(next == want, "a link does not lead to the tile beside")
		markedMissing := links.Missing>>i&1 != 0
		invariant.Assert(markedMissing == (next == step.VoidTile), "a link and its bit in Missing disagree")
	}
}

func checkPadding(t *step.Tile) {
	for y := range 32 {
		row := *t.Row(y)
		invariant.Assert(row>>side == 0 && (y < side || row == 0), "a tile has a live cell in its padding")
	}
}
