package soup

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/stride"
)

// This test for steady growth is quicker than that of package classify, and less sure.

const (
	// maxWindow is the most generations in which the population is sampled.
	maxWindow = 1 << 15
	// lagMultiple is what the population's period is multiplied by, so that the engine's divides it.
	// A switch engine's population repeats twice as often as its cells, which come back mirrored.
	lagMultiple = 12
	// maxEngineSide is the side, in cells, above which a cluster is taken for a wick.
	maxEngineSide = 256
	// wickEnd is how many cells of each end of a wick are compared.
	wickEnd = 64
)

// sameGainInEachPhase asks that the population rises by the same amount over each lag, wherever that starts.
func sameGainInEachPhase() stride.Steadiness {
	return stride.Steadiness{Lags: 1, Holds: func(p []int, at, lag int) bool {
		return p[lag] > p[0] && p[at+lag]-p[at] == p[lag]-p[0]
	}}
}

// growthPeriod returns the period of the engine of the present cells, or 0. The population only suggests it.
// What shows it is that all which is not yet a body has the same cells after that period, twice over.
func (s *run) growthPeriod(cells ash.Cells) int {
	window := min(s.Age(), maxWindow)
	lag := s.Tiles.SteadyLag(cells, window/2, sameGainInEachPhase(), s.began+maxCost)
	for period := 1; period <= min(lag*lagMultiple, window/2); period++ {
		if lag*lagMultiple%period == 0 && s.engineRecurs(cells, period, window) {
			return period
		}
	}
	return 0
}

// engineRecurs reports whether the engine comes back after a period,
// and nothing is yet to run into something else after the window.
func (s *run) engineRecurs(cells ash.Cells, period, window int) bool {
	bodies, parts := s.bodiesAndEngine(cells)
	s.Tiles.Load(cells)
	if len(parts) == 0 {
		return false
	}
	moves := make([]image.Point, len(parts))
	for turn := 1; turn <= 2; turn++ {
		s.Tiles.Advance(period)
		laterBodies, laterParts := s.bodiesAndEngine(s.Tiles.Cells())
		if len(laterParts) != len(parts) {
			return false
		}
		for i, part := range parts {
			offset, same := part.OffsetTo(laterParts[i])
			if turn == 1 {
				moves[i] = offset
			}
			if !same || offset != moves[i].Mul(turn) {
				return false
			}
		}
		// A gun's still lifes and oscillators are part of it, though they recur alone: one may stop every other glider.
		gun := !slices.ContainsFunc(moves, func(move image.Point) bool { return move != image.Point{} })
		if gun && !slices.Equal(s.stationary(bodies), s.stationary(laterBodies)) {
			return false
		}
	}

	for i, part := range parts {
		bodies = append(bodies, ash.Body{Cycle: ash.BoxCycle(part.Bounds(), period, moves[i])})
	}
	m := s.Recogniser.Meter
	lastMeeting := 0
	tracks := ash.TracksOf(m, bodies, ash.Always())
	ash.Meetings(m, tracks, func(int) int { return ash.Forever }, func(_, _ int, meeting ash.Span) {
		lastMeeting = max(lastMeeting, meeting.From)
	})
	return lastMeeting < window
}

// bodiesAndEngine returns the clusters that recur alone, and the others in an order that does not
// depend on where they are. Of a long one, such as a wick that is being stretched, it gives the two ends.
func (s *run) bodiesAndEngine(cells ash.Cells) (bodies []ash.Body, parts []ash.Cells) {
	for _, cluster := range ash.Clusters(s.Recogniser.Meter, cells) {
		if cluster.Side() > maxEngineSide {
			ends := cluster.Ends(wickEnd)
			parts = append(parts, ends[:]...)
		} else if b, ok := s.Recogniser.Body(cluster, ash.ShortPeriod); ok {
			bodies = append(bodies, b)
		} else {
			parts = append(parts, cluster)
		}
	}
	slices.SortStableFunc(parts, func(a, b ash.Cells) int {
		return slices.CompareFunc(a, b, func(p, q image.Point) int { return ash.Compare(p.Sub(a[0]), q.Sub(b[0])) })
	})
	return bodies, parts
}

// stationary returns the cells of the bodies that stay in place.
func (s *run) stationary(bodies []ash.Body) ash.Cells {
	return ash.CellsAt(s.Recogniser.Meter, slices.DeleteFunc(slices.Clone(bodies), ash.Body.Moves), 0)
}
