package life

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// A State is the state of one cell.
type State uint8

// The states of a cell.
const (
	Dead State = iota
	Alive
	// Unknown is a cell that does not matter, written "?". A pattern that has one has parents, but cannot be advanced.
	Unknown
)

// A Point is the place of a cell on the plane, whatever frame it lies in. A nil coordinate stands for 0.
// Its coordinates are pointers, so compare them with [big.Int.Cmp], and not points with ==.
type Point struct {
	X, Y *big.Int
}

// Pt returns the point (x, y).
func Pt(x, y int64) Point { return Point{big.NewInt(x), big.NewInt(y)} }

// String returns the point as "(x,y)".
func (pt Point) String() string { return fmt.Sprintf("(%d,%d)", orZero(pt.X), orZero(pt.Y)) }

func orZero(n *big.Int) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return n
}

func coordinates(cells iter.Seq[Point]) pattern.Points {
	return func(yield func(x, y *big.Int) bool) {
		for pt := range cells {
			if !yield(orZero(pt.X), orZero(pt.Y)) {
				return
			}
		}
	}
}

// FromCells returns a pattern under Conway's rule in which the given cells are alive. Its frame is their bounds.
// They may come in any order, more than once, and any distance apart. For a slice, pass [slices.Values].
func FromCells(cells iter.Seq[Point]) (*Pattern, error) {
	return wrapResult(pattern.FromPoints(coordinates(cells), 0))
}

// LiveCells yields the live cells in reading order: row by row from the top, and each row from the left.
//
// The distances between the cells cost next to nothing. A pattern can have more cells than could ever be listed, so
// look at its Population, or Crop it, or stop early: the first cells come at once.
func (p *Pattern) LiveCells() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for x, y := range p.data().Points() {
			if !yield(Point{x, y}) {
				return
			}
		}
	}
}

// At returns the state of the cell at a place on the plane. Outside the frame it is Dead.
func (p *Pattern) At(pt Point) State { return State(p.data().At(orZero(pt.X), orZero(pt.Y))) }

// Cell returns the state of the cell x columns and y rows from the frame's top-left cell. Outside the frame it is Dead.
func (p *Pattern) Cell(x, y int) State { return State(p.data().Cell(x, y)) }

// WithCells returns the pattern with some cells set to a state. The frame grows to hold those that are not Dead.
// Each call copies the pattern, so set many cells in one.
func (p *Pattern) WithCells(s State, cells ...Point) (*Pattern, error) {
	if s > Unknown {
		return nil, fmt.Errorf("state %d does not exist", s)
	}
	return wrapResult(p.data().Painted(coordinates(slices.Values(cells)), pattern.State(s), 0))
}

// Unknowns returns a pattern with the same frame, whose live cells are the Unknown cells of p.
// It serves to count them, to list them, or to make them dead by [Pattern.Difference].
func (p *Pattern) Unknowns() *Pattern { return wrap(p.data().Unknowns()) }
