package tiles

import (
	"fmt"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Load returns an engine that holds the cells of a trimmed square.
// It gives up if the store stops.
func Load(store *quadtree.Store, sq quadtree.Square, opts Options) (*Engine, error) {
	if sq.Level > quadtree.MaxWalk {
		return nil, fmt.Errorf("%w: the pattern is too wide for tiles; HashLife can run it", budget.ErrMemory)
	}
	e := New(opts)
	e.x, e.y = sq.X, sq.Y
	err := e.reserve(store.Survey(sq).Leaves)
	if err == nil {
		err = e.fill(store, sq)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	e.planCompaction()
	e.Work = 0 // the caller counts ConversionCost
	if invariant.Checked {
		e.check()
	}
	return e, nil
}

// reserve makes room for the tiles that have the area of some leaves, and a quarter more for those at their edge.
func (e *Engine) reserve(leaves float64) error {
	const tileArea = float64(side*side) / (quadtree.LeafSide * quadtree.LeafSide) // in leaves
	tiles := leaves / tileArea
	if err := e.memory.Check(tiles*bytesPerTile, "holding the pattern as tiles"); err != nil {
		return err
	}
	e.index.Reserve(int(tiles))
	return e.grow(int(tiles * 1.25))
}

// fill adds the cells of a square, a row of leaves at a time.
func (e *Engine) fill(store *quadtree.Store, sq quadtree.Square) error {
	for top, leaves := range store.Bands(sq) {
		if store.Stopped() {
			return store.Err()
		}
		for _, leaf := range leaves {
			if err := e.addLeaf(store.Leaf(leaf.ID), leaf.X, top); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLeaf adds the cells of a leaf whose top-left cell is (left, top). Neither is negative.
func (e *Engine) addLeaf(leaf *quadtree.Leaf, left, top int64) (err error) {
	const tileRow = 1<<side - 1
	// A leaf overlaps up to 2 x 2 tiles. Each is looked up when its first live cell comes.
	first := place{left / side, top / side}
	var ids [2][2]uint32
	for i, row := range leaf {
		// Y and the bits of cells count from the corner of the first tile.
		y := top%side + int64(i)
		cells := uint64(row) << (left % side)
		for column := int64(0); cells != 0; column++ {
			part := uint32(cells & tileRow)
			cells >>= side
			if part == 0 {
				continue
			}
			id := &ids[y/side][column]
			if *id == 0 {
				*id, err = e.tileAt(place{first.x + column, first.y + y/side})
				if err != nil {
					return err
				}
			}
			*e.layers[0].Items[*id].Row(int(y % side)) |= part
		}
	}
	return nil
}

// Save puts the cells in a store, with leaves on the same lines as those that were loaded.
// So HashLife finds the results that it had for whatever has not changed.
func (e *Engine) Save(store *quadtree.Store) quadtree.Square {
	const pollTiles = 4096                                // between two looks at the store: a few milliseconds' worth
	builder := quadtree.Builder{Memory: budget.Unlimited} // it is smaller than the tiles
	builder.Reserve(liveLeavesInTile * len(e.places))
	tiles := e.present()
	for id := firstTile; id < len(tiles); id++ {
		if id%pollTiles == 0 && store.Stopped() {
			return quadtree.Empty()
		}
		if tiles[id] != (step.Tile{}) {
			x, y := e.corner(id)
			saveTile(&builder, &tiles[id], x, y)
		}
	}
	return store.Trim(builder.Build(store)).Moved(e.x, e.y)
}

// saveTile adds the cells of a tile whose top-left cell is (x, y). It overlaps up to 3 x 3 leaves.
func saveTile(builder *quadtree.Builder, t *step.Tile, x, y int64) {
	const inLeaf = quadtree.LeafSide - 1 // masks a coordinate, even a negative one
	for top := y &^ inLeaf; top < y+side; top += quadtree.LeafSide {
		var leaves [3]quadtree.Leaf
		for row := max(top, y); row < min(top+quadtree.LeafSide, y+side); row++ {
			cells := uint64(*t.Row(int(row - y))) << (x & inLeaf)
			leaves[0][row&inLeaf] = uint16(cells)
			leaves[1][row&inLeaf] = uint16(cells >> quadtree.LeafSide)
			leaves[2][row&inLeaf] = uint16(cells >> (2 * quadtree.LeafSide))
		}
		for i := range leaves {
			builder.OrLeaf(x>>quadtree.LeafLevel+int64(i), top>>quadtree.LeafLevel, &leaves[i])
		}
	}
}
