package ash

import (
	"fmt"
	"image"
	"slices"
)

// A Contact is where a scene first differs from its objects evolving apart.
type Contact struct {
	Generation int
	Cell       image.Point
}

// scenePeriod is the longest period of an object in a scene. What has a longer one is followed generation by generation.
const scenePeriod = 1000

// How many cells are stepped in search of the periods in a scene:
// a fifth of a second's worth, and more for a large one.
const (
	splitSteps        = 5_000_000
	splitStepsPerCell = 4 * shortPeriod
)

// Split cuts a scene into objects: bodies, and clusters that do not recur.
func (l *Lab) Split(cells Cells) (bodies []Body, loose []Cells) {
	l.steps, l.allowed = 0, splitSteps+splitStepsPerCell*len(cells)
	bodies, tangled := l.gather(cells, scenePeriod)
	l.allowed = 0
	for _, cluster := range tangled {
		// Objects that are about to touch are one cluster. Ships come off first, since the rest may hold together.
		for _, ships := range [2]bool{true, false} {
			var rest []image.Point
			for _, island := range l.clusters(cluster, 1) {
				if b, ok := l.Body(island, shortPeriod); ok && b.Moves() == ships {
					bodies = append(bodies, b)
				} else {
					rest = append(rest, island...)
				}
			}
			found, left := l.sortOut(l.Sorted(rest), shortPeriod)
			bodies, cluster = append(bodies, found...), l.Sorted(slices.Concat(left...))
		}
		loose = append(loose, l.clusters(cluster, 2)...)
	}
	return l.Objects(nil, bodies), loose
}

// firstEpoch is the generations for which a watch first picks the bodies that matter.
const firstEpoch = 32

// FirstContact returns where some objects first have an effect on each other, or nil if they never do.
// It gives up once it has stepped more cells than steps.
func (l *Lab) FirstContact(bodies []Body, loose []Cells, steps int) (*Contact, error) {
	if len(bodies)+len(loose) <= 1 {
		return nil, nil
	}
	w := &watch{Lab: l, steps: steps, bodies: slices.Clip(bodies), loose: slices.Clone(loose)}
	for end := firstEpoch; len(w.loose) > 0; end += end / 2 {
		stints := slices.Concat(w.companionStints(), w.encounterStints(end-1), w.looseStints(end-1))
		if c, err := w.follow(stints, end-1); c != nil || err != nil {
			return c, err
		}
		w.loose = slices.DeleteFunc(w.loose, w.adopt)
	}

	// Now only the generations in which two bodies are near matter. There may be as many
	// such meetings as pairs of bodies, so they are listed for ever longer epochs.
	companions := w.companionStints()
	for length := firstEpoch; ; length = min(4*length, forever/8) {
		start := w.now
		if len(companions) == 0 || w.now > companions[0].to {
			start = w.nextMeeting()
		}
		if start == forever {
			return nil, nil
		}
		stints := append(w.encounterStints(start+length), companions...)
		if c, err := w.follow(stints, start+length); c != nil || err != nil {
			return c, err
		}
	}
}

// A watch follows a scene. In each generation it steps only the loose clusters, and the bodies that are near something.
type watch struct {
	*Lab
	bodies     []Body
	loose      []Cells
	now, steps int
	next       Cells
}

// A stint is a span in which a body may be near something.
type stint struct {
	body int
	span
}

func (w *watch) addStint(stints []stint, body int, s span) []stint {
	const bytesPerStint = 100
	w.need(bytesPerStint*len(stints), "listing where the objects meet")
	return append(stints, stint{body, s})
}

// companionStints covers the bodies that stay near each other. They repeat with their common period.
func (w *watch) companionStints() (stints []stint) {
	period := 1
	var near []bool
	w.companions(w.bodies, func(i, j int) {
		period = min(lcm(period, lcm(w.bodies[i].Period(), w.bodies[j].Period())), 1<<30)
		if near == nil {
			near = make([]bool, len(w.bodies))
		}
		near[i], near[j] = true, true
	})
	for i := range near {
		if near[i] {
			stints = w.addStint(stints, i, span{w.now, w.now + period - 1})
		}
	}
	return stints
}

// encounterStints covers the bodies that pass each other, up to some generation.
func (w *watch) encounterStints(last int) (stints []stint) {
	w.meetings(w.tracksOf(w.bodies, span{w.now, last}), func(int) int { return last }, func(i, _ int, s span) {
		stints = w.addStint(stints, i, s)
	})
	return stints
}

