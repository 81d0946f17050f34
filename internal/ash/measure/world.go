package measure

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A world steps and compares cells on the plane, or on a bounded grid whose top-left cell is (0, 0).
type world struct {
	rec  *ash.Recogniser
	grid geom.Topology
	// until is the work on the meter after which comparisons give up.
	until int64
}

func (w world) isOutOfWork() bool { return w.rec.Meter.Work() > w.until }

// has reports whether a place is on the grid.
func (w world) has(p image.Point) bool {
	return w.grid.Shape == geom.Plane || p.In(image.Rect(0, 0, w.grid.Width, w.grid.Height))
}

// step returns the next generation, and adds the neighbourhoods of the present one to met.
func (w world) step(cells ash.Cells, met *rule.Rule) ash.Cells {
	ash.NeedCells(w.rec.Meter, len(cells))
	if w.grid.Shape.Wraps() {
		cells = w.withGhosts(cells)
	}
	next := w.rec.StepAndWatch(cells, func(p image.Point, neighbourhood int) {
		if w.has(p) {
			met.Set(neighbourhood, true)
		}
	})
	return slices.DeleteFunc(next, func(p image.Point) bool { return !w.has(p) })
}

// withGhosts returns the cells, and their copies just beyond the joined edges.
func (w world) withGhosts(cells ash.Cells) ash.Cells {
	inner := image.Rect(0, 0, w.grid.Width, w.grid.Height).Inset(1)
	all := ash.Append(w.rec.Meter, nil, cells)
	for _, p := range cells {
		if p.In(inner) {
			continue
		}
		w.rec.Meter.Spend(200)
		// Each cell across an edge has a copy of p among its own neighbours.
		for _, across := range w.beyond(p) {
			across, _ = w.grid.Wrap(across)
			for _, ghost := range w.beyond(across) {
				if original, _ := w.grid.Wrap(ghost); original == p {
					all = append(all, ghost)
				}
			}
		}
	}
	return ash.Sorted(w.rec.Meter, all)
}

// beyond returns the neighbours of a cell that are off the grid.
func (w world) beyond(p image.Point) (places []image.Point) {
	for i := range 9 {
		if place := p.Add(image.Pt(i%3-1, i/3-1)); !w.has(place) {
			places = append(places, place)
		}
	}
	return places
}

// transformsBetween returns a bit for each transform after which a has the shape of b.
func (w world) transformsBetween(a, b ash.Cells) (transforms uint8) {
	if len(a) != len(b) {
		return 0
	}
	// A pattern on a torus may lie across an edge. But a quarter turn needs a square one.
	wraps := w.grid.Shape == geom.Torus && w.grid.Straight()
	for t := range geom.Transforms {
		matches := w.matchesBounds
		if wraps && (!t.SwapsAxes() || w.grid.Width == w.grid.Height) {
			matches = w.matchesOnTorus
		}
		if matches(a, b, t) {
			transforms |= 1 << t
		}
	}
	return transforms
}

// matchesBounds reports whether a transform takes a, within its bounds, to b within its own.
func (w world) matchesBounds(a, b ash.Cells, t geom.Transform) bool {
	from, to := a.Bounds(), b.Bounds()
	return t.Size(from.Size()) == to.Size() && w.isOnto(a, b, func(p image.Point) image.Point {
		return t.InFrame(p.Sub(from.Min), from.Size()).Add(to.Min)
	})
}

// matchesOnTorus reports whether a transform, and some move round the torus, take a to b.
func (w world) matchesOnTorus(a, b ash.Cells, t geom.Transform) bool {
	return slices.ContainsFunc(b, func(first image.Point) bool {
		return !w.isOutOfWork() && w.isOnto(a, b, func(p image.Point) image.Point {
			moved, _ := w.grid.Wrap(t.Apply(p.Sub(a[0])).Add(first))
			return moved
		})
	})
}

// isOnto reports whether a map takes each cell of a to one of b.
func (w world) isOnto(a, b ash.Cells, to func(image.Point) image.Point) bool {
	return !slices.ContainsFunc(a, func(p image.Point) bool {
		w.rec.Meter.Spend(80)
		return !b.Has(to(p))
	})
}
