package soup

import (
	"context"
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
)

// How the cells of the reference mesh are counted, listed and taken out.

// A layerCount caches the live cells in each tile of a layer. It saves time, and changes no price.
type layerCount struct {
	// tiles has the count of each id below its length, and total has their sum.
	tiles []uint16
	total int
	stale tileSet // the tiles that have been stepped since they were counted
}

func (c *layerCount) forget() { *c = layerCount{tiles: c.tiles[:0], stale: c.stale[:0]} }

func (c *layerCount) markStale(tiles tileSet) {
	for i := range c.stale {
		c.stale[i] |= tiles[i]
	}
}

// update returns the population of a layer.
func (c *layerCount) update(layer []step.Tile) int {
	// Count again the tiles that have been stepped.
	for i, word := range c.stale {
		for ; word != 0; word &= word - 1 {
			if id := 32*i + bits.TrailingZeros32(word); id < len(c.tiles) {
				n := population(&layer[id])
				c.total += n - int(c.tiles[id])
				c.tiles[id] = uint16(n)
			}
		}
	}
	// Count the new ones.
	for id := len(c.tiles); id < len(layer); id++ {
		n := population(&layer[id])
		c.total += n
		c.tiles = append(c.tiles, uint16(n))
	}
	c.stale = zeros(c.stale, (len(layer)+31)/32)
	return c.total
}

func population(t *step.Tile) (n int) {
	for i := range t {
		rows := &t[i] // the compiler reads each pair of rows as one word
		n += bits.OnesCount64(uint64(rows[0]) | uint64(rows[1])<<32)
		n += bits.OnesCount64(uint64(rows[2]) | uint64(rows[3])<<32)
		n += bits.OnesCount64(uint64(rows[4]) | uint64(rows[5])<<32)
		n += bits.OnesCount64(uint64(rows[6]) | uint64(rows[7])<<32)
	}
	return n
}

func (m *referenceMesh) Population() int {
	m.cost += countCost * int64(len(m.places))
	return m.counts[m.present].update(m.layers[m.present])
}

func (m *referenceMesh) Sampler() func(context.Context) (int, error) {
	return func(ctx context.Context) (int, error) {
		_, err := m.Advance(ctx, generationsPerStep)
		return m.Population(), err
	}
}

// area returns the cells that a tile holds at present.
func (m *referenceMesh) area(id int) image.Rectangle {
	return image.Rect(0, 0, tileSide, tileSide).Add(m.places[id].Mul(tileSide).Add(m.corner))
}

func (m *referenceMesh) AppendCells(cells []image.Point, cursor int) (_ []image.Point, next int, more bool) {
	const tilesAtOnce = 64 // they hold fewer cells than ash.CopiedAtOnce
	next = min(cursor+tilesAtOnce, len(m.places))
	for id := max(cursor, firstTile); id < next; id++ {
		cells = m.appendLive(cells, id)
	}
	return cells, next, next < len(m.places)
}

func (m *referenceMesh) appendLive(cells []image.Point, id int) []image.Point {
	tile := &m.layers[m.present][id]
	corner := m.area(id).Min
	for y := range tileSide {
		for row := *tile.Row(y); row != 0; row &= row - 1 {
			cells = append(cells, corner.Add(image.Pt(bits.TrailingZeros32(row), y)))
		}
	}
	return cells
}

func (m *referenceMesh) Touches(r image.Rectangle) bool {
	placeOf := func(p image.Point) image.Point {
		x, _ := ash.FloorDiv(p.X-m.corner.X, tileSide)
		y, _ := ash.FloorDiv(p.Y-m.corner.Y, tileSide)
		return image.Pt(x, y)
	}
	first, last := placeOf(r.Min), placeOf(r.Max.Sub(image.Pt(1, 1)))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			if m.idAt(image.Pt(x, y)) != 0 {
				return true
			}
		}
	}
	return false
}

// Shed offers each patch of linked tiles that is awake, if it has at most these tiles and live cells.
const (
	maxPatchTiles = 8
	maxPatchCells = 40
)

func (m *referenceMesh) Shed(_ context.Context, take func([]image.Point, iter.Seq[image.Rectangle]) bool) error {
	m.makeWanted()
	m.tidy()
	const taken = 1 // in place of a patch
	m.patches = zeros(m.patches, len(m.places))
	patches := m.patches // each tile's, by the first tile in it that is awake
	for first := uint32(firstTile); int(first) < len(patches); first++ {
		if patches[first] != 0 || !m.awake.has(first) {
			continue
		}
		m.members = m.flood(m.members[:0], first, patches)
		if len(m.members) > maxPatchTiles {
			continue
		}
		cells := m.patchCells[:0]
		for _, id := range m.members {
			cells = m.appendLive(cells, int(id))
		}
		m.patchCells = cells
		others := func(yield func(image.Rectangle) bool) {
			for id := firstTile; id < len(patches); id++ {
				if patches[id] != first && patches[id] != taken && !yield(m.area(id)) {
					return
				}
			}
		}
		if len(cells) == 0 || len(cells) > maxPatchCells || !take(cells, others) {
			continue
		}
		for _, id := range m.members {
			m.layers[0][id], m.layers[1][id] = step.Tile{}, step.Tile{}
			m.awake.remove(id)
			patches[id] = taken
		}
	}
	if slices.Contains(patches, taken) {
		m.tidy()
	}
	return nil
}

// flood lists the tiles that links lead to from the first, and marks them as its patch.
func (m *referenceMesh) flood(members []uint32, first uint32, patches []uint32) []uint32 {
	members = append(members, first)
	patches[first] = first
	for i := 0; i < len(members); i++ {
		for _, links := range m.links {
			for _, next := range links[members[i]].To {
				if next != step.VoidTile && patches[next] == 0 {
					members = append(members, next)
					patches[next] = first
				}
			}
		}
	}
	return members
}
