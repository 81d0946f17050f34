// Package dense advances a bounded grid by computing every cell.
//
// A box or a plain torus under a B/S rule is cut into bands of rows, one to a
// thread, and each pass takes every band through several generations while its rows are
// in cache. Other rules and shapes run as a surface, a generation at a time. Between
// passes the engine looks for a cycle, so any number of generations costs at
// most the way into the cycle and a few turns of it.
package dense

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/rule"
)

// Options says how to advance a grid.
type Options struct {
	// Rule has the rule of the first generation first.
	Rule rule.Phases
	// Grid says how the edges are joined. Advance does not look at its size.
	Grid    rule.Bounds
	Threads int
	Memory  budget.Memory
	// Held is the bytes that the caller holds, beside the grid.
	Held float64
	// Progress, if set, is told after each pass how many generations are left. It must not keep the number.
	Progress func(left *big.Int)
}

func (o *Options) torus() bool { return o.Grid.Shape == rule.Torus }

func (o *Options) room() budget.Room { return o.Memory.Room().After(o.Held) }

// Advance returns g after n generations. It changes neither. With an error, it
// returns the last generation that it reached, and how many are left.
func Advance(ctx context.Context, g *grid.Grid, n *big.Int, opts Options) (out *grid.Grid, left *big.Int, err error) {
	if n.Sign() == 0 || g.W == 0 || g.H == 0 {
		return g, new(big.Int), nil
	}
	if isSmall(g, n) && ctx.Err() == nil {
		out, left = advanceSmall(g, int(n.Int64()), opts), new(big.Int)
		if opts.Progress != nil {
			opts.Progress(left)
		}
		return out, left, nil
	}
	counts, ok := opts.Rule[0].Counts()
	if !ok || opts.Rule.Alternate() || !opts.Grid.Straight() {
		if err := opts.room().Claim(surfaceBytes(g), "running a %d x %d grid", g.W, g.H); err != nil {
			return g, n, err
		}
		return run(ctx, newSurface(g, opts), n, opts)
	}
	p := newPlan(g, opts)
	if err := opts.room().Claim(p.bytes(g), "running a %d x %d grid", g.W, g.H); err != nil {
		return g, n, err
	}
	return run(ctx, p.load(g, counts, opts.torus()), n, opts)
}

// Step is Advance for a few generations of a grid whose size the caller has counted already.
func Step(g *grid.Grid, n int, phases rule.Phases, shape rule.Bounds) *grid.Grid {
	// With no deadline and no limit, nothing can fail.
	out, _, _ := Advance(context.Background(), g, big.NewInt(int64(n)), Options{Rule: phases, Grid: shape, Threads: 1, Memory: budget.Unlimited})
	return out
}

// A machine holds a grid in a layout of its own, and advances it in passes.
type machine interface {
	// depth returns the generations in a whole pass. Only the last pass may be shorter.
	depth() int
	advance(generations int)
	// keep takes a snapshot, and same compares the cells with that.
	keep()
	same() bool
	// finish returns the grid, and ends the machine.
	finish() *grid.Grid
}

// run drives a machine, and finds cycles by Brent's method: it keeps the grid as
// it is after pass 1, 2, 4, 8 and so on, and compares each later grid with the last one
// kept. That compares cells, never a hash, and mostly stops at the first row.
func run(ctx context.Context, m machine, n *big.Int, opts Options) (*grid.Grid, *big.Int, error) {
	left, depth := new(big.Int).Set(n), big.NewInt(int64(m.depth()))
	for pass, kept := int64(1), int64(0); left.Sign() > 0; pass++ {
		if err := ctx.Err(); err != nil {
			return m.finish(), left, err
		}
		if left.Cmp(depth) < 0 {
			depth.Set(left)
		}
		m.advance(int(depth.Int64()))
		switch {
		case left.Sub(left, depth).Sign() == 0:
		case kept > 0 && m.same():
			left.Mod(left, big.NewInt((pass-kept)*depth.Int64()))
		case pass >= 2*kept:
			m.keep()
			kept = pass
		}
		if opts.Progress != nil {
			opts.Progress(left)
		}
	}
	return m.finish(), left, nil
}
