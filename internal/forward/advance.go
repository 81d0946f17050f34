package forward

import (
	"context"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Throughout the package, a function that takes left runs some of those generations, and subtracts them from it.

// Advance runs n generations. With an error, the universe is at the last whole generation that it reached.
func (u *Universe) Advance(ctx context.Context, n *big.Int) (err error) {
	if n == nil || n.Sign() < 0 {
		return fmt.Errorf("cannot advance by %v generations", n)
	}
	u.fetchCells()
	end := new(big.Int).Add(u.d.Generation, n)
	left := new(big.Int).Set(n)
	// There is a second turn only if a bounded grid has become crowded.
	for left.Sign() > 0 && err == nil {
		if u.suitsDense(left) {
			err = u.advanceDense(ctx, left)
		} else {
			err = u.advanceOnPlane(ctx, left)
		}
		u.d.Generation = new(big.Int).Sub(end, left)
		if invariant.Checked {
			invariant.Assert(left.Sign() >= 0, "an engine has run more generations than were left")
			invariant.Assert(!u.onPlane || u.plane != nil && u.fetch == nil, "the cells are not in one place")
		}
	}
	return err
}

func (u *Universe) advanceDense(ctx context.Context, left *big.Int) error {
	d, err := u.densePattern(ctx)
	if err != nil {
		return err
	}
	opts := dense.Options{
		Rule:     d.Phases(u.shape),
		Grid:     u.topology,
		Threads:  u.Threads,
		Memory:   u.Memory,
		Progress: u.Progress,
	}
	if d.Cells != u.inputCells { // the engine counts the grid that it is given
		opts.Held = float64(u.inputBytes)
	}
	var undone *big.Int
	if u.hasFixedFrame() {
		u.fetch, undone, err = dense.AdvanceLazily(ctx, d.Cells, left, opts)
	} else {
		var out dense.Placed
		out, undone, err = dense.AdvanceOpen(ctx, dense.Placed{Grid: d.Cells, X: d.X, Y: d.Y}, left, opts)
		d.Cells = out.Grid
		d.X, d.Y = out.X, out.Y
		d.Placed = true
	}
	u.d = d
	u.lastEngine = Dense
	left.Set(undone)
	if err == nil {
		u.fetchCells()
	}
	return err
}

// densePattern returns the present generation at a bit a cell. If the cells are on the plane, they leave it.
func (u *Universe) densePattern(ctx context.Context) (pattern.Data, error) {
	if u.onPlane {
		t, err := u.plane.export(ctx)
		if err != nil {
			return pattern.Data{}, err
		}
		u.leavePlane(t)
	}
	if u.d.Sparse == nil {
		return u.d, nil
	}
	d, err := u.Pattern()
	if err != nil {
		return pattern.Data{}, err
	}
	return d.Dense(u.Memory)
}

func (u *Universe) advanceOnPlane(ctx context.Context, left *big.Int) (err error) {
	if !u.onPlane {
		if err := u.enterPlane(ctx); err != nil {
			return err
		}
	}
	p := u.plane // an error on a bounded grid may take the cells off it
	if u.shape == geom.Plane {
		err = p.advance(ctx, left, u.Progress)
	} else {
		err = u.advanceWithEdges(ctx, left)
	}
	u.lastEngine = p.lastEngine
	return err
}

// enterPlane moves the cells from d to a new plane. If it fails, they are still in d.
func (u *Universe) enterPlane(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	u.Close() // a plane that could not be loaded
	u.plane = newPlane(u.d.Phases(u.shape), u.Options)
	u.plane.hold(u.inputBytes)
	if err := u.plane.load(ctx, u.d); err != nil {
		return err
	}
	// Only the frame is still of use.
	frame := u.d.Frame()
	u.d.Cells = nil
	u.d.Sparse = &pattern.Sparse{W: frame.W, H: frame.H}
	u.onPlane = true
	return nil
}

// leavePlane closes the plane, and puts the given cells in d.
func (u *Universe) leavePlane(t *quadtree.Tree) {
	u.d = u.d.WithTree(t, u.frameOf(t.Bounds()))
	u.Close()
	u.plane = nil
	u.onPlane = false
}
