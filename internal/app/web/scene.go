package web

import (
	"context"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A scene is all that the page shows. It never changes.
type scene struct {
	pattern *life.Pattern
	// world is Box or Torus, or else zero: the bounded grid that the rule names, or the plane.
	world life.World
	// orphan, if set, is to be lit up.
	orphan *life.Pattern
}

// The size in cells of a box or a torus that is made from an empty pattern.
const emptyWidth, emptyHeight = 48, 32

// newScene puts a pattern in the named world. A bounded grid that its rule names comes first.
func newScene(p *life.Pattern, worldName string, memory int64) (scene, error) {
	world, ok := map[string]life.World{"": 0, "plane": 0, "box": life.Box, "torus": life.Torus}[worldName]
	if !ok {
		return scene{}, fmt.Errorf("world %.20q is not known; use plane, box or torus", worldName)
	}
	if p.Rule().BoundedGrid() != "" {
		world = 0
	}
	p, err := p.InWorld(&life.Options{World: world, MaxMemory: memory})
	if err != nil {
		return scene{}, err
	}
	if frame := p.Frame(); world != 0 && (frame.Width.Sign() == 0 || frame.Height.Sign() == 0) {
		p, err = p.Crop(life.Rect{Width: big.NewInt(emptyWidth), Height: big.NewInt(emptyHeight)})
	}
	return scene{pattern: p, world: world}, err
}

// with returns another pattern in the same world, with no orphan.
func (s scene) with(p *life.Pattern) scene { return scene{pattern: p, world: s.world} }

// isBounded reports whether the frame is all there is.
func (s scene) isBounded() bool {
	width, height := s.pattern.Rule().GridSize()
	return s.world != 0 || width > 0 && height > 0
}

// painted returns the scene with some cells set. On a bounded grid, those outside it are left out.
// Unknown cells become dead, so that what is drawn can be run.
func (s scene) painted(ctx context.Context, cells []life.Point, state life.State, memory int64) (scene, error) {
	p := s.pattern
	var err error
	if unknown := p.Unknowns(); unknown.Population().Sign() > 0 {
		p, err = p.Difference(ctx, unknown)
	}
	if err == nil {
		p, err = p.WithCells(state, cells...)
	}
	if err == nil && s.isBounded() {
		p, err = p.Crop(s.pattern.Frame())
	}
	if err != nil {
		return s, err
	}
	if p.MemoryUse() > memory {
		return s, budget.Memory(memory).Exceeded("the pattern")
	}
	return s.with(p), p.CheckGrid()
}
