package backward

// Whether cells are an object is only guessed here, from how they run alone. A wrong guess shows as a clash.

import (
	"image"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
)

const (
	// mostSplitCells is the most cells in a cluster that is tried as several objects. A larger one is mostly a soup.
	mostSplitCells = 1024
	// The parts of an oscillator are gathered over gaps that double from leastGathering to mostGathering cells.
	leastGathering, mostGathering = 4, 64
)

// objects cuts cells into islands, and rewinds those that recur.
func (s *scene) objects(cells ash.Cells) []*island {
	var islands []*island
	for _, cluster := range s.clusters(cells) {
		if s.cycles.rewind(cluster) || s.isTiny() {
			islands = append(islands, cluster)
		} else {
			islands = append(islands, s.split(cluster)...)
		}
	}
	if s.isTiny() {
		return s.gather(islands, leastGathering, false)
	}
	for _, i := range islands {
		if i.isLoose() {
			s.cycles.rewindPatiently(i)
		}
	}
	for gap := leastGathering; gap <= mostGathering; gap *= 2 {
		islands = s.gather(islands, gap, false)
		islands = s.gather(islands, gap, true)
	}
	return islands
}

// clusters returns the clusters of cells. On a torus, those that meet across an edge are one.
func (s *scene) clusters(cells ash.Cells) []*island {
	islands := s.islandsOf(ash.Clusters(s.m, cells))
	if !s.isTorus() {
		return islands
	}
	inner := s.frame.Inset(clusterGap)
	isAtEdge := func(i *island) bool { return !i.box.In(inner) }
	return s.mergeGroups(s.groups(islands, func(i *island) (image.Rectangle, bool) {
		return i.box.Inset(-clusterGap), isAtEdge(i)
	}, func(_, other *island) bool { return isAtEdge(other) }))
}

func (s *scene) islandsOf(parts []ash.Cells) []*island {
	islands := make([]*island, len(parts))
	for i, cells := range parts {
		s.m.Spend(50 + 2*len(cells))
		islands[i] = newIsland(cells)
	}
	return islands
}

// split returns a cluster as objects that are about to collide, each rewound, or else as it is.
func (s *scene) split(cluster *island) []*island {
	if len(cluster.cells) > mostSplitCells {
		return []*island{cluster}
	}
	if objects := s.takeOut(cluster.cells, glidersIn(cluster.cells)); objects != nil {
		return objects
	}
	if parts := ash.Islands(s.m, cluster.cells); len(parts) > 1 {
		if objects := s.takeOut(cluster.cells, parts); objects != nil {
			return objects
		}
	}
	return []*island{cluster}
}

// takeOut takes those of some parts that recur out of cells. If there are any, and all clusters of the rest recur too,
// it returns them all, rewound.
func (s *scene) takeOut(cells ash.Cells, parts []ash.Cells) (objects []*island) {
	var rest ash.Cells
	for _, part := range s.islandsOf(parts) {
		if s.cycles.rewind(part) {
			if objects == nil {
				rest = slices.Clone(cells)
			}
			objects = append(objects, part)
			rest = slices.DeleteFunc(rest, part.cells.Has)
		}
	}
	for _, other := range s.islandsOf(ash.Clusters(s.m, rest)) {
		if !s.cycles.rewind(other) {
			return nil
		}
		objects = append(objects, other)
	}
	return objects
}

// gliderShapes holds the glider in each phase and direction.
var gliderShapes = sync.OnceValue(func() (shapes []ash.Cells) {
	for _, phase := range []ash.Cells{
		{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},
		{{}, {X: 2}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 1, Y: 2}},
	} {
		for t := range geom.Transforms {
			shape := slices.Clone(phase)
			for i, p := range shape {
				shape[i] = t.InFrame(p, image.Pt(3, 3))
			}
			slices.SortFunc(shape, geom.Compare)
			shapes = append(shapes, shape)
		}
	}
	return shapes
})

// glidersIn returns the gliders among some cells, also those that touch others. No two share a cell.
func glidersIn(cells ash.Cells) (gliders []ash.Cells) {
	for _, first := range cells {
		for _, shape := range gliderShapes() {
			corner := first.Sub(shape[0])
			lacks := func(p image.Point) bool { return !cells.Has(p.Add(corner)) }
			if slices.ContainsFunc(shape[1:], lacks) {
				continue
			}
			glider := shape.Moved(corner)
			overlaps := func(other ash.Cells) bool { return slices.ContainsFunc(other, glider.Has) }
			if standsOut(glider, cells) && !slices.ContainsFunc(gliders, overlaps) {
				gliders = append(gliders, glider)
			}
		}
	}
	return gliders
}

// standsOut reports whether few of the other cells touch a part of them. If more do, it is a piece of something else.
func standsOut(part, cells ash.Cells) bool {
	const mostTouching = 3
	around := part.Bounds().Inset(-1)
	touching := 0
	for _, p := range cells {
		touches := func(q image.Point) bool { return q.In(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2)) }
		if p.In(around) && !part.Has(p) && slices.ContainsFunc(part, touches) {
			touching++
		}
	}
	return touching <= mostTouching
}

// gather tries each loose island as one object with all that is within a gap of it, which is ships only if asked.
// That finds a pulsar, or a shuttle with its blocks. Where that does not recur, the islands stay as they were.
func (s *scene) gather(islands []*island, gap int, withShips bool) []*island {
	if len(islands) < 2 || s.cycles.steps <= 0 || !hasLoose(islands) {
		return islands
	}
	groups := s.groups(islands, func(i *island) (image.Rectangle, bool) {
		return i.box.Inset(-gap), i.isLoose()
	}, func(_, other *island) bool { return withShips || !other.isShip() })

	gathered := make([]*island, 0, len(islands))
	for _, group := range groups {
		if len(group) > 1 {
			if whole := s.merged(group); s.cycles.rewindPatiently(whole) {
				group = []*island{whole}
			}
		}
		gathered = append(gathered, group...)
	}
	return gathered
}
