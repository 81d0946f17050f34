// Package dense advances a bounded grid by computing every cell.
//
// The work goes in passes of several generations. Between passes the engine looks for a cycle, so any number of
// generations costs at most the way into the cycle and a few turns of it. A grid takes one of three forms:
//
//	bands.go    a box or a plain torus under a B/S rule: a band of rows to a thread, kept in cache through a pass
//	strips.go   any rule on any shape: a generation at a time, inside a ring of ghost cells
//	small.go    a few thousand cells in all: looked up one by one
//
// open.go runs a grid that has no end along some side, on one of those.
package dense

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options says how to advance a grid.
type Options struct {
	// Rule has the rule of the first generation first.
	Rule rule.Phases
	// Grid says how the edges are joined. Advance does not look at its size.
	Grid    geom.Topology
	Threads int
	Memory  budget.Memory
	// Held is the bytes that the caller holds, beside the grid.
	Held float64
	// Progress, if set, is told after each pass how many generations are left. It must not keep the number.
	Progress func(left *big.Int)
}

func (o *Options) torus() bool { return o.Grid.Shape == geom.Torus }

func (o *Options) room() budget.Room { return o.Memory.Room().After(o.Held) }

// Advance returns g after n generations. It changes neither. With an error, it
// returns the last generation that it reached, and how many are left.
func Advance(ctx context.Context, g *grid.Grid, n *big.Int, opts Options) (out *grid.Grid, left *big.Int, err error) {
	fetch, left, err := AdvanceLazily(ctx, g, n, opts)
	return fetch(), left, err
}

// AdvanceLazily is Advance, but leaves it to fetch, which may be called once, to turn the result into a grid.
func AdvanceLazily(
	ctx context.Context, g *grid.Grid, n *big.Int, opts Options,
) (fetch func() *grid.Grid, left *big.Int, err error) {
	unchanged := func() *grid.Grid { return g }
	if n.Sign() == 0 || g.W == 0 || g.H == 0 {
		return unchanged, new(big.Int), nil
	}
	if err := ctx.Err(); err != nil {
		return unchanged, n, err
	}
	if isSmall(g, n) {
		out := advanceSmall(g, int(n.Int64()), opts)
		left = new(big.Int)
		if opts.Progress != nil {
			opts.Progress(left)
		}
		return func() *grid.Grid { return out }, left, nil
	}
	m, err := newMachine(ctx, g, opts)
	if err != nil {
		return unchanged, n, err
	}
	left, err = run(ctx, m, n, opts)
	if err != nil {
		m.stop()
	}
	return m.finish, left, err
}

// newMachine returns the machine that suits the options, loaded with g.
func newMachine(ctx context.Context, g *grid.Grid, opts Options) (m machine, err error) {
	const doing = "running a %d x %d grid"
	_, outerTotalistic := opts.Rule[0].Counts()
	if !outerTotalistic || opts.Rule.Alternate() || !opts.Grid.Straight() {
		if err := opts.room().Claim(stripBytes(g), doing, g.W, g.H); err != nil {
			return nil, err
		}
		m = newStripMachine(ctx, g, opts)
	} else {
		p := newPlan(g, opts)
		if err := opts.room().Claim(p.bytes(g), doing, g.W, g.H); err != nil {
			return nil, err
		}
		m = p.load(ctx, g, opts.Rule[0], opts.torus())
	}
	if err := ctx.Err(); err != nil { // loading may be cut short
		m.stop()
		return nil, err
	}
	return m, nil
}

// Step is Advance for a few generations of a grid whose size the caller has counted already.
func Step(g *grid.Grid, n int, phases rule.Phases, shape geom.Topology) *grid.Grid {
	// With no deadline and no limit, nothing can fail.
	opts := Options{Rule: phases, Grid: shape, Threads: 1, Memory: budget.Unlimited}
	out, _, _ := Advance(context.Background(), g, big.NewInt(int64(n)), opts)
	return out
}

// A machine holds a grid in a layout of its own, and advances it in passes.
type machine interface {
	// passLength returns the generations in a whole pass. Only the last pass may be shorter.
	passLength() int
	// advance makes one pass.
	advance(generations int)
	takeSnapshot()
	matchesSnapshot() bool
	// stop ends the machine's threads. Only finish may follow.
	stop()
	// finish returns the grid, and ends the machine.
	finish() *grid.Grid
}

// run drives a machine, and finds cycles by Brent's method: it takes a snapshot after pass 1, 2, 4, 8 and so on,
// and compares each later grid with the last snapshot. That compares cells, never a hash,
// and mostly stops at the first row. It returns the generations that are left.
func run(ctx context.Context, m machine, n *big.Int, opts Options) (*big.Int, error) {
	left := new(big.Int).Set(n)
	length := big.NewInt(int64(m.passLength()))
	snapshotAt := int64(0) // the pass after which it was taken, or 0
	for pass := int64(1); left.Sign() > 0; pass++ {
		if err := ctx.Err(); err != nil {
			return left, err
		}
		if left.Cmp(length) < 0 {
			length.Set(left)
		}
		m.advance(int(length.Int64()))
		left.Sub(left, length)
		switch {
		case left.Sign() == 0:
		case snapshotAt > 0 && m.matchesSnapshot():
			// Skip all whole turns of the cycle.
			period := (pass - snapshotAt) * length.Int64()
			left.Mod(left, big.NewInt(period))
		case pass >= 2*snapshotAt:
			m.takeSnapshot()
			snapshotAt = pass
		}
		if opts.Progress != nil {
			opts.Progress(left)
		}
	}
	return left, nil
}
