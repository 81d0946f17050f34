package pattern

import (
	"context"
	"image"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// This file takes cells one by one, each by its place on the plane.

// Points is the places of some cells.
type Points = iter.Seq2[*big.Int, *big.Int]

// A State is the state of one cell. The values are those of life.State.
type State uint8

// The states of a cell.
const (
	Dead State = iota
	Alive
	Unknown
)

// FromPoints returns a Life pattern of live cells, whose frame is their bounds.
func FromPoints(points Points, memory budget.Memory) (Data, error) {
	s := quadtree.NewStore(memory)
	defer s.Close()
	t, err := s.Export(s.FromPoints(points))
	if err != nil {
		return Data{}, err
	}
	return New(nil).WithTree(t, t.Bounds()), nil
}

// Points yields the live cells in reading order, as new numbers.
func (d Data) Points() Points {
	if d.Sparse != nil {
		return d.Sparse.Alive.Moved(d.X, d.Y).Points()
	}
	return func(yield func(x, y *big.Int) bool) {
		for p := range d.Cells.Live() {
			if !yield(Plus(d.X, p.X), Plus(d.Y, p.Y)) {
				return
			}
		}
	}
}

// At returns the state of the cell at (x, y).
func (d Data) At(x, y *big.Int) State {
	if d.Sparse == nil {
		return d.Cell(clamp(x, d.X, -1, d.Cells.W), clamp(y, d.Y, -1, d.Cells.H))
	}
	if t := d.Sparse.Alive; t.Cell(t.Square.Moved(d.X, d.Y), x, y) {
		return Alive
	}
	return Dead
}

// Cell returns the state of the cell x columns and y rows from the frame's top-left cell.
func (d Data) Cell(x, y int) State {
	switch {
	case d.Sparse != nil:
		return d.At(Plus(d.X, x), Plus(d.Y, y))
	case d.Cells.Get(x, y):
		return Alive
	case d.Unknown.Get(x, y):
		return Unknown
	}
	return Dead
}

// Painted returns d with some cells in a state. The frame grows to hold those that are not dead.
// It may go through the points twice.
func (d Data) Painted(points Points, state State, memory budget.Memory) (Data, error) {
	if painted, ok := d.paintedInPlace(points, state); ok {
		return painted, nil
	}
	stroke, err := FromPoints(points, memory)
	if err != nil {
		return d, err
	}
	if state == Alive {
		return d.Union(context.Background(), stroke, memory)
	}
	d, err = d.Difference(context.Background(), stroke, memory)
	if err != nil || state == Dead {
		return d, err
	}
	stroke, err = stroke.Dense(memory)
	if err != nil {
		return d, err
	}
	stroke.Unknown = stroke.Cells
	stroke.Cells = grid.New(stroke.Cells.W, stroke.Cells.H)
	return d.Union(context.Background(), stroke, memory)
}

// paintedInPlace is Painted without a quadtree. It serves if d is dense, and its frame holds the points.
func (d Data) paintedInPlace(points Points, state State) (_ Data, ok bool) {
	if d.Sparse != nil {
		return d, false
	}
	d = d.withoutMarks().mapGrids((*grid.Grid).Clone)
	d.FirstLine = 0
	d.Placed = true
	if d.Unknown == nil && state == Unknown {
		d.Unknown = grid.New(d.Cells.W, d.Cells.H)
	}
	for x, y := range points {
		p := image.Pt(clamp(x, d.X, -1, d.Cells.W), clamp(y, d.Y, -1, d.Cells.H))
		if !p.In(d.Cells.Rect()) {
			return d, false
		}
		d.Cells.Set(p.X, p.Y, state == Alive)
		if d.Unknown != nil {
			d.Unknown.Set(p.X, p.Y, state == Unknown)
		}
	}
	return d.withoutEmptyUnknowns(), true
}
