package pattern

import (
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// check asserts the invariants that stand beside Data. Only a build with the tag "invariants" calls it.
func (d Data) check() {
	invariant.Assert(d.X != nil && d.Y != nil && d.Generation != nil, "a pattern has no place or no generation")
	invariant.Assert((d.Cells == nil) != (d.Sparse == nil), "a pattern is both dense and sparse, or neither")
	if d.Sparse != nil {
		invariant.Assert(d.Unknown == nil && d.Unmarked == nil, "a sparse pattern has a dense layer")
		invariant.Assert(d.Live().In(d.Frame()), "a live cell lies outside the frame")
		return
	}
	for _, layer := range []*grid.Grid{d.Cells, d.Unknown, d.Unmarked} {
		if layer != nil {
			invariant.Assert(layer.Rect() == d.Cells.Rect(), "a layer has another size than the frame")
			invariant.Assert(layer.IsPadded(), "a layer has a cell outside the frame")
		}
	}
	if d.Unknown != nil {
		invariant.Assert(d.Unknown.Population() > 0, "the layer of unknown cells is empty")
		for p := range d.Unknown.Live() {
			invariant.Assert(!d.Cells.Get(p.X, p.Y), "a cell is both alive and unknown")
		}
	}
}
