package parent

import (
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/advice"
)

// Unmarked says what the cells that a LifeHistory file leaves in state 0 mean going backward.
//
// Such a file has two uses. Golly marks each cell that has ever lived, and then the rest are simply dead.
// But orphans are published with their dead cells marked, and then the rest do not matter.
//
// With the zero value they are dead, except in the free world. There, if the file marks any
// dead cell, they do not matter, and Options.Warn is told so.
type Unmarked string

// The readings of unmarked cells.
const (
	UnmarkedDead Unmarked = "dead"
	UnmarkedOpen Unmarked = "open" // they do not matter
)

func (j *job) checkUnmarked() error {
	if j.Unmarked != "" && j.Unmarked != UnmarkedDead && j.Unmarked != UnmarkedOpen {
		return fmt.Errorf("unmarked cells are dead or open, not %q", string(j.Unmarked))
	}
	return nil
}

// cellsOf returns a dense pattern's cells, with those open that do not matter going backward.
// Role names the pattern in a warning.
func (j *job) cellsOf(d pattern.Data, shape geom.Shape, role string) problem.Cells {
	cells := problem.Cells{Alive: d.Cells, Open: d.Unknown}
	switch {
	case j.Unmarked == UnmarkedOpen && d.History:
		cells.Open = unmarkedCells(d)
	case j.Unmarked == "" && shape == geom.Free && isAmbiguous(d):
		cells.Open = d.Unmarked
		j.warn("the %s marks some dead cells, so its unmarked cells are taken not to matter, as in a published orphan "+
			"(%v); if the marks are only Golly's history, they are dead (%v)",
			role, advice.UnmarkedOpen, advice.UnmarkedDead)
	}
	return cells
}

// isAmbiguous reports whether a pattern has both marked and unmarked dead cells. Its unknown cells are among Unmarked.
func isAmbiguous(d pattern.Data) bool {
	if d.Unmarked == nil {
		return false
	}
	unknown := d.Cells.W*d.Cells.H - d.Specified()
	return d.Unmarked.Population() > unknown
}

// unmarkedCells returns the cells in state 0, also for a file that marks no dead cell.
func unmarkedCells(d pattern.Data) *grid.Grid {
	if d.Unmarked != nil {
		return d.Unmarked
	}
	dead := d.Cells.Clone()
	dead.Invert()
	return dead
}

// unmarkAround returns d, whose frame has grown to its bounded grid, with the cells around its file's frame unmarked.
func unmarkAround(d, file pattern.Data) pattern.Data {
	frame := file.Frame()
	if d.Unmarked == nil || frame.Equal(d.Frame()) {
		return d
	}
	// The frames overlap, or else the file has no cell on the grid and any rectangle will do.
	corner := image.Pt(int(new(big.Int).Sub(frame.X, d.X).Int64()), int(new(big.Int).Sub(frame.Y, d.Y).Int64()))
	given := image.Rect(0, 0, int(frame.W.Int64()), int(frame.H.Int64())).Add(corner)
	inside := d.Unmarked
	d.Unmarked = grid.FromFunc(inside.W, inside.H, func(x, y int) bool {
		return inside.Get(x, y) || !image.Pt(x, y).In(given)
	})
	return d
}

func (j *job) warn(format string, args ...any) {
	if warn := advice.Warner(j.Warn, j.OnWarning); warn != nil {
		warn(advice.Errorf(format, args...))
	}
}
