package ash

import (
	"image"
	"math"
	"slices"
)

// A track is a body for a span of generations.
type track struct {
	Body
	span
}

// always is all generations from 0 on.
var always = span{0, forever}

// bytesPerTrack is the memory for a track and its place in an index, with their garbage.
const bytesPerTrack = 400

// tracksOf returns the tracks of bodies that all last for one span.
func (l *Lab) tracksOf(bodies []Body, s span) []track {
	l.need(bytesPerTrack*len(bodies), "following the objects")
	tracks := make([]track, len(bodies))
	for i, b := range bodies {
		l.Spend(10)
		tracks[i] = track{b, s}
	}
	return tracks
}

// few is the most tracks that are compared with others one by one. For more, an index is quicker.
const few = 48

// fleets sorts the numbers of the tracks by velocity.
func (l *Lab) fleets(tracks []track) (fleets [][]int) {
	for i, t := range tracks {
		l.Spend(10 + 5*len(fleets))
		at := slices.IndexFunc(fleets, func(f []int) bool { return abreast(tracks[f[0]].Cycle, t.Cycle) })
		if at < 0 {
			at = len(fleets)
			fleets = append(fleets, make([]int, 0, min(len(tracks), few)))
		}
		fleets[at] = append(fleets[at], i)
	}
	return fleets
}

// companions calls visit with each pair of bodies that have the same velocity and are near enough to have an effect.
func (l *Lab) companions(bodies []Body, visit func(i, j int)) {
	if len(bodies) > 4*few {
		l.neighbours(l.tracksOf(bodies, always), visit)
		return
	}
	// So few are swept from left to right.
	var buffer [4 * few]int
	order := buffer[:len(bodies)]
	for i := range order {
		order[i] = i
	}
	left := func(i int) int { return bodies[i].box.Min.X + bodies[i].At.X }
	slices.SortFunc(order, func(i, j int) int { return left(i) - left(j) })
	for n, i := range order {
		reach := bodies[i].Box().Inset(-2)
		for _, j := range order[n+1:] {
			if left(j) >= reach.Max.X {
				break
			}
			a, b := bodies[i], bodies[j]
			if reach.Overlaps(b.Box()) && abreast(a.Cycle, b.Cycle) && l.adjoin(a, b) {
				visit(i, j)
			}
		}
	}
}

// neighbours is companions for tracks, which must also have a generation in common.
func (l *Lab) neighbours(tracks []track, visit func(i, j int)) {
	for _, fleet := range l.fleets(tracks) {
		entries := make([]entry, len(fleet))
		for n, i := range fleet {
			l.Spend(20)
			entries[n] = entry{extentOf(tracks[i].Box(), tracks[i].span), i}
		}
		ix := l.newIndex(entries)
		for n := range entries {
			i := entries[n].id
			reach := extentOf(tracks[i].Box().Inset(-2), tracks[i].span)
			ix.search(reach.overlaps, func(j int) {
				if i < j && l.adjoin(tracks[i].Body, tracks[j].Body) {
					visit(i, j)
				}
			})
		}
	}
}

// adjoin reports whether two bodies, of the same velocity and with boxes within 2, have cells that may be as near.
func (l *Lab) adjoin(a, b Body) bool {
	if len(a.envelope) > len(b.envelope) {
		a, b = b, a
	}
	if a.envelope == nil { // only its box is known
		return true
	}
	offset, reach := a.At.Sub(b.At), b.box.Inset(-2)
	return slices.ContainsFunc(a.envelope, func(p image.Point) bool {
		l.Spend(50)
		return p.Add(offset).In(reach) && b.envelope.reaches(p.Add(offset))
	})
}

