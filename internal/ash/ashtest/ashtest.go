// Package ashtest has what the tests of package ash, and of those below it, have in common.
package ashtest

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// NewRecogniser returns one that lasts as long as the test. What would end its meter's call is a panic.
func NewRecogniser(t *testing.T, r rule.Rule) *ash.Recogniser {
	m := meter.New(t.Context(), 0)
	t.Cleanup(m.Close)
	return ash.NewRecogniser(m, r)
}

// Drawn returns the cells of rows of text, in which o is alive.
func Drawn(rows ...string) (cells ash.Cells) {
	for y, row := range rows {
		for x, c := range row {
			if c == 'o' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// Small objects of Conway's Life.
var (
	Glider  = Drawn(".o.", "..o", "ooo")
	LWSS    = Drawn(".o..o", "o....", "o...o", "oooo.")
	Block   = Drawn("oo", "oo")
	Blinker = Drawn("ooo")
)

// Scatter returns small objects in any orientation, somewhere in a square.
func Scatter(rec *ash.Recogniser, random *rand.Rand, count, side int) (bodies []ash.Body) {
	kinds := []ash.Cells{Glider, Glider, LWSS, Block, Block, Blinker}
	for range count {
		cells := ash.Transformed(rec.Meter, kinds[random.IntN(len(kinds))], geom.Transform(random.IntN(8)))
		b, _ := rec.Body(cells.Moved(image.Pt(random.IntN(side), random.IntN(side))), 4)
		bodies = append(bodies, b)
	}
	return bodies
}
