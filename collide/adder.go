package collide

import (
	"image"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// An adder runs the openings of a family, and adds a body wherever they first touch it.
//
// A collision of three is listed from the opening of the two that make its first contact. So what becomes of a body
// depends on when it is first touched:
//
//	after the opening's contact    It is a collision, whose first contact is the opening's.
//	in the same generation         It is one, which the other pairs may list too. Its first contact is sought anew.
//	before, by both parts at once  The same. In Life, that is a birth from one cell of each of the three.
//	before, by one part            It is dropped. Those two have an opening of their own, or never come from afar.
//
// A set of collisions drops those that come up again. The first kind, which is most, can do without it, unless the
// opening is symmetric or the plan says that it may repeat.
type adder struct {
	parts
	plan   *SweepPlan
	family *family
	scene  *touch.Scene
	finder *touch.Finder
	// turned has the present opening after each transform that has been needed.
	turned [geom.Transforms]*opening
	// These are scratch.
	touched []touch.Placement
	cells   []touch.Cell
}

func newAdder(s parts, p *SweepPlan, f *family) *adder {
	scene := touch.NewScene(s.meter, p.rule, f.added.Frame)
	finder := touch.NewFinder(scene, f.added, p.rule, touch.Contact(p.rule))
	return &adder{parts: s, plan: p, family: f, scene: scene, finder: finder}
}

// isMiss reports whether an opening has a ship that by itself touches nothing.
func (o *opening) isMiss() bool { return o.contact == nil && len(o.bodies) > 0 }

// placements runs an opening, and yields each placement with the generation of its first contact.
// The scene is then in the generation before that.
func (a *adder) placements(o *opening) iter.Seq2[touch.Placement, int] {
	return func(yield func(touch.Placement, int) bool) {
		a.scene.Undo(touch.Mark{})
		a.finder.Undo(0)
		start := -a.plan.prelude()
		a.scene.AddPoints(a.plan.cellsAt(a.meter, o.bodies, start))
		if a.plan.evolving != nil { // bodies that have a past may come to be next to each other with no contact
			a.finder.ExcludeAdjacent()
		}
		for t := start + 1; t <= a.plan.lastContact(o); t++ {
			a.touched = a.finder.Touched(a.touched[:0], a.finder.Suspects())
			for _, p := range a.touched {
				if !yield(p, t) {
					return
				}
			}
			a.scene.Step()
		}
	}
}

// count returns about how many collisions an opening leads to.
func (a *adder) count(o *opening) (n int) {
	for _, t := range a.placements(o) {
		if o.contact == nil || t >= o.contact.Generation {
			n++
		}
	}
	return n
}

// contactOf returns that of the only ship, which the target is about to touch. It is nil if there is none after all.
func (a *adder) contactOf(p touch.Placement, generation int) *contact.Contact {
	if a.plan.rule != rule.Life() { // the two may give birth to the same cell, and yet evolve as they would apart
		return a.firstContact([]ash.Body{a.family.added.Body(p)})
	}
	a.cells = a.finder.Touches(a.cells[:0], p)
	return &contact.Contact{Generation: generation, Cell: a.scene.Point(a.cells[0])}
}

// firstShips returns an opening for each ship that comes near a target which does not recur.
func (a *adder) firstShips() (openings []opening) {
	target := &a.family.openings[0]
	contacts := map[touch.Placement]*contact.Contact{}
	for p, t := range a.placements(target) {
		contacts[p] = a.contactOf(p, t)
	}
	a.finder = touch.NewFinder(a.scene, a.family.added, a.plan.rule, touch.Near)
	for p, t := range a.placements(target) {
		near := ash.Span{From: t - 1, To: a.plan.opts.By}
		ship := a.family.added.Body(p)
		openings = append(openings, opening{bodies: []ash.Body{ship}, contact: contacts[p], near: near})
		a.meter.Keep(bytesPerOpening*len(openings), "the list of collisions")
	}
	return openings
}

// A hit is a collision that has been listed.
type hit struct {
	// bodies has the ships, and then the target if that recurs.
	bodies []ash.Body
	first  *contact.Contact
	stage  stage
}

// hits yields each collision that an opening leads to, unless it is in seen.
func (a *adder) hits(o *opening, seen *collisionSet) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		a.turned = [geom.Transforms]*opening{geom.Identity: o}
		for p, t := range a.placements(o) {
			var c hit
			c.bodies, c.first = a.collision(o, p, t, seen)
			if c.first == nil {
				continue
			}
			// Whether the target survives does not follow from a stage, which does not say where it was.
			if t > c.first.Generation && !a.plan.opts.Survives {
				c.stage = stage{a.family.added.Body(p).AppendAt(a.scene.Points(), a.scene.Now()), t - 1}
			}
			if !yield(c) {
				return
			}
		}
	}
}

