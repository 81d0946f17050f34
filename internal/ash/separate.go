package ash

import (
	"image"
	"math/bits"
	"slices"
)

// Objects that merely stand close, such as the two blocks of a bi-block, count apart: Catagolue calls the whole a
// pseudo-object. So a cycle is cut into islands, of cells that touch in space or in time, and those are sorted into
// as many groups as can be, each of which evolves alone as it does in company.

// Objects appends the objects that some bodies are made of.
func (r *Recogniser) Objects(list, bodies []Body) []Body {
	for _, b := range bodies {
		if b.objects == nil {
			b.objects = r.separate(b.Cycle)
		}
		for _, object := range b.objects {
			r.Meter.Spend(20)
			list = append(list, Body{object.Cycle, object.At.Add(b.At)})
		}
	}
	return list
}

// A crowdedCell is a dead cell that stays dead, and has neighbours on several islands.
// Alone, or with only some of the others, an island might give birth to it.
type crowdedCell []share

// A share is the bits of a neighbourhood that one island has.
type share struct{ island, neighbours int }

// separate returns the objects of a cycle.
func (r *Recogniser) separate(c *Cycle) []Body {
	whole := []Body{{Cycle: c}}
	islands, count := r.islandsOf(c)
	if count == 1 {
		return whole
	}
	var crowded []crowdedCell
	for t, cells := range c.Phases {
		crowded = r.appendCrowded(crowded, cells, islands[t])
	}
	groupOf, count := r.groupIslands(count, crowded).labels()
	labels := make([]int32, len(c.Phases[0]))
	for i, island := range islands[0] {
		labels[i] = groupOf[island]
	}
	var objects []Body
	for _, cells := range splitByLabel(r.Meter, c.Phases[0], labels, count) {
		if count == 1 || len(cells) == 0 {
			return whole
		}
		object, ok := r.Body(cells, c.Period())
		if !ok {
			return whole
		}
		objects = append(objects, object)
	}
	return objects
}

// islandsOf returns the island of each cell in each phase, and how many islands there are.
func (r *Recogniser) islandsOf(c *Cycle) (islands [][]int32, count int) {
	starts := make([]int, c.Period()+1) // of each phase's cells, among those of all
	for t, cells := range c.Phases {
		starts[t+1] = starts[t] + len(cells)
	}
	sets := newUnionFind(starts[c.Period()])
	for t, cells := range c.Phases {
		start, nextStart := starts[t], starts[(t+1)%c.Period()]
		next := Body{Cycle: c}.AppendAt(nil, t+1)
		pairsWithin(r.Meter, cells, cells, 1, func(i, j int) { sets.join(start+i, start+j) })
		pairsWithin(r.Meter, cells, next, 1, func(i, j int) { sets.join(start+i, nextStart+j) })
	}
	labels, count := sets.labels()
	for t := range c.Phases {
		islands = append(islands, labels[starts[t]:starts[t+1]])
	}
	return islands, count
}

// appendCrowded appends the crowded cells of one phase.
func (r *Recogniser) appendCrowded(list []crowdedCell, cells Cells, islands []int32) []crowdedCell {
	const bytesPerCrowded = 200
	m := r.Meter
	var between []image.Point // each about four times
	pairsWithin(m, cells, cells, 2, func(i, j int) {
		if islands[i] < islands[j] {
			common := neighbourhood(cells[i]).Intersect(neighbourhood(cells[j]))
			for n := range common.Dx() * common.Dy() {
				between = append(between, common.Min.Add(image.Pt(n%common.Dx(), n/common.Dx())))
			}
			m.Need(bytesPerCrowded*(len(list)+len(between)/4), "telling the objects apart")
		}
	})
	places := Sorted(m, between)
	found := make([]crowdedCell, len(places))
	pairsWithin(m, places, cells, 1, func(place, i int) {
		island := int(islands[i])
		at := slices.IndexFunc(found[place], func(s share) bool { return s.island == island })
		if at < 0 {
			at = len(found[place])
			found[place] = append(found[place], share{island: island})
		}
		offset := cells[i].Sub(places[place])
		found[place][at].neighbours |= 1 << (3*offset.Y + offset.X + 4)
	})
	return append(list, found...)
}

func neighbourhood(p image.Point) image.Rectangle { return image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2) }

// isBorn reports whether the islands that are present give birth to the cell.
func (r *Recogniser) isBorn(c crowdedCell, present func(island int) bool) bool {
	r.Meter.Spend(20)
	neighbours := 0
	for _, s := range c {
		if present(s.island) {
			neighbours |= s.neighbours
		}
	}
	return r.Rule.Next(neighbours)
}

// maxPartitioned is the most groups whose every partition is tried. That takes 3^n steps.
// What a census file counts as one object depends on it.
const maxPartitioned = 12

// groupIslands joins the islands that need one another. A group is unstable if it gives birth to a cell by itself.
func (r *Recogniser) groupIslands(islands int, crowded []crowdedCell) unionFind {
	groups := newUnionFind(islands)
	// joinUnstable joins each unstable group with the first that could prevent the birth, if at most maxChoice could.
	joinUnstable := func(maxChoice int) (unstable, joined bool) {
		for _, c := range crowded {
			for _, s := range c {
				group := groups.root(s.island)
				if !r.isBorn(c, func(island int) bool { return groups.root(island) == group }) {
					continue
				}
				unstable = true
				if others := c.groupsBeside(group, groups); len(others) > 0 && len(others) <= maxChoice {
					groups.join(group, others[0])
					joined = true
				}
			}
		}
		return unstable, joined
	}

	// First make the joins that leave no choice.
	unstable, joined := true, true
	for joined {
		unstable, joined = joinUnstable(1)
	}
	if !unstable {
		return groups
	}
	if labels, count := groups.labels(); count <= maxPartitioned {
		r.partition(groups, labels, count, crowded)
		return groups
	}
	// There are too many ways to try, so any of a cell's 8 neighbours will do.
	for joined = true; joined; {
		_, joined = joinUnstable(8)
	}
	return groups
}

// groupsBeside returns the groups that have neighbours of the cell, but for the given one.
func (c crowdedCell) groupsBeside(group int, groups unionFind) (others []int) {
	for _, s := range c {
		if other := groups.root(s.island); other != group && !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	return others
}

// partition joins groups into the most sets that are stable, by dynamic programming. A set has a bit for each label.
func (r *Recogniser) partition(groups unionFind, labels []int32, count int, crowded []crowdedCell) {
	// most[set] is the most stable sets that it can be cut into, or 0, and first[set] is one of those.
	most := make([]int, 1<<count)
	first := make([]int, 1<<count)
	for set := 1; set < len(most); set++ {
		r.Meter.Spend(1 << bits.OnesCount(uint(set)))
		present := func(island int) bool { return set>>labels[island]&1 != 0 }
		if !slices.ContainsFunc(crowded, func(c crowdedCell) bool { return r.isBorn(c, present) }) {
			most[set] = 1
			first[set] = set
		}
		// Try each proper subset that is stable and cannot be cut as the first.
		for part := (set - 1) & set; part > 0; part = (part - 1) & set {
			if rest := set ^ part; first[part] == part && most[rest] > 0 && most[rest] >= most[set] {
				most[set] = most[rest] + 1
				first[set] = part
			}
		}
	}
	for set := len(most) - 1; set > 0 && most[set] > 0; set ^= first[set] {
		leader := slices.Index(labels, int32(bits.TrailingZeros(uint(first[set]))))
		for island, label := range labels {
			if first[set]>>label&1 != 0 {
				groups.join(leader, island)
			}
		}
	}
}
