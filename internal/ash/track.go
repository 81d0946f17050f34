package ash

import (
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
)

// Forever lies beyond every generation that is ever reached.
const Forever = 1 << 60

// A Span is the generations from one to another, both included.
type Span struct{ From, To int }

// Always returns all generations from 0 on.
func Always() Span { return Span{0, Forever} }

// A Track is a body for a span of generations.
type Track struct {
	Body
	Span
}

// BytesPerTrack is the memory for a track and its place in an index, with their garbage.
const BytesPerTrack = 400

// TracksOf returns the tracks of bodies that all last for one span.
func TracksOf(m *meter.Meter, bodies []Body, s Span) []Track {
	m.Need(BytesPerTrack*len(bodies), "following the objects")
	tracks := make([]Track, len(bodies))
	for i, b := range bodies {
		m.Spend(10)
		tracks[i] = Track{b, s}
	}
	return tracks
}

// maxUnindexed is the most tracks that are compared with others one by one. For fewer, an index takes longer to build
// than it saves. Without one, the time is quadratic.
const maxUnindexed = 48

// byVelocity sorts the numbers of the tracks into a class for each velocity.
func byVelocity(m *meter.Meter, tracks []Track) (classes [][]int) {
	for i, t := range tracks {
		m.Spend(10 + 5*len(classes))
		at := slices.IndexFunc(classes, func(class []int) bool { return sameVelocity(tracks[class[0]].Cycle, t.Cycle) })
		if at < 0 {
			at = len(classes)
			classes = append(classes, make([]int, 0, min(len(tracks), maxUnindexed)))
		}
		classes[at] = append(classes[at], i)
	}
	return classes
}

// FirstTouch returns the first generation in which two tracks meet or adjoin, or Forever.
func FirstTouch(m *meter.Meter, a, b *Track) int {
	m.Spend(30)
	s, ok := a.meets(b)
	if !ok || sameVelocity(a.Cycle, b.Cycle) && !adjoin(m, a.Body, b.Body) {
		return Forever
	}
	return s.From
}
