package ash

import (
	"image"

	"github.com/vida-life/vida/internal/ash/meter"
)

// Which soups settle depends on the numbers in this file, and census files record that. See package soup.

// ShortPeriod is the longest period that is sought at first. It covers all that soups commonly leave.
// Each cluster that is still active is stepped this far in vain.
const ShortPeriod = 30

// An Effort says how hard to look for bodies.
type Effort struct {
	MaxPeriod int
	Steps     *StepBudget
	// MaxLoose, if not 0, is the most loose clusters that are gathered into larger bodies.
	MaxLoose int
	// WithoutShips leaves ships out of those, and so misses a shuttle that has gliders inside.
	WithoutShips bool
}

// Short is the effort for periods up to ShortPeriod.
func Short() Effort { return Effort{MaxPeriod: ShortPeriod} }

// SortOut cuts cells into clusters, and returns those that recur within maxPeriod and those that do not.
func (r *Recogniser) SortOut(cells Cells, maxPeriod int) (bodies []Body, loose []Cells) {
	return r.sortOut(cells, maxPeriod, nil)
}

func (r *Recogniser) sortOut(cells Cells, maxPeriod int, steps *StepBudget) (bodies []Body, loose []Cells) {
	clusters := Clusters(r.Meter, cells)
	NeedCells(r.Meter, len(cells))
	bodies = make([]Body, 0, len(clusters))
	for _, cluster := range clusters {
		if b, ok := r.body(cluster, maxPeriod, steps); ok {
			bodies = append(bodies, b)
		} else {
			loose = append(loose, cluster)
		}
	}
	return bodies, loose
}

// Gather is SortOut that also finds the bodies made of several clusters, by ever wider gatherings.
func (r *Recogniser) Gather(cells Cells, e Effort) (bodies []Body, loose []Cells) {
	r.NextGeneration()
	bodies, loose = r.sortOut(cells, min(e.MaxPeriod, ShortPeriod), e.Steps)
	return r.gatherSorted(bodies, loose, e)
}

func (r *Recogniser) gatherSorted(bodies []Body, loose []Cells, e Effort) ([]Body, []Cells) {
	const maxReach = 64 // cells: what is wider than this is left to AsOne
	for reach := 2; len(loose) > 0 && reach <= min(e.MaxPeriod/2, maxReach); reach *= 2 {
		if e.MaxLoose > 0 && len(loose) > e.MaxLoose {
			break
		}
		// A narrow gathering seldom has a long period, and most gatherings have none.
		g := gathering{reach: reach, maxPeriod: min(e.MaxPeriod, 16*reach*reach), steps: e.Steps}
		bodies, loose = r.gatherAround(bodies, loose, g)
		if len(loose) > 0 && e.MaxPeriod > ShortPeriod && !e.WithoutShips {
			g.ships = true
			bodies, loose = r.gatherAround(bodies, loose, g)
		}
	}
	return bodies, loose
}

// A gathering joins each loose cluster with the others, and with the bodies that stay in place, within a reach.
type gathering struct {
	reach     int  // cells
	ships     bool // it joins the bodies that move as well
	maxPeriod int
	steps     *StepBudget
}

// sets returns what a gathering joins. The loose clusters have the first numbers, and the bodies follow.
func (g gathering) sets(m *meter.Meter, bodies []Body, loose []Cells) unionFind {
	sets := newUnionFind(len(loose) + len(bodies))
	entries := make([]entry, len(loose))
	for i, cluster := range loose {
		m.Spend(20 + 2*len(cluster))
		entries[i] = entry{extentOf(cluster.Bounds().Inset(-g.reach), Always()), i}
	}
	ix := newIndex(m, entries)
	link := func(i int, box image.Rectangle) {
		own := extentOf(box, Always())
		ix.search(own.overlaps, func(j int) { sets.join(i, j) })
	}
	for i, cluster := range loose {
		link(i, cluster.Bounds())
	}
	for i, b := range bodies {
		if g.ships || !b.Moves() {
			link(len(loose)+i, b.Box())
		}
	}
	return sets
}

// unions returns what a gathering joins, and the cells of each set that has a loose cluster, by the set's root.
func (g gathering) unions(m *meter.Meter, bodies []Body, loose []Cells) (sets unionFind, unions [][]image.Point) {
	const bytesPerLoose = 600
	m.Need(bytesPerLoose*len(loose), "taking the pattern apart")
	sets = g.sets(m, bodies, loose)

	// A set's root is its least number, so it is a loose cluster if the set has any.
	unions = make([][]image.Point, len(loose))
	for i := range sets {
		m.Spend(30)
		if root := sets.root(i); i < len(loose) {
			unions[root] = Append(m, unions[root], loose[i])
		} else if root < len(loose) {
			unions[root] = AppendBody(m, unions[root], bodies[i-len(loose)], 0)
		}
	}
	return sets, unions
}

// GroupWithin joins each loose cluster with the others, and with the bodies, whose boxes are within a reach of its own.
// It returns the cells of each group, and the bodies that are in none.
func GroupWithin(m *meter.Meter, bodies []Body, loose []Cells, reach int) (groups []Cells, others []Body) {
	sets, unions := gathering{reach: reach, ships: true}.unions(m, bodies, loose)
	for _, union := range unions {
		if len(union) > 0 {
			groups = append(groups, Sorted(m, union))
		}
	}
	for i, b := range bodies {
		if sets.root(len(loose)+i) >= len(loose) {
			others = append(others, b)
		}
	}
	return groups, others
}

