package window

import (
	"context"
	"image"
	"sync/atomic"
)

// The first pass leaves a sector to annealing once the solver looks to be the slower way. All three are in conflicts.
// Lower values anneal sectors that the solver would have finished sooner. Higher ones waste that work on dense targets.
const (
	// blockEffort is the most for one block.
	blockEffort = 30_000
	// sectorEffort takes about as long as annealing a sector does. Each block earns its share of it.
	sectorEffort = 60_000
	// sectorSlack is how far a sector may run ahead of what its blocks have earned.
	sectorSlack = 25_000
)

// firstPass solves the blocks in reading order. Each worker takes the next row, and follows behind the row above.
func (r *run) firstPass(ctx context.Context, effort int64) error {
	blocks := r.squares(blockSide)
	sectors := r.squares(sectorSide)
	costs := make([]sectorCost, sectors.X*sectors.Y)
	r.finished = make([]int, blocks.Y)
	r.Status.Advance(0, blocks.X*blocks.Y)

	return r.each(ctx, blocks.Y, func(ctx context.Context, w *worker, row int) error {
		for column := range blocks.X {
			rowAboveLeads := func() bool { return row == 0 || r.finished[row-1] >= min(column+lead, blocks.X) }
			if err := r.await(ctx, rowAboveLeads); err != nil {
				return err
			}
			at := image.Pt(column, row)
			sector := at.Div(sectorSide / blockSide)
			cost := &costs[sector.Y*sectors.X+sector.X]
			if err := w.firstTry(ctx, r.square(blockSide, at), cost, effort); err != nil {
				return err
			}
			r.update(func() { r.finished[row]++ })
			r.Status.Done.Add(1)
		}
		return nil
	})
}

// firstTry solves a block, unless its sector is left to annealing.
func (w *worker) firstTry(ctx context.Context, block image.Rectangle, sector *sectorCost, effort int64) error {
	if !w.anneals {
		solved, _, err := w.solve(ctx, block, effort)
		if err == nil && !solved {
			return ending{}
		}
		return err
	}
	if sector.tooHigh() {
		return nil
	}
	solved, spent, err := w.solve(ctx, block, min(effort, blockEffort))
	if !solved {
		spent = 2 * sectorEffort // more than a sector can earn
	}
	sector.blocks.Add(1)
	sector.conflicts.Add(spent)
	return err
}

// A sectorCost is what the first pass has spent on a sector.
type sectorCost struct{ blocks, conflicts atomic.Int64 }

// tooHigh reports whether the sector is on course to cost more than annealing it.
func (c *sectorCost) tooHigh() bool {
	const blocksPerSector = (sectorSide / blockSide) * (sectorSide / blockSide)
	earned := c.blocks.Load() * sectorEffort / blocksPerSector
	return c.conflicts.Load() > earned+sectorSlack
}
