package backward

// A kickback is a collision of two gliders that leaves one glider, on a new course.

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
)

const (
	gliderCells, gliderPeriod = 5, 4
	// longestKickback is the generations within which a collision must have left its glider. In Life it takes up to 12.
	longestKickback = 24
)

// kickbackStarts holds the two kickbacks of Life, just before the gliders touch: at right angles, and head-on.
var kickbackStarts = [][2]ash.Cells{
	{
		{{X: 1, Y: 1}, {X: 2, Y: 2}, {X: 3, Y: 2}, {X: 1, Y: 3}, {X: 2, Y: 3}},
		{{X: 4, Y: -3}, {X: 4, Y: -2}, {X: 6, Y: -2}, {X: 4, Y: -1}, {X: 5, Y: -1}},
	},
	{
		{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},
		{{Y: 5}, {X: 1, Y: 5}, {Y: 6}, {X: 2, Y: 6}, {Y: 7}},
	},
}

// A kickback is one that ends in a glider of a certain phase and direction.
type kickback struct {
	// gliders are the two that collide, with generation 0 at the start.
	gliders [2]ash.Body
	// collision has a phase for each generation from the start on, up to the one before the end.
	collision *ash.Cycle
	// end is the first cell of the glider that is left.
	end image.Point
}

// kickbacks returns the kickbacks that work under the rule, by the ash.Shape of the glider that they leave.
func (r *recogniser) kickbacks() map[string][]kickback {
	byShape := map[string][]kickback{}
	for _, start := range kickbackStarts {
		for t := range geom.Transforms {
			first, isFirstGlider := r.glider(ash.Transformed(r.m, start[0], t))
			second, isSecondGlider := r.glider(ash.Transformed(r.m, start[1], t))
			if isFirstGlider && isSecondGlider {
				r.addKickbacks(byShape, [2]ash.Body{first, second})
			}
		}
	}
	return byShape
}

// addKickbacks runs a collision, and adds a kickback for each phase of the glider that it leaves, if any.
func (r *recogniser) addKickbacks(byShape map[string][]kickback, gliders [2]ash.Body) {
	phases := r.phasesOf(ash.CellsAt(r.m, gliders[:], 0), longestKickback+gliderPeriod)
	first := slices.IndexFunc(phases[:longestKickback], func(cells ash.Cells) bool {
		_, isGlider := r.glider(cells)
		return isGlider
	})
	if first < 0 {
		return
	}
	for length := first; length < first+gliderPeriod; length++ {
		collision := ash.NewCycle(r.m, phases[:length], image.Point{})
		shape := ash.Shape(r.m, phases[length])
		k := kickback{gliders: gliders, collision: collision, end: phases[length][0]}
		byShape[shape] = append(byShape[shape], k)
	}
}

// glider returns cells as a body, if they are a spaceship with the size and the period of the glider.
func (r *recogniser) glider(cells ash.Cells) (ash.Body, bool) {
	if len(cells) != gliderCells {
		return ash.Body{}, false
	}
	phases := r.phasesOf(cells, gliderPeriod+1)
	move, recurs := cells.OffsetTo(phases[gliderPeriod])
	if !recurs || move == (image.Point{}) {
		return ash.Body{}, false
	}
	return ash.Body{Cycle: ash.NewCycle(r.m, phases[:gliderPeriod], move)}, true
}
