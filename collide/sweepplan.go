package collide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

// SweepOptions says which collisions to list. The zero value is the default.
type SweepOptions struct {
	Options
	// Ships is how many are sent: 1, which is the default, or 2. Two never touch each other on their way in.
	Ships int
	// By bounds the generations in which the ships make contact.
	//
	// A target that does not recur needs it. Each ship then makes contact by that generation of the target, and the
	// target has a part in the first. For two ships and a target that recurs, it counts from the first contact, and all
	// three take part by then. The default is then 60. For one ship and such a target it makes no difference.
	By int

	Filter
	// Progress, if set, is called often, and on the caller's goroutine.
	Progress func(Progress)
}

// A SweepPlan is a sweep that is ready to run.
type SweepPlan struct {
	opts SweepOptions
	rule rule.Rule
	// orientations has those of the ship, each in the phase that was given.
	orientations []ash.Body
	// givenShapes has the shape of each of those.
	givenShapes map[string]bool
	// evolving has each generation up to By of a target that does not recur. It is nil for one that does.
	evolving []ash.Cells
	// targetIsShip says that the two are one object, so that any part of a collision can be taken for the target.
	targetIsShip bool
	// mayRepeat says that any collision may come up twice. A part of a moving target may be a ship like those that are
	// sent, and a target that does not recur may become symmetric, or come to recur.
	mayRepeat bool

	families []family
	passes   []Course
	size     Size
}

// A family is some openings, and what is added to each.
type family struct {
	openings []opening
	// added is nil if the openings are the collisions.
	added *touch.Layout
	// addsTarget says that the openings are of the two ships.
	addsTarget bool
}

