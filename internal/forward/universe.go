// Package forward runs a pattern forward in any world. It chooses among the
// dense engine, tiles and HashLife, and moves the cells from one to another.
package forward

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The engines. The empty name stands for Auto.
const (
	Auto  = "auto"
	Dense = "dense"
	Tiles = "tiles"
	Hash  = "hash"
)

// Options says how to run a pattern.
type Options struct {
	World   pattern.World
	Engine  string
	Threads int
	Memory  budget.Memory
	// Progress, if set, is told often how many generations the present call has left. It must not keep the number.
	Progress func(left *big.Int)
}

// A Universe is a pattern under way. It must be closed.
type Universe struct {
	Options
	// d always has the present generation. Its cells are out of date while the plane holds them.
	d       pattern.Data
	shape   geom.Shape
	surface geom.Topology
	plane   *plane // nil until it is needed
	onPlane bool
	// fetch, if set, gets d's cells from a dense run that was interrupted.
	// That takes time, and they may never be wanted.
	fetch  func() *grid.Grid
	engine string
	// input is the bytes of the pattern that the universe began with, which its caller may still hold.
	input int64
	first *grid.Grid // its cells, if it is dense
}

// New returns a universe that holds d.
func New(d pattern.Data, opts Options) (_ *Universe, err error) {
	u := &Universe{Options: opts, engine: Dense, input: counted(patternBytes(d)), first: d.Cells}
	switch opts.Engine {
	case "":
		u.Engine = Auto
	case Dense, Tiles, Hash:
		u.engine = opts.Engine
	case Auto:
	default:
		return nil, fmt.Errorf("engine %q is not known; use auto, dense, tiles or hash", opts.Engine)
	}
	if d, u.shape, err = d.In(opts.World, opts.Memory); err != nil {
		return nil, err
	}
	if u.shape == geom.Free {
		return nil, errors.New("the free world has no future, since nothing is known outside the frame; use the plane, a box or a torus")
	}
	if err := d.CheckKnown(); err != nil {
		return nil, err
	}
	u.d = d.Successor()
	u.surface, err = d.Surface(u.shape)
	return u, err
}

// Close gives the universe's memory back.
func (u *Universe) Close() {
	u.fetch = nil
	if u.plane != nil {
		u.plane.close()
	}
}

// Generation returns the present generation, which the caller must not change.
func (u *Universe) Generation() *big.Int { return u.d.Generation }

// LastEngine names the engine that ran last.
func (u *Universe) LastEngine() string { return u.engine }

// framed reports whether the frame stays as it is. An empty frame is a box or a torus too.
func (u *Universe) framed() bool {
	return u.surface.Finite() || u.shape != geom.Plane && u.d.Topology.Shape == geom.Plane
}

// frameOf returns the frame of a generation whose live cells have the given bounds.
func (u *Universe) frameOf(live quadtree.Rect) quadtree.Rect {
	if u.framed() {
		return u.d.Frame()
	}
	return u.d.OnGrid(live)
}

// leavePlane closes the plane, whose cells are given.
func (u *Universe) leavePlane(t *quadtree.Tree) {
	u.d = u.d.WithTree(t, u.frameOf(t.Bounds()))
	u.Close()
	u.plane, u.onPlane = nil, false
}

func (u *Universe) catchUp() {
	if u.fetch != nil {
		u.d.Cells, u.fetch = u.fetch(), nil
	}
}

// Pattern returns the present generation. Along a side that has no end, its frame is that of the live cells.
func (u *Universe) Pattern() (pattern.Data, error) {
	u.catchUp()
	if !u.onPlane {
		d, err := u.d.InFrame(u.frameOf(u.d.Live()), u.Memory)
		d.Placed = d.Placed || !u.framed()
		return d, err
	}
	t, err := u.plane.export(context.Background())
	if err != nil {
		return pattern.Data{}, err
	}
	return u.d.WithTree(t, u.frameOf(t.Bounds())), nil
}

