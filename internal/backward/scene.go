package backward

import (
	"context"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options says how the islands go back.
type Options struct {
	// Solve searches one island. If it is nil, a target goes back only if all of it can be rewound.
	Solve func(context.Context, search.Task) (search.Result, error)
	// Near says that Solve gives an ancestor even if it is not exact, and may use all the time that it is given.
	Near bool
	// Margin is how far beyond an island its search may reach, where nothing is in the way.
	Margin int
	// Memory is the limit that the task's room is a part of.
	Memory budget.Memory
}

// A Result is what the islands show. Its verdict is Unknown if they settle nothing, and is never NoneWithinMargin.
type Result struct {
	Verdict search.Verdict
	// Ancestor has been run forward. It has the frame that package parent promises.
	Ancestor pattern.Data
	// Margin is how far that frame reaches beyond the target's on the plane.
	Margin int
	// Distance is the number of cells in which the outcome differs from the target. It is 0 without Near.
	Distance int
	// Refuted is set with None, unless it would reach across an edge. It is a part of the problem that has no ancestor,
	// and the top-left cell of its frame lies at Origin in the target's.
	Refuted *problem.Statement
	Origin  image.Point
}

const (
	// mostCells is the most live cells that are taken apart. They take seconds, and over a gigabyte.
	mostCells = 1 << 22
	// bytesPerCell covers the lists of cells and of islands, with their garbage.
	bytesPerCell = 2 * ash.BytesPerCell
	// A dense target is crowded if it has over crowdedCells live cells, and those are over one cell in crowdedShare.
	// It has no room for islands then. With lower numbers, a collection of objects would count as crowded. With higher
	// ones, a soup or a photograph would wait a tenth of a second for its search.
	crowdedCells, crowdedShare = 1 << 10, 8
	// A crowded target of up to mostShipCells live cells is tried as one spaceship.
	// With more, each large soup would wait.
	mostShipCells = 1 << 14
	// tinyArea is the most cells in a frame that goes back one generation without being cut into objects.
	// Its search takes some tens of microseconds, and so would that.
	tinyArea = 36
)

// A scene is a target on its way back. Its coordinates count from the frame's top-left cell: see axis.
type scene struct {
	Options
	task   search.Task
	st     *problem.Statement // that of the task
	target pattern.Data
	phases rule.Phases // from the target's generation on
	m      *meter.Meter

	x, y   axis
	frame  image.Rectangle
	cycles *recogniser
	best   Result
}

// isBounded reports whether the frame is the whole world.
func (s *scene) isBounded() bool {
	return s.st.Topology.Shape != geom.Plane && s.st.Topology.Shape != geom.Free
}

// isTorus reports whether an island may lie across an edge. Other joined edges count as walls.
func (s *scene) isTorus() bool { return s.st.Topology.Shape == geom.Torus && s.st.Topology.Straight() }

func (s *scene) isCrowded(population *big.Int) bool {
	cells := s.target.Cells
	return cells != nil && int(population.Int64()) > max(crowdedCells, cells.W*cells.H/crowdedShare)
}

func (s *scene) isTiny() bool {
	cells := s.target.Cells
	return s.st.Back == 1 && cells != nil && cells.W*cells.H <= tinyArea
}

// areaOf returns the cells in a rectangle, which an int may not hold.
func areaOf(r image.Rectangle) float64 { return float64(r.Dx()) * float64(r.Dy()) }

// clearance returns the least distance from a side of inner out to that of outer. It is negative if inner sticks out.
func clearance(inner, outer image.Rectangle) int {
	return min(inner.Min.X-outer.Min.X, inner.Min.Y-outer.Min.Y, outer.Max.X-inner.Max.X, outer.Max.Y-inner.Max.Y)
}
