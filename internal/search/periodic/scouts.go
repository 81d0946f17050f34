package periodic

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

// A scout is a problem whose answers are answers to a larger one: its box lies within, or it has more symmetry.
// The time of a search grows exponentially with its free cells, so scouts cost little beside the whole.

const (
	// mostScoutShare is the most free cells of a scout, as a share of the whole problem's. With more, scouts add to the
	// time of a search that finds nothing. With less, an object that nearly fills the box is left to the main lane.
	mostScoutShare = 0.7
	// leastScoutSide and mostScoutSide bound the growing side of a scout's box, in cells. Hardly anything recurs in a
	// smaller box, and a larger one is never exhausted.
	leastScoutSide = 3
	mostScoutSide  = 40
)

// scouts returns the parts of a problem's scouts, those with the fewest free cells first.
func scouts(p *problem.Periodic, goal Goal) (parts []part) {
	type scout struct {
		*problem.Periodic
		origin    image.Point
		freeCells float64
	}
	var list []scout
	for _, box := range scoutBoxes(p) {
		for _, symmetry := range geom.Symmetries() {
			within := p.Within(box, symmetry)
			if mayNarrowTo(p, within, box.Min) && freeCells(within) <= mostScoutShare*freeCells(p) {
				list = append(list, scout{within, box.Min, freeCells(within)})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b scout) int { return cmp.Compare(a.freeCells, b.freeCells) })
	for _, s := range list {
		for _, pt := range choosePlan(s.Periodic, goal, "").parts(s.Periodic) {
			pt.origin = s.origin
			parts = append(parts, pt)
		}
	}
	return parts
}

// scoutBoxes returns ever larger rectangles within a box or a strip.
func scoutBoxes(p *problem.Periodic) (boxes []image.Rectangle) {
	add := func(box image.Rectangle) {
		if !slices.Contains(boxes, box) {
			boxes = append(boxes, box)
		}
	}
	addCentred := func(width, height int) {
		size := image.Pt(min(width, p.Size.X), min(height, p.Size.Y))
		add(image.Rectangle{Max: size}.Add(p.Size.Sub(size).Div(2)))
	}
	for side := leastScoutSide; side <= mostScoutSide; side++ {
		switch {
		case p.HasGiven():
			add(rect.Grow(givenCore(p), side-leastScoutSide+1).Intersect(p.Box()))
		case p.Move.X == 0 && p.Move.Y != 0: // a ship's length costs little
			addCentred(side, p.Size.Y)
		case p.Move.Y == 0 && p.Move.X != 0:
			addCentred(p.Size.X, side)
		default:
			addCentred(side, side)
			addCentred(side, side+1)
			addCentred(side+1, side)
		}
	}
	return boxes
}

// givenCore returns the least rectangle that has the problem's symmetry and holds the cells that are given as alive.
// If there are none, it is in the middle.
func givenCore(p *problem.Periodic) image.Rectangle {
	core := p.Given.Alive.Bounds()
	if core.Empty() {
		core = rect.Of(p.Size.Div(2))
	}
	for _, corner := range []image.Point{core.Min, core.Max.Sub(image.Pt(1, 1))} {
		for _, other := range p.Symmetry.Images(nil, corner, p.Size) {
			core = core.Union(rect.Of(other))
		}
	}
	return core
}

// mayNarrowTo reports whether a problem within another, at some origin, is sound and has the other's symmetry.
func mayNarrowTo(p, within *problem.Periodic, origin image.Point) bool {
	symmetry := within.Symmetry
	if symmetry&p.Symmetry != p.Symmetry || symmetry != p.Symmetry && (p.Glide || p.HasGiven()) {
		return false
	}
	keepsProblem := func(t geom.Transform) bool {
		return t.Size(within.Size) == within.Size && t.Apply(p.Move) == p.Move && p.Rule.Keeps(t)
	}
	sharesCentre := func(t geom.Transform) bool {
		return t.InFrame(origin, p.Size) == t.InFrame(image.Point{}, within.Size).Add(origin)
	}
	return symmetry.All(keepsProblem) && p.Symmetry.All(sharesCentre)
}

// freeCells returns about how many cells of generation 0 a search chooses. For a strip that is in one row.
func freeCells(p *problem.Periodic) float64 {
	cells := max(1, p.Size.X) * max(1, p.Size.Y)
	if p.HasGiven() {
		cells = p.Given.Open.Population()
	}
	return float64(cells) / float64(1+bits.OnesCount8(uint8(p.Symmetry)))
}
