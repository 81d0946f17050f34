package life

import (
	"context"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Translate returns the pattern moved by (dx, dy). Nil stands for 0.
func (p *Pattern) Translate(dx, dy *big.Int) *Pattern { return wrap(moved(p.data(), dx, dy)) }

func moved(d pattern.Data, dx, dy *big.Int) pattern.Data {
	return d.PlacedAt(new(big.Int).Add(d.X, orZero(dx)), new(big.Int).Add(d.Y, orZero(dy)))
}

// A Transform is one of the eight ways to turn or mirror a pattern.
type Transform int

// The transforms.
const (
	Identity Transform = iota
	// FlipX swaps left and right.
	FlipX
	// FlipY swaps top and bottom.
	FlipY
	Rotate180
	// FlipDiagonal swaps x and y.
	FlipDiagonal
	// RotateRight is a quarter turn clockwise.
	RotateRight
	RotateLeft
	FlipAntidiagonal
)

// Transform returns the pattern turned or mirrored. Its frame keeps its top-left cell, and its rule stays as it is.
func (p *Pattern) Transform(t Transform) (*Pattern, error) { return wrapResult(turned(p.data(), t, 0)) }

func turned(d pattern.Data, t Transform, memory budget.Memory) (pattern.Data, error) {
	if t < Identity || t > FlipAntidiagonal {
		return d, fmt.Errorf("transform %d does not exist", t)
	}
	return d.Turned(geom.Transform(t), memory)
}

// Crop returns the cells that lie in r, with r as their frame. Where r reaches beyond the old frame, cells are dead.
func (p *Pattern) Crop(r Rect) (*Pattern, error) { return wrapResult(cropped(p.data(), r, 0)) }

func cropped(d pattern.Data, r Rect, memory budget.Memory) (pattern.Data, error) {
	own := func(n *big.Int) *big.Int { return new(big.Int).Set(orZero(n)) }
	frame := quadtree.Rect{X: own(r.X), Y: own(r.Y), W: own(r.Width), H: own(r.Height)}
	if frame.W.Sign() < 0 || frame.H.Sign() < 0 {
		return d, fmt.Errorf("a frame cannot be %s x %s", brief.Number(frame.W), brief.Number(frame.H))
	}
	return d.Cropped(frame, memory)
}

// Union returns the cells that are alive in p or in q, in the least frame that holds both frames.
// A cell that is alive in neither and unknown in one is unknown. The rule and the generation are those of p.
func (p *Pattern) Union(q *Pattern) (*Pattern, error) {
	return wrapResult(p.data().Union(context.Background(), q.data(), 0))
}

// Intersection returns the cells that are alive in both p and q. A cell that is dead in neither and unknown in one is
// unknown. The frame, the rule and the generation are those of p.
//
// For two huge patterns it can take long. If ctx ends first, it returns that error.
func (p *Pattern) Intersection(ctx context.Context, q *Pattern) (*Pattern, error) {
	return wrapResult(p.data().Intersection(ctx, q.data(), 0))
}

// Difference returns p with the cells that are alive in q made dead. A live cell of p that is unknown in q is unknown.
// The frame, the rule and the generation are those of p.
//
// For two huge patterns it can take long. If ctx ends first, it returns that error.
func (p *Pattern) Difference(ctx context.Context, q *Pattern) (*Pattern, error) {
	return wrapResult(p.data().Difference(ctx, q.data(), 0))
}

// Equal reports whether the same cells, in the same places, are alive in p and q, and the same are unknown.
// Frames, rules and generations do not count.
func (p *Pattern) Equal(q *Pattern) bool { return p.data().SameCells(q.data()) }
