package soup

import (
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// The reference mesh runs every soup, and measures its cost. It looks like package tiles, and must never be
// merged with it: that package may change how it lays tiles out and what it charges, and this one may not.
// Only how fast it runs may change.
//
// The plane is cut into tiles of 28 x 28 cells. A step takes two generations, and writes one of two layers from the
// other, so it replaces cells that are four generations old. Steps go forward and backward by turns: a tile reads the
// rims of its three neighbours to the east and south, or to the west and north, and its cells drift by 2 that way.
// A tile is awake for the next step if its cells, or a rim that it reads, differ from those that they replaced.

const (
	tileSide           = 28 // cells
	tileRim            = 4  // cells
	generationsPerStep = 2
	// sleepPeriod is what the period of a pattern divides once no tile is awake.
	sleepPeriod = 2 * generationsPerStep
	// margin is the cells between the top-left corner of a loaded pattern and that of its first tile.
	margin = 6
	// firstTile is the least id of a tile. Those below are the kernel's, and count as tiles in the prices.
	firstTile = 2
)

// The mesh relies on what step.Stepper.Tiles computes and wakes, and not on its speed or its price. This line does not
// compile if that kernel's tile changes its shape. The mesh then needs a kernel of its own for the shape above.
var _ = [tileSide][tileRim][firstTile]struct{}([step.TileSide][step.TileRim][step.VoidTile + 1]struct{}{})

// The prices. They have no unit, and are not to be brought into line with any machine.
const (
	stepCost    = 80 // for a step
	scanCost    = 3  // in a step, for each 32 tiles or part of that
	newTileCost = 60
	countCost   = 6  // for each tile, when the population is counted
	tidyCost    = 30 // for each tile, when those that are empty and asleep are dropped
)

// tileStepCost returns the price of each tile that is awake in a step.
func tileStepCost(r rule.Rule) int64 {
	if r == rule.Life() {
		return 38
	}
	if _, outerTotalistic := r.Counts(); outerTotalistic {
		return 64
	}
	return 166
}

// A referenceMesh is a stride.Mesh.
type referenceMesh struct {
	stepper      *step.Stepper
	tileStepCost int64
	cost         int64
	limit        budget.Memory

	// These have an item for each tile, by its id. A forward step reads layers[0], and follows links[0].
	places []image.Point // column and row
	layers [2][]step.Tile
	links  [2][]step.Links
	ids    grid.Index // by place
	// mostTiles is the most that ids has held.
	mostTiles int

	present int         // the layer that holds the present generation
	corner  image.Point // the top-left cell of the tile at place (0, 0)
	awake   tileSet
	// warmUp is the steps until the other layer is the past of the present one. Until then, all tiles are awake.
	warmUp int
	// wanted has the tiles whose rims changed toward a tile that does not exist; see step.Stepper.Tiles.
	wanted []uint32
	// The tiles that are empty and asleep are dropped once there are tidyAt, unless hold leaves that to Shed.
	tidyAt int
	hold   bool

	counts [2]layerCount
	// Scratch, for step, tidy and Shed.
	newIDs, patches, members []uint32
	stepping                 tileSet
	patchCells               []image.Point
}

// A tileSet has a bit for each id.
type tileSet []uint32

func (s tileSet) add(id uint32) { s[id/32] |= 1 << (id % 32) }

func (s tileSet) remove(id uint32) { s[id/32] &^= 1 << (id % 32) }

func (s tileSet) has(id uint32) bool { return s[id/32]>>(id%32)&1 != 0 }

func (s tileSet) isEmpty() bool {
	return !slices.ContainsFunc(s, func(word uint32) bool { return word != 0 })
}

func (s tileSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount32(word)
	}
	return n
}

func newReferenceMesh(r rule.Rule) *referenceMesh {
	return &referenceMesh{stepper: step.NewStepper(r, r), tileStepCost: tileStepCost(r)}
}

func (m *referenceMesh) Spent() int64 { return m.cost }

func (m *referenceMesh) Asleep() bool { return m.warmUp == 0 && m.awake.isEmpty() }

