package classify

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
)

// A forwardMesh is the tiles that run every other pattern in Vida. Their layout and their prices may be tuned.
type forwardMesh struct{ *tiles.Engine }

// newForwardMesh returns a mesh that holds nothing yet.
func newForwardMesh(r rule.Rule, threads int) forwardMesh {
	return forwardMesh{tiles.New(tiles.Options{Stepper: step.NewStepper(r, r), Threads: threads})}
}

// Load is that of stride.Mesh.
func (f forwardMesh) Load(ctx context.Context, cells []image.Point, hold bool) error {
	err := f.Reset(ctx, cells)
	f.Hold = hold
	return err
}

// Sampler is that of stride.Mesh.
func (f forwardMesh) Sampler() func(context.Context) (int, error) {
	return tiles.NewCounter(f.Engine).Step
}

// Spent is that of stride.Mesh.
func (f forwardMesh) Spent() int64 { return f.Work }
