package soup

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/geom"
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

// A steady is a generation from which a soup grows steadily.
type steady struct {
	cells  ash.Cells
	bodies []ash.Body
	loose  []ash.Cells
	// period is that of all that is loose, and moves has how far each part of that goes in a period.
	period int
	moves  []image.Point
}

// findPeriod sets the period and the moves, and reports whether there are any. The population only suggests a period.
// What shows it is that all which is not yet a body has the same cells after that period, twice over.
func (s *run) findPeriod(g *steady) bool {
	window := min(s.Age(), maxWindow)
	lag := s.Tiles.SteadyLag(g.cells, window/2, sameGainInEachPhase(), meter.Unlimited)
	for g.period = 1; g.period <= min(lag*lagMultiple, window/2); g.period++ {
		if lag*lagMultiple%g.period == 0 && s.engineRecurs(g, window) {
			return true
		}
	}
	return false
}

// engineRecurs reports whether what is loose comes back after the period,
// and nothing is yet to run into something else after the window. It sets the moves.
func (s *run) engineRecurs(g *steady, window int) bool {
	parts := partsOf(g.loose)
	if len(parts) == 0 {
		return false
	}
	s.Tiles.Load(g.cells)
	g.moves = make([]image.Point, len(parts))
	for turn := 1; turn <= 2; turn++ {
		s.Tiles.Advance(g.period)
		laterBodies, laterLoose := s.Recogniser.Gather(s.Tiles.Cells(), shortEffort())
		laterParts := partsOf(laterLoose)
		if len(laterParts) != len(parts) {
			return false
		}
		for i, part := range parts {
			offset, same := part.OffsetTo(laterParts[i])
			if turn == 1 {
				g.moves[i] = offset
			}
			if !same || offset != g.moves[i].Mul(turn) {
				return false
			}
		}
		// A gun's still lifes and oscillators are part of it, though they recur alone: one may stop every other glider.
		gun := !slices.ContainsFunc(g.moves, func(move image.Point) bool { return move != image.Point{} })
		if gun && !slices.Equal(s.stationary(g.bodies), s.stationary(laterBodies)) {
			return false
		}
	}

	bodies := slices.Clone(g.bodies)
	for i, part := range parts {
		bodies = append(bodies, ash.Body{Cycle: ash.BoxCycle(part.Bounds(), g.period, g.moves[i])})
	}
	m := s.Recogniser.Meter
	lastMeeting := 0
	tracks := ash.TracksOf(m, bodies, ash.Always())
	ash.Meetings(m, tracks, func(int) int { return ash.Forever }, func(_, _ int, meeting ash.Span) {
		lastMeeting = max(lastMeeting, meeting.From)
	})
	return lastMeeting < window
}

// partsOf returns loose clusters in an order that does not depend on where they are.
// Of a long one, such as a wick that is being stretched, it gives the two ends.
func partsOf(loose []ash.Cells) (parts []ash.Cells) {
	for _, cluster := range loose {
		if cluster.Side() > maxEngineSide {
			ends := cluster.Ends(wickEnd)
			parts = append(parts, ends[:]...)
		} else {
			parts = append(parts, cluster)
		}
	}
	slices.SortStableFunc(parts, func(a, b ash.Cells) int {
		return slices.CompareFunc(a, b, func(p, q image.Point) int { return geom.Compare(p.Sub(a[0]), q.Sub(b[0])) })
	})
	return parts
}

// stationary returns the cells of the bodies that stay in place.
func (s *run) stationary(bodies []ash.Body) ash.Cells {
	return ash.CellsAt(s.Recogniser.Meter, slices.DeleteFunc(slices.Clone(bodies), ash.Body.Moves), 0)
}
