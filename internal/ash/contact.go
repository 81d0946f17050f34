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

// Split cuts a scene into objects: bodies, and clusters that do not recur.
func (l *Lab) Split(cells Cells) (bodies []Body, loose []Cells) {
	l.steps, l.allowed = 0, 5_000_000
	bodies, tangled := l.gather(cells, scenePeriod)
	l.allowed = 0
	for _, cluster := range tangled {
		// Objects that are about to touch are one cluster. Ships come off first, since the rest may hold together.
		for _, ships := range [2]bool{true, false} {
			var rest []image.Point
			for _, island := range cluster.clusters(1) {
				if b, ok := l.Body(island, shortPeriod); ok && b.Moves() == ships {
					bodies = append(bodies, b)
				} else {
					rest = append(rest, island...)
				}
			}
			found, left := l.sortOut(Sorted(rest), shortPeriod)
			bodies, cluster = append(bodies, found...), Sorted(slices.Concat(left...))
		}
		loose = append(loose, cluster.clusters(2)...)
	}
	return l.Objects(nil, bodies), loose
}

// FirstContact returns where some objects first have an effect on each other, or nil if they never do.
// It gives up once it has stepped so many cells.
func (l *Lab) FirstContact(bodies []Body, loose []Cells, steps int) (*Contact, error) {
	if len(bodies)+len(loose) <= 1 {
		return nil, nil
	}
	w := &watch{Lab: l, steps: steps}
	loose = slices.Clone(loose)
	for lookAt := 32; len(loose) > 0; w.now++ {
		if w.now == lookAt { // what has settled by now goes on as bodies
			lookAt += lookAt / 2
			loose = slices.DeleteFunc(loose, func(cells Cells) bool { return w.adopt(&bodies, cells) })
		}
		before := Sorted(append(slices.Concat(loose...), At(bodies, w.now)...))
		for i, cells := range loose {
			loose[i] = cells.Step(&l.rule, nil)
		}
		if c, err := w.check(before, Sorted(append(slices.Concat(loose...), At(bodies, w.now+1)...))); c != nil || err != nil {
			return c, err
		}
	}

	// Now only the generations in which two bodies are near matter. Those that stay near repeat with their common period.
	period := 0
	companions(bodies, func(i, j int) { period = min(lcm(max(period, 1), lcm(bodies[i].Period(), bodies[j].Period())), 1<<30) })
	spans := []span{{w.now, w.now + period - 1}}
	encounters(bodies, func(s span) { spans = append(spans, s) })
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	for _, s := range spans {
		if w.now = max(w.now, s.from); w.now > s.to {
			continue
		}
		for before := At(bodies, w.now); w.now <= s.to; w.now++ {
			after := At(bodies, w.now+1)
			if c, err := w.check(before, after); c != nil || err != nil {
				return c, err
			}
			before = after
		}
	}
	return nil, nil
}

// A watch follows a scene.
type watch struct {
	*Lab
	now, steps int
	next       Cells
}

// adopt adds cells to the bodies, if they have settled.
func (w *watch) adopt(bodies *[]Body, cells Cells) bool {
	found, ok := w.resolve(cells, shortPeriod)
	encounters(found, func(span) { ok = false })
	for i := 0; ok && i < len(found); i++ {
		past := Cells(found[i].AppendAt(nil, -w.now))
		b, _ := w.Body(past, found[i].Period())
		*bodies = append(slices.Clip(*bodies), b)
	}
	return ok
}

// check steps the present generation, and compares that with the objects' next one.
func (w *watch) check(before, after Cells) (*Contact, error) {
	if w.steps -= len(before) + 10; w.steps < 0 {
		return nil, fmt.Errorf("%w by generation %d, and nothing has touched so far", ErrUnsettled, w.now)
	}
	if err := w.ctx.Err(); err != nil {
		return nil, err
	}
	w.next = before.Step(&w.rule, w.next[:0])
	for i := range max(len(w.next), len(after)) {
		switch {
		case i == len(w.next) || i < len(after) && compare(after[i], w.next[i]) < 0:
			return &Contact{w.now + 1, after[i]}, nil
		case i == len(after) || after[i] != w.next[i]:
			return &Contact{w.now + 1, w.next[i]}, nil
		}
	}
	return nil, nil
}
