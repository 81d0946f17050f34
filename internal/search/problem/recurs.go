package problem

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
)

// A History lists the live cells of a pattern's generations, from 0 up. Each list is in reading order.
type History [][]image.Point

// Run runs a grid forward on the plane, through the period, and reports whether it is an answer. The grid must cover
// the box, or any length of the strip. Run uses nothing of the search that found it.
func (p *Periodic) Run(first *grid.Grid) (h History, isAnswer bool) {
	// A cell beyond the box is seen in the generation of its birth. Along a strip, cells go as far as light.
	margin := image.Pt(1, 1)
	if p.Size.X == 0 {
		margin.X = p.Period
	}
	if p.Size.Y == 0 {
		margin.Y = p.Period
	}
	cells := first.Crop(image.Rectangle{Min: margin.Mul(-1), Max: first.Rect().Max.Add(margin)})
	box := geom.Topology{Shape: geom.Box, Width: cells.W, Height: cells.H}

	h = History{slices.Collect(first.Live())}
	for range p.Period {
		cells = dense.Step(cells, 1, p.Rule.Plain(), box)
		live := make([]image.Point, 0, cells.Population())
		for cell := range cells.Live() {
			live = append(live, cell.Sub(margin))
		}
		h = append(h, live)
	}
	return h, p.allowsFirst(first) && p.holds(h[:p.Period]) && p.recursAsAsked(h)
}

func (p *Periodic) allowsFirst(first *grid.Grid) bool {
	hasSize := (p.Size.X == 0 || first.W == p.Size.X) && (p.Size.Y == 0 || first.H == p.Size.Y)
	hasGiven := !p.HasGiven() || p.Given.differences(first, 0) == 0
	return hasSize && hasGiven && hasSymmetry(first, p.Symmetry)
}

// holds reports whether some generations lie in the box or the strip.
func (p *Periodic) holds(h History) bool {
	within := func(at, side int) bool { return side == 0 || at >= 0 && at < side }
	for _, cells := range h {
		for _, cell := range cells {
			if !within(cell.X, p.Size.X) || !within(cell.Y, p.Size.Y) {
				return false
			}
		}
	}
	return true
}

func (p *Periodic) recursAsAsked(h History) bool {
	if len(h[0]) == 0 || !h.has(p.Whole()) || slices.ContainsFunc(p.Barred(), h.has) {
		return false
	}
	return !p.Glide || slices.ContainsFunc(p.Mirrors(), func(m geom.Transform) bool { return p.GlidesAbout(h, m) })
}

// GlidesAbout reports whether a pattern that recurs is its own image in a mirror, half way through the period.
func (p *Periodic) GlidesAbout(h History, mirror geom.Transform) bool {
	glide := Recurrence{After: p.Period / 2, Mirror: mirror}
	glide.Shift = h[glide.After][0].Sub(h.first(glide)[0])
	return h.has(glide)
}

// has reports whether the pattern recurs in a given way.
func (h History) has(r Recurrence) bool { return slices.Equal(h.first(r), h[r.After]) }

// first returns where a recurrence takes generation 0, in reading order.
func (h History) first(r Recurrence) []image.Point {
	cells := make([]image.Point, len(h[0]))
	for i, cell := range h[0] {
		cells[i] = r.To(cell)
	}
	if r.Mirror != geom.Identity {
		slices.SortFunc(cells, geom.Compare)
	}
	return cells
}