// looseStints covers the bodies that a loose cluster could reach by some generation, at the speed of light.
func (w *watch) looseStints(last int) (stints []stint) {
	entries := make([]entry, len(w.loose))
	for i, cells := range w.loose {
		w.Spend(20 + 2*len(cells))
		entries[i] = entry{extentOf(cells.Bounds().Inset(w.now-last-3), always), i}
	}
	ix := w.newIndex(entries)
	for i, b := range w.bodies {
		first := b.Box().Add(b.Move.Mul(w.now / b.Period()))
		path := extentOf(first.Union(b.Box().Add(b.Move.Mul(last/b.Period()+1))), always)
		if ix.any(path) {
			stints = w.addStint(stints, i, span{w.now, last})
		}
	}
	return stints
}

// nextMeeting returns the first generation from now on in which two bodies may pass each other, or forever.
func (w *watch) nextMeeting() int {
	first := forever
	w.meetings(w.tracksOf(w.bodies, span{w.now, forever}), func(int) int { return first }, func(_, _ int, s span) {
		first = min(first, s.from)
	})
	return first
}

// follow checks the generations from now to the last.
func (w *watch) follow(stints []stint, last int) (*Contact, error) {
	slices.SortFunc(stints, func(a, b stint) int {
		w.Spend(10)
		return a.from - b.from
	})
	until := make([]int, len(w.bodies)) // the first generation after each body's stints so far
	var watched []int
	var bodies []Body
	for ; w.now <= last; w.now++ {
		watched = slices.DeleteFunc(watched, func(i int) bool { return until[i] <= w.now })
		if len(watched)+len(w.loose) == 0 {
			if len(stints) == 0 {
				break
			}
			w.now = max(w.now, stints[0].from)
		}
		for ; len(stints) > 0 && stints[0].from <= w.now; stints = stints[1:] {
			s := stints[0]
			if until[s.body] <= w.now && s.to >= w.now {
				watched = append(watched, s.body)
			}
			until[s.body] = max(until[s.body], s.to+1)
		}
		bodies = bodies[:0]
		for _, i := range watched {
			bodies = append(bodies, w.bodies[i])
		}
		if c := w.check(bodies); c != nil {
			return c, nil
		}
		if w.steps < 0 {
			return nil, fmt.Errorf("%w by generation %d, and nothing has touched so far", ErrUnsettled, w.now)
		}
	}
	w.now = last + 1
	return nil, nil
}

// adopt adds cells to the bodies, if they have settled.
func (w *watch) adopt(cells Cells) bool {
	found, ok := w.resolve(cells, shortPeriod)
	if !ok || !w.neverMeet(found) {
		return false
	}
	for _, b := range found {
		w.bodies = append(w.bodies, w.since(b, w.now))
	}
	return true
}

// check steps the loose clusters, and returns the contact that they and some bodies make in that step, if any.
func (w *watch) check(bodies []Body) *Contact {
	var before, after []image.Point
	for i, cells := range w.loose {
		w.loose[i] = w.step(cells, nil)
		before = append(before, cells...)
		after = append(after, w.loose[i]...)
	}
	c := w.difference(bodies, before, after)
	if c == nil || len(bodies) == len(w.bodies) {
		return c
	}
	// A body that was left out may be what keeps two of its companions from giving birth.
	return w.difference(w.bodies, before, after)
}

// difference steps some bodies and other cells together, and compares that with what they do apart.
func (w *watch) difference(bodies []Body, othersBefore, othersAfter []image.Point) *Contact {
	scene := func(others []image.Point, t int) Cells {
		if len(others) == 0 {
			return w.At(bodies, t)
		}
		w.need(bytesPerCell*len(others), "taking the pattern apart")
		return w.Sorted(append(w.At(bodies, t), others...))
	}
	before, after := scene(othersBefore, w.now), scene(othersAfter, w.now+1)
	w.steps -= len(before) + 10
	w.next = w.step(before, w.next[:0])
	for i := range max(len(w.next), len(after)) {
		switch {
		case i == len(w.next) || i < len(after) && precedes(after[i], w.next[i]):
			return &Contact{w.now + 1, after[i]}
		case i == len(after) || after[i] != w.next[i]:
			return &Contact{w.now + 1, w.next[i]}
		}
	}
	return nil
}
