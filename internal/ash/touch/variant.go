package touch

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Variant is a body in one orientation, which starts in one of its phases. Its box has its top-left cell at (0, 0).
type Variant struct {
	ash.Body
	// Kind is the number of the body that it comes from, and Turn the transform that it has had.
	Kind int
	Turn geom.Transform
	size image.Point // of its box
	// halos has that of each phase, in reading order.
	halos [][]haloPoint
}

// A haloPoint is a cell of a halo, with its neighbourhood when the body is alone.
type haloPoint struct {
	image.Point
	neighbourhood int
}

// Variants is all the ways in which some bodies can be in generation 0, but for their place. Threads may share it.
type Variants struct {
	List []Variant
	// groups has the variants that have the same period and move, at most a word's worth in each.
	groups [][]int
}

// groupSize is the bits of a word.
const groupSize = 64

// NewVariants returns the variants of some bodies. Each is there once, though a body be symmetric or given twice.
func NewVariants(rec *ash.Recogniser, bodies []ash.Body) *Variants {
	const bytesPerCell = 400 // of a variant in one phase, with its halo and what a finder makes of that
	m := rec.Meter
	v := new(Variants)
	seen := map[string]bool{}
	cellsHeld := 0
	for kind, b := range bodies {
		for turn := range geom.Transforms {
			for _, phase := range b.Phases {
				cells := ash.Transformed(m, phase, turn)
				shape := ash.Shape(m, cells)
				if seen[shape] {
					continue
				}
				seen[shape] = true
				cellsHeld += b.Period() * len(cells)
				m.Keep(bytesPerCell*cellsHeld, "holding each orientation and phase")
				v.add(newVariant(rec, rec.KnownBody(cells, b.Period(), turn.Apply(b.Move)), kind, turn))
			}
		}
	}
	return v
}

func newVariant(rec *ash.Recogniser, b ash.Body, kind int, turn geom.Transform) Variant {
	b.At = b.At.Sub(b.Box().Min)
	v := Variant{Body: b, Kind: kind, Turn: turn, size: b.Box().Size(), halos: make([][]haloPoint, b.Period())}
	for t := range v.halos {
		rec.StepAndWatch(b.AppendAt(nil, t), func(p image.Point, neighbourhood int) {
			if neighbourhood != 0 {
				v.halos[t] = append(v.halos[t], haloPoint{p, neighbourhood})
			}
		})
	}
	return v
}

func (v *Variants) add(variant Variant) {
	at := slices.IndexFunc(v.groups, func(group []int) bool {
		first := v.List[group[0]]
		return len(group) < groupSize && first.Period() == variant.Period() && first.Move == variant.Move
	})
	if at < 0 {
		at = len(v.groups)
		v.groups = append(v.groups, nil)
	}
	v.groups[at] = append(v.groups[at], len(v.List))
	v.List = append(v.List, variant)
}

// Margin returns the cells that a frame needs around a scene, for the placements of some generations.
func (v *Variants) Margin(generations int) (margin int) {
	for _, variant := range v.List {
		speed := max(variant.Move.X, -variant.Move.X, variant.Move.Y, -variant.Move.Y)
		side := max(variant.Box().Dx(), variant.Box().Dy()) + 2*speed + 2
		// A placement lies within one side of the scene, and one that it excludes within another.
		margin = max(margin, 2*side+speed*(generations/variant.Period()+1))
	}
	return margin
}

// FinderBytesPerCell returns the memory of a finder for each cell of its frame.
func (v *Variants) FinderBytesPerCell() int { return 8 * len(v.groups) }

// A Placement is a variant in its place. At is the top-left cell of its box in generation 0.
type Placement struct {
	Variant int32
	At      Cell
}

// A HaloCell is a cell of a variant's halo in one phase.
type HaloCell struct {
	// Offset is from the variant's place.
	Offset Cell
	// Neighbourhood is the cell's when the variant is alone.
	Neighbourhood uint16
}

// IsAlive reports whether the cell is one of the variant's own.
func (h HaloCell) IsAlive() bool { return h.Neighbourhood&rule.Centre != 0 }

// A Layout is some variants with their cells numbered for one frame. Threads may share it.
type Layout struct {
	*Variants
	Frame
	// halos and cells have an entry for each variant and phase.
	halos [][][]HaloCell
	cells [][][]Cell
}

// In returns the variants' layout in a frame.
func (v *Variants) In(f Frame) *Layout {
	l := &Layout{Variants: v, Frame: f}
	for _, variant := range v.List {
		halos, cells := make([][]HaloCell, variant.Period()), make([][]Cell, variant.Period())
		for t, points := range variant.halos {
			for _, p := range points {
				h := HaloCell{f.Offset(p.Point), uint16(p.neighbourhood)}
				halos[t] = append(halos[t], h)
				if h.IsAlive() {
					cells[t] = append(cells[t], h.Offset)
				}
			}
		}
		l.halos, l.cells = append(l.halos, halos), append(l.cells, cells)
	}
	return l
}

// Body returns a placement as a body.
func (l *Layout) Body(p Placement) ash.Body {
	b := l.List[p.Variant].Body
	b.At = b.At.Add(l.Point(p.At))
	return b
}

// Box returns that of a placement's body.
func (l *Layout) Box(p Placement) image.Rectangle {
	corner := l.Point(p.At)
	return image.Rectangle{corner, corner.Add(l.List[p.Variant].size)}
}

// Halo returns that of a placement in some generation, in reading order, and the cell that its offsets count from.
func (l *Layout) Halo(p Placement, generation int) (halo []HaloCell, from Cell) {
	phase, from := l.phase(p, generation)
	return l.halos[p.Variant][phase], from
}

// Cells is Halo for the live cells.
func (l *Layout) Cells(p Placement, generation int) (cells []Cell, from Cell) {
	phase, from := l.phase(p, generation)
	return l.cells[p.Variant][phase], from
}

func (l *Layout) phase(p Placement, generation int) (phase int, from Cell) {
	cycle := l.List[p.Variant].Cycle
	if cycle.Period() == 1 && !cycle.Moves() { // most catalysts, and a division is slow
		return 0, p.At
	}
	return generation % cycle.Period(), p.At + l.Offset(cycle.Move.Mul(generation/cycle.Period()))
}
