package draft

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/spacetime"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// AnnealingRim is how many rings of cells around the free ones a job must hold: one whose children the free cells
// bear on, and one more that those children follow from.
const AnnealingRim = 2

// CanAnneal reports whether belief propagation takes the problem.
func (d *Draft) CanAnneal() bool {
	isotropic := d.Rule == rule.Life() || d.Rule.Isotropic() // the first test is far quicker
	return d.Layers == 1 && !d.Problem.Folded() && isotropic
}

// Sites returns what annealing must respect at each point of all, if it is to change the cells in free.
// The list is cut short if ctx ends.
func (d *Draft) Sites(ctx context.Context, all, free image.Rectangle) []belief.Site {
	if invariant.Checked {
		invariant.Assert(d.CanAnneal(), "a problem is annealed that belief propagation does not take")
	}
	sites := make([]belief.Site, 0, rect.Area(all))
	for p := range rect.PointsUntil(ctx, all) {
		sites = append(sites, d.site(p, free))
	}
	return sites
}

func (d *Draft) site(p image.Point, free image.Rectangle) belief.Site {
	position := d.Position(p)
	if position == spacetime.Outside {
		return belief.Site{Parent: belief.Dead}
	}
	var site belief.Site
	if f := d.cells[position]; d.isFixed(position) || f&pinned != 0 && !p.In(free) {
		site.Parent = belief.StateOf(f&alive != 0)
	}
	if asked := d.target[position]; asked&stated != 0 && p.In(rect.Grow(free, 1)) {
		site.Child = belief.StateOf(asked&wantsAlive != 0)
	}
	return site
}

// Paste takes annealed cells that cover r. The positions inside its outermost ring are then met, but for the flaws.
func (d *Draft) Paste(cells *grid.Grid, r image.Rectangle, flaws []image.Point) {
	for p := range rect.Points(d.Clip(r)) {
		d.settle(0, p, cells.Get(p.X-r.Min.X, p.Y-r.Min.Y))
	}
	for p := range rect.Points(d.Clip(rect.Grow(r, -1))) {
		d.marks[d.Position(p)] = met
	}
	for _, p := range flaws {
		d.marks[d.Position(p)] = 0
	}
}
