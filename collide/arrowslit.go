// Package collide says whether, when and where patterns touch.
package collide

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/rule"
	"github.com/vida-life/vida/life"
)

// A Contact is where a scene first differs from its objects evolving apart.
type Contact struct {
	// Generation counts from the scene as it was given.
	Generation *big.Int
	// X and Y are the first cell that differs, in reading order.
	X, Y *big.Int
}

// A Flight is what becomes of a glider.
type Flight struct {
	// Passes is true if the universe is, in every generation, just the glider and the intact wall.
	Passes bool
	// Contact is nil if the glider passes.
	Contact *Contact
	// Away is true if the glider flies north, and so never has to get through.
	Away bool
}

// Arrowslit says whether a glider gets past a wall, on the infinite plane under Conway's rule.
//
// The scene must be one glider, in any phase, above one row of blocks.
// Otherwise the error says which of the two is missing.
func Arrowslit(ctx context.Context, scene *life.Pattern) (Flight, error) {
	d := pattern.Open((*pattern.Opaque)(scene))
	if scene.Rule() != (life.Rule{}) {
		return Flight{}, fmt.Errorf("the arrowslit is set in B3/S23 on the plane, but the scene's rule is %v", scene.Rule())
	}
	if err := d.CheckKnown(); err != nil {
		return Flight{}, err
	}
	d, err := d.Dense(0)
	if err != nil {
		return Flight{}, err
	}
	g, wall, err := split(d)
	if err != nil {
		return Flight{}, err
	}
	top := wall.Bounds().Min.Y
	flight := Flight{Passes: true, Away: g.velocity().Y < 0}

	// Two patterns interact only if some cell neighbours both. Once three rows
	// part the glider from the wall it is flying from, none ever will again.
	for generation := int64(1); ; generation++ {
		if rows := g.rect(); flight.Away && rows.Max.Y+3 <= top || !flight.Away && rows.Min.Y >= top+2+3 {
			return flight, nil
		}
		if err := ctx.Err(); err != nil {
			return Flight{}, err
		}
		next := g.step()
		if cell, ok := differs(g, next, wall); ok {
			flight.Passes = false
			flight.Contact = &Contact{big.NewInt(generation), pattern.Plus(d.X, cell.X), pattern.Plus(d.Y, cell.Y)}
			return flight, nil
		}
		g = next
	}
}

// differs returns the first cell at which the glider and the wall together do
// not become the next glider and the wall. Only cells beside the glider can.
func differs(now, next ship, wall *grid.Grid) (image.Point, bool) {
	both := func(p image.Point) bool { return now.has(p) || wall.Get(p.X, p.Y) }
	near := now.rect().Inset(-1)
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			if p := image.Pt(x, y); lives(both, p) != (next.has(p) || wall.Get(x, y)) {
				return p, true
			}
		}
	}
	return image.Point{}, false
}

// lives reports whether cell p is alive in the next generation.
func lives(alive func(image.Point) bool, p image.Point) bool {
	cells := 0
	for i := range 9 {
		if alive(p.Add(image.Pt(i%3-1, i/3-1))) {
			cells |= 1 << i
		}
	}
	return rule.Life().Next(cells)
}
