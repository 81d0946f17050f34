package backward

// A glider that has come out of a reaction cannot go back for ever as itself: it runs into the ash of that reaction.
// Before it does, it takes a detour. It is made the outcome of a kickback, whose two gliders come from elsewhere.

import (
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
)

const (
	// detourWork is what the detours of one target may cost, in the meter's work. With less, they are given up in a
	// large field of ash. With more, the search waits longer where there are none.
	detourWork = 2_000_000_000
	// detoursPerObject bounds their number, since the gliders of a kickback may need detours of their own.
	detoursPerObject = 4
	// A kickback is tried in each of the closeTries generations after a clash, and from then on in ever fewer.
	// With a lower number, narrow gaps are missed. With a higher one, a long lane uses up the work.
	closeTries = 64
	// never stands for the generation of a clash that does not happen. It is before all others.
	never = math.MinInt
)

// A track is a body for a span of generations, which count from the target's and so are negative.
type track struct {
	ash.Body
	// from is the first generation that the track has, and to the first that it has not.
	from, to int
	// mayDivert says that it is a glider which has had no detour.
	mayDivert bool
	// clearAfter is the last clash of such a glider when it was last looked at, and 0 before that.
	clearAfter int
}

func (t *track) cellsAt(generation int) ash.Cells { return t.AppendAt(nil, generation) }

// A planner looks for the detours with which no two tracks clash.
type planner struct {
	*recogniser
	kickbacks map[string][]kickback
	tracks    []*track
	// lastWork is the meter's work at which it gives up.
	lastWork int64
}

// takeDetours looks for an ancestor of rewound islands that clash. It leaves that, if there is one, in best.
func (s *scene) takeDetours(islands []*island) error {
	hasRoom := !s.isBounded() && !s.st.Confined
	if !hasRoom || s.phases.Alternate() {
		return nil
	}
	p := &planner{recogniser: s.cycles, kickbacks: s.cycles.kickbacks(), lastWork: s.m.Work() + detourWork}
	if len(p.kickbacks) == 0 || !p.follow(islands) || !p.plan() {
		return nil
	}
	var pasts []*island
	for _, t := range p.tracks {
		if t.from == -p.back {
			i := &island{isRewound: true}
			i.setPast(t.cellsAt(t.from))
			pasts = append(pasts, i)
		}
	}
	_, err := s.check(pasts)
	return err
}

// follow gives each island a track. It reports false if their phases are too many to keep.
func (p *planner) follow(islands []*island) bool {
	cells := 0
	for _, i := range islands {
		cells += i.period * len(i.cells)
		if cells > ash.MaxCycleCells {
			return false
		}
	}
	ash.NeedCells(p.m, cells)
	for _, i := range islands {
		t := &track{from: -p.back}
		t.Cycle = ash.NewCycle(p.m, p.phasesOf(i.cells, i.period), i.move)
		t.mayDivert = len(i.cells) == gliderCells && p.kickbacks[ash.Shape(p.m, i.cells)] != nil
		p.tracks = append(p.tracks, t)
	}
	return true
}

// plan diverts the gliders that clash, the latest clash first, and reports whether none is left in the end.
func (p *planner) plan() bool {
	for left := detoursPerObject * len(p.tracks); !p.isSpent(); {
		glider := p.mostUrgent()
		if glider == nil {
			return true
		}
		other, generation := p.lastClash(glider, nil, never)
		if generation != glider.clearAfter { // another may be more urgent
			glider.clearAfter = generation
			continue
		}
		left--
		if left < 0 || !p.divert(glider, generation) && !p.divert(other, generation) {
			return false
		}
	}
	return false
}

func (p *planner) isSpent() bool { return p.m.Work() > p.lastWork }

// mostUrgent returns the glider that may have the latest clash, or nil if none has any.
func (p *planner) mostUrgent() (glider *track) {
	p.m.Spend(2 * len(p.tracks))
	latest := never
	for _, t := range p.tracks {
		if t.mayDivert && t.clearAfter > latest {
			glider, latest = t, t.clearAfter
		}
	}
	return glider
}

