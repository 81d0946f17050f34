package tiles

import (
	"fmt"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options says how to run tiles.
type Options struct {
	Stepper *step.Stepper
	// Parity is that of the pattern's generation.
	Parity  uint
	Threads int
	Memory  budget.Memory
}

// ConversionCost is about how many nanoseconds Load and Save together take for each leaf.
const ConversionCost = 400

// SaveCost returns about how many nanoseconds Save and the next Load take.
func (e *Engine) SaveCost() float64 { return 2 * ConversionCost * float64(len(e.places)) }

// New returns an engine that holds nothing yet.
func New(opts Options) *Engine {
	return &Engine{
		stepper: opts.Stepper, memory: opts.Memory, parity: opts.Parity, unsettled: 2,
		threads: make([]thread, budget.Threads(opts.Threads)), places: make([]place, step.VoidTile+1),
	}
}

// Load returns an engine that holds the cells of a trimmed square.
// It gives up if the store stops.
func Load(f *quadtree.Store, sq quadtree.Square, opts Options) (*Engine, error) {
	if sq.Level > quadtree.MaxWalk {
		return nil, fmt.Errorf("%w: the pattern is too wide for tiles; HashLife can run it", budget.ErrMemory)
	}
	e := New(opts)
	e.x, e.y = sq.X, sq.Y
	const leavesPerTile = float64(step.TileSide*step.TileSide) / 256
	least := f.Survey(sq).Leaves / leavesPerTile
	err := e.memory.Check(least*bytesPerTile, "holding the pattern as tiles")
	if err == nil {
		e.index.Reserve(int(least))
		err = e.grow(int(least * 1.25))
	}
	if err == nil {
		err = e.fill(f, sq)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	e.tidyAt, e.Work = len(e.places)+len(e.places)/2+128, 0
	return e, nil
}

func (e *Engine) fill(f *quadtree.Store, sq quadtree.Square) error {
	const side = step.TileSide
	for top, leaves := range f.Bands(sq) {
		if f.Stopped() {
			return f.Err()
		}
		for _, p := range leaves {
			var ids [2][2]uint32 // of the tiles that the leaf overlaps
			for i, row := range f.Leaf(p.ID) {
				y, cells := top%side+int64(i), uint64(row)<<(p.X%side)
				for column := int64(0); cells != 0; column, cells = column+1, cells>>side {
					if cells&(1<<side-1) == 0 {
						continue
					}
					id := &ids[y/side][column]
					if *id == 0 {
						var err error
						if *id, err = e.tileAt(place{p.X/side + column, top/side + y/side}); err != nil {
							return err
						}
					}
					*e.layers[0].Items[*id].Row(int(y % side)) |= uint32(cells & (1<<side - 1))
				}
			}
		}
	}
	return nil
}

// tileAt returns the tile at a place, which it makes if there is none.
func (e *Engine) tileAt(p place) (uint32, error) {
	if id := e.index.Get(p.x, p.y); id != 0 {
		return id, nil
	}
	return e.add(p)
}

// Save puts the cells in a store, with leaves on the same lines as those that were loaded.
func (e *Engine) Save(s *quadtree.Store) quadtree.Square {
	const side = step.TileSide
	placed := quadtree.Builder{Memory: budget.Unlimited} // it is smaller than the tiles
	placed.Reserve(2 * len(e.places))
	cells := e.layers[e.layer].Items
	for id := step.VoidTile + 1; id < len(e.places); id++ {
		if id%4096 == 0 && s.Stopped() {
			return quadtree.Empty()
		}
		if cells[id] == (step.Tile{}) {
			continue
		}
		x, y := e.places[id].x*side+e.dx, e.places[id].y*side+e.dy
		for top := y &^ 15; top < y+side; top += 16 {
			var leaves [3]quadtree.Leaf
			for row := max(top, y); row < min(top+16, y+side); row++ {
				v := uint64(*cells[id].Row(int(row - y))) << (x & 15)
				leaves[0][row&15], leaves[1][row&15], leaves[2][row&15] = uint16(v), uint16(v>>16), uint16(v>>32)
			}
			for i := range leaves {
				placed.OrLeaf(x>>4+int64(i), top>>4, &leaves[i])
			}
		}
	}
	return s.Trim(placed.Build(s)).Moved(e.x, e.y)
}