// collision returns that of an opening and a placement that it first touches in generation t, which is the next.
// The contact is nil if that is no new collision.
func (a *adder) collision(o *opening, p touch.Placement, t int, seen *collisionSet) ([]ash.Body, *contact.Contact) {
	if len(o.bodies) == 0 { // the opening is a target that does not recur, and this is the only ship
		return a.ifNew([]ash.Body{a.family.added.Body(p)}, a.contactOf(p, t), seen)
	}
	isEarly := o.contact == nil || t < o.contact.Generation
	if isEarly && !a.isJoint(o, p, t) {
		return nil, nil
	}
	added := a.rec.Since(a.family.added.Body(p), -a.plan.prelude())
	if a.hasTouchedBefore(o, added) {
		return nil, nil
	}

	bodies, ofOpening := a.join(o, added, a.family.added.List[p.Variant].Turn)
	switch {
	case isEarly || t == o.contact.Generation:
		return a.ifNew(bodies, a.firstContact(bodies), seen)
	case o.isSymmetric || a.plan.mayRepeat:
		return a.ifNew(bodies, ofOpening, seen)
	}
	return bodies, ofOpening
}

// ifNew adds a collision to seen, and returns it. It returns nils if that has it already, or if first is nil.
func (a *adder) ifNew(bodies []ash.Body, first *contact.Contact, seen *collisionSet) ([]ash.Body, *contact.Contact) {
	if first == nil {
		return nil, nil
	}
	if isNew, _ := seen.add(a.meter, a.plan.cellsAt(a.meter, bodies, first.Generation-1)); !isNew {
		return nil, nil
	}
	return bodies, first
}

// isJoint reports whether the scene is about to touch a placement at a cell that has neighbours in both of its parts.
func (a *adder) isJoint(o *opening, p touch.Placement, generation int) bool {
	if generation <= o.near.From {
		return false
	}
	ship := o.bodies[0].AppendAt(nil, generation-1)
	a.cells = a.finder.Touches(a.cells[:0], p)
	return slices.ContainsFunc(a.cells, func(cell touch.Cell) bool {
		around, ofShip := image.Rect(-1, -1, 2, 2).Add(a.scene.Point(cell)), 0
		for _, q := range ship {
			if q.In(around) {
				ofShip++
			}
		}
		return 0 < ofShip && ofShip < bits.OnesCount(uint(a.scene.Neighbourhood(cell)))
	})
}

// hasTouchedBefore reports whether a body would have touched one of an opening's before the scene began to run.
func (a *adder) hasTouchedBefore(o *opening, added ash.Body) bool {
	start := -a.plan.prelude()
	for _, b := range o.bodies {
		near, ok := ash.Meeting(b, added)
		if !ok || near.From >= start {
			continue
		}
		// Two that keep their distance do all that they ever do within their common period.
		back := -near.From
		if near.From == -ash.Forever {
			back = geom.LCM(b.Period(), added.Period()) - start
		}
		pair := []ash.Body{a.rec.Since(b, back), a.rec.Since(added, back)}
		if c, _ := contact.First(a.rec, pair, nil, math.MaxInt); c != nil && c.Generation-back <= start {
			return true
		}
	}
	return false
}

// join returns the bodies of a collision, and the contact of its opening. If the target is what is added, all is turned
// back by the transform that the target has had, so that it is as it was given.
func (a *adder) join(o *opening, added ash.Body, turn geom.Transform) ([]ash.Body, *contact.Contact) {
	if !a.family.addsTarget {
		return slices.Insert(slices.Clone(o.bodies), 1, added), o.contact
	}
	back := turn.Inverse()
	if a.turned[back] == nil {
		ships := []ash.Body{a.turn(o.bodies[0], back), a.turn(o.bodies[1], back)}
		a.turned[back] = &opening{bodies: ships, contact: a.firstContact(ships)}
	}
	return append(slices.Clone(a.turned[back].bodies), a.turn(added, back)), a.turned[back].contact
}

func (a *adder) turn(b ash.Body, t geom.Transform) ash.Body {
	turned, _ := a.rec.Body(ash.Transformed(a.meter, b.AppendAt(nil, 0), t), b.Period()) // the rule is isotropic
	return turned
}

// firstContact returns that of some bodies, with the target if that does not recur, or nil if there is none in time.
func (a *adder) firstContact(bodies []ash.Body) *contact.Contact {
	target := a.plan.evolving
	if target == nil {
		c, _ := contact.First(a.rec, bodies, nil, math.MaxInt) // with no limit it cannot fail
		return c
	}
	// The target may never settle, so its run has a limit, which it cannot reach before generation By.
	steps := 0
	for t, cells := range target {
		const spare = 4
		steps += spare * (len(cells) + ash.Population(bodies, t) + spare)
	}
	c, _ := contact.First(a.rec, bodies, target[:1], steps)
	if c == nil || c.Generation > a.plan.opts.By {
		return nil
	}
	return c
}
