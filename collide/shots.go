package collide

import (
	"image"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/contact"
)

// A shot is a collision whose outcome is not yet known.
type shot struct {
	// cells is the scene, with the top-left cell of its bounds at the origin.
	cells   ash.Cells
	contact contact.Contact
	courses []Course
	// targets has each body of the scene that can be taken for the target, if the filter asks about that.
	targets []ash.Body
	// stage is the generation before the last body is touched, if that may be met again.
	stage stage
}

// A shooter lists the shots of a sweep.
type shooter struct {
	parts
	plan *SweepPlan
	// phases has, for each cycle of a ship that was met, the first generation in which it has the given phase.
	phases map[*ash.Cycle]int
}

// shots yields each collision once, in an order that is always the same.
func (p *SweepPlan) shots(s parts) iter.Seq[shot] {
	h := &shooter{parts: s, plan: p, phases: map[*ash.Cycle]int{}}
	return func(yield func(shot) bool) {
		var seen collisionSet
		for i := range p.families {
			if !h.yieldFamily(&p.families[i], &seen, yield) {
				return
			}
		}
	}
}

func (h *shooter) yieldFamily(f *family, seen *collisionSet, yield func(shot) bool) bool {
	if f.added == nil {
		stops := func(o opening) bool { return !yield(h.shot(hit{bodies: o.bodies, first: o.contact})) }
		return !slices.ContainsFunc(f.openings, stops)
	}
	a := newAdder(h.parts, h.plan, f)
	for i := range f.openings {
		for c := range a.hits(&f.openings[i], seen) {
			if !yield(h.shot(c)) {
				return false
			}
		}
	}
	return true
}

// shot returns the scene of a hit.
func (h *shooter) shot(c hit) shot {
	bodies, first := c.bodies, c.first
	back := h.runUp(bodies)
	s := shot{cells: h.plan.cellsAt(h.meter, bodies, -back)}
	corner := s.cells.Bounds().Min
	for i, p := range s.cells {
		s.cells[i] = p.Sub(corner)
	}
	s.contact = contact.Contact{Generation: first.Generation + back, Cell: first.Cell.Sub(corner)}

	if c.stage.cells != nil {
		s.stage = stage{c.stage.cells, c.stage.generation + back}
	}

	ships, targets := bodies, []ash.Body(nil)
	if h.plan.evolving == nil {
		ships, targets = bodies[:len(bodies)-1], bodies[len(bodies)-1:]
	}
	for _, ship := range ships {
		s.courses = append(s.courses, h.course(ship, targets))
	}
	if h.plan.targetIsShip {
		targets = bodies
	}
	if h.plan.opts.Survives {
		for _, b := range targets {
			b = h.rec.Since(b, back)
			s.targets = append(s.targets, ash.Body{Cycle: b.Cycle, At: b.At.Sub(corner)})
		}
	}
	return s
}

// runUp returns how many generations earlier a scene must start, for no two of its bodies to be near each other then.
// Two that fly side by side stay near, and a target that does not recur has no earlier generation.
func (h *shooter) runUp(bodies []ash.Body) (back int) {
	for isClear := h.plan.evolving != nil; !isClear; {
		isClear = true
		for i, a := range bodies {
			for _, b := range bodies[:i] {
				near, ok := ash.Meeting(a, b)
				if ok && near.From > -ash.Forever && near.From < lead-back && near.To >= -back {
					back, isClear = lead-near.From, false
				}
			}
		}
	}
	return back
}

// course returns that of a ship toward the target. That is in the list if it recurs, and else is at the origin.
func (h *shooter) course(ship ash.Body, target []ash.Body) Course {
	t, isKnown := h.phases[ship.Cycle]
	if !isKnown {
		isGiven := func(cells ash.Cells) bool { return h.plan.givenShapes[ash.Shape(h.meter, cells)] }
		t = slices.IndexFunc(ship.Phases, isGiven)
		h.phases[ship.Cycle] = t
	}
	offset, drift := cornerAt(ship, t), ship.Move
	if len(target) > 0 {
		offset = offset.Sub(cornerAt(target[0], t))
		if _, seen := driftOf(ship.Cycle, target[0].Cycle); seen != (image.Point{}) {
			drift = seen
		}
	}
	return Course{direction(ship.Move), laneOf(offset, drift)}
}

// cornerAt returns the top-left cell of a body's bounds in some generation.
func cornerAt(b ash.Body, t int) image.Point {
	return b.Phases[t%b.Period()].Bounds().Min.Add(b.At).Add(b.Move.Mul(t / b.Period()))
}
