package forward

import (
	"context"
	"errors"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// The engines of the plane know of no edges. On a bounded grid they run freely
// for as long as no cell can get past one. While some cell is on an edge, each
// generation gets a ring of ghosts, and is then cut back to the grid.

// advanceGlued runs the generations in left, and counts them off. It stops early if the grid has become crowded.
func (u *Universe) advanceGlued(ctx context.Context, left *big.Int) error {
	p := u.plane
	var kept struct { // for Brent's method
		tree *quadtree.Tree
		left *big.Int
		turn int
	}
	defer p.hold(u.input)
	for turn := 1; left.Sign() > 0; turn++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.toHash(ctx); err != nil {
			return err
		}
		live := p.hash.Bounds(p.sq)
		if kept.tree != nil && live.Equal(kept.tree.Bounds()) && kept.left.Bit(0) == left.Bit(0) {
			old, err := p.making(ctx, func() quadtree.Square {
				return p.hash.Window(p.hash.Import(kept.tree), p.sq.X, p.sq.Y, p.sq.Level)
			})
			if err != nil {
				return err
			}
			if old.Root == p.sq.Root {
				rest := new(big.Int).Mod(left, kept.left.Sub(kept.left, left))
				p.count(left, rest.Sub(left, rest), p.engine)
				kept.tree = nil
				continue
			}
		}
		if turn >= 2*kept.turn {
			kept.tree = nil
			p.hold(u.input)
			t, err := p.export(ctx)
			if err != nil {
				return err
			}
			kept.tree, kept.left, kept.turn = t, new(big.Int).Set(left), turn
			p.hold(u.input + counted(t.Bytes()))
			if p.crowded = u.crowds(t, pattern.DenseBytes(u.extent(live))); p.crowded {
				return nil
			}
		}
		if err := u.glueOnce(ctx, live, left); err != nil {
			return err
		}
		if u.Progress != nil {
			u.Progress(left)
		}
	}
	return nil
}

// extent returns the grid, which along a side that has no end reaches a cell beyond the live ones.
func (u *Universe) extent(live quadtree.Rect) quadtree.Rect {
	if u.framed() {
		return u.d.Frame()
	}
	return u.d.OnGrid(quadtree.Rect{X: pattern.Plus(live.X, -1), Y: pattern.Plus(live.Y, -1), W: pattern.Plus(live.W, 2), H: pattern.Plus(live.H, 2)})
}

// glueOnce runs until a cell may be on an edge, or for one generation if one is.
func (u *Universe) glueOnce(ctx context.Context, live quadtree.Rect, left *big.Int) error {
	p, grid, free := u.plane, u.extent(live), new(big.Int).Set(left)
	for i, gap := range [4][2]*big.Int{{live.X, grid.X}, {grid.EndX(), live.EndX()}, {live.Y, grid.Y}, {grid.EndY(), live.EndY()}} {
		if d := new(big.Int).Sub(gap[0], gap[1]); [2]int{u.surface.Width, u.surface.Height}[i/2] > 0 && !live.Empty() && d.Cmp(free) < 0 {
			free = d
		}
	}
	if free.Sign() > 0 {
		left.Sub(left, free)
		err := p.advance(ctx, free, nil)
		left.Add(left, free)
		return err
	}
	if grid.W.BitLen() > quadtree.MaxWalk-4 || grid.H.BitLen() > quadtree.MaxWalk-4 {
		return errors.New("the pattern is over 2^56 cells long, which is the limit on a bounded grid")
	}
	// Ghosts are no generation of the grid, so the step is taken whole or not at all.
	before, err := p.export(ctx)
	if err != nil {
		return err
	}
	defer p.hold(p.held)
	p.hold(p.held + counted(before.Bytes()))
	err = p.change(ctx, func() quadtree.Square { return p.hash.Union(p.sq, u.ghosts(grid)) })
	if err == nil {
		err = p.advance(ctx, big.NewInt(1), nil)
	}
	if err == nil {
		err = p.change(ctx, func() quadtree.Square { return p.hash.Trim(p.hash.Clip(p.sq, grid)) })
	}
	if err != nil {
		u.leavePlane(before)
		return err
	}
	left.Sub(left, big.NewInt(1))
	return nil
}

// change replaces the cells.
func (p *plane) change(ctx context.Context, work func() quadtree.Square) error {
	if err := p.toHash(ctx); err != nil {
		return err
	}
	sq, err := p.making(ctx, work)
	if err == nil {
		p.sq = sq
	}
	return err
}

// ghosts returns the live cells of the ring around the grid.
func (u *Universe) ghosts(grid quadtree.Rect) quadtree.Square {
	s, ring := u.plane.hash.Store, quadtree.Builder{Memory: u.plane.memory}
	inside := image.Rect(0, 0, int(grid.W.Int64()), int(grid.H.Int64()))
	cells := u.plane.sq.Moved(new(big.Int).Neg(grid.X), new(big.Int).Neg(grid.Y))
	w, h := inside.Dx(), inside.Dy()
	for _, edge := range []image.Rectangle{image.Rect(0, 0, w, 1), image.Rect(0, h-1, w, h), image.Rect(0, 0, 1, h), image.Rect(w-1, 0, w, h)} {
		part := s.Trim(s.Clip(cells, quadtree.RectOf(edge)))
		for x, y := range s.Cells(part) {
			// Joining edges keeps neighbours together, so a cell's ghosts lie beside the cells that lie beside it.
			cell := image.Pt(int(part.X.Int64()+x), int(part.Y.Int64()+y))
			for i := range 9 {
				beside := cell.Add(image.Pt(i%3-1, i/3-1))
				far, joined := u.surface.Wrap(beside)
				for j := 0; j < 9 && joined && far != beside; j++ {
					ghost := far.Add(image.Pt(j%3-1, j/3-1))
					if of, _ := u.surface.Wrap(ghost); of == cell && ghost != cell {
						ring.Or(int64(ghost.X), int64(ghost.Y), 1)
					}
				}
			}
		}
	}
	return ring.Build(s).Moved(grid.X, grid.Y)
}
