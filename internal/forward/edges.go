package forward

import (
	"context"
	"errors"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// Tiles and HashLife know of no edges. On a bounded grid they run freely for as long as no cell can get past one.
// While some cell is on an edge, each generation gets a ring of ghost cells, and is then cut back to the grid.

// A checkpoint is an earlier generation, kept to find a cycle by Brent's method.
type checkpoint struct {
	tree *quadtree.Tree // nil if there is none
	left *big.Int
	turn int
}

// advanceWithEdges runs the generations in left. It stops early if the grid has become crowded.
func (u *Universe) advanceWithEdges(ctx context.Context, left *big.Int) error {
	p := u.plane
	defer p.hold(u.inputBytes)
	var kept checkpoint
	for turn := 1; left.Sign() > 0; turn++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.toHash(ctx); err != nil {
			return err
		}
		live := p.hash.Bounds(p.sq)

		// If the checkpoint has come back, skip all whole periods.
		again, err := p.isAt(ctx, kept, live, left)
		if err != nil {
			return err
		}
		if again {
			period := new(big.Int).Sub(kept.left, left)
			rest := new(big.Int).Mod(left, period)
			p.record(left, new(big.Int).Sub(left, rest), p.lastEngine)
			kept.tree = nil
			continue
		}

		// On turns 1, 2, 4 and so on, take a new checkpoint and see whether the grid is crowded.
		if turn >= 2*kept.turn {
			kept.tree = nil // its memory may be needed for the new one
			p.hold(u.inputBytes)
			t, err := p.export(ctx)
			if err != nil {
				return err
			}
			kept = checkpoint{t, new(big.Int).Set(left), turn}
			p.hold(u.inputBytes + counted(t.Bytes()))
			p.crowded = u.isCrowded(t, pattern.DenseBytes(u.extent(live)))
			if p.crowded {
				return nil
			}
		}

		if err := u.advanceToEdge(ctx, live, left); err != nil {
			return err
		}
		if u.Progress != nil {
			u.Progress(left)
		}
	}
	return nil
}

// isAt reports whether the cells, whose bounds are live, are those of a checkpoint and in the same phase.
func (p *plane) isAt(ctx context.Context, c checkpoint, live quadtree.Rect, left *big.Int) (bool, error) {
	if c.tree == nil || !live.Equal(c.tree.Bounds()) || c.left.Bit(0) != left.Bit(0) {
		return false, nil
	}
	old, err := p.build(ctx, func() quadtree.Square {
		return p.hash.Window(p.hash.Import(c.tree), p.sq.X, p.sq.Y, p.sq.Level)
	})
	return old.Root == p.sq.Root, err
}

// extent returns the grid, which along a side that has no end reaches a cell beyond the live ones.
func (u *Universe) extent(live quadtree.Rect) quadtree.Rect {
	if u.hasFixedFrame() {
		return u.d.Frame()
	}
	return u.d.OnGrid(live.Grown(1))
}

// advanceToEdge runs until a cell may be on an edge, or for one generation if one is.
func (u *Universe) advanceToEdge(ctx context.Context, live quadtree.Rect, left *big.Int) error {
	grid := u.extent(live)
	free := u.freeGenerations(live, grid, left)
	if free.Sign() > 0 {
		left.Sub(left, free)
		err := u.plane.advance(ctx, free, nil)
		left.Add(left, free) // those that did not run
		return err
	}
	if err := u.stepWithGhosts(ctx, grid); err != nil {
		return err
	}
	left.Sub(left, big.NewInt(1))
	return nil
}

// freeGenerations returns, as a new number, how many of the generations left can run with no cell passing an edge.
// That is the narrowest gap between the live cells and an edge, since nothing moves faster than a cell a generation.
func (u *Universe) freeGenerations(live, grid quadtree.Rect, left *big.Int) *big.Int {
	free := new(big.Int).Set(left)
	if live.Empty() {
		return free
	}
	narrow := func(from, to *big.Int) {
		if gap := new(big.Int).Sub(to, from); gap.Cmp(free) < 0 {
			free = gap
		}
	}
	if u.topology.Width > 0 {
		narrow(grid.X, live.X)
		narrow(live.EndX(), grid.EndX())
	}
	if u.topology.Height > 0 {
		narrow(grid.Y, live.Y)
		narrow(live.EndY(), grid.EndY())
	}
	return free
}

// stepWithGhosts runs one generation, or none: cells with their ghosts are no generation of the grid,
// so with an error it goes back to a copy.
func (u *Universe) stepWithGhosts(ctx context.Context, grid quadtree.Rect) error {
	const maxBits = quadtree.MaxWalk - 4 // a square may be some levels larger than its cells
	if grid.W.BitLen() > maxBits || grid.H.BitLen() > maxBits {
		return errors.New("the pattern is over 2^56 cells long, which is the limit on a bounded grid")
	}
	p := u.plane
	before, err := p.export(ctx)
	if err != nil {
		return err
	}
	held := p.heldBytes
	p.hold(held + counted(before.Bytes()))
	defer p.hold(held)

	err = p.replace(ctx, func() quadtree.Square { return p.hash.Union(p.sq, u.ghosts(grid)) })
	if err == nil {
		err = p.advance(ctx, big.NewInt(1), nil)
	}
	if err == nil {
		err = p.replace(ctx, func() quadtree.Square { return p.hash.Trim(p.hash.Clip(p.sq, grid)) })
	}
	if err != nil {
		u.leavePlane(before)
	}
	return err
}

// ghosts returns the live cells of the ring around the grid.
func (u *Universe) ghosts(grid quadtree.Rect) quadtree.Square {
	store := u.plane.hash.Store
	ring := quadtree.Builder{Memory: u.plane.memory}
	cells := u.plane.sq.Moved(new(big.Int).Neg(grid.X), new(big.Int).Neg(grid.Y))
	w, h := int(grid.W.Int64()), int(grid.H.Int64())
	edges := []image.Rectangle{
		image.Rect(0, 0, w, 1), image.Rect(0, h-1, w, h),
		image.Rect(0, 0, 1, h), image.Rect(w-1, 0, w, h),
	}
	for _, edge := range edges {
		part := store.Trim(store.Clip(cells, quadtree.RectOf(edge)))
		for x, y := range store.Cells(part) {
			u.addGhosts(&ring, image.Pt(int(part.X.Int64()+x), int(part.Y.Int64()+y)))
		}
	}
	return ring.Build(store).Moved(grid.X, grid.Y)
}

// addGhosts adds each place outside the grid that wraps to a cell. Wrap has no inverse, but joining edges keeps
// neighbours together. So a cell's ghosts lie beside the cells that are its neighbours across an edge.
func (u *Universe) addGhosts(ring *quadtree.Builder, cell image.Point) {
	around := func(p image.Point, i int) image.Point { return p.Add(image.Pt(i%3-1, i/3-1)) }
	for i := range 9 {
		beside := around(cell, i)
		neighbour, joined := u.topology.Wrap(beside)
		if !joined || neighbour == beside {
			continue
		}
		for j := range 9 {
			ghost := around(neighbour, j)
			if of, _ := u.topology.Wrap(ghost); of == cell && ghost != cell {
				ring.Or(int64(ghost.X), int64(ghost.Y), 1)
			}
		}
	}
}