// Advance runs n generations. With an error, the universe is at the last whole generation that it reached.
func (u *Universe) Advance(ctx context.Context, n *big.Int) (err error) {
	if n == nil || n.Sign() < 0 {
		return fmt.Errorf("cannot advance by %v generations", n)
	}
	u.catchUp()
	for left := new(big.Int).Set(n); left.Sign() > 0 && err == nil; {
		before := new(big.Int).Set(left)
		if u.suitsDense(left) {
			err = u.advanceDense(ctx, left)
		} else {
			err = u.advanceSparse(ctx, left)
		}
		u.d.Generation = before.Add(u.d.Generation, before.Sub(before, left))
	}
	return err
}

const (
	// smallGrid is the bytes of a bounded grid that is run densely however empty it is.
	smallGrid = 2 << 20
	// A bounded grid is crowded once it has a live leaf for so many of its bytes.
	bytesPerLeaf = 1024
	// shortRun is the most generations for which a crowded pattern on the plane is not worth turning into tiles.
	shortRun = 256
)

func (u *Universe) suitsDense(left *big.Int) bool {
	frame := u.d.Frame()
	switch {
	case u.framed() && frame.Empty(), u.d.Phases(u.shape)[0].HasB0(): // where B0 holds as it stands, nothing is sparse
		return true
	case u.Engine != Auto:
		return u.Engine == Dense
	case u.shape == geom.Plane:
		suits := !u.onPlane && u.d.Sparse == nil && left.Cmp(big.NewInt(shortRun)) <= 0 &&
			4*left.Int64() <= int64(min(u.d.Cells.W, u.d.Cells.H)) && float64(u.d.Cells.Population()) >= frame.Area()/16 &&
			u.Memory.Fits(12*pattern.DenseBytes(frame))
		if !suits {
			return false
		}
		_, counts := u.d.Rule.Counts()
		return counts
	case u.onPlane:
		return u.plane.crowded
	}
	bytes := pattern.DenseBytes(frame)
	return u.d.Sparse == nil || bytes <= smallGrid || u.crowds(u.d.Sparse.Alive, bytes)
}

// crowds reports whether some cells make a bounded grid of so many bytes quicker to run densely.
func (u *Universe) crowds(t *quadtree.Tree, bytes float64) bool {
	return u.Engine == Auto && bytes <= t.Survey(t.Square).Leaves*bytesPerLeaf && u.Memory.Fits(6*bytes)
}

func (u *Universe) advanceDense(ctx context.Context, left *big.Int) error {
	if u.onPlane {
		t, err := u.plane.export(ctx)
		if err != nil {
			return err
		}
		u.leavePlane(t)
	}
	d, err := u.d, error(nil)
	if d.Sparse != nil {
		if d, err = u.Pattern(); err == nil {
			d, err = d.Dense(u.Memory)
		}
		if err != nil {
			return err
		}
	}
	opts := dense.Options{Rule: d.Phases(u.shape), Grid: u.surface, Threads: u.Threads, Memory: u.Memory, Progress: u.Progress}
	if d.Cells != u.first {
		opts.Held = float64(u.input)
	}
	var undone *big.Int
	if u.framed() {
		u.fetch, undone, err = dense.AdvanceLazily(ctx, d.Cells, left, opts)
	} else {
		var out dense.Placed
		out, undone, err = dense.AdvanceOpen(ctx, dense.Placed{Grid: d.Cells, X: d.X, Y: d.Y}, left, opts)
		d.Cells, d.X, d.Y, d.Placed = out.Grid, out.X, out.Y, true
	}
	u.d, u.onPlane, u.engine = d, false, Dense
	if err == nil {
		u.catchUp()
	}
	left.Set(undone)
	return err
}

func (u *Universe) advanceSparse(ctx context.Context, left *big.Int) (err error) {
	if !u.onPlane {
		if err := ctx.Err(); err != nil {
			return err
		}
		u.Close()
		u.plane = newPlane(u.d.Phases(u.shape), u.Options)
		u.plane.hold(u.input)
		if err := u.plane.load(ctx, u.d); err != nil {
			return err
		}
		// Only the frame is still of use.
		frame := u.d.Frame()
		u.d.Cells, u.d.Sparse, u.onPlane = nil, &pattern.Sparse{W: frame.W, H: frame.H}, true
	}
	p := u.plane
	if u.shape == geom.Plane {
		err = p.advance(ctx, left, u.Progress)
	} else {
		err = u.advanceGlued(ctx, left)
	}
	u.engine = p.engine
	return err
}
