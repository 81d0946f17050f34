// Package tiles advances the plane by computing only the tiles in which something changes.
//
// Each tile has two layers, and a step writes one from the other, two
// generations on. Stepping forward, a tile reads the rims of its neighbours to the east,
// the south and the south-east, and its new cells lie two cells further that way.
// The next step goes backward, and mirrors that. So a tile has three neighbours at a time, and not eight.
//
// A step replaces cells that are four generations old. If they stay the same,
// the tile sleeps until a neighbour's rim changes: still lifes and blinkers cost nothing.
// A tile that does not exist is empty and asleep.
//
// An engine is filled from a quadtree by [Load], or from a list of cells by [Engine.Reset].
package tiles

import (
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// Period is what the period of a pattern divides once all its tiles sleep.
	Period = 4
	// side is that of a tile, in cells.
	side = step.TileSide
	// firstTile is the lowest id of a tile that has a place.
	firstTile = step.VoidTile + 1
	// pollEvery is how many tiles or cells are placed between two looks at the context: some milliseconds' worth.
	pollEvery = 1 << 14
)

// Options says how to run tiles.
type Options struct {
	Stepper *step.Stepper
	// Parity is that of the pattern's generation.
	Parity  uint
	Threads int
	Memory  budget.Memory
}

// An Engine holds a pattern as tiles. It must be closed.
//
// A tile's id is its position in layers, links and places. Ids last until the next compaction. The invariants are:
//
//  1. The index leads from each tile's place to its id.
//  2. A link leads to the tile at the place beside, or else to the void tile and has its bit set in Missing.
//  3. The void tile is empty, and so is the padding of every tile.
//  4. Only a tile that exists is awake.
//  5. Once a step is prepared, a tile that is asleep or missing would get from it the cells that it has already.
//
// The first four are asserted in check.go. The last takes a step to check, so a test does that.
type Engine struct {
	stepper *step.Stepper
	memory  budget.Memory
	// Work counts what has been done, in rough nanoseconds of one thread.
	Work int64
	// Hold keeps every tile until Shed, so that the tiles show where live cells have been. Reset clears it.
	Hold bool

	// A forward step reads layers[0] and follows links[0]. Directions has those arrays as the kernel takes them.
	layers     [2]arena.Array[step.Tile]
	links      [2]arena.Array[step.Links]
	directions [2]step.TileStep
	// layer is the one that holds the present generation.
	layer  int
	places []place
	index  grid.Index

	compactAt   int // the number of tiles at which the next compaction is due
	compactions int
	gauges      [2]gauge // for each layer
	// beforeStep, if set, is called once awake has all the tiles of a step.
	beforeStep func()

	// The top-left cell of tile (0, 0) is (x+dx, y+dy). Steps move dx and dy to and fro.
	x, y   *big.Int
	dx, dy int64
	parity uint
	// fullSteps is the number of steps in which every tile must still run. A tile may sleep only when the layer
	// that a step replaces is four generations old, and that takes two steps from a new start.
	fullSteps int

	threads []thread
	// awake has the tiles that the next step must run, but for those that are still in some thread's woken.
	awake tileSet
	cuts  []int // scratch: the words of awake at which the parts of a step begin
}

// A place is a tile's column and row.
type place struct{ x, y int64 }

// A thread notes what its parts of a step wake, so that threads write to nothing that they share.
type thread struct {
	woken  tileSet
	wanted []uint32  // see step.Stepper.Tiles
	_      [128]byte // keeps the next thread out of these cache lines
}

// A tileSet has a bit for each id.
type tileSet []uint32

func (s tileSet) add(id uint32)      { s[id/32] |= 1 << (id % 32) }
func (s tileSet) remove(id uint32)   { s[id/32] &^= 1 << (id % 32) }
func (s tileSet) has(id uint32) bool { return s[id/32]>>(id%32)&1 != 0 }

// New returns an engine that holds nothing yet.
func New(opts Options) *Engine {
	return &Engine{
		stepper:   opts.Stepper,
		memory:    opts.Memory,
		parity:    opts.Parity,
		fullSteps: 2,
		threads:   make([]thread, budget.Threads(opts.Threads)),
		places:    make([]place, firstTile),
	}
}

// Close gives the engine's memory back.
func (e *Engine) Close() {
	for i := range e.layers {
		e.layers[i].Free()
		e.links[i].Free()
	}
}

// present returns the tiles of the present generation, by id.
func (e *Engine) present() []step.Tile { return e.layers[e.layer].Items[:len(e.places)] }

// corner returns the top-left cell that a tile holds at present, counted from (e.x, e.y).
func (e *Engine) corner(id int) (x, y int64) {
	p := e.places[id]
	return p.x*side + e.dx, p.y*side + e.dy
}

// words returns how many words of a tileSet are in use.
func (e *Engine) words() int { return (len(e.places) + 31) / 32 }
