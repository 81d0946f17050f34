package backward

// A board may recur though it has no objects: an agar, a wick around a torus, or anything under a rule with B0.

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
)

const (
	// A board of up to smallBoardSide cells a side is compared with its start in each generation. A larger one takes
	// long to set up, and is compared after each boardStride generations, which the common periods divide.
	smallBoardSide, boardStride = 52, 120
	// mostStrides is how often that is done for each generation to go back, within mostBoardWork cells times
	// generations. More would find rare periods, and delay each search.
	mostStrides, mostBoardWork = 2, 1 << 28
	// boardRings is the room, in cells, that a crowded target gets to oscillate in if it has no edges.
	boardRings = 16
)

// rewindBoard takes a dense target back as itself, if it recurs in place.
func (s *scene) rewindBoard() error {
	start := s.target.Cells
	if start == nil || !s.isBounded() && s.phases[0].HasB0() {
		return nil
	}
	opts := dense.Options{Rule: s.phases, Grid: s.st.Topology, Threads: 1, Memory: s.Memory, Held: 3 * start.Bytes()}
	rings := 0
	if !s.isBounded() {
		if err := s.Memory.Check(2*start.Bytes(), "a copy of the target"); err != nil {
			return err
		}
		rings = boardRings
		start = start.Crop(start.Rect().Inset(-rings))
		opts.Grid = geom.Topology{Shape: geom.Box}
	}
	period, err := s.boardPeriod(start, opts)
	if period == 0 {
		return err
	}
	_, phase := ash.FloorDiv(-s.st.Back, period)
	cells, _, err := dense.Advance(s.m.Context(), start, big.NewInt(int64(phase)), opts)
	if err != nil {
		return err
	}

	s.keepCoordinates()
	margin := s.marginFor(cells.Bounds().Sub(image.Pt(rings, rings)))
	if s.st.Confined && margin > s.st.Margin {
		return nil
	}
	ancestor := s.blankAncestor().Moved(-rings, -rings)
	ancestor.Cells = cells
	ancestor, err = ancestor.Cropped(s.target.Frame().Grown(margin), s.Memory)
	if err != nil {
		return err
	}
	outcome, err := s.outcome(s.m.Context(), ancestor)
	if err == nil && outcome.SameCells(s.target) {
		s.best = s.resultOf(ancestor, margin, 0)
	}
	return err
}

// boardPeriod returns a number of generations after which a board is as it was, or 0 if it soon finds none.
func (s *scene) boardPeriod(start *grid.Grid, opts dense.Options) (int, error) {
	area := start.W * start.H
	stride, longest := 1, patience(s.st.Back)*max(4, min(area/4, boardStride))
	if max(start.W, start.H) > smallBoardSide {
		stride = boardStride
		longest = max(stride, min(patience(s.st.Back)*mostStrides*stride, mostBoardWork/area))
	} else if s.phases.Alternate() {
		stride = 2
	}
	generations := big.NewInt(int64(stride))
	now := start
	for period := stride; period <= longest; period += stride {
		next, _, err := dense.Advance(s.m.Context(), now, generations, opts)
		switch {
		case err != nil:
			return 0, err
		case next.Equal(start):
			return period, nil
		case next.Equal(now): // it has settled into something else
			return 0, nil
		}
		now = next
	}
	return 0, nil
}
