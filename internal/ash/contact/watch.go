package contact

import (
	"fmt"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
)

// A watch follows a scene. In each generation it steps only the loose clusters, and the bodies that are near something.
type watch struct {
	rec    *ash.Recogniser
	meter  *meter.Meter
	bodies []ash.Body  // their generations count from that of the scene
	loose  []ash.Cells // in the generation now
	// now is the first generation whose step is not yet checked.
	now       int
	stepsLeft int       // cells
	together  ash.Cells // scratch
}

// An approach is a span in which a body may be near something.
type approach struct {
	body int
	ash.Span
}

// until returns the generations from now to the last.
func (w *watch) until(last int) ash.Span { return ash.Span{From: w.now, To: last} }

func (w *watch) appendApproach(list []approach, body int, s ash.Span) []approach {
	const bytesPerApproach = 100
	w.meter.Need(bytesPerApproach*len(list), "listing where the objects meet")
	return append(list, approach{body, s})
}

// adjoining covers the bodies that stay near each other. They repeat with their common period, so one is enough.
func (w *watch) adjoining() (list []approach) {
	const maxCommonPeriod = 1 << 30 // it only keeps the product from overflowing: the steps run out long before
	period := 1
	var adjoins []bool
	ash.AdjoiningBodies(w.meter, w.bodies, func(i, j int) {
		period = min(geom.LCM(period, geom.LCM(w.bodies[i].Period(), w.bodies[j].Period())), maxCommonPeriod)
		if adjoins == nil {
			adjoins = make([]bool, len(w.bodies))
		}
		adjoins[i], adjoins[j] = true, true
	})
	for i := range adjoins {
		if adjoins[i] {
			list = w.appendApproach(list, i, w.until(w.now+period-1))
		}
	}
	return list
}

// meeting covers the bodies that pass each other, up to some generation.
func (w *watch) meeting(last int) (list []approach) {
	tracks := ash.TracksOf(w.meter, w.bodies, w.until(last))
	ash.Meetings(w.meter, tracks, func(int) int { return last }, func(i, _ int, s ash.Span) {
		list = w.appendApproach(list, i, s)
	})
	return list
}

// nearLoose covers the bodies that a loose cluster could reach by some generation, at the speed of light.
func (w *watch) nearLoose(last int) (list []approach) {
	reach := last - w.now + 3 // cells: 1 more for the step from the last, and 2 for a shared neighbour
	boxes := make([]image.Rectangle, len(w.loose))
	for i, cells := range w.loose {
		w.meter.Spend(20 + 2*len(cells))
		boxes[i] = cells.Bounds().Inset(-reach)
	}
	reachable := ash.NewRegion(w.meter, boxes)
	for i, b := range w.bodies {
		start := b.Box().Add(b.Move.Mul(w.now / b.Period()))
		end := b.Box().Add(b.Move.Mul(last/b.Period() + 1))
		if reachable.Overlaps(start.Union(end)) {
			list = w.appendApproach(list, i, w.until(last))
		}
	}
	return list
}

// nextMeeting returns the first generation from now on in which two bodies meet, or ash.Forever.
func (w *watch) nextMeeting() int {
	first := ash.Forever
	tracks := ash.TracksOf(w.meter, w.bodies, w.until(ash.Forever))
	ash.Meetings(w.meter, tracks, func(int) int { return first }, func(_, _ int, s ash.Span) {
		first = min(first, s.From)
	})
	return first
}

// follow checks the generations from now to the last.
func (w *watch) follow(approaches []approach, last int) (*Contact, error) {
	slices.SortFunc(approaches, func(a, b approach) int {
		w.meter.Spend(10)
		return a.From - b.From
	})
	ends := make([]int, len(w.bodies)) // for each body, the first generation after the approaches that have begun
	var watched []int
	var bodies []ash.Body
	for ; w.now <= last; w.now++ {
		// Drop the bodies whose approaches are over. If nothing is left to step, skip to the next approach.
		watched = slices.DeleteFunc(watched, func(i int) bool { return ends[i] <= w.now })
		if len(watched)+len(w.loose) == 0 {
			if len(approaches) == 0 {
				break
			}
			w.now = max(w.now, approaches[0].From)
		}

		// Take in the bodies whose approaches begin.
		for ; len(approaches) > 0 && approaches[0].From <= w.now; approaches = approaches[1:] {
			a := approaches[0]
			if ends[a.body] <= w.now && a.To >= w.now {
				watched = append(watched, a.body)
			}
			ends[a.body] = max(ends[a.body], a.To+1)
		}

		bodies = bodies[:0]
		for _, i := range watched {
			bodies = append(bodies, w.bodies[i])
		}
		if c := w.check(bodies); c != nil {
			return c, nil
		}
		if w.stepsLeft < 0 {
			return nil, fmt.Errorf("%w by generation %d, and nothing has touched so far", ash.ErrUnsettled, w.now)
		}
	}
	w.now = last + 1
	return nil, nil
}

// adopt adds a loose cluster to the bodies, if it has settled.
func (w *watch) adopt(cells ash.Cells) bool {
	found, ok := w.rec.Resolve(cells, ash.Short())
	if !ok || !ash.NeverMeet(w.meter, found) {
		return false
	}
	for _, b := range found {
		w.bodies = append(w.bodies, w.rec.Since(b, w.now))
	}
	return true
}

// check steps the loose clusters, and returns the contact that they and some bodies make in that step, if any.
func (w *watch) check(bodies []ash.Body) *Contact {
	var before, after []image.Point
	for i, cells := range w.loose {
		w.loose[i] = w.rec.Step(cells, nil)
		before = append(before, cells...)
		after = append(after, w.loose[i]...)
	}
	c := w.difference(bodies, before, after)
	if c == nil || len(bodies) == len(w.bodies) {
		return c
	}
	// A body that was left out may be what keeps two that it adjoins from giving birth.
	return w.difference(w.bodies, before, after)
}

// difference steps some bodies and other cells together, and compares that with what they do apart.
func (w *watch) difference(bodies []ash.Body, othersBefore, othersAfter []image.Point) *Contact {
	before := w.scene(bodies, othersBefore, w.now)
	apart := w.scene(bodies, othersAfter, w.now+1)
	const stepsPerGeneration = 10 // what a generation costs beside its cells
	w.stepsLeft -= len(before) + stepsPerGeneration
	w.together = w.rec.Step(before, w.together[:0])
	for i := range max(len(w.together), len(apart)) {
		switch {
		case i == len(w.together) || i < len(apart) && geom.Precedes(apart[i], w.together[i]): // a cell is missing
			return &Contact{w.now + 1, apart[i]}
		case i == len(apart) || apart[i] != w.together[i]: // a cell is extra
			return &Contact{w.now + 1, w.together[i]}
		}
	}
	return nil
}

// scene returns the cells of some bodies in a generation, together with some others.
func (w *watch) scene(bodies []ash.Body, others []image.Point, t int) ash.Cells {
	if len(others) == 0 {
		return ash.CellsAt(w.meter, bodies, t)
	}
	ash.NeedCells(w.meter, len(others))
	return ash.Sorted(w.meter, append(ash.CellsAt(w.meter, bodies, t), others...))
}
