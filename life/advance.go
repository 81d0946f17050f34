package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/dense"
	"github.com/vida-life/vida/internal/pattern"
)

// ErrMemory is wrapped by the error of any call, in any of Vida's packages, that would pass its memory limit.
var ErrMemory = budget.ErrMemory

// Options says how to advance a pattern. The zero value is the default.
type Options struct {
	// World is Plane, Box or Torus.
	World World
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory.
	MaxMemory int64
	// Progress, if set, is called often, and on the caller's goroutine, with the number of generations done.
	Progress func(generations *big.Int)
}

// Advance returns p after so many generations. In a box or on a torus the
// result keeps the frame, and on the plane its frame is its bounds. A pattern
// that falls into a cycle takes no longer for any number of further generations.
//
// If ctx ends first, Advance returns its error. Opts may be nil.
func Advance(ctx context.Context, p *Pattern, generations *big.Int, opts *Options) (*Pattern, error) {
	if opts == nil {
		opts = &Options{}
	}
	if generations == nil || generations.Sign() < 0 {
		return nil, fmt.Errorf("cannot advance by %v generations", generations)
	}
	d, world, err := p.data().In(pattern.World(opts.World), budget.Memory(opts.MaxMemory))
	if err != nil {
		return nil, err
	}
	if err := d.CheckKnown(); err != nil {
		return nil, err
	}
	engine := dense.Options{
		Rule: d.Rule, Torus: world == pattern.Torus, Threads: opts.Threads, Memory: budget.Memory(opts.MaxMemory),
	}
	if opts.Progress != nil {
		engine.Progress = func(left *big.Int) { opts.Progress(new(big.Int).Sub(generations, left)) }
	}

	switch {
	case world == pattern.Free:
		err = errors.New("the free world has no future, since nothing is known outside the frame; use the plane, a box or a torus")
	case world != pattern.Plane:
		d.Cells, err = dense.Advance(ctx, d.Cells, generations, engine)
	case d.Rule.HasB0():
		err = fmt.Errorf("rule %v fills the plane at once, since it has B0; use a box or a torus", d.Rule)
	default:
		var out dense.Placed
		out, err = dense.AdvancePlane(ctx, dense.Placed{Grid: d.Cells, X: d.X, Y: d.Y}, generations, engine)
		d.Cells, d.X, d.Y, d.Placed = out.Grid, out.X, out.Y, true
	}
	if err != nil {
		return nil, err
	}
	d.Unknown, d.Unmarked, d.FirstLine = nil, nil, 0
	d.Generation = new(big.Int).Add(d.Generation, generations)
	return wrap(d), nil
}
