package catalyst

import (
	"image"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/step"
)

// A field runs 64 patterns in one frame, with a word for each cell. Its rectangles count from the frame's top-left
// cell.
type field struct {
	stepper *step.Stepper
	width   int
	// now has the present generation, and next the one before it, which a step replaces.
	now, next layer
	// used holds all cells of either that are not 0.
	used image.Rectangle
}

// A layer is one generation, and a rectangle that holds its live cells.
type layer struct {
	cells  []uint64
	bounds image.Rectangle
}

// fieldMargin is the cells that a frame needs for a field, beyond those that can come alive.
var fieldMargin = step.SlicedUnit.X

func newField(m *meter.Meter, r rule.Rule, f touch.Frame) *field {
	now, next := layer{cells: touch.PerCell[uint64](m, f)}, layer{cells: touch.PerCell[uint64](m, f)}
	return &field{stepper: step.NewStepper(r, r), width: f.Dx(), now: now, next: next}
}

// clear empties the field.
func (f *field) clear() {
	for y := f.used.Min.Y; y < f.used.Max.Y; y++ {
		clear(f.now.cells[y*f.width:][f.used.Min.X:f.used.Max.X])
		clear(f.next.cells[y*f.width:][f.used.Min.X:f.used.Max.X])
	}
	f.used, f.now.bounds, f.next.bounds = image.Rectangle{}, image.Rectangle{}, image.Rectangle{}
}

// add brings some cells to life in some lanes, once they are moved. Cover must follow, before a step.
func (f *field) add(cells []touch.Cell, by touch.Cell, lanes uint64) {
	for _, c := range cells {
		f.now.cells[c+by] |= lanes
	}
}

// cover is told of a rectangle that holds the cells that were added.
func (f *field) cover(r image.Rectangle) {
	f.now.bounds = r
	f.used = r
}

// step runs a generation in some lanes, and empties the others. It returns the number of cells that it has stepped.
// The cells beyond a rectangle are left with no meaning, so each later step must have one that is a cell smaller.
func (f *field) step(lanes uint64, within image.Rectangle) (stepped int) {
	// What is left of the generation before is stepped too, which clears it.
	var live image.Rectangle
	if !f.now.bounds.Empty() {
		live = f.now.bounds.Inset(-1)
	}
	area := live.Union(f.next.bounds).Intersect(within)
	f.stepper.Sliced(f.next.cells, f.now.cells, f.width, area, lanes)
	if !area.Empty() {
		f.used = f.used.Union(image.Rectangle{area.Min, area.Max.Add(step.SlicedUnit)})
	}
	f.now, f.next = f.next, f.now
	f.now.bounds = f.trimmed(live.Intersect(within))
	return area.Dx() * area.Dy()
}

// trimmed returns a rectangle of the present generation without the empty lines at its edges.
func (f *field) trimmed(r image.Rectangle) image.Rectangle {
	isEmpty := func(x, y, apart, cells int) bool {
		for at := y*f.width + x; cells > 0; at, cells = at+apart, cells-1 {
			if f.now.cells[at] != 0 {
				return false
			}
		}
		return true
	}
	for !r.Empty() && isEmpty(r.Min.X, r.Min.Y, 1, r.Dx()) {
		r.Min.Y++
	}
	for !r.Empty() && isEmpty(r.Min.X, r.Max.Y-1, 1, r.Dx()) {
		r.Max.Y--
	}
	for !r.Empty() && isEmpty(r.Min.X, r.Min.Y, f.width, r.Dy()) {
		r.Min.X++
	}
	for !r.Empty() && isEmpty(r.Max.X-1, r.Min.Y, f.width, r.Dy()) {
		r.Max.X--
	}
	return r
}
