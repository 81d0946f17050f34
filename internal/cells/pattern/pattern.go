// Package pattern holds what is inside a life.Pattern, for Vida's own packages to share.
//
// A pattern is a frame, which is a rectangle with a place on the plane, and the cells in it. Those are dense, in a
// grid, or sparse, in a quadtree. Each operation takes either, and chooses the form of its result.
package pattern

import (
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Data is a pattern. It is copied freely, and nothing that it points to ever changes.
//
// These invariants hold, and check.go asserts them of each pattern that is given to the library's user:
//
//   - Just one of Cells and Sparse is set. Unknown and Unmarked go only with Cells, and have its size.
//   - No cell is both alive and unknown, and Unknown is nil unless some cell is unknown.
//   - The live cells lie in the frame.
type Data struct {
	// Cells covers the frame, unless Sparse is set in its place.
	Cells  *grid.Grid
	Sparse *Sparse
	// Unknown, if not nil, marks the cells that were given as "?". They are dead in Cells.
	Unknown *grid.Grid
	// Unmarked, if not nil, marks the cells that a LifeHistory file left in state 0.
	// They are dead going forward. For what they mean going backward, see parent.Unmarked.
	Unmarked *grid.Grid
	// History says that the pattern is from such a file, which may have no marks at all.
	History bool

	// X and Y are the frame's top-left cell. Placed says that they were given, and are not a default.
	X, Y       *big.Int
	Placed     bool
	Generation *big.Int

	Rule     rule.Rule
	Topology geom.Topology

	Name, Author string
	Comments     []string
	// Format names the format that the pattern was read from, if any.
	Format string
	// FirstLine is the line of the input on which the cells began, or 0 if there was no input.
	// RowPerLine says that each further row took one line.
	FirstLine  int
	RowPerLine bool
}

// Errorf returns an error about row y, which names the line that the row was read from.
func (d Data) Errorf(y int, format string, args ...any) error {
	if d.FirstLine == 0 {
		return advice.Errorf(format, args...)
	}
	if !d.RowPerLine {
		y = 0
	}
	return advice.AtLine(d.FirstLine+y, format, args...)
}

// New returns cells as a Life pattern at the origin, in generation 0.
func New(cells *grid.Grid) Data {
	return Data{Cells: cells, X: new(big.Int), Y: new(big.Int), Generation: new(big.Int), Rule: rule.Life()}
}

// Successor returns d with only what its past and future share: no unknown cells, marks or line in a file.
func (d Data) Successor() Data {
	d.Unknown = nil
	d.FirstLine = 0
	return d.withoutMarks()
}

// Moved returns d with its frame moved.
func (d Data) Moved(dx, dy int) Data {
	d.X, d.Y = Plus(d.X, dx), Plus(d.Y, dy)
	return d
}

// PlacedAt returns d with the top-left cell of its frame at (x, y), as a position that was given.
func (d Data) PlacedAt(x, y *big.Int) Data {
	d.X, d.Y = x, y
	d.Placed = true
	return d
}

// Specified returns the number of cells in a dense frame that are not unknown.
func (d Data) Specified() int {
	n := d.Cells.W * d.Cells.H
	if d.Unknown != nil {
		n -= d.Unknown.Population()
	}
	return n
}

// CheckKnown returns an error if some cell is unknown.
func (d Data) CheckKnown() error {
	if d.Unknown != nil {
		for cell := range d.Unknown.Live() {
			return d.Errorf(cell.Y, "cell (%d,%d) is unknown (\"?\"), so the pattern cannot be advanced",
				Plus(d.X, cell.X), Plus(d.Y, cell.Y))
		}
	}
	return nil
}

// Plus returns a+b as a new number.
func Plus(a *big.Int, b int) *big.Int { return new(big.Int).Add(a, big.NewInt(int64(b))) }

// Opaque hides a Data from the library's users. It is the underlying type of
// life.Pattern, so a package that can name both converts between them.
type Opaque struct{ data Data }

// Hide wraps d.
func Hide(d Data) *Opaque {
	if invariant.Checked {
		d.check()
	}
	return &Opaque{d}
}

// Open returns what o wraps. A nil or zero Opaque holds the empty pattern.
func Open(o *Opaque) Data {
	if o == nil || o.data.Generation == nil {
		return New(grid.New(0, 0))
	}
	return o.data
}
