// Package spacetime maps each cell (x, y, t) of some generations to a constant or to a literal of the solver.
//
// A Map has one layer for each generation, all over the same area. Every layer is treated alike: any cell may be
// fixed, and the others become variables as a Builder comes to them. The map knows nothing of what is searched for.
//
// Cells are made equal in three ways: by joined edges, by a symmetry, and by a wrap in time. Equal cells share one
// entry, so they cost no clause and no variable. The entry is found by arithmetic, with no hash table and no links,
// because an area may have a million cells.
//
// Three numbers are in use:
//
//	offset     a point of the area, counted in reading order
//	position   the least offset among the points that are equal to it
//	ID         a position in one layer: t*Size + position
package spacetime

import (
	"image"
	"math"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Layout says which cells there are, which of them are equal, and how one layer leads to the next.
type Layout struct {
	Area   image.Rectangle
	Layers int
	// Topology joins the edges of the area, if its shape wraps. If not, all cells beyond the area are dead.
	// Its width and height are taken from the area.
	Topology geom.Topology
	// Symmetry holds in every layer, about the centre of the area.
	Symmetry geom.Symmetry
	// Rule takes each layer to the next. If Strobes is set, its dual takes the odd layers.
	Rule    rule.Rule
	Strobes bool
	// Wrap, if set, makes the last layer lead back to the first.
	Wrap *Wrap
}

// A Wrap closes time into a loop. The zero value is that of an oscillator whose period divides the number of layers.
//
// One period later, the cell at p has the state that the cell at Transform.Apply(p - Shift) had.
type Wrap struct {
	Shift     image.Point
	Transform geom.Transform
}

// A Map holds the constant or the literal of each cell of a layout.
type Map struct {
	Layout
	// Size is the number of points in the area.
	Size    int
	entries []entry // by ID
}

// An entry is a literal plus one. Zero, as in a new map, is a cell that is not fixed and has no variable.
type entry uint32

const open entry = 0

func entryOf(l sat.Lit) entry    { return entry(l + 1) }
func (e entry) literal() sat.Lit { return sat.Lit(e - 1) }

const (
	// Outside is the position of a point that lies beyond an edge that is not joined.
	Outside = -1
	// MostCells is the most cells in all layers together, since an ID has 31 bits.
	MostCells = math.MaxInt32
)

// New returns a map in which no cell is fixed. It takes four bytes for each cell, which the caller must have counted.
func New(layout Layout) *Map {
	layout.Topology.Width = layout.Area.Dx()
	layout.Topology.Height = layout.Area.Dy()
	size := rect.Area(layout.Area)
	return &Map{Layout: layout, Size: size, entries: make([]entry, size*layout.Layers)}
}

// Offset returns the offset of a point of the area.
func (m *Map) Offset(p image.Point) int {
	if invariant.Checked {
		invariant.Assert(p.In(m.Area), "a point outside the area has no offset")
	}
	return (p.Y-m.Area.Min.Y)*m.Area.Dx() + p.X - m.Area.Min.X
}

// Point is the inverse of Offset.
func (m *Map) Point(offset int) image.Point {
	width := m.Area.Dx()
	return m.Area.Min.Add(image.Pt(offset%width, offset/width))
}

// Position returns the position of any point, or Outside.
func (m *Map) Position(p image.Point) int {
	if !p.In(m.Area) {
		if !m.JoinsEdges() {
			return Outside
		}
		p = m.acrossEdge(p)
	}
	position := m.Offset(p)
	if m.Symmetry != geom.C1 {
		for _, q := range m.Images(make([]image.Point, 0, geom.MaxImages), p) {
			position = min(position, m.Offset(q))
		}
	}
	return position
}

// JoinsEdges reports whether every point of the plane stands for some point of the area.
func (m *Map) JoinsEdges() bool { return m.Topology.Shape.Wraps() }

// acrossEdge returns the point of the area that p stands for. The edges must be joined.
func (m *Map) acrossEdge(p image.Point) image.Point {
	if m.Topology.Straight() {
		return p.Mod(m.Area)
	}
	inside, _ := m.Topology.Wrap(p.Sub(m.Area.Min))
	return inside.Add(m.Area.Min)
}

// Images returns where the symmetry takes a point of the area, in the storage of buffer.
// A point may come more than once, and may be p.
func (m *Map) Images(buffer []image.Point, p image.Point) []image.Point {
	images := m.Symmetry.Images(buffer[:0], p.Sub(m.Area.Min), m.Area.Size())
	for i := range images {
		images[i] = images[i].Add(m.Area.Min)
	}
	return images
}

// Multiplicity returns how many points of the area have a position.
func (m *Map) Multiplicity(position int) int {
	if m.Symmetry == geom.C1 {
		return 1
	}
	// By the orbit-stabiliser theorem. Images leaves out the identity.
	p := m.Point(position)
	images := m.Images(make([]image.Point, 0, geom.MaxImages), p)
	stabilisers := 1
	for _, q := range images {
		if q == p {
			stabilisers++
		}
	}
	return (1 + len(images)) / stabilisers
}

// A Neighbourhood is the positions of a point's eight neighbours and then its own, in the order of a sat.Cell.
type Neighbourhood [9]int

// Around returns the neighbourhood of any point.
func (m *Map) Around(p image.Point) (around Neighbourhood) {
	if m.Symmetry == geom.C1 && p.In(rect.Grow(m.Area, -1)) {
		i := m.Offset(p)
		w := m.Area.Dx()
		return Neighbourhood{i - w - 1, i - w, i - w + 1, i - 1, i + 1, i + w - 1, i + w, i + w + 1, i}
	}
	for i, way := range [9]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0}} {
		around[i] = m.Position(p.Add(way))
	}
	return around
}

// Locate returns the layer and the position that hold the cell at p in generation t, from 0 up.
// Only a layout with a wrap has generations past its last layer.
func (m *Map) Locate(p image.Point, t int) (layer, position int) {
	for ; t >= m.Layers; t -= m.Layers {
		p = m.Wrap.Transform.Apply(p.Sub(m.Wrap.Shift))
	}
	return t, m.Position(p)
}

// ID returns the ID of a position in a layer.
func (m *Map) ID(layer, position int) int { return layer*m.Size + position }

// Split is the inverse of ID.
func (m *Map) Split(id int) (layer, position int) { return id / m.Size, id % m.Size }

// Fix makes a cell a constant, and so too all that are equal to it.
// It returns false, and changes nothing, if the cell is the other constant already.
func (m *Map) Fix(id int, alive bool) bool {
	if was, fixed := m.Constant(id); fixed {
		return was == alive
	}
	if invariant.Checked {
		invariant.Assert(m.entries[id] == open, "a cell is fixed while a builder has a variable for it")
	}
	m.entries[id] = entryOf(sat.True.Is(alive))
	return true
}

// Constant returns the state of a cell, if it is fixed.
func (m *Map) Constant(id int) (alive, fixed bool) {
	e := m.entries[id]
	return e == entryOf(sat.True), e == entryOf(sat.True) || e == entryOf(sat.False)
}
