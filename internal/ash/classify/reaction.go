package classify

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// A reaction is what some cells do until they are bodies that keep apart for a while.
// Its places count from the first of those cells.
type reaction struct {
	// phases has the first generation, and any others that were asked for.
	phases map[int]ash.Cells
	// area stays in place, and has a box that holds all generations.
	area     *ash.Cycle
	duration int
	// ended says that it is over after its duration, and leaves the products. Their generations count from then.
	ended    bool
	products []ash.Body
	// harmless says that it is only bodies that pass each other.
	harmless bool
}

const (
	// maxDuration is in generations. It is enough for the R-pentomino, and tiles are quicker for what lasts longer.
	maxDuration = 1500
	// minCalm is for how many generations the products of a reaction must keep apart. With fewer, one collision would
	// count as many reactions.
	minCalm = 16
	// minWait is the fewest generations between two tries to take a reaction apart. Each costs some 30 steps.
	minWait = 8
)

// react returns the reaction of some cells.
func (f *forecast) react(cells ash.Cells) *reaction {
	shape := ash.Shape(f.meter, cells)
	if r := f.reactions[shape]; r != nil {
		return r
	}
	start := cells.Moved(cells[0].Mul(-1))
	r := &reaction{phases: map[int]ash.Cells{0: start}}
	box := start.Bounds()
	now := slices.Clone(start)
	var spare ash.Cells
	tryAt := minWait
	for !r.ended && r.duration < maxDuration && len(now) <= maxGroupCells && f.meter.Work() < f.until {
		now, spare = f.rec.Step(now, spare[:0]), now
		box = box.Union(now.Bounds())
		r.duration++
		if r.duration < tryAt {
			continue
		}
		tryAt += max(minWait, tryAt/4)
		if products, ok := f.rec.Resolve(now, ash.Short()); ok {
			next, _ := ash.NextMeeting(f.meter, products)
			r.products = products
			r.ended = next >= minCalm
		}
	}
	r.area = ash.BoxCycle(box, 1, image.Point{})
	r.harmless = r.ended && slices.Equal(ash.CellsAt(f.meter, r.products, -r.duration), start)
	const bytesPerReaction = 1000
	if f.meter.CanKeep(bytesPerReaction * len(f.reactions)) {
		f.reactions[shape] = r
	}
	return r
}

// phase returns the cells of a reaction after the given generations.
func (f *forecast) phase(r *reaction, generations int) ash.Cells {
	cells, ok := r.phases[generations]
	if !ok {
		cells = r.phases[0]
		for range generations {
			cells = f.rec.Step(cells, nil)
		}
		r.phases[generations] = cells
	}
	return cells
}

// follow fills in a group's tracks, and returns it.
func (f *forecast) follow(g *group) *group {
	f.meter.Spend(200)
	open := make([]ash.Track, len(g.bodies)) // the tracks whose ends are not yet known
	for i, b := range g.bodies {
		open[i] = ash.Track{Body: b, Span: ash.Always()}
	}
	loose := g.loose
	g.horizon = ash.Forever
	for count := 0; len(open) > 1 || len(loose) > 0; count++ {
		// Find the next reaction. Loose cells start one at once.
		involved := make([]bool, len(open))
		start := 0
		if len(loose) == 0 {
			start = f.firstInvolved(open, involved)
		}
		if start == ash.Forever {
			break
		}
		if count == maxGroupReactions {
			g.horizon = start
			break
		}
		r, area := f.reactionOf(open, involved, loose, start)
		g.add(area, r)
		loose = nil

		// End the tracks that go into it.
		var others []ash.Track
		for i, t := range open {
			if involved[i] {
				t.To = start - 1
				g.add(t, nil)
			} else {
				others = append(others, t)
			}
		}
		open = others
		if !r.ended {
			g.horizon = area.To
			break
		}

		// Begin those that come out of it.
		after := ash.Span{From: area.To + 1, To: ash.Forever}
		for _, b := range r.products {
			b.At = b.At.Add(area.At)
			open = append(open, ash.Track{Body: f.rec.Since(b, after.From), Span: after})
		}
	}
	for _, t := range open {
		g.add(t, nil)
	}
	return g
}

// firstInvolved marks the first two tracks that may touch, and returns that generation, or ash.Forever.
func (f *forecast) firstInvolved(open []ash.Track, involved []bool) int {
	first := ash.Forever
	var a, b int
	for i := range open {
		for j := range i {
			if t := ash.FirstTouch(f.meter, &open[i], &open[j]); t < first {
				first = t
				a, b = i, j
			}
		}
	}
	involved[a], involved[b] = true, true
	return first
}

// reactionOf returns the reaction of the loose cells and the involved tracks from some generation on, and the track of
// its area. It involves each other track that touches anything before the reaction is over.
func (f *forecast) reactionOf(open []ash.Track, involved []bool, loose []ash.Cells, start int) (*reaction, ash.Track) {
	for {
		points := slices.Concat(loose...)
		for i, t := range open {
			if involved[i] {
				points = t.AppendAt(points, start)
			}
		}
		cells := ash.Sorted(f.meter, points)
		r := f.react(cells)
		area := ash.Track{
			Body: ash.Body{Cycle: r.area, At: cells[0]},
			Span: ash.Span{From: start, To: start + max(r.duration, 1) - 1},
		}
		if !f.involveMore(open, involved, &area) {
			return r, area
		}
	}
}

// involveMore marks the tracks that touch an area, or that touch another unmarked track while the area lasts.
// It reports whether there were any.
func (f *forecast) involveMore(open []ash.Track, involved []bool, area *ash.Track) (more bool) {
	for i := range open {
		if involved[i] {
			continue
		}
		touches := ash.FirstTouch(f.meter, &open[i], area) != ash.Forever
		for j := range open {
			touches = touches || j != i && !involved[j] && ash.FirstTouch(f.meter, &open[i], &open[j]) <= area.To
		}
		if touches {
			involved[i] = true
			more = true
		}
	}
	return more
}