// meetings calls visit with each pair of tracks of different velocities that may meet, in both orders,
// and the generations in which they may. It is free to leave out those that start after latest(i).
func (l *Lab) meetings(tracks []track, latest func(i int) int, visit func(i, j int, s span)) {
	// Ships are compared velocity by velocity, so a stream of them is not compared with itself.
	fleets := l.fleets(tracks)
	for n, fleet := range fleets {
		for _, others := range fleets[:n] {
			if min(len(fleet), len(others)) > few {
				l.crossings(tracks, fleet, others, latest, visit)
				l.crossings(tracks, others, fleet, latest, visit)
				continue
			}
			for _, i := range fleet {
				l.Spend(8 * len(others))
				for _, j := range others {
					if parting(tracks[i].Body, tracks[j].Body) {
						continue
					}
					if s, ok := tracks[i].meets(&tracks[j]); ok {
						visit(i, j, s)
						visit(j, i, s)
					}
				}
			}
		}
	}
}

func (t *track) meets(o *track) (span, bool) {
	s, ok := meeting(t.Body, o.Body)
	s = span{max(s.from, t.from, o.from), min(s.to, t.to, o.to)}
	return s, ok && s.from <= s.to
}

// crossings is meetings for each of one fleet with those of another.
// Seen from the others, the fleet flies along parallel lanes, and those are the columns of an index.
func (l *Lab) crossings(tracks []track, fleet, others []int, latest func(i int) int, visit func(i, j int, s span)) {
	a, b := tracks[fleet[0]], tracks[others[0]]
	drift := a.Move.Mul(b.Period()).Sub(b.Move.Mul(a.Period()))
	periods := float64(a.Period() * b.Period())
	speedX, speedY := float64(drift.X)/periods, float64(drift.Y)/periods
	entries := make([]entry, len(others))
	for n, j := range others {
		l.Spend(30)
		entries[n] = entry{inLanes(tracks[j].Box(), tracks[j].span, speedX, speedY), j}
	}
	ix := l.newIndex(entries)
	for _, i := range fleet {
		// The reach is 2 cells, and 1 more covers rounding.
		own := inLanes(tracks[i].Box().Inset(-3), tracks[i].span, speedX, speedY)
		inTheWay := func(e *extent) bool {
			if e.x1 < own.x0 || own.x1 < e.x0 {
				return false
			}
			from := max(e.y0-own.y1, float64(max(e.from, own.from)))
			to := min(e.y1-own.y0, float64(min(e.to, own.to, latest(i))))
			return from <= to
		}
		ix.search(inTheWay, func(j int) {
			if s, ok := tracks[i].meets(&tracks[j]); ok {
				visit(i, j, s)
			}
		})
	}
}

// inLanes returns a box as seen from a flight at some velocity: x is across it in cells, y along it in generations.
func inLanes(box image.Rectangle, s span, speedX, speedY float64) extent {
	e := extentOf(box, s)
	if math.Abs(speedX) > math.Abs(speedY) {
		e = extent{e.y0, e.y1, e.x0, e.x1, s}
		speedX, speedY = speedY, speedX
	}
	first, last := e.y0/speedY, e.y1/speedY
	driftFirst, driftLast := first*speedX, last*speedX
	return extent{
		x0: e.x0 - max(driftFirst, driftLast), x1: e.x1 - min(driftFirst, driftLast),
		y0: min(first, last), y1: max(first, last), span: s,
	}
}

// nextEncounter returns the first generation, from 0 on, in which two bodies of different velocities
// may meet, and the first in which such a meeting is over. Both are forever if there is none.
func (l *Lab) nextEncounter(bodies []Body) (next, past int) {
	next, past = forever, forever
	if !slices.ContainsFunc(bodies, func(b Body) bool { return !abreast(b.Cycle, bodies[0].Cycle) }) {
		return next, past
	}
	l.meetings(l.tracksOf(bodies, always), func(int) int { return past }, func(_, _ int, s span) {
		next, past = min(next, s.from), min(past, s.to)
	})
	return next, past
}

// neverMeet reports whether no two bodies of different velocities may meet, from generation 0 on.
func (l *Lab) neverMeet(bodies []Body) bool {
	next, _ := l.nextEncounter(bodies)
	return next == forever
}
