// Package measure goes through the phases of a pattern that recurs, for the figures of a wiki's infobox.
package measure

import (
	"image"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// Figures describes one period of a pattern.
type Figures struct {
	// Changes counts the births and the deaths.
	Changes int
	// Rotor counts the cells that ever change, and Stator those that are always alive.
	Rotor, Stator int
	// Bounds holds every phase.
	Bounds                       image.Rectangle
	MinPopulation, MaxPopulation int
	// Mod is the first generation that has the shape of the first, however that is moved, turned or mirrored.
	Mod int
	// Met has a bit for each neighbourhood that some cell has in some phase.
	Met rule.Rule
}

// maxWork is what the figures of one pattern may take, and so may its symmetry. With more, a pattern whose period is
// found at once would take long to describe. With less, large glider loops would get no figures.
const maxWork = 3e9

// Period returns the figures of some cells that recur after a period, unless that takes over a few seconds.
// On a bounded grid, the cells count from its top-left one.
func Period(rec *ash.Recogniser, grid geom.Topology, first ash.Cells, period int) (f Figures, ok bool) {
	const leastWorkPerCell, bytesPerRotorCell = 30, 80
	m := rec.Meter
	if period > maxWork/leastWorkPerCell/len(first) {
		return f, false
	}
	w := world{rec: rec, grid: grid, until: m.Work() + maxWork}
	f.MinPopulation = len(first)
	rotor := map[image.Point]bool{}
	now := first
	for t := 1; t <= period; t++ {
		next := w.step(now, &f.Met)
		for p := range differing(now, next) {
			m.Spend(40)
			f.Changes++
			rotor[p] = true
		}
		now = next
		f.Bounds = f.Bounds.Union(now.Bounds())
		f.MinPopulation = min(f.MinPopulation, len(now))
		f.MaxPopulation = max(f.MaxPopulation, len(now))
		// On the plane, mod divides the period. On a bounded grid, the shape may come back by chance.
		mayBeMod := period%t == 0 || grid.Shape != geom.Plane
		if f.Mod == 0 && mayBeMod && (t == period || w.transformsBetween(first, now) != 0) {
			f.Mod = t
		}
		if w.isOutOfWork() || !m.CanKeep(bytesPerRotorCell*len(rotor)) {
			return f, false
		}
	}
	f.Rotor = len(rotor)
	for _, p := range first {
		m.Spend(20)
		if !rotor[p] {
			f.Stator++
		}
	}
	return f, true
}

// Symmetry returns that of some cells, wherever its centre is, unless that takes over a few seconds to find.
func Symmetry(rec *ash.Recogniser, grid geom.Topology, cells ash.Cells) (s geom.Symmetry, ok bool) {
	w := world{rec: rec, grid: grid, until: rec.Meter.Work() + maxWork}
	s = geom.Symmetry(w.transformsBetween(cells, cells) &^ (1 << geom.Identity))
	if !slices.Contains(geom.Symmetries(), s) { // on an oblong torus, the two ways to compare need not form a group
		s &= geom.D4Plus
	}
	return s, !w.isOutOfWork()
}

// differing yields the cells that are alive in just one of two generations.
func differing(a, b ash.Cells) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for len(a)+len(b) > 0 {
			var p image.Point
			switch {
			case len(b) == 0 || len(a) > 0 && geom.Precedes(a[0], b[0]):
				p, a = a[0], a[1:]
			case len(a) == 0 || a[0] != b[0]:
				p, b = b[0], b[1:]
			default:
				a, b = a[1:], b[1:]
				continue
			}
			if !yield(p) {
				return
			}
		}
	}
}