// gatherAround makes a body of each union that recurs: the parts of a pentadecathlon, or a shuttle and its blocks.
// The members of the other unions stay as they were.
func (r *Recogniser) gatherAround(bodies []Body, loose []Cells, g gathering) (kept []Body, left []Cells) {
	m := r.Meter
	sets, unions := g.unions(m, bodies, loose)
	kept = make([]Body, 0, len(bodies)+len(loose))
	recurs := make([]bool, len(sets))
	for root, union := range unions {
		if len(union) == 0 {
			continue
		}
		if b, ok := r.body(Sorted(m, union), g.maxPeriod, g.steps); ok {
			kept = append(kept, b)
			recurs[root] = true
		}
	}
	for i := range sets {
		m.Spend(20)
		switch {
		case recurs[sets.root(i)]:
		case i < len(loose):
			left = append(left, loose[i])
		default:
			kept = append(kept, bodies[i-len(loose)])
		}
	}
	return kept, left
}

// AsOne takes all cells as one body, but for the ships that are outside the rest.
// That finds large oscillators with gliders inside.
func (r *Recogniser) AsOne(bodies []Body, loose []Cells, e Effort) ([]Body, bool) {
	m := r.Meter
	var all []image.Point
	var box image.Rectangle
	for _, cluster := range loose {
		all = Append(m, all, cluster)
		box = box.Union(cluster.Bounds())
	}
	for _, b := range bodies {
		if !b.Moves() {
			box = box.Union(b.Box())
		}
	}
	var outside []Body
	for _, b := range bodies {
		m.Spend(40)
		if box.Inset(-2).Overlaps(b.Box()) {
			all = AppendBody(m, all, b, 0)
		} else {
			outside = append(outside, b)
		}
	}
	if len(all) == 0 {
		return nil, false
	}
	if b, ok := r.body(Sorted(m, Clone(m, all)), e.MaxPeriod, e.Steps); ok || len(outside) == 0 {
		return append(outside, b), ok
	}
	all = Append(m, all, CellsAt(m, outside, 0)) // they may be the escorts of a larger ship
	b, ok := r.body(Sorted(m, all), e.MaxPeriod, e.Steps)
	return []Body{b}, ok
}

// AroundShips gathers each ship that will meet something with all that is around it. That finds the small
// glider shuttles of a collection. It reports whether the result is bodies that never have an effect on each other.
func (r *Recogniser) AroundShips(bodies []Body, e Effort) ([]Body, bool) {
	m := r.Meter
	meets := make([]bool, len(bodies))
	tracks := TracksOf(m, bodies, Span{0, e.MaxPeriod})
	Meetings(m, tracks, func(int) int { return e.MaxPeriod }, func(i, _ int, _ Span) { meets[i] = true })
	var kept []Body
	var loose []Cells
	for i, b := range bodies {
		if meets[i] && b.Moves() {
			loose = append(loose, AppendBody(m, nil, b, 0))
		} else {
			kept = append(kept, b)
		}
	}
	const reach = 32 // cells: enough for a shuttle, and less than what usually parts two patterns
	g := gathering{reach: reach, ships: true, maxPeriod: e.MaxPeriod, steps: e.Steps}
	kept, loose = r.gatherAround(kept, loose, g)
	adjoin := AnyAdjoin(m, kept)
	return kept, len(loose) == 0 && !adjoin && NeverMeet(m, kept)
}

// Resolve returns the cells as bodies, of which no two with the same velocity have any effect on each other.
func (r *Recogniser) Resolve(cells Cells, e Effort) (bodies []Body, ok bool) {
	bodies, loose := r.Gather(cells, e)
	return r.resolveGathered(bodies, loose, e)
}

// ResolveSorted is Resolve for what SortOut has made of the cells. It overwrites the list of bodies.
func (r *Recogniser) ResolveSorted(bodies []Body, loose []Cells, e Effort) (_ []Body, ok bool) {
	bodies, loose = r.gatherSorted(bodies, loose, e)
	return r.resolveGathered(bodies, loose, e)
}

func (r *Recogniser) resolveGathered(bodies []Body, loose []Cells, e Effort) (_ []Body, ok bool) {
	m := r.Meter
	for len(loose) == 0 {
		var groups [][]Body
		bodies, groups = adjoiningGroups(m, bodies)
		if groups == nil {
			return bodies, true
		}
		// Each group must recur as one. Its period is a common multiple of its members', and so may be longer.
		for _, group := range groups {
			if b, ok := r.body(CellsAt(m, group, 0), max(e.MaxPeriod, 4*ShortPeriod), e.Steps); ok {
				bodies = append(bodies, b)
			} else {
				loose = append(loose, CellsAt(m, group, 0))
			}
		}
	}
	if e.MaxPeriod <= ShortPeriod {
		return nil, false
	}
	return r.AsOne(bodies, loose, e)
}

// adjoiningGroups returns the bodies that adjoin no other, in the same storage, and the rest in their groups.
func adjoiningGroups(m *meter.Meter, bodies []Body) (alone []Body, groups [][]Body) {
	var sets unionFind
	var adjoins []bool
	AdjoiningBodies(m, bodies, func(i, j int) {
		if sets == nil {
			sets, adjoins = newUnionFind(len(bodies)), make([]bool, len(bodies))
		}
		sets.join(i, j)
		adjoins[i], adjoins[j] = true, true
	})
	if sets == nil {
		return bodies, nil
	}
	alone = bodies[:0]
	groupOf := map[int]int{} // by root
	for i, b := range bodies {
		m.Spend(40)
		if !adjoins[i] {
			alone = append(alone, b)
			continue
		}
		root := sets.root(i)
		if root == i { // it is the first of its group
			groupOf[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[root]] = append(groups[groupOf[root]], b)
	}
	return alone, groups
}
