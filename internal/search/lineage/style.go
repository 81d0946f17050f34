package lineage

import (
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/rect"
)

// A style is a way to anneal, which suits one kind of target.
type style int

const (
	// natural suits a target that has ancestors. It allows no flaw if it can help it.
	natural style = iota
	// crowded suits one that is far from having any, such as a photograph. It gets some cells wrong on purpose, so that
	// the parent is one that has a parent itself.
	crowded
	styles
)

func (s style) other() style {
	if s == natural {
		return crowded
	}
	return natural
}

// naturalReach is how far from a live child a cell may be alive, in cells.
// With less, many targets have no parent. Further cells cost time, and in a crowded parent alone are they of use.
const naturalReach = 2

func (s style) reach() int {
	if s == natural {
		return naturalReach
	}
	return naturalReach + 1
}

// A role is the part that a layer has in one annealing.
type role int

const (
	// onlyParent is the ancestor of a search over one generation, and ancestor that of any other.
	onlyParent role = iota
	ancestor
	// A later layer is alone if the generation before it has no say, and else advised.
	alone
	advised
	// adviser is that generation before, unless it is the ancestor.
	adviser
	lastAdviser
	roles
)

// powers has what the prior is raised to, by style and role. With more, a layer has flaws that need not be. With less,
// it is no longer natural, so the next one has flaws. The ancestor has no next one, and need only be lean.
// An adviser already says much of what the prior does.
var powers = [styles][roles]float64{
	natural: {onlyParent: 0.9, ancestor: 0.4, alone: 0.9, advised: 0.5, adviser: 1, lastAdviser: 0.5},
	crowded: {onlyParent: 0.05, ancestor: 0.2, alone: 0.5, advised: 0.5, adviser: 0.4, lastAdviser: 0.4},
}

// schedule returns how a layer cools. The fields of belief.Schedule say what goes wrong on either side of these values.
func (s style) schedule(layer, layers int) belief.Schedule {
	switch {
	case s == natural:
		return belief.Schedule{Hot: 1.01, Cold: 0.7, Earlier: 1, FirstPenalty: 16, LastPenalty: 16}
	case layers == 1:
		return belief.Schedule{Hot: 1, Cold: 0.85, FirstPenalty: 2.5, LastPenalty: 9}
	}
	// A flaw gets more cells wrong with each generation that follows it, up to about the third.
	spread := 3 * float64(min(layers-1-layer, 3))
	return belief.Schedule{Hot: 1.05, Cold: 0.72, Earlier: 1.03, FirstPenalty: 3 + spread, LastPenalty: 5 + spread}
}

// styleFor returns the style that suits a target's cells in r: crowded, if they are less likely than random ones.
func (s *Search) styleFor(target *grid.Grid, r image.Rectangle) style {
	r = s.fit(r)
	if parts := 1 + rect.Area(r)/mostRankedCells; parts > 1 { // its middle rows will do
		rows := max(1, r.Dy()/parts)
		r.Min.Y += (r.Dy() - rows) / 2
		r.Max.Y = r.Min.Y + rows
	}
	random := -s.lessons[s.Layers%2].quick().Random
	excess := float32(0)
	for _, energy := range s.energies(target, s.Layers, r) {
		if energy != 0 {
			excess += energy - random
		}
	}
	if excess > 0 {
		return crowded
	}
	return natural
}

// energies returns minus the logarithm of the weight of each neighbourhood of a layer's cells in r, in reading order.
// It is 0 where the child does not matter.
func (s *Search) energies(cells *grid.Grid, layer int, r image.Rectangle) []float32 {
	table := &s.lessons[layer%2].quick().Alone
	needed := s.view(s.needed[min(layer+1, s.Layers)], r)
	energies := make([]float32, rect.Area(r))
	for i, around := range s.neighbourhoods(cells, r) {
		if around != 0 && needed.Get(i%needed.W, i/needed.W) {
			energies[i] = -table[around]
		}
	}
	return energies
}
