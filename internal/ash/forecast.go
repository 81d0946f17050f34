package ash

import (
	"image"
	"slices"
)

// Tiles pay for every ship in every generation. So where many ships hit their targets at different
// times, the cost would grow as the ships times the generations. A forecast avoids that.
//
// It follows each piece of the pattern by itself, as tracks. Two groups of pieces that are each the first thing that
// the other meets are joined, and followed again. What is left is the first generation in which tracks of different
// groups may meet. Up to that horizon the groups are independent, and the forecast is exact.

const (
	// leastShips is the fewest ships that are worth a forecast.
	leastShips = 16
	// forecastRounds is how often groups are joined. Each round looks at all tracks.
	forecastRounds = 12
	// These are the most cells and reactions of a group. Tiles are quicker for more.
	groupCells     = 500
	groupReactions = 32
	// workPerShip is what a forecast may spend for each ship, in rough nanoseconds: a few of the reactions that
	// it remembers, and its rounds. It also gets a quarter of the work of the tiles so far.
	workPerShip = 50_000
)

// A group is some pieces of a pattern, and their future if they were alone.
type group struct {
	bodies []Body
	loose  []Cells
	tracks []track
	// reactions has the reaction of each track, or nil if that is an object's.
	reactions []*reaction
	// horizon is the last generation that the tracks are known for.
	horizon int
}

func (g *group) add(t track, r *reaction) {
	if t.from <= t.to {
		g.tracks, g.reactions = append(g.tracks, t), append(g.reactions, r)
	}
}

func (g *group) population() int {
	n := Population(g.bodies, 0)
	for _, cells := range g.loose {
		n += len(cells)
	}
	return n
}

// A forecast is the groups of a pattern. Its generations count from the present.
type forecast struct {
	*Lab
	groups  []*group
	known   map[string]*reaction // by the shape that they start from
	horizon int
	until   int64 // the lab's work at which it stops following groups
}

// jumpByForecast skips as far as a forecast reaches, if that is well beyond the next encounter of two bodies.
func (r *run) jumpByForecast(cells Cells, nextEncounter int) bool {
	if r.age() < r.forecastAt || r.pace.leapt || len(cells) < leastShips {
		return false
	}
	r.forecastAt = 3*r.age() + 1
	bodies, loose := r.gather(cells, shortPeriod)
	ships := 0
	for _, b := range bodies {
		if b.Moves() {
			ships++
		}
	}
	if ships < max(leastShips, 2*len(loose)) {
		return false
	}
	// A piece has a group, and at least a few tracks.
	if !r.fits(bytesPerCell*len(cells) + 3*bytesPerTrack*(len(bodies)+len(loose))) {
		return false
	}
	f := r.newForecast(bodies, loose, workPerShip*int64(ships)+(r.engineWork()-r.began)/4)
	generations := f.destination()
	if generations < nextEncounter+leastJump/4 {
		return false
	}
	r.forecastAt = 0
	r.jump(generations, f.at(generations))
	r.notBefore = r.now + stride
	return true
}

func (l *Lab) newForecast(bodies []Body, loose []Cells, work int64) *forecast {
	f := &forecast{Lab: l, known: map[string]*reaction{}, until: l.work + work}
	for i := range bodies {
		f.groups = append(f.groups, f.follow(&group{bodies: bodies[i : i+1 : i+1]}))
	}
	for i := range loose {
		f.groups = append(f.groups, f.follow(&group{loose: loose[i : i+1 : i+1]}))
	}
	if f.work > f.until { // a loose cluster has taken it all
		return f
	}
	for round := 1; ; round++ {
		conflicts := f.conflicts()
		if round == forecastRounds || f.work > f.until || !f.join(conflicts) {
			return f
		}
	}
}

// A conflict is a generation in which tracks of two groups may meet. The lesser group is the first.
type conflict struct{ generation, first, second int }

// before orders all conflicts, so that the first of all is also the first of both of its groups.
func (c conflict) before(o conflict) bool {
	if c.generation != o.generation {
		return c.generation < o.generation
	}
	return c.first < o.first || c.first == o.first && c.second < o.second
}

// conflicts returns the first conflict of each group, and sets the horizon.
func (f *forecast) conflicts() []conflict {
	count := 0
	for _, g := range f.groups {
		count += len(g.tracks)
	}
	if !f.fits(bytesPerTrack * (count + len(f.groups))) { // tiles may still do it
		f.horizon = 0
		return nil
	}
	tracks, owners := make([]track, 0, count), make([]int, 0, count)
	conflicts := make([]conflict, len(f.groups))
	for i, g := range f.groups {
		f.Spend(30 * len(g.tracks))
		conflicts[i].generation = forever
		for _, t := range g.tracks {
			tracks, owners = append(tracks, t), append(owners, i)
		}
	}
	note := func(i, j, generation int) {
		a, b := owners[i], owners[j]
		c := conflict{generation, min(a, b), max(a, b)}
		if a != b && c.before(conflicts[a]) {
			conflicts[a] = c
		}
	}
	f.neighbours(tracks, func(i, j int) {
		generation := max(tracks[i].from, tracks[j].from)
		note(i, j, generation)
		note(j, i, generation)
	})
	latest := func(i int) int { return conflicts[owners[i]].generation }
	f.meetings(tracks, latest, func(i, j int, s span) { note(i, j, s.from) })

	f.horizon = forever
	for i, g := range f.groups {
		f.horizon = min(f.horizon, g.horizon, conflicts[i].generation)
	}
	return conflicts
}

// join makes one group of each two that have the same first conflict, and reports whether there were any.
func (f *forecast) join(conflicts []conflict) (joined bool) {
	for i, c := range conflicts {
		if c.generation == forever || c.first != i || conflicts[c.second] != c {
			continue
		}
		a, b := f.groups[c.first], f.groups[c.second]
		if a.population()+b.population() > groupCells {
			continue
		}
		both := &group{bodies: slices.Concat(a.bodies, b.bodies), loose: slices.Concat(a.loose, b.loose)}
		f.groups[c.first], f.groups[c.second], joined = f.follow(both), nil, true
	}
	f.groups = slices.DeleteFunc(f.groups, func(g *group) bool { return g == nil })
	return joined
}

// destination returns the generation to jump to: the start of the last reaction within the horizon that changes
// anything. The pattern has not settled by then, so its lifespan is found in the short run from there.
func (f *forecast) destination() int {
	lastChange, lastStart := 0, 0
	for _, g := range f.groups {
		f.Spend(10 * len(g.tracks))
		for i, r := range g.reactions {
			if t := g.tracks[i]; r != nil && t.from <= f.horizon {
				lastStart = max(lastStart, t.from)
				if !r.harmless {
					lastChange = max(lastChange, t.from)
				}
			}
		}
	}
	if lastChange > leastJump/4 {
		return lastChange
	}
	return lastStart
}

// at returns the cells of a generation within the horizon.
func (f *forecast) at(generation int) Cells {
	var points []image.Point
	for _, g := range f.groups {
		f.Spend(50 * len(g.tracks))
		f.need(bytesPerCell*len(points), "taking the pattern apart")
		for i, t := range g.tracks {
			switch {
			case generation < t.from || generation > t.to:
			case g.reactions[i] == nil:
				points = t.AppendAt(points, generation)
			default:
				points = f.phase(g.reactions[i], generation-t.from).appendMoved(points, t.At)
			}
		}
	}
	return f.Sorted(points)
}
