package ash

import (
	"image"
	"slices"
)

// The census format lists a soup that grows steadily with the period that is found here, so this test must not change.
// It is quicker than that for a single pattern, and less sure.

// steadyThroughout asks for the same gain in every phase.
var steadyThroughout = steadiness{1, func(p []int, at, lag int) bool {
	return p[lag] > p[0] && p[at+lag]-p[at] == p[lag]-p[0]
}}

// soupGrowth looks at a window of generations after cells. The population only suggests a period. What shows it is
// that all which is not yet a settled object has the same cells after that period, twice over.
func (r *run) soupGrowth(cells Cells, window int) *Growth {
	lag, gain := r.steadyGain(cells, window/2, steadyThroughout, r.began+r.Work)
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
		gun := !slices.ContainsFunc(moves, func(m image.Point) bool { return m != image.Point{} })
		if gun && !slices.Equal(l.standing(bodies), l.standing(settled)) {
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
