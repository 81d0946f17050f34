package search

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// A tile is annealed with so much of its surroundings, and a flaw with at least so much.
	tileOverlap = 12
	flawOverlap = 13
	// Each round anneals a flaw more slowly, and gives the solver more effort.
	firstSweeps, moreSweeps, mostSweeps = 300, 8, 5000
	firstFlawEffort, flawEffortGrowth   = 500, 1.08
	// The cells in doubt are loosened a few ranks at a time, for as long as refuting them is quick.
	firstDoubt, doubtStep, doubtEffort = 230, 4, 4000
)

const (
	annealedSide = tileSide + 2*tileOverlap + 2*annealRing + 2
	// annealerBytes is the memory that annealing a tile takes.
	annealerBytes = annealedSide * annealedSide * belief.BytesPerSite
)

// formTeams keeps a worker for each tile or flaw that is worked on at once.
// They are few and near each other, so threads join forces first.
func (w *sweep) formTeams() {
	teams := fitting((w.Threads+largestTeam-1)/largestTeam, 2*annealerBytes, w.room)
	w.workers = slices.Clone(w.workers[:min(len(w.workers), teams)])
	for _, k := range w.workers {
		k.team = w.Threads / teams
	}
	w.divide(w.room.After(float64(len(w.workers)) * annealerBytes))
}

// annealTiles anneals the tiles that the first pass left. That leaves a few flaws: positions that are not met.
func (w *sweep) annealTiles(ctx context.Context) error {
	tiles, err := w.unfinished(ctx, tileSide)
	if len(tiles) == 0 || err != nil {
		return err
	}
	w.formTeams()
	w.sp.doubts = make([]uint8, w.sp.size)
	w.Status.advance(0, len(tiles))
	return w.each(ctx, len(tiles), func(ctx context.Context, k *worker, i int) error {
		defer w.Status.Done.Add(1)
		return k.anneal(ctx, patch{middle: tiles[i], around: tileOverlap, sweeps: firstSweeps, random: rand.New(rand.NewPCG(w.seed, uint64(i)))})
	})
}

// mendFlaws works on each flaw in turn, round after round. The solver's effort
// grows without bound, so this too ends in a parent or a refutation.
func (w *sweep) mendFlaws(ctx context.Context, limit int64) error {
	for round, effort := 0, float64(firstFlawEffort); ; round, effort = round+1, effort*flawEffortGrowth {
		flaws, err := w.unfinished(ctx, 1)
		switch {
		case len(flaws) == 0 || err != nil:
			return err
		case effort > float64(limit):
			return ending{}
		}
		w.Status.advance(w.sp.size-len(flaws), w.sp.size)
		err = w.each(ctx, len(flaws), func(ctx context.Context, k *worker, i int) error {
			return k.mend(ctx, flaws[i], round, int64(effort), rand.New(rand.NewPCG(w.seed+1, uint64(round)<<32|uint64(i))))
		})
		if err != nil {
			return err
		}
	}
}

// mend gives a flaw to the solver. Failing that, it anneals around the flaw. Failing that,
// the solver has a wide window in which only the cells that annealing was least sure of are loose.
func (k *worker) mend(ctx context.Context, flaw image.Rectangle, round int, effort int64, random *rand.Rand) error {
	if solved, _, err := k.solve(ctx, flaw, effort); solved || err != nil {
		return err
	}
	p := patch{middle: flaw, random: random}
	p.around, p.sweeps = min(flawOverlap+random.IntN(8+round/3), tileSide/2), min(firstSweeps+round*moreSweeps, mostSweeps)
	if err := k.anneal(ctx, p); err != nil {
		return err
	}
	for doubt := firstDoubt; doubt > 0; doubt -= doubtStep {
		w := window{ahead: flaw, loose: grow(flaw, p.around), doubt: uint8(doubt)}
		answer, conflicts, err := k.attempt(ctx, w, flaw, doubtEffort)
		if err != nil || answer != sat.Unsatisfiable || conflicts > doubtEffort/2 {
			return err
		}
	}
	return nil
}

// unfinished returns the squares of a side that are not done.
func (w *sweep) unfinished(ctx context.Context, side int) (list []image.Rectangle, err error) {
	if !slices.Contains(w.sp.marks, 0) { // that is far quicker to see
		return nil, nil
	}
	for at := range pointsUntil(ctx, image.Rectangle{Max: w.sp.squares(side)}) {
		if r := w.sp.square(side, at); !w.sp.isDone(r) {
			list = append(list, r)
		}
	}
	return list, ctx.Err()
}