func (m *referenceMesh) Load(ctx context.Context, cells []image.Point, hold bool) error {
	// The index is cleared at each tidy, so one that a large soup has left would slow down the small ones after it.
	const maxKeptTiles = 64
	if m.mostTiles > maxKeptTiles {
		m.ids = grid.Index{}
		m.mostTiles = 0
	}
	m.ids.Clear()
	m.truncate(0)
	for range firstTile {
		m.appendTile(image.Point{})
	}
	m.wanted = m.wanted[:0]
	m.present = 0
	m.warmUp = 2
	m.hold = hold

	m.corner = image.Point{}
	for i, p := range cells {
		if i == 0 {
			m.corner = p
		}
		m.corner = image.Pt(min(m.corner.X, p.X), min(m.corner.Y, p.Y))
	}
	m.corner = m.corner.Sub(image.Pt(margin, margin))
	for _, p := range cells {
		p = p.Sub(m.corner)
		place := p.Div(tileSide)
		id := m.idAt(place)
		if id == 0 {
			id = m.newTile(place)
		}
		*m.layers[0][id].Row(p.Y % tileSide) |= 1 << (p.X % tileSide)
	}
	m.scheduleTidy()
	return m.check(ctx)
}

func (m *referenceMesh) Advance(ctx context.Context, generations int64) (done int64, err error) {
	// pollSteps is the steps between two checks. A check at each would cost small soups 1%, and a step of the largest
	// takes under a millisecond.
	const pollSteps = 32
	for steps := 0; done < generations; steps++ {
		if steps%pollSteps == 0 {
			if err := m.check(ctx); err != nil {
				return done, err
			}
		}
		n := int(min(generationsPerStep, generations-done))
		m.prepare(n)
		if left := generations - done; left >= sleepPeriod && m.awake.isEmpty() { // whole periods cost nothing
			done = generations - left%sleepPeriod
			continue
		}
		m.step(n)
		done += int64(n)
	}
	return done, nil
}

// prepare makes the tiles that a step needs, and wakes them.
func (m *referenceMesh) prepare(generations int) {
	m.makeWanted()
	if len(m.places) >= m.tidyAt && !m.hold {
		m.tidy()
	}
	if m.warmUp > 0 || generations < generationsPerStep {
		for id := uint32(firstTile); int(id) < len(m.places); id++ { // this takes in the tiles that it makes
			m.awake.add(id)
			m.spread(id, m.layers[m.present][id].Rims(m.present == 0))
		}
	}
}

// makeWanted makes and wakes the missing tiles that the last step asked for.
// Their order decides their ids, and those decide which ships are set aside first.
func (m *referenceMesh) makeWanted() {
	for _, entry := range slices.Backward(m.wanted) {
		m.spread(entry>>3, entry&7)
	}
	m.wanted = m.wanted[:0]
}

// spread makes and wakes the neighbours that read the given rims of a tile in the next step.
func (m *referenceMesh) spread(id, rims uint32) {
	back := 1 - m.present
	for link := range 3 {
		if rims>>link&1 == 0 {
			continue
		}
		reader := m.links[back][id].To[link]
		if reader == step.VoidTile {
			reader = m.newTile(linked(m.places[id], back, link))
		}
		m.awake.add(reader)
	}
}

// step runs the tiles that are awake for one generation or two.
func (m *referenceMesh) step(generations int) {
	if invariant.Checked {
		invariant.Assert(len(m.wanted) == 0, "a step runs before the tiles that it needs are made")
		invariant.Assert(len(m.awake) == (len(m.places)+31)/32, "the set of tiles that are awake has the wrong size")
	}
	from, to := m.present, 1-m.present
	m.counts[to].markStale(m.awake)
	m.stepping = append(m.stepping[:0], m.awake...)
	clear(m.awake)
	stepped := m.stepping.count()
	pass := step.TileStep{
		From: m.layers[from], To: m.layers[to], Links: m.links[from], Backward: from == 1, Generations: generations,
	}
	m.wanted = m.stepper.Tiles(&pass, m.stepping, 0, len(m.stepping), m.awake, slices.Grow(m.wanted, stepped))
	m.awake.remove(step.VoidTile)
	m.cost += stepCost + scanCost*int64(len(m.awake)) + m.tileStepCost*int64(stepped)

	drift := generations - from*tileRim
	m.corner = m.corner.Add(image.Pt(drift, drift))
	m.present = to
	m.warmUp = max(0, m.warmUp-1)
	if generations < generationsPerStep {
		m.warmUp = 2
	}
}
