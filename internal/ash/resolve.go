package ash

import (
	"image"
)

// shortPeriod is the longest period that is looked for at first. It covers all that soups commonly leave.
const shortPeriod = 30

// sortOut cuts cells into clusters, and returns those that recur and those that do not.
func (l *Lab) sortOut(cells Cells, longest int) (bodies []Body, loose []Cells) {
	clusters := l.clusters(cells, 2)
	l.need(bytesPerCell*len(cells), "taking the pattern apart")
	bodies = make([]Body, 0, len(clusters))
	for _, cluster := range clusters {
		if b, ok := l.Body(cluster, longest); ok {
			bodies = append(bodies, b)
		} else {
			loose = append(loose, cluster)
		}
	}
	return bodies, loose
}

// linkAround joins the numbers of the loose clusters, and after them those of the bodies, as gatherAround needs.
func (l *Lab) linkAround(bodies []Body, loose []Cells, reach int, ships bool) forest {
	f := newForest(len(loose) + len(bodies))
	entries := make([]entry, len(loose))
	for i, cluster := range loose {
		l.Spend(20 + 2*len(cluster))
		entries[i] = entry{extentOf(cluster.Bounds().Inset(-reach), always), i}
	}
	ix := l.newIndex(entries)
	link := func(i int, box image.Rectangle) {
		own := extentOf(box, always)
		ix.search(own.overlaps, func(j int) { f.join(i, j) })
	}
	for i, cluster := range loose {
		link(i, cluster.Bounds())
	}
	for i, b := range bodies {
		if ships || !b.Moves() {
			link(len(loose)+i, b.Box())
		}
	}
	return f
}

// gatherAround joins each loose cluster with the others, and with the bodies that stay in place, within a reach.
// It keeps the unions that recur: the parts of a pentadecathlon, or a shuttle and its blocks.
// If ships is set, it joins the bodies that move as well.
func (l *Lab) gatherAround(bodies []Body, loose []Cells, reach, longest int, ships bool) ([]Body, []Cells) {
	const bytesPerLoose = 600
	l.need(bytesPerLoose*len(loose), "taking the pattern apart")
	f := l.linkAround(bodies, loose, reach, ships)
	unions := make([][]image.Point, len(loose))
	for i := range f {
		l.Spend(30)
		if root := f.root(i); i < len(loose) {
			unions[root] = l.appendMoved(unions[root], loose[i], image.Point{})
		} else if root < len(loose) {
			unions[root] = l.appendAt(unions[root], bodies[i-len(loose)], 0)
		}
	}
	kept := make([]Body, 0, len(bodies)+len(loose))
	var left []Cells
	recurs := make([]bool, len(f))
	for root, union := range unions {
		if len(union) == 0 {
			continue
		}
		if b, ok := l.Body(l.Sorted(union), longest); ok {
			kept, recurs[root] = append(kept, b), true
		}
	}
	for i := range f {
		l.Spend(20)
		switch {
		case recurs[f.root(i)]:
		case i < len(loose):
			left = append(left, loose[i])
		default:
			kept = append(kept, bodies[i-len(loose)])
		}
	}
	return kept, left
}

// gather is sortOut that also finds the bodies made of several clusters.
func (l *Lab) gather(cells Cells, longest int) (bodies []Body, loose []Cells) {
	l.fresh = 0
	bodies, loose = l.sortOut(cells, min(longest, shortPeriod))
	for reach := 2; len(loose) > 0 && len(loose) <= l.mostLoose && reach <= min(longest/2, 64); reach *= 2 {
		bodies, loose = l.gatherAround(bodies, loose, reach, min(longest, 16*reach*reach), false)
		if len(loose) > 0 && longest > shortPeriod && l.mostLoose == forever { // a shuttle may have gliders inside
			bodies, loose = l.gatherAround(bodies, loose, reach, min(longest, 16*reach*reach), true)
		}
	}
	return bodies, loose
}

// asOne takes all cells as one body, but for the ships that are outside the rest. That finds large machines with gliders inside.
func (l *Lab) asOne(bodies []Body, loose []Cells, longest int) ([]Body, bool) {
	var all []image.Point
	var box image.Rectangle
	for _, cluster := range loose {
		all, box = l.appendMoved(all, cluster, image.Point{}), box.Union(cluster.Bounds())
	}
	for _, b := range bodies {
		if !b.Moves() {
			box = box.Union(b.Box())
		}
	}
	var outside []Body
	for _, b := range bodies {
		l.Spend(40)
		if box.Inset(-2).Overlaps(b.Box()) {
			all = l.appendAt(all, b, 0)
		} else {
			outside = append(outside, b)
		}
	}
	if len(all) == 0 {
		return nil, false
	}
	if b, ok := l.Body(l.Sorted(l.clone(all)), longest); ok || len(outside) == 0 {
		return append(outside, b), ok
	}
	all = l.appendMoved(all, l.At(outside, 0), image.Point{}) // they may be the escorts of a larger ship
	b, ok := l.Body(l.Sorted(all), longest)
	return []Body{b}, ok
}

// aroundShips gathers each ship that will meet something with all that is around it. That finds the small
// glider shuttles of a collection. It reports whether the result is bodies that never have an effect on each other.
func (l *Lab) aroundShips(bodies []Body, longest int) ([]Body, bool) {
	meets := make([]bool, len(bodies))
	l.meetings(l.tracksOf(bodies, span{0, longest}), func(int) int { return longest }, func(i, _ int, _ span) {
		meets[i] = true
	})
	var kept []Body
	var loose []Cells
	for i, b := range bodies {
		if meets[i] && b.Moves() {
			loose = append(loose, l.appendAt(nil, b, 0))
		} else {
			kept = append(kept, b)
		}
	}
	const reach = 32 // cells: enough for a shuttle, and less than what usually parts two patterns
	kept, loose = l.gatherAround(kept, loose, reach, longest, true)
	apart := len(loose) == 0
	l.companions(kept, func(_, _ int) { apart = false })
	return kept, apart && l.neverMeet(kept)
}

// resolve returns the cells as bodies, of which no two with the same velocity have any effect on each other.
func (l *Lab) resolve(cells Cells, longest int) (bodies []Body, ok bool) {
	bodies, loose := l.gather(cells, longest)
	for len(loose) == 0 {
		f, joined := newForest(len(bodies)), false
		l.companions(bodies, func(i, j int) { joined = f.join(i, j) || joined })
		if !joined {
			return bodies, true
		}
		labels, count := f.labels()
		groups := make([][]Body, count)
		for i, b := range bodies {
			l.Spend(40)
			groups[labels[i]] = append(groups[labels[i]], b)
		}
		bodies = bodies[:0]
		for _, group := range groups {
			if len(group) == 1 {
				bodies = append(bodies, group[0])
			} else if b, ok := l.Body(l.At(group, 0), max(longest, 4*shortPeriod)); ok {
				bodies = append(bodies, b)
			} else {
				loose = append(loose, l.At(group, 0))
			}
		}
	}
	if longest <= shortPeriod {
		return nil, false
	}
	return l.asOne(bodies, loose, longest)
}
