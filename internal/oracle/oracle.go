// Package oracle is what the tests trust: a step too plain to be wrong, and
// seeded random inputs. Only tests and benchmarks import it.
package oracle

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
)

// StepOn returns the next generation of g, whose edges are joined as the shape says.
func StepOn(g *grid.Grid, r rule.Rule, shape geom.Topology) *grid.Grid {
	shape.Width, shape.Height = g.W, g.H
	return grid.FromFunc(g.W, g.H, func(x, y int) bool {
		cells := 0
		for i := range 9 {
			if p, inside := shape.Wrap(image.Pt(x+i%3-1, y+i/3-1)); inside && g.Get(p.X, p.Y) {
				cells |= 1 << i
			}
		}
		return r.Next(cells)
	})
}

// RunOn returns g after n generations, the first of which follows phases[0].
func RunOn(g *grid.Grid, phases rule.Phases, shape geom.Topology, n int) *grid.Grid {
	for i := range n {
		g = StepOn(g, phases[i%2], shape)
	}
	return g
}

// Step returns the next generation of g, on a torus or else in a box.
func Step(g *grid.Grid, r rule.Rule, torus bool) *grid.Grid { return Run(g, r, torus, 1) }

// Run returns g after n generations, on a torus or else in a box.
func Run(g *grid.Grid, r rule.Rule, torus bool, n int) *grid.Grid {
	if torus {
		return RunOn(g, r.Plain(), geom.Topology{Shape: geom.Torus}, n)
	}
	return RunOn(g, r.Plain(), geom.Topology{Shape: geom.Box}, n)
}
