package soup

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// A soup that grows steadily is engines, their output, and the rest of its ash. Only the output is left out of the
// census, so the counts do not depend on the generation in which the growth is found.

// takeApart returns the fate of a soup that grows steadily, or nil if its engines cannot be told from its ash.
func (s *run) takeApart(g *steady) *fate {
	members, rest, ok := s.withoutAsh(g)
	if !ok {
		return nil
	}
	// Each engine is loose clusters and the members near them. Take in ever more, until each runs by itself.
	const firstReach = 8 // cells
	for reach := firstReach; reach/2 <= g.cells.Side(); reach *= 2 {
		groups, others := s.groupWithin(g.loose, members, reach)
		if !s.evolveApart(g, append(groups, s.cellsOf(slices.Concat(others, rest)))...) {
			continue
		}
		f := s.nameEngines(g, groups)
		if f == nil {
			continue
		}
		f.bodies, ok = s.Recogniser.ResolveSorted(slices.Concat(f.bodies, rest), nil, shortEffort())
		if ok {
			return f
		}
	}
	return nil
}

// withoutAsh sorts the bodies into members, which are part of an engine or of its output, and the rest.
// It reports whether the rest has no effect on the others.
func (s *run) withoutAsh(g *steady) (members, rest []ash.Body, ok bool) {
	once := s.Tiles.After(g.cells, g.period)
	twice := s.Tiles.After(once, g.period)
	for _, b := range g.bodies {
		// Where an engine has made something, it makes the same again in each period, one move further on.
		cells := b.AppendAt(nil, 0)
		isOutput := slices.ContainsFunc(g.moves, func(move image.Point) bool {
			return !g.keepsPace(b, move) && once.HasAll(cells, move) && twice.HasAll(cells, move.Mul(2))
		})
		if isOutput {
			members = append(members, b)
		} else {
			rest = append(rest, b)
		}
	}
	isAsh := func(bodies ...ash.Body) bool {
		own := s.cellsOf(bodies)
		return s.evolveApart(g, own, slices.DeleteFunc(slices.Clone(g.cells), own.Has))
	}
	if isAsh(rest...) {
		return members, rest, true
	}

	// An engine needs some of the bodies that keep pace with it, as a gun needs its blocks.
	rest = slices.DeleteFunc(rest, func(b ash.Body) bool {
		needed := slices.ContainsFunc(g.moves, func(move image.Point) bool { return g.keepsPace(b, move) }) && !isAsh(b)
		if needed {
			members = append(members, b)
		}
		return needed
	})
	return members, rest, isAsh(rest...)
}

// keepsPace reports whether a body has the velocity of an engine that makes the given move.
func (g *steady) keepsPace(b ash.Body, move image.Point) bool {
	return b.Move.Mul(g.period) == move.Mul(b.Period())
}

func (s *run) cellsOf(bodies []ash.Body) ash.Cells { return ash.CellsAt(s.Recogniser.Meter, bodies, 0) }

// evolveApart reports whether some parts, which make up all the cells, become in two periods what they do together.
func (s *run) evolveApart(g *steady, parts ...ash.Cells) bool {
	var union []image.Point
	for _, part := range parts {
		union = append(union, s.Tiles.After(part, 2*g.period)...)
	}
	together := s.Tiles.After(g.cells, 2*g.period)
	return len(union) == len(together) && slices.Equal(ash.Sorted(s.Recogniser.Meter, union), together)
}

// groupWithin joins each loose cluster with the others, and with the bodies, whose boxes are within a reach of its own.
// It returns the cells of each group, and the bodies that are in none.
func (s *run) groupWithin(loose []ash.Cells, bodies []ash.Body, reach int) (groups []ash.Cells, others []ash.Body) {
	m := s.Recogniser.Meter
	// The loose clusters have the first numbers, and the bodies follow.
	numbers := make([]int, len(loose)+len(bodies))
	boxes := make([]image.Rectangle, len(numbers))
	for i := range numbers {
		numbers[i] = i
		if i < len(loose) {
			boxes[i] = loose[i].Bounds()
		} else {
			boxes[i] = bodies[i-len(loose)].Box()
		}
	}
	link := func(join func(i, j int)) {
		for i := range loose {
			m.Spend(2 * len(boxes))
			near := boxes[i].Inset(-reach)
			for j := i + 1; j < len(boxes); j++ {
				if near.Overlaps(boxes[j]) {
					join(i, j)
				}
			}
		}
	}
	for _, group := range ash.Groups(m, numbers, link) {
		if group[0] >= len(loose) {
			others = append(others, bodies[group[0]-len(loose)])
			continue
		}
		var points []image.Point
		for _, i := range group {
			if i < len(loose) {
				points = ash.Append(m, points, loose[i])
			} else {
				points = ash.AppendBody(m, points, bodies[i-len(loose)], 0)
			}
		}
		groups = append(groups, ash.Sorted(m, points))
	}
	return groups, others
}

// nameEngines returns the code of each group that grows, and the body of each that only has a long period.
// It returns nil if a group does neither, or if none grows.
func (s *run) nameEngines(g *steady, groups []ash.Cells) *fate {
	f := &fate{}
	for _, group := range groups {
		if len(s.Tiles.After(group, g.period)) > len(group) {
			f.engines = append(f.engines, linearCode(s.Tiles.Populations(group, linearGenerations)))
		} else if b, ok := s.Recogniser.Body(group, g.period); ok {
			f.bodies = append(f.bodies, b)
		} else {
			return nil
		}
	}
	if len(f.engines) == 0 {
		return nil
	}
	return f
}