// divert makes a glider come from a kickback that ends after a clash, and reports whether there is room for one.
// It takes the earliest whose gliders clash with nothing, or else the one whose gliders go back furthest.
func (p *planner) divert(glider *track, clash int) bool {
	if !glider.mayDivert {
		return false
	}
	var best []*track
	bestClash := clash
	for end := clash + 1; end <= glider.to && bestClash != never && !p.isSpent(); end += 1 + (end-clash)/closeTries {
		cells := glider.cellsAt(end)
		for _, k := range p.kickbacks[ash.Shape(p.m, cells)] {
			tracks := p.tracksOf(k, cells[0], end)
			if at, ok := p.clashOf(tracks, glider); ok && at < bestClash {
				best, bestClash = tracks, at
			}
		}
	}
	if best == nil {
		return false
	}
	glider.from, glider.mayDivert = best[0].to, false
	p.tracks = append(p.tracks, best...)
	return true
}

// tracksOf returns the collision of a kickback, and then its gliders. It leaves a glider with its first cell at a place
// in generation end.
func (p *planner) tracksOf(k kickback, place image.Point, end int) []*track {
	by := place.Sub(k.end)
	start := end - k.collision.Period()
	tracks := []*track{{Body: p.delayed(ash.Body{Cycle: k.collision, At: by}, start), from: start, to: end}}
	for _, glider := range k.gliders {
		glider.At = by
		tracks = append(tracks, &track{Body: p.delayed(glider, start), from: -p.back, to: start, mayDivert: true})
	}
	return tracks
}

// delayed returns the body that is in some generation as the given one is in generation 0.
func (p *planner) delayed(b ash.Body, generation int) ash.Body {
	phases := make([]ash.Cells, b.Period())
	for n := range phases {
		phases[n] = ash.AppendBody(p.m, nil, b, n-generation)
	}
	return ash.Body{Cycle: ash.NewCycle(p.m, phases, b.Move)}
}

// clashOf returns the last clash of the gliders of a kickback, which is to replace the past of another glider.
// It fails if the collision clashes, or starts too early.
func (p *planner) clashOf(kickback []*track, replaced *track) (generation int, ok bool) {
	collision := kickback[0]
	if collision.from <= -p.back {
		return 0, false
	}
	if with, _ := p.lastClash(collision, replaced, never); with != nil {
		return 0, false
	}
	generation = never
	for _, glider := range kickback[1:] {
		_, generation = p.lastClash(glider, replaced, generation)
	}
	return generation, true
}

// lastClash returns the last generation, after a given one, in which a track clashes with any but the ignored one.
// If there is none, it returns nil and the generation that was given.
func (p *planner) lastClash(t, ignored *track, after int) (with *track, generation int) {
	generation = after
	p.m.Spend(40 * len(p.tracks))
	for _, other := range p.tracks {
		if other == t || other == ignored {
			continue
		}
		span := meeting(t, other)
		for at := span.To; at >= span.From && at > generation && !p.isSpent(); at-- {
			if p.interact(t.cellsAt(at), other.cellsAt(at)) {
				with, generation = other, at
			}
		}
	}
	return with, generation
}

// meeting returns generations that hold the last clash of two tracks, if they have any.
func meeting(a, b *track) ash.Span {
	near, ok := ash.Meeting(a.Body, b.Body)
	if !ok {
		return ash.Span{From: 0, To: -1}
	}
	span := ash.Span{From: max(near.From, a.from, b.from), To: min(near.To, a.to-1, b.to-1)}
	if near.From == -ash.Forever { // they keep their distance, so all that can happen does so in one common period
		span.From = max(span.From, span.To-geom.LCM(a.Period(), b.Period()))
	}
	return span
}

// interact reports whether two sets of cells have any effect on each other in one generation.
func (p *planner) interact(a, b ash.Cells) bool {
	p.m.Spend(100 + 10*(len(a)+len(b)))
	if !a.Bounds().Inset(-clusterGap).Overlaps(b.Bounds()) {
		return false
	}
	both := ash.Sorted(p.m, slices.Concat(a, b))
	if len(both) < len(a)+len(b) {
		return true
	}
	stepper := &p.steppers[0]
	apart := ash.Sorted(p.m, slices.Concat(stepper.Step(a, nil), stepper.Step(b, nil)))
	return !slices.Equal(apart, stepper.Step(both, nil))
}
