package soup

import (
	"image"
	"maps"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// How the cells of a growing soup are cut into parts that have no effect on each other.

// evolveApart reports whether some parts become, in some generations, what they do together.
func (s *run) evolveApart(generations int, parts ...ash.Cells) bool {
	m := s.Recogniser.Meter
	var union []image.Point
	for _, part := range parts {
		union = append(union, s.Tiles.After(part, generations)...)
	}
	together := s.Tiles.After(ash.Sorted(m, slices.Concat(parts...)), generations)
	return len(union) == len(together) && slices.Equal(ash.Sorted(m, union), together)
}

// lane returns a number that is the same for all cells on a line in some direction.
func lane(p, along image.Point) int { return p.X*along.Y - p.Y*along.X }

// sideBySide cuts cells along lines in some directions, into engines that evolve apart for some generations.
// A symmetric soup often has two that are nearer to each other than their own parts are.
func (s *run) sideBySide(
	cells ash.Cells, directions []image.Point, generations int, isEngine func(ash.Cells) bool,
) []ash.Cells {
	for _, along := range directions {
		used := map[int]bool{}
		for _, p := range cells {
			used[lane(p, along)] = true
		}
		lanes := slices.Sorted(maps.Keys(used))
		for i := 1; i < len(lanes); i++ {
			if lanes[i]-lanes[i-1] <= length(along) { // cells on the two may touch
				continue
			}
			var sides [2]ash.Cells
			for _, p := range cells {
				if lane(p, along) < lanes[i] {
					sides[0] = append(sides[0], p)
				} else {
					sides[1] = append(sides[1], p)
				}
			}
			if s.evolveApart(generations, sides[:]...) && isEngine(sides[0]) && isEngine(sides[1]) {
				first := s.sideBySide(sides[0], directions, generations, isEngine)
				return append(first, s.sideBySide(sides[1], directions, generations, isEngine)...)
			}
		}
	}
	return []ash.Cells{cells}
}

// length returns the king's moves in a step.
func length(step image.Point) int { return max(step.X, -step.X, step.Y, -step.Y) }
