package search

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// extent returns where a grid lies that has the same centre as the frame.
func (sp *space) extent(g *grid.Grid) image.Rectangle {
	return grow(sp.Frame(), (g.W-sp.Frame().Dx())/2)
}

// adopt takes an ancestor as the solution, and works out the layers after it.
// If ctx ends first, the space holds no solution.
func (sp *space) adopt(ctx context.Context, ancestor *grid.Grid) error {
	corner := sp.extent(ancestor).Min
	for layer := range sp.Back {
		if err := ctx.Err(); err != nil {
			return err
		}
		cells := sp.layer(layer)
		for p := range pointsUntil(ctx, sp.area) {
			isAlive := ancestor.Get(p.X-corner.X, p.Y-corner.Y)
			if layer > 0 {
				isAlive = sp.next(layer-1, p)
			}
			if f := &cells[sp.index(p)]; *f&given == 0 {
				if *f = *f&^alive | guessed | pinned; isAlive {
					*f |= alive
				}
			}
		}
	}
	for i := range sp.marks {
		sp.marks[i] = done
	}
	return ctx.Err()
}

// next returns what the rule makes of a cell.
func (sp *space) next(layer int, p image.Point) bool {
	cells, neighbourhood := sp.layer(layer), 0
	for place, i := range sp.around(p) {
		if i >= 0 && cells[i]&alive != 0 {
			neighbourhood |= sat.Neighbourhood(place)
		}
	}
	if sp.Strobes && layer%2 == 1 {
		return !sp.Rule.Next(neighbourhood ^ rule.Full)
	}
	return sp.Rule.Next(neighbourhood)
}

// weight returns how many cells of the ancestor a cell of the space stands for.
func (sp *space) weight(id int32) int {
	if int(id) >= sp.size {
		return 0
	}
	p, fixed := sp.point(int(id)), 1
	images := sp.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), p, sp.Frame().Max)
	for _, q := range images {
		if q == p {
			fixed++
		}
	}
	return (1 + len(images)) / fixed
}

// givenPopulation returns how many cells of the ancestor are known to be alive.
func (sp *space) givenPopulation() int {
	return sp.cellsThat(func(f flags) bool { return f&(given|alive) == given|alive }).Population()
}
