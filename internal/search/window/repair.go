package window

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// Each round of repair gives the solver more effort, and anneals a wider patch more slowly. Most flaws give way to a
// cheap try with fresh luck, so faster growth wastes time on them. Slower growth takes long to reach an orphan.
const (
	// firstFlawEffort is in conflicts, and flawEffortGrowth is its factor from each round to the next.
	firstFlawEffort  = 500
	flawEffortGrowth = 1.08

	// A flaw is annealed with flawOverlap cells around it, and up to overlapSpread more at random.
	// The spread grows by a cell in each roundsPerCell rounds.
	flawOverlap   = 13
	overlapSpread = 8
	roundsPerCell = 3

	// Annealing starts from firstIterations, and gains iterationsPerRound up to mostIterations.
	iterationsPerRound = 8
	mostIterations     = 5000
)

// The cells in doubt are loosened from the most doubtful down, for as long as the solver refutes them quickly.
const (
	// firstDoubt and doubtStep are ranks, from 0 for a cell that is surely right to 255 for one that surely is not.
	// Smaller steps refute nearly the same window again, and larger ones leap from a window with no solution to one
	// that is too hard.
	firstDoubt = 230
	doubtStep  = 4
	// doubtEffort is the most conflicts for one such window. After one that took half of it, the next would not end.
	doubtEffort = 4000
)

// repairFlaws works on each flaw in turn, round after round, until the solver's effort would pass a limit in conflicts.
// The effort grows without bound, so with no limit this too ends in a parent or a refutation.
func (r *run) repairFlaws(ctx context.Context, limit int64) error {
	effort := float64(firstFlawEffort)
	for round := 0; ; round++ {
		flaws, err := r.unmet(ctx, 1)
		if len(flaws) == 0 || err != nil {
			return err
		}
		if effort > float64(limit) {
			return ending{}
		}
		r.Status.Advance(r.draft.Size-len(flaws), r.draft.Size)
		err = r.each(ctx, len(flaws), func(ctx context.Context, w *worker, i int) error {
			random := rand.New(rand.NewPCG(r.Seed+1, uint64(round)<<32|uint64(i)))
			return w.repair(ctx, flaws[i], round, int64(effort), random)
		})
		if err != nil {
			return err
		}
		effort *= flawEffortGrowth
	}
}

// repair gives a flaw to the solver. Failing that, it anneals around the flaw. Failing that, the solver has a wide
// window in which only the cells that annealing was least sure of are loose.
func (w *worker) repair(ctx context.Context, flaw image.Rectangle, round int, effort int64, random *rand.Rand) error {
	if solved, _, err := w.solve(ctx, flaw, effort); solved || err != nil {
		return err
	}

	p := patch{
		middle:     flaw,
		overlap:    min(flawOverlap+random.IntN(overlapSpread+round/roundsPerCell), sectorSide/2),
		iterations: min(firstIterations+round*iterationsPerRound, mostIterations),
		random:     random,
	}
	if err := w.anneal(ctx, p); err != nil {
		return err
	}

	for rank := firstDoubt; rank > 0; rank -= doubtStep {
		inDoubt := func(position int) bool { return int(w.doubts[position]) >= rank }
		window := draft.Window{Ahead: flaw, Loose: rect.Grow(flaw, p.overlap), Only: inDoubt}
		answer, conflicts, err := w.attempt(ctx, window, flaw, doubtEffort)
		if err != nil || answer != sat.Unsatisfiable || conflicts > doubtEffort/2 {
			return err
		}
	}
	return nil
}
