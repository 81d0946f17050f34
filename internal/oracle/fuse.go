package oracle

import (
	"context"
	"sync/atomic"
)

// A Fuse is a context that ends after a set number of looks, which are calls of Err.
// So a test can interrupt work at each place where it looks, with no clock.
type Fuse struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

// NewFuse returns a fuse that lasts for the given number of looks.
func NewFuse(looks int) *Fuse {
	f := new(Fuse)
	f.Context, f.cancel = context.WithCancel(context.Background())
	f.left.Store(int64(looks))
	return f
}

// Err counts a look.
func (f *Fuse) Err() error {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// Blown reports whether the fuse has ended.
func (f *Fuse) Blown() bool { return f.left.Load() < 0 }
