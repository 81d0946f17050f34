package ash

import (
	"image"
	"math/bits"
	"slices"
)

// Objects that merely stand close, such as the two blocks of a bi-block, count
// apart. So a cycle is cut into islands, of cells that touch in space or in time,
// and those are sorted into as many groups as can be, each of which evolves alone as it does in company.

// Objects returns the objects that some bodies are made of.
func (l *Lab) Objects(list, bodies []Body) []Body {
	for _, b := range bodies {
		if b.parts == nil {
			b.parts = l.separate(b.Cycle)
		}
		for _, part := range b.parts {
			l.Spend(20)
			list = append(list, Body{part.Cycle, part.At.Add(b.At)})
		}
	}
	return list
}

// A crowding is a dead cell that stays dead, and has neighbours on several islands.
// Alone, or with only some of the others, an island might give birth to it.
type crowding []share

// A share is an island's cells in a neighbourhood.
type share struct{ island, cells int }

func (l *Lab) separate(c *Cycle) []Body {
	whole := []Body{{Cycle: c}}
	starts := make([]int, c.Period()+1) // of each phase's cells, among those of all
	for t, cells := range c.Phases {
		starts[t+1] = starts[t] + len(cells)
	}
	f := newForest(starts[c.Period()])
	for t, cells := range c.Phases {
		l.near(cells, cells, 1, func(i, j int) { f.join(starts[t]+i, starts[t]+j) })
		next := starts[(t+1)%c.Period()]
		l.near(cells, whole[0].AppendAt(nil, t+1), 1, func(i, j int) { f.join(starts[t]+i, next+j) })
	}
	islands, count := f.labels()
	if count == 1 {
		return whole
	}
	var crowdings []crowding
	for t, cells := range c.Phases {
		crowdings = l.appendCrowdings(crowdings, cells, islands[starts[t]:])
	}
	groups, count := l.group(count, crowdings).labels()
	for i := range c.Phases[0] {
		islands[i] = groups[islands[i]]
	}
	var parts []Body
	allowed := l.allowed
	defer func() { l.allowed = allowed }()
	for _, cells := range l.split(c.Phases[0], islands, count) {
		l.allowed = 0
		if count == 1 || len(cells) == 0 {
			return whole
		}
		part, ok := l.Body(cells, c.Period())
		if !ok {
			return whole
		}
		parts = append(parts, part)
	}
	return parts
}

func (l *Lab) appendCrowdings(list []crowding, cells Cells, islands []int32) []crowding {
	var between []image.Point
	const bytesPerCrowding = 200
	l.near(cells, cells, 2, func(i, j int) {
		if islands[i] < islands[j] {
			common := neighbourhood(cells[i]).Intersect(neighbourhood(cells[j]))
			for n := range common.Dx() * common.Dy() {
				between = append(between, common.Min.Add(image.Pt(n%common.Dx(), n/common.Dx())))
			}
			l.need(bytesPerCrowding*(len(list)+len(between)/4), "telling the objects apart")
		}
	})
	crowded := l.Sorted(between)
	found := make([]crowding, len(crowded))
	l.near(crowded, cells, 1, func(q, i int) {
		at := slices.IndexFunc(found[q], func(s share) bool { return s.island == int(islands[i]) })
		if at < 0 {
			at, found[q] = len(found[q]), append(found[q], share{island: int(islands[i])})
		}
		d := cells[i].Sub(crowded[q])
		found[q][at].cells |= 1 << (3*d.Y + d.X + 4)
	})
	return append(list, found...)
}

func neighbourhood(p image.Point) image.Rectangle { return image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2) }

// births reports whether the islands that pass a test give birth to the cell.
func (l *Lab) births(c crowding, in func(island int) bool) bool {
	l.Spend(20)
	cells := 0
	for _, s := range c {
		if in(s.island) {
			cells |= s.cells
		}
	}
	return l.rule.Next(cells)
}

// mostSorted is the most groups whose every partition is tried.
const mostSorted = 12

// group joins the islands that need one another.
func (l *Lab) group(islands int, crowdings []crowding) forest {
	f := newForest(islands)
	// unstable calls visit with each group that gives birth to a cell by itself, and the others that could prevent that.
	unstable := func(visit func(group int, others []int)) {
		for _, c := range crowdings {
			for _, s := range c {
				if group := f.root(s.island); l.births(c, func(i int) bool { return f.root(i) == group }) {
					var others []int
					for _, o := range c {
						if other := f.root(o.island); other != group && !slices.Contains(others, other) {
							others = append(others, other)
						}
					}
					visit(group, others)
				}
			}
		}
	}
	for mostOthers, again := 1, true; again; {
		again = false
		left := false
		unstable(func(group int, others []int) {
			if left = true; len(others) > 0 && len(others) <= mostOthers {
				again = f.join(group, others[0]) || again
			}
		})
		if labels, count := f.labels(); left && !again && mostOthers == 1 {
			if count <= mostSorted {
				l.sort(f, labels, count, crowdings)
				break
			}
			mostOthers, again = 8, true // too many to try: any neighbour will do
		}
	}
	return f
}

// sort joins groups into the most sets that are stable.
func (l *Lab) sort(f forest, labels []int32, count int, crowdings []crowding) {
	// most[set] is the most stable sets that it can be cut into, or 0, and first[set] is one of those.
	most, first := make([]int, 1<<count), make([]int, 1<<count)
	for set := 1; set < len(most); set++ {
		l.Spend(1 << bits.OnesCount(uint(set)))
		in := func(island int) bool { return set>>labels[island]&1 != 0 }
		if !slices.ContainsFunc(crowdings, func(c crowding) bool { return l.births(c, in) }) {
			most[set], first[set] = 1, set
		}
		for part := (set - 1) & set; part > 0; part = (part - 1) & set {
			if first[part] == part && most[set^part] > 0 && most[set^part] >= most[set] {
				most[set], first[set] = most[set^part]+1, part
			}
		}
	}
	for set := len(most) - 1; set > 0 && most[set] > 0; set ^= first[set] {
		leader := slices.Index(labels, int32(bits.TrailingZeros(uint(first[set]))))
		for island, label := range labels {
			if first[set]>>label&1 != 0 {
				f.join(leader, island)
			}
		}
	}
}
