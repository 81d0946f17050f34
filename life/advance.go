package life

import (
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrMemory is wrapped by the error of any call, in any of Vida's packages, that would pass its memory limit.
var ErrMemory = budget.ErrMemory

// An Engine is a way to compute. All give the same cells, in every world. The zero Engine is Auto.
type Engine string

// The engines.
const (
	// Auto watches the run, and changes engines as it goes.
	Auto Engine = forward.Auto
	// Dense computes every cell. It suits bounded grids.
	Dense Engine = forward.Dense
	// Tiles computes only where something changes. It suits chaos on the plane.
	Tiles Engine = forward.Tiles
	// Hash is HashLife. It suits patterns that repeat themselves in space or in time.
	Hash Engine = forward.Hash
)

// Options says how to advance a pattern. The zero value is the default.
type Options struct {
	// World is Plane, Box or Torus.
	World  World
	Engine Engine
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
	// Progress, if set, is called often, and on the caller's goroutine,
	// with the number of generations that the call has done.
	Progress func(generations *big.Int)
}

// Advance returns p after the given number of generations. On a bounded grid the result
// keeps the frame, and on the plane its frame is its bounds.
//
// If ctx ends first, Advance returns its error. Opts may be nil.
func Advance(ctx context.Context, p *Pattern, generations *big.Int, opts *Options) (*Pattern, error) {
	u, err := NewUniverse(p, opts)
	if err != nil {
		return nil, err
	}
	defer u.Close()
	if err := u.Advance(ctx, generations); err != nil {
		return nil, err
	}
	return u.Pattern()
}

// A Universe is a pattern under way. It keeps its caches from one call of
// Advance to the next. Unlike a Pattern it changes, so one goroutine may use it at a time.
type Universe struct {
	inner    *forward.Universe
	progress func(*big.Int)
	cleanup  runtime.Cleanup
	closed   bool
}

var errClosed = errors.New("the universe is closed, or was not made by NewUniverse")

// NewUniverse returns a universe that holds p. Opts may be nil.
func NewUniverse(p *Pattern, opts *Options) (*Universe, error) {
	if opts == nil {
		opts = &Options{}
	}
	inner, err := forward.New(p.data(), forward.Options{
		World:   pattern.World(opts.World),
		Engine:  string(opts.Engine),
		Threads: opts.Threads,
		Memory:  budget.Memory(opts.MaxMemory),
	})
	if err != nil {
		return nil, err
	}
	u := &Universe{inner: inner, progress: opts.Progress}
	u.cleanup = runtime.AddCleanup(u, (*forward.Universe).Close, inner)
	return u, nil
}

// Advance runs the given number of generations. If ctx ends or memory runs out, it returns
// that error, and the universe is at the last whole generation that it reached.
func (u *Universe) Advance(ctx context.Context, generations *big.Int) error {
	return u.run(generations, func() error { return u.inner.Advance(ctx, generations) })
}

// run calls work, which runs the inner universe for the given generations, and has it report its progress.
func (u *Universe) run(generations *big.Int, work func() error) error {
	if u.inner == nil || u.closed {
		return errClosed
	}
	defer runtime.KeepAlive(u)
	if progress := u.progress; progress != nil {
		u.inner.Progress = func(left *big.Int) { progress(new(big.Int).Sub(generations, left)) }
		defer func() { u.inner.Progress = nil }() // it might lead back to u, and keep the cleanup from running
	}
	return work()
}

// Pattern returns a copy of the present generation.
func (u *Universe) Pattern() (*Pattern, error) {
	if u.inner == nil || u.closed {
		return nil, errClosed
	}
	defer runtime.KeepAlive(u)
	d, err := u.inner.Pattern()
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

// Population returns the number of live cells. Unlike [Universe.Pattern] it makes no copy of them,
// so it works at the memory limit too. It fails only if the universe is closed.
func (u *Universe) Population() (*big.Int, error) {
	if u.inner == nil || u.closed {
		return nil, errClosed
	}
	defer runtime.KeepAlive(u)
	return u.inner.Population(), nil
}

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
// Like [Universe.Population] it makes no copy, and fails only if the universe is closed.
func (u *Universe) Bounds() (Rect, error) {
	if u.inner == nil || u.closed {
		return Rect{}, errClosed
	}
	defer runtime.KeepAlive(u)
	return rect(u.inner.Bounds()), nil
}

// Generation returns the present generation.
func (u *Universe) Generation() *big.Int {
	if u.inner == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(u.inner.Generation())
}

// Engine returns the engine that ran last. That is never Auto.
func (u *Universe) Engine() Engine {
	if u.inner == nil {
		return Dense
	}
	return Engine(u.inner.LastEngine())
}

// Close gives the universe's memory back. The garbage collector would too, but it cannot see how much that is.
func (u *Universe) Close() {
	if u.inner != nil && !u.closed {
		u.cleanup.Stop()
		u.inner.Close()
		u.closed = true
	}
}
