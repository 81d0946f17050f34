package format

import "github.com/vida-life/vida/internal/cells/grid"

// clustering is how strongly a dithered cell takes after the two before it. Lone dots and lone holes seldom
// have a parent, so with this, a near parent of a photograph has about half as many wrong cells.
const clustering = 0.9

// A ditherer does Floyd and Steinberg's error diffusion, along rows that run right and left by turns.
type ditherer struct {
	cells *grid.Grid
	// The darkness that is owed to each cell of this row and of the next, with one more at each end.
	owed, below []float32
}

func newDitherer(cells *grid.Grid) *ditherer {
	return &ditherer{cells, make([]float32, cells.W+2), make([]float32, cells.W+2)}
}

func (d *ditherer) lean(x, y int) float32 {
	switch {
	case x < 0 || x >= d.cells.W || y < 0:
		return 0
	case d.cells.Get(x, y):
		return clustering / 4
	}
	return -clustering / 4
}

// row takes the rows in order.
func (d *ditherer) row(y int, shades []uint8) {
	way := 1 - y%2*2
	for x := y % 2 * (len(shades) - 1); x >= 0 && x < len(shades); x += way {
		rest := 1 - float32(shades[x])/255 + d.owed[x+1]
		if rest+d.lean(x-way, y)+d.lean(x, y-1) > 0.5 {
			d.cells.Set(x, y, true)
			rest--
		}
		d.owed[x+1+way] += rest * 7 / 16
		d.below[x+1-way] += rest * 3 / 16
		d.below[x+1] += rest * 5 / 16
		d.below[x+1+way] += rest / 16
	}
	d.owed, d.below = d.below, d.owed
	clear(d.below)
}
