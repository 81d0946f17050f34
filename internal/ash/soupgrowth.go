package ash

import (
	"image"
	"slices"
)

// Growth is steady growth: an engine recurs, and leaves the same output behind each time.
type Growth struct {
	Period int
	// Move is how far the engine travels in a period. It is zero for a gun, and for several engines that part.
	Move image.Point
	// Gain is the cells that are added in so many generations, a multiple of Period.
	Gain, Generations int
}

// growth looks at so many generations after cells. The population only suggests a period. What shows it is
// that all which is not yet a settled object has the same cells after that period, twice over.
func (r *run) growth(cells Cells, window int) *Growth {
	lag, gain := r.steadyGain(cells, window/2, r.began+r.Work)
	if lag == 0 {
		return nil
	}
	// A switch engine's population repeats twice as often as its cells, which come back mirrored.
	const mostTimes = 12
	for period := 1; period <= min(lag*mostTimes, window/2); period++ {
		if lag*mostTimes%period != 0 {
			continue
		}
		if move, ok := r.recurs(cells, period, window); ok {
			common := lcm(period, lag)
			return &Growth{Period: period, Move: move, Gain: gain * common / lag, Generations: common}
		}
	}
	return nil
}

// steadyGain samples the population in every other generation, and returns the fewest generations over which it always
// rises by the same gain. They must fit four times into the samples. It returns 0 once none can, or the work of the
// tiles has passed until.
func (l *Lab) steadyGain(cells Cells, samples int, until int64) (generations, gain int) {
	l.load(cells)
	populations := make([]int, 0, samples)
	// Lag is the least that the samples so far allow, and it holds for the first so many pairs of them.
	for lag, pairs := 1, 0; 4*lag <= samples; {
		l.Spend(2)
		switch {
		case pairs+lag == samples:
			return 2 * lag, populations[lag] - populations[0]
		case pairs+lag >= len(populations):
			l.advance(2)
			populations = append(populations, l.engine.Population())
			if l.engine.Work > until {
				return 0, 0
			}
		case populations[lag] > populations[0] && populations[pairs+lag]-populations[pairs] == populations[lag]-populations[0]:
			pairs++
		default:
			lag, pairs = lag+1, 0
		}
	}
	return 0, 0
}

func lcm(a, b int) int {
	gcd := a
	for rest := b; rest != 0; {
		gcd, rest = rest, gcd%rest
	}
	return a / gcd * b
}

// recurs reports whether the engine comes back after a period, and nothing that it has left is yet to run into something far away.
func (l *Lab) recurs(cells Cells, period, window int) (move image.Point, ok bool) {
	l.allowed = 0
	bodies, first := l.engineOf(cells)
	l.load(cells)
	if len(first) == 0 {
		return move, false
	}
	moves := make([]image.Point, len(first))
	for turn := 1; turn <= 2; turn++ {
		l.advance(period)
		settled, later := l.engineOf(l.present())
		if len(later) != len(first) {
			return move, false
		}
		for i, part := range first {
			offset, same := part.offsetTo(later[i])
			if turn == 1 {
				moves[i] = offset
			}
			if !same || offset != moves[i].Mul(turn) {
				return move, false
			}
		}
		// A gun's still lifes and oscillators are part of it, though they recur by themselves: one may stop every other glider.
		if !slices.ContainsFunc(moves, func(m image.Point) bool { return m != image.Point{} }) && !slices.Equal(l.standing(bodies), l.standing(settled)) {
			return move, false
		}
	}
	for i, part := range first {
		bodies = append(bodies, Body{Cycle: &Cycle{Phases: make([]Cells, period), Move: moves[i], box: part.Bounds()}})
	}
	ok = true
	l.meetings(l.tracksOf(bodies, always), func(int) int { return forever }, func(_, _ int, s span) {
		ok = ok && s.from < window
	})
	if len(slices.Compact(moves)) == 1 {
		move = moves[0]
	}
	return move, ok
}

// engineOf returns the clusters that recur by themselves, and the others in an order that does not
// depend on where they are. Of a long one, such as a wick that is being stretched, it gives the two ends.
func (l *Lab) engineOf(cells Cells) (bodies []Body, parts []Cells) {
	const longest, end = 256, 64
	for _, cluster := range l.clusters(cells, 2) {
		r := cluster.Bounds()
		if max(r.Dx(), r.Dy()) <= longest {
			if b, ok := l.Body(cluster, shortPeriod); ok {
				bodies = append(bodies, b)
			} else {
				parts = append(parts, cluster)
			}
			continue
		}
		head, tail := r, r
		if head.Max.X, tail.Min.X = r.Min.X+end, r.Max.X-end; r.Dy() > r.Dx()*2 {
			head, tail = r, r
			head.Max.Y, tail.Min.Y = r.Min.Y+end, r.Max.Y-end
		}
		for _, part := range []image.Rectangle{head, tail} {
			parts = append(parts, slices.DeleteFunc(slices.Clone(cluster), func(p image.Point) bool { return !p.In(part) }))
		}
	}
	slices.SortStableFunc(parts, func(a, b Cells) int {
		return slices.CompareFunc(a, b, func(p, q image.Point) int { return compare(p.Sub(a[0]), q.Sub(b[0])) })
	})
	return bodies, parts
}

// standing returns the cells of the bodies that stay in place.
func (l *Lab) standing(bodies []Body) Cells {
	return l.At(slices.DeleteFunc(slices.Clone(bodies), func(b Body) bool { return b.Moves() }), 0)
}
