package life

import (
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
)

// Translate returns the pattern moved by (dx, dy).
func (p *Pattern) Translate(dx, dy *big.Int) *Pattern {
	d := p.data()
	d.X, d.Y, d.Placed = new(big.Int).Add(d.X, dx), new(big.Int).Add(d.Y, dy), true
	return wrap(d)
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
func (p *Pattern) Transform(t Transform) (*Pattern, error) {
	if t < Identity || t > FlipAntidiagonal {
		return nil, fmt.Errorf("transform %d does not exist", t)
	}
	d, err := p.data().Turned(geom.Transform(t), 0)
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

// Union returns the cells that are alive in p or in q, in the least frame that holds both frames.
// A cell that is alive in neither and unknown in one is unknown. The rule and the generation are those of p.
func (p *Pattern) Union(q *Pattern) (*Pattern, error) {
	d, err := p.data().Union(q.data(), 0)
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

// Equal reports whether the same cells, in the same places, are alive in p and q, and the same are unknown.
// Frames, rules and generations do not count.
func (p *Pattern) Equal(q *Pattern) bool { return p.data().SameCells(q.data()) }
