// Package touch finds where a body can be put so that a running scene first touches it in a given generation.
// Catalysts and the ships of a sweep are placed so: each place comes up once, in the generation of its first contact.
//
//	scene.go    a Scene: cells that run a generation at a time, and can be taken back
//	variant.go  the Variants of some bodies: each in each orientation and phase
//	finder.go   a Finder: which placements of those a scene has touched
//	stamp.go    the placements that one cell of a scene touches, by its neighbourhood
//
// A body's halo is the cells that are alive in it, or have a live neighbour in it.
package touch

import (
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Cell is a place in a frame. Cells are numbered in reading order, so an offset is a number too.
type Cell = int32

// A Frame numbers the cells of a rectangle: all that a search may come to, and not that of any one pattern.
type Frame struct{ image.Rectangle }

// FrameFor returns a frame that no cell reaches the edge of, in some generations from some bounds, with a margin more.
// The meter must have the given bytes for each of its cells.
func FrameFor(m *meter.Meter, bounds image.Rectangle, generations, margin, bytesPerCell int) Frame {
	const rim = 2 // cells: the neighbours of the outermost live ones, and theirs
	f := Frame{bounds.Inset(-generations - margin - rim)}
	area := float64(f.Dx()) * float64(f.Dy())
	if area > math.MaxInt32 {
		area = 1 << 50 // a Cell cannot number them, and no machine has that much
	}
	m.Need(int(area)*bytesPerCell, areaInWords)
	return f
}

const areaInWords = "the area that the scene may reach"

// PerCell returns a zero for each cell of a frame. They last as long as the meter.
func PerCell[T any](m *meter.Meter, f Frame) []T { return meter.Zeroes[T](m, f.Area(), areaInWords) }

// Area returns the number of cells.
func (f Frame) Area() int { return f.Dx() * f.Dy() }

// Offset returns what is added to a cell to move it.
func (f Frame) Offset(by image.Point) Cell { return Cell(by.X + by.Y*f.Dx()) }

// Cell returns the number of a point.
func (f Frame) Cell(p image.Point) Cell { return f.Offset(p.Sub(f.Min)) }

// Point returns the place of a cell.
func (f Frame) Point(c Cell) image.Point {
	width := Cell(f.Dx())
	return f.Min.Add(image.Pt(int(c%width), int(c/width)))
}

// SceneBytesPerCell is the memory of a scene for each cell of its frame.
const SceneBytesPerCell = 2

// A Scene holds the neighbourhood of each cell, so a step looks only at those that have changed.
// It must not be run for longer than its frame allows.
type Scene struct {
	Frame
	meter *meter.Meter
	// flips is 1 for each neighbourhood whose centre changes.
	flips [rule.Full + 1]uint8
	// cells has the neighbourhoods, and the bit listed while a list is being made.
	cells []uint16

	// These three have a part for each generation, which begins as its entry in starts says. Flipped has the cells
	// that differ from the generation before, changed those whose neighbourhoods do, and live the live ones.
	flipped, changed, live []Cell
	starts                 []Mark
	halo                   []Cell // scratch
}

const listed = rule.Full + 1

// A Mark is a state that a scene can be taken back to.
type Mark struct{ generation, flipped, changed, live int }

// NewScene returns an empty scene in generation 0.
func NewScene(m *meter.Meter, r rule.Rule, f Frame) *Scene {
	s := &Scene{Frame: f, meter: m, cells: PerCell[uint16](m, f), starts: []Mark{{}}}
	for n := range s.flips {
		if r.Next(n) != (n&rule.Centre != 0) {
			s.flips[n] = 1
		}
	}
	return s
}

// Now returns the present generation.
func (s *Scene) Now() int { return len(s.starts) - 1 }

// Neighbourhood returns that of a cell, as a rule takes it.
func (s *Scene) Neighbourhood(c Cell) int { return int(s.cells[c]) }

// Live returns the live cells of a generation up to the present one, in no order. The caller must not change them.
func (s *Scene) Live(generation int) []Cell {
	if generation == s.Now() {
		return s.live[s.starts[generation].live:]
	}
	return s.live[s.starts[generation].live:s.starts[generation+1].live]
}

// Points returns the live cells of the present generation, in no order.
func (s *Scene) Points() []image.Point {
	live := s.Live(s.Now())
	points := make([]image.Point, len(live))
	for i, c := range live {
		points[i] = s.Point(c)
	}
	return points
}

// Bounds returns those of a generation up to the present one.
func (s *Scene) Bounds(generation int) image.Rectangle {
	live := s.Live(generation)
	if len(live) == 0 {
		return image.Rectangle{}
	}
	first := s.Point(live[0])
	last := first
	for _, c := range live {
		p := s.Point(c)
		first = image.Pt(min(first.X, p.X), min(first.Y, p.Y))
		last = image.Pt(max(last.X, p.X), max(last.Y, p.Y))
	}
	return image.Rectangle{first, last.Add(image.Pt(1, 1))}
}

// AddPoints is Add for points.
func (s *Scene) AddPoints(points []image.Point) {
	cells := make([]Cell, len(points))
	for i, p := range points {
		cells[i] = s.Cell(p)
	}
	s.Add(cells, 0)
}

// Add brings some dead cells of the present generation to life, once they are moved.
func (s *Scene) Add(cells []Cell, by Cell) {
	first := len(s.flipped)
	for _, c := range cells {
		if invariant.Checked {
			invariant.Assert(s.cells[c+by]&rule.Centre == 0, "a live cell is added to a scene")
		}
		s.flipped = append(s.flipped, c+by)
		s.live = append(s.live, c+by)
	}
	s.flip(s.flipped[first:])
	s.changed = s.appendAround(s.changed, s.flipped[first:])
}

// Step runs a generation.
func (s *Scene) Step() {
	before := s.starts[s.Now()]
	start := s.Mark()
	start.generation++
	s.starts = append(s.starts, start)

	// A cell may be in changed twice, after an Add. Once it is listed, it is passed over.
	for _, c := range s.changed[before.changed:] {
		if n := s.cells[c]; n < listed && s.flips[n] != 0 {
			s.cells[c] |= listed
			s.flipped = append(s.flipped, c)
		}
	}
	for _, c := range s.live[before.live:] {
		if s.cells[c] < listed {
			s.live = append(s.live, c)
		}
	}
	flipped := s.flipped[start.flipped:]
	for _, c := range flipped {
		s.cells[c] &^= listed
		if s.cells[c]&rule.Centre == 0 {
			s.live = append(s.live, c)
		}
	}
	s.flip(flipped)
	s.changed = s.appendAround(s.changed, flipped)

	const bytesPerEntry = 8 // with the room to grow
	s.meter.Spend(20 + 30*len(flipped) + 2*(start.live-before.live))
	s.meter.Keep(bytesPerEntry*(len(s.flipped)+len(s.changed)+len(s.live)), "the history of the scene")
}

// flip changes the state of some cells.
func (s *Scene) flip(cells []Cell) {
	width := s.Dx()
	for _, c := range cells {
		// To its north-west neighbour a cell is the south-east one, which has the highest bit.
		above, row, below := (*[3]uint16)(s.cells[int(c)-width-1:]), (*[3]uint16)(s.cells[c-1:]),
			(*[3]uint16)(s.cells[int(c)+width-1:])
		above[0] ^= 1 << 8
		above[1] ^= 1 << 7
		above[2] ^= 1 << 6
		row[0] ^= 1 << 5
		row[1] ^= 1 << 4
		row[2] ^= 1 << 3
		below[0] ^= 1 << 2
		below[1] ^= 1 << 1
		below[2] ^= 1 << 0
	}
}

// appendAround appends some cells and their neighbours, each once.
func (s *Scene) appendAround(list, cells []Cell) []Cell {
	first, width := len(list), Cell(s.Dx())
	list = slices.Grow(list, 9*len(cells))
	room, n := list[:cap(list)], first
	for _, c := range cells {
		for row := c - width - 1; row < c+2*width-1; row += width {
			for i, neighbourhood := range (*[3]uint16)(s.cells[row:]) {
				// Each is written, but kept only if it was not listed. That spares a branch which is hard to predict.
				room[n] = row + Cell(i)
				n += int(1 - neighbourhood/listed)
				s.cells[row+Cell(i)] = neighbourhood | listed
			}
		}
	}
	for _, c := range room[first:n] {
		s.cells[c] &^= listed
	}
	return room[:n]
}

// changedCells returns the cells whose neighbourhoods may differ from those of the generation before.
func (s *Scene) changedCells() []Cell { return s.changed[s.starts[s.Now()].changed:] }

// haloCells returns the halo of the whole scene. It lasts until the next call.
func (s *Scene) haloCells() []Cell {
	s.halo = s.appendAround(s.halo[:0], s.Live(s.Now()))
	return s.halo
}

// Mark returns the present state. The zero Mark is the empty scene.
func (s *Scene) Mark() Mark { return Mark{s.Now(), len(s.flipped), len(s.changed), len(s.live)} }

// Undo takes the scene back to an earlier state.
func (s *Scene) Undo(to Mark) {
	s.meter.Spend(8 * (len(s.flipped) - to.flipped))
	s.flip(s.flipped[to.flipped:])
	s.flipped, s.changed, s.live = s.flipped[:to.flipped], s.changed[:to.changed], s.live[:to.live]
	s.starts = s.starts[:to.generation+1]
}
