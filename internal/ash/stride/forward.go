package stride

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
)

// A ForwardMesh is the tiles that run every other pattern in Vida. Their layout and their prices may be tuned.
type ForwardMesh struct{ *tiles.Engine }

// NewForwardMesh returns a mesh that holds nothing yet.
func NewForwardMesh(r rule.Rule, threads int) ForwardMesh {
	return ForwardMesh{tiles.New(tiles.Options{Stepper: step.NewStepper(r, r), Threads: threads})}
}

// Load is that of Mesh.
func (f ForwardMesh) Load(ctx context.Context, cells []image.Point, hold bool) error {
	err := f.Reset(ctx, cells)
	f.Hold = hold
	return err
}

// Sampler is that of Mesh.
func (f ForwardMesh) Sampler() func(context.Context) (int, error) {
	return tiles.NewCounter(f.Engine).Step
}

// Spent is that of Mesh.
func (f ForwardMesh) Spent() int64 { return f.Work }
