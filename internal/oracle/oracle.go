// Package oracle is what the tests trust: a step too plain to be wrong, and
// seeded random inputs. Only tests and benchmarks import it.
package oracle

import (
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/rule"
)

// Step returns the next generation of g. Beyond the edge lies the opposite
// edge on a torus, and dead cells otherwise.
func Step(g *grid.Grid, r rule.Rule, torus bool) *grid.Grid {
	return grid.FromFunc(g.W, g.H, func(x, y int) bool {
		neighbours := 0
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				nx, ny := x+dx, y+dy
				if torus {
					nx, ny = (nx+g.W)%g.W, (ny+g.H)%g.H
				}
				if (dx != 0 || dy != 0) && g.Get(nx, ny) {
					neighbours++
				}
			}
		}
		return r.Next(g.Get(x, y), neighbours)
	})
}

// Run returns g after n generations.
func Run(g *grid.Grid, r rule.Rule, torus bool, n int) *grid.Grid {
	for range n {
		g = Step(g, r, torus)
	}
	return g
}
