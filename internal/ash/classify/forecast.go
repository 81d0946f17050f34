package classify

import (
	"cmp"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Tiles pay for every ship in every generation. So where many ships hit their targets at different
// times, the cost would grow as the ships times the generations. A forecast avoids that.
//
// It follows each piece of the pattern by itself, as tracks. Two groups of pieces that are each the first thing that
// the other meets are joined, and followed again. What is left is the first generation in which tracks of different
// groups may meet. Up to that horizon the groups are independent, and the forecast is exact.

const (
	// minShips is the fewest ships that are worth a forecast. Tiles are quicker for fewer.
	minShips = 16
	// maxRounds is how often groups are joined. Each round goes through all tracks, and fewer leave the horizon nearer.
	maxRounds = 12
	// These are the most cells and reactions of a group. Tiles are quicker for more.
	maxGroupCells     = 500
	maxGroupReactions = 32
	// workPerShip is what a forecast may spend for each ship: a few of the reactions that it caches, and its rounds.
	// It also gets a quarter of the work that stepping has taken.
	workPerShip = 50_000
	// minGain is how many generations beyond the next meeting a forecast must reach, to pay for loading the tiles.
	minGain = stride.MinSkip / 4
)

// A group is some pieces of a pattern, and their future if they were alone.
type group struct {
	bodies []ash.Body
	loose  []ash.Cells
	tracks []ash.Track
	// reactions has the reaction of each track, or nil if that is a body's.
	reactions []*reaction
	// horizon is the last generation that the tracks are known for.
	horizon int
}

func (g *group) add(t ash.Track, r *reaction) {
	if t.From <= t.To {
		g.tracks = append(g.tracks, t)
		g.reactions = append(g.reactions, r)
	}
}

func (g *group) population() int {
	n := ash.Population(g.bodies, 0)
	for _, cells := range g.loose {
		n += len(cells)
	}
	return n
}

// A forecast is the groups of a pattern. Its generations count from the present.
type forecast struct {
	rec       *ash.Recogniser
	meter     *meter.Meter
	groups    []*group
	reactions map[string]*reaction // by the shape that they start from
	horizon   int
	until     int64 // the meter's work at which it stops following groups
}

// skipByForecast skips as far as a forecast reaches, if that is well beyond the next meeting of two bodies.
func (r *run) skipByForecast(cells ash.Cells, nextMeeting int) bool {
	if r.Age() < r.forecastAt || r.pace.leapt || len(cells) < minShips {
		return false
	}
	r.forecastAt = 3*r.Age() + 1
	bodies, loose := r.rec.Gather(cells, ash.Short())
	ships := 0
	for _, b := range bodies {
		if b.Moves() {
			ships++
		}
	}
	if ships < max(minShips, 2*len(loose)) {
		return false
	}
	// A piece has a group, and at least a few tracks.
	if !r.meter.Fits(ash.BytesPerCell*len(cells) + 3*ash.BytesPerTrack*(len(bodies)+len(loose))) {
		return false
	}
	f := newForecast(r.rec, bodies, loose, workPerShip*int64(ships)+(r.steppingWork()-r.steppingBegan)/4)
	generations := f.destination()
	if generations < nextMeeting+minGain {
		return false
	}
	r.forecastAt = 0
	r.skip(generations, f.cellsAt(generations))
	r.notBefore = r.Now + stride.Length
	return true
}

func newForecast(rec *ash.Recogniser, bodies []ash.Body, loose []ash.Cells, work int64) *forecast {
	f := &forecast{rec: rec, meter: rec.Meter, reactions: map[string]*reaction{}, until: rec.Meter.Work() + work}
	for i := range bodies {
		f.groups = append(f.groups, f.follow(&group{bodies: bodies[i : i+1 : i+1]}))
	}
	for i := range loose {
		f.groups = append(f.groups, f.follow(&group{loose: loose[i : i+1 : i+1]}))
	}
	if f.meter.Work() > f.until { // a loose cluster has taken it all
		return f
	}
	for round := 1; ; round++ {
		conflicts := f.conflicts()
		if round == maxRounds || f.meter.Work() > f.until || !f.join(conflicts) {
			return f
		}
	}
}

// A conflict is a generation in which tracks of two groups may meet. The lesser group is the first.
type conflict struct{ generation, first, second int }

// before orders all conflicts, so that the first of all is also the first of both of its groups.
func (c conflict) before(o conflict) bool {
	return cmp.Or(c.generation-o.generation, c.first-o.first, c.second-o.second) < 0
}

// conflicts returns the first conflict of each group, and sets the horizon.
func (f *forecast) conflicts() []conflict {
	count := 0
	for _, g := range f.groups {
		count += len(g.tracks)
	}
	if !f.meter.Fits(ash.BytesPerTrack * (count + len(f.groups))) { // tiles may still do it
		f.horizon = 0
		return nil
	}
	tracks := make([]ash.Track, 0, count)
	owners := make([]int, 0, count) // the group of each track
	conflicts := make([]conflict, len(f.groups))
	for i, g := range f.groups {
		f.meter.Spend(30 * len(g.tracks))
		conflicts[i].generation = ash.Forever
		for _, t := range g.tracks {
			tracks = append(tracks, t)
			owners = append(owners, i)
		}
	}
	note := func(i, j, generation int) {
		a, b := owners[i], owners[j]
		c := conflict{generation, min(a, b), max(a, b)}
		if a != b && c.before(conflicts[a]) {
			conflicts[a] = c
		}
	}
	ash.AdjoiningTracks(f.meter, tracks, func(i, j int) {
		generation := max(tracks[i].From, tracks[j].From)
		note(i, j, generation)
		note(j, i, generation)
	})
	latest := func(i int) int { return conflicts[owners[i]].generation }
	ash.Meetings(f.meter, tracks, latest, func(i, j int, s ash.Span) { note(i, j, s.From) })

	f.horizon = ash.Forever
	for i, g := range f.groups {
		f.horizon = min(f.horizon, g.horizon, conflicts[i].generation)
	}
	return conflicts
}

// join makes one group of each two that have the same first conflict, and reports whether there were any.
func (f *forecast) join(conflicts []conflict) (joined bool) {
	for i, c := range conflicts {
		if c.generation == ash.Forever || c.first != i || conflicts[c.second] != c {
			continue
		}
		a, b := f.groups[c.first], f.groups[c.second]
		if a.population()+b.population() > maxGroupCells {
			continue
		}
		both := &group{bodies: slices.Concat(a.bodies, b.bodies), loose: slices.Concat(a.loose, b.loose)}
		f.groups[c.first] = f.follow(both)
		f.groups[c.second] = nil
		joined = true
	}
	f.groups = slices.DeleteFunc(f.groups, func(g *group) bool { return g == nil })
	return joined
}

// destination returns the generation to skip to: the start of the last reaction within the horizon that changes
// anything. The pattern has not settled by then, so its lifespan is found in the short run from there.
func (f *forecast) destination() int {
	lastChange, lastStart := 0, 0
	for _, g := range f.groups {
		f.meter.Spend(10 * len(g.tracks))
		for i, r := range g.reactions {
			if t := g.tracks[i]; r != nil && t.From <= f.horizon {
				lastStart = max(lastStart, t.From)
				if !r.harmless {
					lastChange = max(lastChange, t.From)
				}
			}
		}
	}
	if lastChange > minGain {
		return lastChange
	}
	return lastStart
}

// cellsAt returns the cells of a generation within the horizon.
func (f *forecast) cellsAt(generation int) ash.Cells {
	if invariant.Checked {
		invariant.Assert(generation <= f.horizon, "a forecast is asked for a generation beyond its horizon")
	}
	var points []image.Point
	for _, g := range f.groups {
		f.meter.Spend(50 * len(g.tracks))
		ash.NeedCells(f.meter, len(points))
		for i, t := range g.tracks {
			switch {
			case generation < t.From || generation > t.To:
			case g.reactions[i] == nil:
				points = t.AppendAt(points, generation)
			default:
				points = f.phase(g.reactions[i], generation-t.From).AppendMoved(points, t.At)
			}
		}
	}
	return ash.Sorted(f.meter, points)
}
