package tiles

import (
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// beside returns the place that link i of a layer leads to: (1, 0), (0, 1) or (1, 1) away, or the opposite in layer 1.
func (p place) beside(layer, i int) place {
	sign := int64(1 - 2*layer)
	dx := int64((i + 1) & 1)
	dy := int64((i + 1) >> 1)
	return place{p.x + sign*dx, p.y + sign*dy}
}

// tileAt returns the tile at a place, which it makes if there is none.
func (e *Engine) tileAt(p place) (uint32, error) {
	if id := e.index.Get(p.x, p.y); id != 0 {
		return id, nil
	}
	return e.add(p)
}

// add makes an empty tile where there is none, and links it with its neighbours.
func (e *Engine) add(p place) (uint32, error) {
	if invariant.Checked {
		invariant.Assert(e.index.Get(p.x, p.y) == 0, "a second tile is made at one place")
	}
	if len(e.places) >= e.capacity() {
		if err := e.grow(2 * len(e.places)); err != nil {
			return 0, err
		}
	}
	id := uint32(len(e.places))
	e.places = append(e.places, p)
	e.index.Put(p.x, p.y, id)
	for layer := range e.layers {
		e.layers[layer].Items[id] = step.Tile{}
		links := &e.links[layer].Items[id]
		*links = step.Links{}
		for i := range links.To {
			q := p.beside(layer, i)
			neighbour := e.index.Get(q.x, q.y)
			if neighbour == 0 {
				unlink(links, i)
				continue
			}
			// The neighbour's link i in the other layer leads back.
			links.To[i] = neighbour
			back := &e.links[1-layer].Items[neighbour]
			back.To[i] = id
			back.Missing &^= 1 << i
		}
	}
	e.Work += addCost
	return id, nil
}

// unlink notes that link i leads to no tile.
func unlink(links *step.Links, i int) {
	links.To[i] = step.VoidTile
	links.Missing |= 1 << i
}

// compact drops the tiles that are empty and asleep, such as those behind a glider. The rest get new ids.
func (e *Engine) compact() {
	e.mergeWoken()
	if invariant.Checked {
		e.check()
	}

	// Slide the tiles that stay together, in their order.
	newIDs := make([]uint32, len(e.places)) // 0 for a tile that goes
	e.index.Clear()
	kept := uint32(firstTile)
	for id := kept; int(id) < len(newIDs); id++ {
		awake := e.awake.has(id)
		if !awake && e.layers[0].Items[id] == (step.Tile{}) && e.layers[1].Items[id] == (step.Tile{}) {
			continue
		}
		for i := range e.layers {
			e.layers[i].Items[kept] = e.layers[i].Items[id]
			e.links[i].Items[kept] = e.links[i].Items[id]
		}
		p := e.places[id]
		e.places[kept] = p
		e.index.Put(p.x, p.y, kept)
		if awake {
			e.awake.remove(id)
			e.awake.add(kept)
		}
		newIDs[id] = kept
		kept++
	}
	e.places = e.places[:kept]

	// Give their links the new ids.
	for layer := range e.links {
		for id := firstTile; id < len(e.places); id++ {
			links := &e.links[layer].Items[id]
			for i, next := range links.To {
				links.To[i] = newIDs[next]
				if newIDs[next] == 0 {
					unlink(links, i)
				}
			}
		}
	}

	e.compactions++
	e.gauges[0].ran, e.gauges[1].ran = nil, nil
	e.Work += compactCost * int64(len(newIDs))
	e.planCompaction()
	if invariant.Checked {
		e.check()
	}
}

// planCompaction has the next compaction wait until there are half as many tiles again, and minNewTiles more.
func (e *Engine) planCompaction() {
	// With fewer, a small pattern is compacted every few steps. With more, a lone glider trails more empty tiles.
	const minNewTiles = 128
	e.compactAt = len(e.places) + len(e.places)/2 + minNewTiles
}
