package ash

import (
	"image"
	"math"

	"github.com/vida-life/vida/internal/ash/meter"
)

// relativeMove returns how far a moves, as seen from b, in the product of their periods.
func relativeMove(a, b *Cycle) image.Point {
	return a.Move.Mul(len(b.Phases)).Sub(b.Move.Mul(len(a.Phases)))
}

// Meeting returns the generations, past ones too, in which the boxes of two bodies are
// within 2 cells of each other. That is as near as they must be to have any effect.
func Meeting(a, b Body) (s Span, ok bool) {
	boxA, boxB := a.Box(), b.Box()
	move := relativeMove(a.Cycle, b.Cycle)
	// Along each axis, a is within reach while it has moved from least to most.
	axes := [2]struct{ move, least, most int }{
		{move.X, boxB.Min.X - boxA.Max.X - 1, boxB.Max.X - boxA.Min.X + 1},
		{move.Y, boxB.Min.Y - boxA.Max.Y - 1, boxB.Max.Y - boxA.Min.Y + 1},
	}
	from, to := math.Inf(-1), math.Inf(1)
	for _, axis := range axes {
		if axis.move == 0 {
			if axis.least > 0 || axis.most < 0 {
				return s, false
			}
			continue
		}
		perCell := float64(a.Period()*b.Period()) / float64(axis.move) // generations
		first, last := float64(axis.least)*perCell, float64(axis.most)*perCell
		from = max(from, min(first, last))
		to = min(to, max(first, last))
	}
	const slack = 0.1 // generations: it covers rounding
	from, to = math.Ceil(from-slack), math.Floor(to+slack)
	return Span{int(max(-Forever, min(from, Forever))), int(max(-Forever, min(to, Forever)))}, from <= to
}

// meets is Meeting within the spans of two tracks.
func (t *Track) meets(o *Track) (Span, bool) {
	s, ok := Meeting(t.Body, o.Body)
	s = Span{max(s.From, t.From, o.From), min(s.To, t.To, o.To)}
	return s, ok && s.From <= s.To
}

// parting is a quick test for most pairs: along some axis they are out of reach, and get no nearer.
func parting(a, b Body) bool {
	move := relativeMove(a.Cycle, b.Cycle)
	ahead := a.box.Min.Add(a.At).Sub(b.box.Max.Add(b.At))
	behind := b.box.Min.Add(b.At).Sub(a.box.Max.Add(a.At))
	return move.X >= 0 && ahead.X > 1 || move.X <= 0 && behind.X > 1 ||
		move.Y >= 0 && ahead.Y > 1 || move.Y <= 0 && behind.Y > 1
}

// Leaves reports whether along some axis a body is out of reach of a fixed box, and gets no nearer.
func (b Body) Leaves(box image.Rectangle) bool {
	return parting(b, Body{Cycle: &Cycle{Phases: []Cells{nil}, box: box}})
}

// Meetings calls visit with each pair of tracks of different velocities that meet, in both orders,
// and the generations in which they do. It is free to leave out those that start after latest(i).
func Meetings(m *meter.Meter, tracks []Track, latest func(i int) int, visit func(i, j int, s Span)) {
	// Ships are compared velocity by velocity, so a stream of them is not compared with itself.
	classes := byVelocity(m, tracks)
	for n, class := range classes {
		for _, others := range classes[:n] {
			if min(len(class), len(others)) > maxUnindexed {
				meetingsByLane(m, tracks, class, others, latest, visit)
				meetingsByLane(m, tracks, others, class, latest, visit)
				continue
			}
			for _, i := range class {
				m.Spend(8 * len(others))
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

// meetingsByLane is Meetings for each track of one velocity with those of another.
// Seen from the others, the class flies along parallel lanes, and those are the columns of an index.
func meetingsByLane(
	m *meter.Meter, tracks []Track, class, others []int, latest func(i int) int, visit func(i, j int, s Span),
) {
	a, b := tracks[class[0]], tracks[others[0]]
	move := relativeMove(a.Cycle, b.Cycle)
	periods := float64(a.Period() * b.Period())
	speedX, speedY := float64(move.X)/periods, float64(move.Y)/periods
	entries := make([]entry, len(others))
	for n, j := range others {
		m.Spend(30)
		entries[n] = entry{inLanes(tracks[j].Box(), tracks[j].Span, speedX, speedY), j}
	}
	ix := newIndex(m, entries)
	for _, i := range class {
		// The reach is 2 cells, and 1 more covers rounding.
		own := inLanes(tracks[i].Box().Inset(-3), tracks[i].Span, speedX, speedY)
		inTheWay := func(e *extent) bool {
			if e.x1 < own.x0 || own.x1 < e.x0 { // it is on other lanes
				return false
			}
			from := max(e.y0-own.y1, float64(max(e.From, own.From)))
			to := min(e.y1-own.y0, float64(min(e.To, own.To, latest(i))))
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
func inLanes(box image.Rectangle, s Span, speedX, speedY float64) extent {
	e := extentOf(box, s)
	if math.Abs(speedX) > math.Abs(speedY) { // make y the faster axis, so that speedY is not 0
		e = extent{e.y0, e.y1, e.x0, e.x1, s}
		speedX, speedY = speedY, speedX
	}
	first, last := e.y0/speedY, e.y1/speedY
	driftFirst, driftLast := first*speedX, last*speedX
	return extent{
		x0: e.x0 - max(driftFirst, driftLast), x1: e.x1 - min(driftFirst, driftLast),
		y0: min(first, last), y1: max(first, last), Span: s,
	}
}

// NextMeeting returns the first generation, from 0 on, in which two bodies of different velocities
// meet, and the first in which such a meeting is over. Both are Forever if there is none.
func NextMeeting(m *meter.Meter, bodies []Body) (next, over int) {
	next, over = Forever, Forever
	note := func(s Span) { next, over = min(next, s.From), min(over, s.To) }
	var buffer [maxUnindexed]Body
	ships := buffer[:0]
	var still image.Rectangle // holds the other bodies
	for _, b := range bodies {
		if !b.Moves() {
			still = still.Union(b.Box())
			continue
		}
		if len(ships) == maxUnindexed {
			tracks := TracksOf(m, bodies, Always())
			Meetings(m, tracks, func(int) int { return over }, func(_, _ int, s Span) { note(s) })
			return next, over
		}
		ships = append(ships, b)
	}
	for _, ship := range ships {
		others := bodies
		if ship.Leaves(still) {
			others = ships
		}
		m.Spend(4 * len(others))
		for _, b := range others {
			if parting(ship, b) || sameVelocity(ship.Cycle, b.Cycle) {
				continue
			}
			if s, ok := Meeting(ship, b); ok && s.To >= 0 {
				note(Span{max(s.From, 0), s.To})
			}
		}
	}
	return next, over
}

// NeverMeet reports whether no two bodies of different velocities meet, from generation 0 on.
func NeverMeet(m *meter.Meter, bodies []Body) bool {
	next, _ := NextMeeting(m, bodies)
	return next == Forever
}
