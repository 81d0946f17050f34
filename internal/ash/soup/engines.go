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
		groups, others := ash.GroupWithin(s.Recogniser.Meter, members, g.loose, reach)
		if !s.evolveApart(2*g.period, append(groups, s.cellsOf(slices.Concat(others, rest)))...) {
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
		return s.evolveApart(2*g.period, own, slices.DeleteFunc(slices.Clone(g.cells), own.Has))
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

// directions returns those of the lines that may part two engines: the way that they move, or for guns any of four.
func (g *steady) directions() (all []image.Point) {
	for _, move := range g.moves {
		some := []image.Point{move}
		if move == (image.Point{}) {
			some = []image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}
		}
		for _, along := range some {
			if !slices.Contains(all, along) {
				all = append(all, along)
			}
		}
	}
	return all
}

// nameEngines returns the code of each engine in some groups, and the body of each group that only has a long period.
// It returns nil if a group is neither, or if none grows.
func (s *run) nameEngines(g *steady, groups []ash.Cells) *fate {
	grows := func(cells ash.Cells) bool {
		once := s.Tiles.After(cells, g.period)
		gain := len(once) - len(cells)
		return gain > 0 && len(s.Tiles.After(once, g.period)) == len(once)+gain
	}
	f := &fate{}
	for _, group := range groups {
		if grows(group) {
			for _, engine := range s.sideBySide(group, g.directions(), 2*g.period, grows) {
				f.engines = append(f.engines, linearCode(s.Tiles.Populations(engine, linearGenerations)))
			}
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
