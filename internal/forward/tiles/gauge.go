package tiles

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
)

// A gauge remembers the population and the bounds of one layer, so that the next measure reads only the tiles that
// have run in between.
type gauge struct {
	// ran has those tiles. It is nil until the layer is first measured, and again once the tiles have new ids.
	ran tileSet
	// tiles has the figures of each tile, and words those of the tiles in each word of a tileSet.
	tiles []tileFigures
	words []figures
}

// tileFigures is the population of a tile, and a bit for each of its columns and rows that has a live cell.
type tileFigures struct{ population, columns, rows uint32 }

// Figures is the population of some tiles, and their bounds from the top-left cell of tile (0, 0).
type figures struct {
	population int
	bounds     image.Rectangle
}

func (f *figures) add(population int, bounds image.Rectangle) {
	f.population += population
	f.bounds = f.bounds.Union(bounds)
}

// noteStep must precede each step that writes the layer.
func (g *gauge) noteStep(awake tileSet) {
	if g.ran == nil {
		return
	}
	g.ran = append(g.ran, make(tileSet, len(awake)-len(g.ran))...)
	for i, w := range awake {
		g.ran[i] |= w
	}
}

// Measure returns the population of an engine that Load has made, and the least rectangle that holds its live cells.
// All of that is zero if there are none.
func (e *Engine) Measure() (population int, bounds quadtree.Rect) {
	g, tiles := &e.gauges[e.layer], e.present()
	if g.ran == nil {
		g.ran = slices.Repeat(tileSet{math.MaxUint32}, e.words())
		g.tiles, g.words = g.tiles[:0], g.words[:0]
	}
	// A tile that was made since the last measure is empty, unless it has run.
	g.tiles = append(g.tiles, make([]tileFigures, len(tiles)-len(g.tiles))...)
	g.words = append(g.words, make([]figures, e.words()-len(g.words))...)

	var total figures
	for word := range g.ran {
		if g.ran[word] != 0 {
			g.update(word, tiles, e.places)
		}
		total.add(g.words[word].population, g.words[word].bounds)
	}
	if total.population == 0 {
		return 0, quadtree.RectOf(image.Rectangle{})
	}
	bounds = quadtree.RectOf(total.bounds.Add(image.Pt(int(e.dx), int(e.dy))))
	bounds.X.Add(bounds.X, e.x)
	bounds.Y.Add(bounds.Y, e.y)
	return total.population, bounds
}

// update works out the figures of one word anew.
func (g *gauge) update(word int, tiles []step.Tile, places []place) {
	var sum figures
	for id := max(32*word, firstTile); id < min(32*word+32, len(tiles)); id++ {
		f := &g.tiles[id]
		if g.ran.has(uint32(id)) {
			*f = tileFigures{columns: tiles[id].Columns()}
			if f.columns != 0 {
				f.population, f.rows = uint32(tiles[id].Population()), tiles[id].Rows()
			}
		}
		if f.population == 0 {
			continue
		}
		x, y := int(places[id].x)*side, int(places[id].y)*side
		first := image.Pt(x+bits.TrailingZeros32(f.columns), y+bits.TrailingZeros32(f.rows))
		sum.add(int(f.population), image.Rectangle{first, image.Pt(x+bits.Len32(f.columns), y+bits.Len32(f.rows))})
	}
	g.words[word] = sum
	g.ran[word] = 0
}
