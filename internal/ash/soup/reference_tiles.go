package soup

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// How the reference mesh makes and drops its tiles.

// bytesPerTile is the memory for a tile's layers, links, place, index entry and lists.
const bytesPerTile = 2*128 + 2*16 + 16 + grid.BytesPerEntry/2 + 12

func (m *referenceMesh) Bytes() int64 { return bytesPerTile * int64(cap(m.layers[0])) }

func (m *referenceMesh) SetLimit(limit budget.Memory) { m.limit = limit }

// Close does nothing: the tiles are on Go's heap.
func (m *referenceMesh) Close() {}

// check returns an error if the context has ended, or the tiles have outgrown their memory.
func (m *referenceMesh) check(ctx context.Context) error {
	if !m.limit.Fits(float64(m.Bytes())) {
		return budget.ErrMemory
	}
	return ctx.Err()
}

// idAt returns the tile at a place, or 0.
func (m *referenceMesh) idAt(place image.Point) uint32 {
	return m.ids.Get(int64(place.X), int64(place.Y))
}

// linked returns the place that a link of a layer leads to: beside, above or below, or at the corner between those.
func linked(place image.Point, layer, link int) image.Point {
	offset := [3]image.Point{{1, 0}, {0, 1}, {1, 1}}[link]
	if layer == 0 {
		return place.Add(offset)
	}
	return place.Sub(offset)
}

// appendTile makes room for an empty tile that is asleep and has no links.
func (m *referenceMesh) appendTile(place image.Point) (id uint32) {
	id = uint32(len(m.places))
	m.places = append(m.places, place)
	for layer := range m.layers {
		m.layers[layer] = append(m.layers[layer], step.Tile{})
		m.links[layer] = append(m.links[layer], step.Links{})
	}
	if id%32 == 0 {
		m.awake = append(m.awake, 0)
	}
	return id
}

// truncate keeps the tiles below an id.
func (m *referenceMesh) truncate(end int) {
	m.places = m.places[:end]
	m.awake = m.awake[:(end+31)/32]
	for layer := range m.layers {
		m.layers[layer] = m.layers[layer][:end]
		m.links[layer] = m.links[layer][:end]
		m.counts[layer].forget()
	}
}

// newTile makes an empty tile where there is none, and links it with its neighbours.
func (m *referenceMesh) newTile(place image.Point) (id uint32) {
	m.cost += newTileCost
	id = m.appendTile(place)
	m.ids.Put(int64(place.X), int64(place.Y), id)
	m.mostTiles = max(m.mostTiles, len(m.places))
	for layer := range m.links {
		for link := range 3 {
			neighbour := m.idAt(linked(place, layer, link))
			setLink(&m.links[layer][id], link, neighbour)
			if neighbour != 0 {
				setLink(&m.links[1-layer][neighbour], link, id)
			}
		}
	}
	return id
}

// setLink leads a link to a tile, or to none if the id is 0.
func setLink(links *step.Links, link int, id uint32) {
	if id == 0 {
		links.To[link] = step.VoidTile
		links.Missing |= 1 << link
	} else {
		links.To[link] = id
		links.Missing &^= 1 << link
	}
}

// tidy drops the tiles that are empty and asleep, such as the wake of a glider. The rest keep their order.
func (m *referenceMesh) tidy() {
	m.cost += tidyCost * int64(len(m.places))
	m.newIDs = zeros(m.newIDs, len(m.places))
	newIDs := m.newIDs // 0 for a tile that goes
	m.ids.Clear()
	next := uint32(firstTile)
	for id := next; int(id) < len(newIDs); id++ {
		awake := m.awake.has(id)
		if !awake && m.layers[0][id] == (step.Tile{}) && m.layers[1][id] == (step.Tile{}) {
			continue
		}
		m.awake.remove(id)
		if awake {
			m.awake.add(next)
		}
		for layer := range m.layers {
			m.layers[layer][next] = m.layers[layer][id]
			m.links[layer][next] = m.links[layer][id]
		}
		place := m.places[id]
		m.places[next] = place
		m.ids.Put(int64(place.X), int64(place.Y), next)
		newIDs[id] = next
		next++
	}
	m.truncate(int(next))
	for _, links := range m.links {
		for id := firstTile; id < len(links); id++ {
			for link, old := range links[id].To {
				setLink(&links[id], link, newIDs[old])
			}
		}
	}
	m.scheduleTidy()
}

func (m *referenceMesh) scheduleTidy() { m.tidyAt = len(m.places) + len(m.places)/2 + 128 }

// zeros returns n of them, in the given storage if that is enough.
func zeros(storage []uint32, n int) []uint32 { return append(storage[:0], make([]uint32, n)...) }
