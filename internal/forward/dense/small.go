package dense

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
)

// A small grid is run for a few generations by looking each cell up in the rule, which takes no setting up.
const (
	// smallSide lets a row, with a ghost at each end, fit in a word.
	smallSide = 62
	// smallWork is the most cells, ghosts included, times generations. Looking those up takes as long as setting up
	// bands does. With less, the setting up would be most of a run. With more, the looking up would be the slower.
	smallWork = 3000
)

func isSmall(g *grid.Grid, n *big.Int) bool {
	if g.W > smallSide || g.H > smallSide || !n.IsInt64() {
		return false
	}
	cells := int64((g.W + 2) * (g.H + 2))
	return n.Int64() <= smallWork/cells
}

// advanceSmall returns a small grid after n generations.
func advanceSmall(g *grid.Grid, n int, opts Options) *grid.Grid {
	shape := opts.Grid
	shape.Width, shape.Height = g.W, g.H
	out := g.Clone()
	// ghost returns the state of a cell just outside a grid whose edges are joined.
	ghost := func(x, y int) uint64 {
		p, _ := shape.Wrap(image.Pt(x, y))
		return out.Row(p.Y)[0] >> p.X & 1
	}
	var rows [smallSide + 2]uint64 // cell (x, y) is bit x+1 of rows[y+1]
	for generation := range n {
		// Copy the cells, and put the ring of ghosts around them.
		for y := range g.H {
			rows[y+1] = out.Row(y)[0] << 1
		}
		if shape.Shape != geom.Box && shape.Shape != geom.Plane {
			rows[0], rows[g.H+1] = 0, 0
			for x := -1; x <= g.W; x++ {
				rows[0] |= ghost(x, -1) << (x + 1)
				rows[g.H+1] |= ghost(x, g.H) << (x + 1)
			}
			for y := range g.H {
				rows[y+1] |= ghost(-1, y) | ghost(g.W, y)<<(g.W+1)
			}
		}

		// Look each cell up. Its neighbourhood is the low three bits of three rows.
		table := &opts.Rule[generation%2]
		for y := range g.H {
			above, middle, below := rows[y], rows[y+1], rows[y+2]
			var next uint64
			for x := range g.W {
				// The row below picks a word of the rule, and the other two a bit of that.
				state := table[below&7] >> (above&7 | middle&7<<3) & 1
				next |= state << (x & 63)
				above, middle, below = above>>1, middle>>1, below>>1
			}
			out.Row(y)[0] = next
		}
	}
	return out
}
