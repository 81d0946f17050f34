package tiles

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// bytesPerTile is the memory for a tile's layers, links, place, index entry and lists, without those of the threads.
const bytesPerTile = 2*128 + 2*16 + 16 + grid.BytesPerEntry/2

// Bytes returns the memory that the engine takes.
func (e *Engine) Bytes() int64 { return e.bytesFor(len(e.links[1].Items)) }

// SetLimit changes the memory that the engine may grow to.
func (e *Engine) SetLimit(memory budget.Memory) { e.memory = memory }

func (e *Engine) bytesFor(tiles int) int64 {
	return int64(tiles) * int64(bytesPerTile+5*len(e.threads))
}

// beside returns the place that link i of a layer leads to.
func (p place) beside(layer, i int) place {
	way := int64(1 - 2*layer)
	return place{p.x + way*int64((i+1)&1), p.y + way*int64((i+1)>>1)}
}

// spread makes and wakes the neighbours that read the given rims of a tile in the next step.
func (e *Engine) spread(id, rims uint32) error {
	for i := range 3 {
		if rims>>i&1 == 0 {
			continue
		}
		next := e.links[1-e.layer].Items[id].To[i]
		if next == step.VoidTile {
			var err error
			if next, err = e.add(e.places[id].beside(1-e.layer, i)); err != nil {
				return err
			}
		}
		e.wake(next)
	}
	return nil
}

// add makes an empty tile where there is none, and links it with its neighbours.
func (e *Engine) add(p place) (uint32, error) {
	if len(e.places) >= len(e.links[1].Items) {
		if err := e.grow(2 * len(e.places)); err != nil {
			return 0, err
		}
	}
	id := uint32(len(e.places))
	e.places = append(e.places, p)
	e.index.Put(p.x, p.y, id)
	for layer := range e.layers {
		e.layers[layer].Items[id] = step.Tile{}
		var links step.Links
		for i := range links.To {
			q := p.beside(layer, i)
			if links.To[i] = e.index.Get(q.x, q.y); links.To[i] == 0 {
				links.To[i], links.Missing = step.VoidTile, links.Missing|1<<i
				continue
			}
			back := &e.links[1-layer].Items[links.To[i]]
			back.To[i], back.Missing = id, back.Missing&^(1<<i)
		}
		e.links[layer].Items[id] = links
	}
	e.Work += 60
	return id, nil
}

func (e *Engine) grow(n int) error {
	n = max(16, n)
	if !e.memory.Fits(float64(e.bytesFor(n))) {
		n = int(e.memory.Bytes() / e.bytesFor(1))
	}
	if n <= len(e.places) || n > 1<<28 {
		return e.memory.Exceeded("the pattern's area")
	}
	defer func() { // the arrays may have moved, even if some could not grow
		for i := range e.passes {
			e.passes[i] = step.TilePass{From: e.layers[i].Items, To: e.layers[1-i].Items, Links: e.links[i].Items, Backward: i == 1}
		}
	}()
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
		t.woken = append(t.woken, make([]uint32, n/32+1-len(t.woken))...)
		t.wanted = slices.Grow(t.wanted, n-len(t.wanted))
		t.ids = slices.Grow(t.ids, idsAtOnce+32-len(t.ids))[:idsAtOnce+32]
	}
	e.due = append(e.due, make([]uint32, n/32+1-len(e.due))...)
	return nil
}

// tidy drops the tiles that are empty and asleep, such as the wake of a glider.
func (e *Engine) tidy() {
	e.gather()
	moved := make([]uint32, len(e.places)) // 0 for a tile that goes
	e.index.Clear()
	kept := uint32(step.VoidTile + 1)
	for id := kept; int(id) < len(moved); id++ {
		due := e.due[id/32] >> (id % 32) & 1
		if e.due[id/32] &^= 1 << (id % 32); due == 0 && e.layers[0].Items[id] == (step.Tile{}) && e.layers[1].Items[id] == (step.Tile{}) {
			continue
		}
		for i := range e.layers {
			e.layers[i].Items[kept], e.links[i].Items[kept] = e.layers[i].Items[id], e.links[i].Items[id]
		}
		p := e.places[id]
		e.places[kept], moved[id] = p, kept
		e.index.Put(p.x, p.y, kept)
		e.due[kept/32] |= due << (kept % 32)
		kept++
	}
	for layer := range e.links {
		for id := step.VoidTile + 1; id < int(kept); id++ {
			links := &e.links[layer].Items[id]
			for i, next := range links.To {
				if links.To[i] = moved[next]; moved[next] == 0 {
					links.To[i], links.Missing = step.VoidTile, links.Missing|1<<i
				}
			}
		}
	}
	e.tidied++
	e.Work += 30 * int64(len(moved))
	e.places, e.tidyAt = e.places[:kept], int(kept+kept/2)+128
}
