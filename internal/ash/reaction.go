package ash

import (
	"image"
	"slices"
)

// A reaction is what some cells do until they are bodies that keep apart for a while.
// Its places count from the first of those cells.
type reaction struct {
	// phases has the first generation, and any others that were asked for.
	phases map[int]Cells
	// area stays in place, and has a box that holds all generations.
	area     *Cycle
	duration int
	// ended says that it is over after its duration, and leaves the products. Their generations count from then.
	ended    bool
	products []Body
	// harmless says that it is only bodies that pass each other.
	harmless bool
}

const (
	// longestReaction is in generations. It is enough for the R-pentomino.
	longestReaction = 1500
	// calm is for how many generations the products of a reaction must keep apart.
	calm = 16
)

// react returns the reaction of some cells.
func (f *forecast) react(cells Cells) *reaction {
	shape := f.Shape(cells)
	if r := f.known[shape]; r != nil {
		return r
	}
	start := cells.Moved(image.Point{}.Sub(cells[0]))
	r := &reaction{phases: map[int]Cells{0: start}, area: &Cycle{Phases: []Cells{nil}, box: start.Bounds()}}
	now, spare := slices.Clone(start), Cells(nil)
	for lookAt := 8; !r.ended && r.duration < longestReaction && len(now) <= groupCells && f.work < f.until; {
		now, spare = f.step(now, spare[:0]), now
		r.area.box = r.area.box.Union(now.Bounds())
		r.duration++
		if r.duration < lookAt {
			continue
		}
		lookAt += max(8, lookAt/4)
		if products, ok := f.resolve(now, shortPeriod); ok {
			next, _ := f.nextEncounter(products)
			r.products, r.ended = products, next >= calm
		}
	}
	if r.ended {
		past := f.At(r.products, -r.duration)
		r.harmless = slices.Equal(past, start)
	}
	const bytesPerReaction = 1000
	if f.canKeep(bytesPerReaction * len(f.known)) {
		f.known[shape] = r
	}
	return r
}

// phase returns the cells of a reaction after so many generations.
func (f *forecast) phase(r *reaction, generations int) Cells {
	cells, ok := r.phases[generations]
	if !ok {
		cells = r.phases[0]
		for range generations {
			cells = f.step(cells, nil)
		}
		r.phases[generations] = cells
	}
	return cells
}

// follow fills in a group's tracks, and returns it.
func (f *forecast) follow(g *group) *group {
	f.Spend(200)
	flying, loose := make([]track, len(g.bodies)), g.loose
	for i, b := range g.bodies {
		flying[i] = track{b, always}
	}
	g.horizon = forever
	for count := 0; len(flying) > 1 || len(loose) > 0; count++ {
		involved := make([]bool, len(flying))
		start := 0
		if len(loose) == 0 {
			start = f.firstInvolved(flying, involved)
		}
		if start == forever {
			break
		}
		if count == groupReactions {
			g.horizon = start
			break
		}
		r, area := f.reactionOf(flying, involved, loose, start)
		g.add(area, r)
		var next []track
		for i, t := range flying {
			if involved[i] {
				g.add(track{t.Body, span{t.from, start - 1}}, nil)
			} else {
				next = append(next, t)
			}
		}
		flying, loose = next, nil
		if !r.ended {
			g.horizon = area.to
			break
		}
		end := area.to + 1
		for _, b := range r.products {
			flying = append(flying, track{f.since(Body{b.Cycle, b.At.Add(area.At)}, end), span{end, forever}})
		}
	}
	for _, t := range flying {
		g.add(t, nil)
	}
	return g
}

// touch returns the first generation in which two tracks may have an effect on each other, or forever.
func (l *Lab) touch(a, b *track) int {
	l.Spend(30)
	s, ok := a.meets(b)
	if !ok || abreast(a.Cycle, b.Cycle) && !l.adjoin(a.Body, b.Body) {
		return forever
	}
	return s.from
}

// firstInvolved marks the first two tracks that may touch, and returns that generation, or forever.
func (f *forecast) firstInvolved(flying []track, involved []bool) int {
	first, a, b := forever, 0, 0
	for i := range flying {
		for j := range i {
			if t := f.touch(&flying[i], &flying[j]); t < first {
				first, a, b = t, i, j
			}
		}
	}
	involved[a], involved[b] = true, true
	return first
}

// reactionOf returns the reaction of the loose cells and the involved tracks from some generation on, and the track of
// its area. It involves each other track that touches anything before the reaction is over.
func (f *forecast) reactionOf(flying []track, involved []bool, loose []Cells, start int) (*reaction, track) {
	for {
		points := slices.Concat(loose...)
		for i, t := range flying {
			if involved[i] {
				points = t.AppendAt(points, start)
			}
		}
		cells := f.Sorted(points)
		r := f.react(cells)
		area := track{Body{r.area, cells[0]}, span{start, start + max(r.duration, 1) - 1}}
		more := false
		for i := range flying {
			if involved[i] {
				continue
			}
			touches := f.touch(&flying[i], &area) != forever
			for j := range flying {
				touches = touches || j != i && !involved[j] && f.touch(&flying[i], &flying[j]) <= area.to
			}
			if touches {
				involved[i], more = true, true
			}
		}
		if !more {
			return r, area
		}
	}
}