// PlanSweep readies a sweep: it sends one spaceship, or two of a kind, at a target from every direction, on every lane
// and in every phase. Opts may be nil.
func PlanSweep(ctx context.Context, ship, target *life.Pattern, opts *SweepOptions) (*SweepPlan, error) {
	p := &SweepPlan{opts: *cmp.Or(opts, &SweepOptions{}), rule: open(ship).Rule}
	switch {
	case ship.Rule() != target.Rule():
		return nil, fmt.Errorf("the ship's rule is %v, but the target's is %v", ship.Rule(), target.Rule())
	case p.opts.Ships < 0 || p.opts.Ships > 2:
		return nil, fmt.Errorf("a sweep can send 1 or 2 ships, and not %d", p.opts.Ships)
	}
	if err := cmp.Or(checkGenerations(p.opts.By), ash.Check(open(ship)), ash.Check(open(target))); err != nil {
		return nil, err
	}
	err := p.opts.metered(ctx, func(m *meter.Meter) error {
		return p.plan(newParts(m, p.rule, p.opts.Options), ship, target)
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (p *SweepPlan) plan(s parts, ship, target *life.Pattern) error {
	flier, err := s.recurring(ship)
	if err == nil && !flier.Moves() {
		err = errors.New("it stays in place")
	}
	if err != nil {
		return unfit("the ship", "a spaceship", err)
	}
	p.orientations, p.givenShapes = s.orientations(flier), map[string]bool{}
	for _, oriented := range p.orientations {
		p.givenShapes[ash.Shape(s.meter, oriented.Phases[0])] = true
	}

	cells := ash.FromPattern(s.meter, open(target))
	if len(cells) == 0 {
		return errors.New("the target has no live cell")
	}
	// With By there is no need to know the fate of a target that does not recur, which can take long to find.
	var body ash.Body
	err = errEvolves
	if p.opts.By == 0 || s.classifier.Recurs(cells) {
		body, err = s.recurring(target)
	}
	const recurs = "a still life, an oscillator or a spaceship"
	switch {
	case err == nil:
		err = p.planRecurring(s, flier, body)
	case errors.Is(err, errTooLarge):
		return unfit("the target", recurs, err)
	case p.opts.Survives:
		return advice.Errorf("the target cannot survive, since it is not %s: %w", recurs, err)
	case p.opts.By == 0:
		return advice.Errorf("the target is not %s: %w; to sweep it all the same, %v", recurs, err, advice.SetBy)
	default:
		err = nil
		p.planEvolving(s, flier, cells.Moved(cells.Bounds().Min.Mul(-1)))
	}
	if err == nil {
		p.estimate(s, len(cells))
	}
	return err
}

// planRecurring lists the openings for a target that recurs.
func (p *SweepPlan) planRecurring(s parts, ship, target ash.Body) error {
	isShip := func(cells ash.Cells) bool { return p.givenShapes[ash.Shape(s.meter, cells)] }
	p.targetIsShip = slices.ContainsFunc(target.Phases, isShip)
	p.mayRepeat = target.Moves() && !p.targetIsShip
	listed := int64(0)
	aimAt := func(target ash.Body) (*aimer, error) {
		a := &aimer{parts: s, target: target, keepsMisses: p.opts.Ships == 2, listed: func() {
			listed++
			p.report(Progress{Scenes: listed})
		}}
		return a, a.aimAll(p.orientations)
	}
	atTarget, err := aimAt(target)
	if err != nil || p.opts.Ships < 2 {
		p.families, p.passes = []family{{openings: atTarget.openings}}, atTarget.passes
		return err
	}

	// The first contact is between a ship and the target, or else between the ships.
	p.opts.By = cmp.Or(p.opts.By, defaultBy)
	p.addFamily(s, family{openings: atTarget.openings}, ship)
	if p.targetIsShip {
		return nil
	}
	atShip, err := aimAt(ship)
	if err == nil {
		p.addFamily(s, family{openings: atShip.openings, addsTarget: true}, target)
	}
	return err
}

// planEvolving lists the openings for a target that does not recur. For one ship there is one, which is the target.
func (p *SweepPlan) planEvolving(s parts, ship ash.Body, target ash.Cells) {
	const bytesPerCell = 32
	p.mayRepeat = true
	held := 0
	for cells := target; len(p.evolving) <= p.opts.By; cells = s.rec.Step(cells, nil) {
		p.evolving = append(p.evolving, cells)
		held += bytesPerCell * len(cells)
		s.meter.Keep(held, "the generations of the target")
	}
	p.addFamily(s, family{openings: []opening{{}}}, ship)
	if p.opts.Ships == 2 {
		alone := p.families[0]
		p.families = nil
		p.addFamily(s, family{openings: newAdder(s, p, &alone).firstShips()}, ship)
	}
}

// addFamily adds one, with a frame in which a body can be added to any of its openings.
func (p *SweepPlan) addFamily(s parts, f family, added ash.Body) {
	var bounds image.Rectangle
	generations := 0
	for i := range f.openings {
		bounds = bounds.Union(p.cellsAt(s.meter, f.openings[i].bodies, -p.prelude()).Bounds())
		generations = max(generations, p.prelude()+p.lastContact(&f.openings[i]))
	}
	variants := touch.NewVariants(s.rec, []ash.Body{added})
	bytesPerCell := touch.SceneBytesPerCell + variants.FinderBytesPerCell()
	margin := variants.Margin(generations)
	f.added = variants.In(touch.FrameFor(s.meter, bounds, generations, margin, callerShare*bytesPerCell))
	p.families = append(p.families, f)
}

// prelude returns how many generations before its own first an opening starts to run. That drops, at little cost, most
// of the bodies that would have hit it on their way in. Each of the rest needs a run of its own, so the number changes
// only the speed.
func (p *SweepPlan) prelude() int {
	if p.evolving != nil { // the target has no past
		return 0
	}
	return 64
}

// lastContact returns the last generation in which a body that is added to an opening may make its first contact.
func (p *SweepPlan) lastContact(o *opening) int {
	switch {
	case p.evolving != nil:
		return p.opts.By
	case o.contact == nil:
		return o.near.To + 1
	}
	return o.contact.Generation + p.opts.By
}

// cellsAt returns some bodies in a generation, with the target if that does not recur, as if each were alone.
func (p *SweepPlan) cellsAt(m *meter.Meter, bodies []ash.Body, t int) ash.Cells {
	cells := ash.CellsAt(m, bodies, t)
	if p.evolving == nil {
		return cells
	}
	return ash.Sorted(m, ash.Append(m, cells, p.evolving[t]))
}

// estimate finds the size from some of the openings.
func (p *SweepPlan) estimate(s parts, targetCells int) {
	const samples = 8
	for i := range p.families {
		f := &p.families[i]
		if f.added == nil {
			p.size.Scenes += float64(len(f.openings))
			continue
		}
		hits := slices.DeleteFunc(slices.Clone(f.openings), func(o opening) bool { return o.isMiss() })
		a := newAdder(s, p, f)
		for some := range slices.Chunk(hits, len(hits)/samples+1) {
			p.size.Scenes += float64(len(some)) * float64(a.count(&some[len(some)/2]))
		}
	}
	// These are what a scene takes, from listing to printing, and what it takes more for each cell of the target.
	const perScene, perCell = 30 * time.Microsecond, 2 * time.Microsecond
	threads, _ := p.opts.threadBudgets(0)
	nanoseconds := p.size.Scenes * float64(perScene+perCell*time.Duration(targetCells)) / float64(threads)
	p.size.Time = time.Duration(min(nanoseconds, 1<<62))
}

func (p *SweepPlan) report(progress Progress) {
	if p.opts.Progress != nil {
		p.opts.Progress(progress)
	}
}

// Size says how large the sweep is.
func (p *SweepPlan) Size() Size { return p.size }

// Passes is as in a [Survey]. A sweep of two ships has none, and nor has one of a target that does not recur.
func (p *SweepPlan) Passes() []Course { return slices.Clone(p.passes) }
