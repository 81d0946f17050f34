package lineage

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// turnWork is counted for each pass or patch beside its own work, so that one with nothing to do still ends a turn.
	turnWork = 100
	// yieldMemory is the work after which a kind of patch has its record halved.
	// With less, luck decides which kind is used. With more, one goes on after it has stopped paying.
	yieldMemory = 4_000_000
)

// A worker is one thread of a search.
type worker struct {
	*Search
	random *rand.Rand
	// threads is how many its annealing may use.
	threads int
	// work is what it has done since it last told the search. Credit is the work that it is yet to give to patches.
	work, credit int64
	// redone and corrected are the records of the two kinds of patch.
	redone, corrected yield

	annealer belief.Annealer
	mender
}

// A yield is how many wrong cells some recent work has put right.
type yield struct{ cells, work float64 }

// rate returns the cells for each unit of work. It is high for a kind that has had little work lately.
func (y yield) rate() float64 { return (y.cells + 1) / (y.work + 1) }

func newWorker(s *Search, task search.Task, number int) *worker {
	random := rand.New(rand.NewPCG(task.Seed, uint64(number)))
	return &worker{Search: s, random: random, threads: 1, mender: mender{solver: sat.New(task.Table, 0)}}
}

// report tells the search of the work that was done, and returns it.
func (w *worker) report() int64 {
	work := w.work + turnWork
	w.work = 0
	w.spent.Add(work)
	return work
}

// wholePass makes a pass over the whole target, with some threads. That earns credit for patches.
func (w *worker) wholePass(ctx context.Context, threads int) {
	p, ok := w.nextPlan(ctx)
	if !ok {
		w.credit = sat.Forever
		return
	}
	if p.climbing > 0 {
		w.climb(ctx, p.climbing)
	}
	w.threads = threads
	start, hasWon := time.Now(), false
	w.pass(ctx, w.beams[p.style], w.firstLayer(), p, func(layer int, n *node) bool {
		hasWon = w.offer(layer, n) || hasWon
		return w.isDone()
	})
	w.endPass(p, time.Since(start), hasWon)
	w.threads = 1
	w.credit += int64(float64(w.report()) * w.patchShare(p))
}

// firstLayer returns the layer that a pass starts with.
func (w *worker) firstLayer() int {
	if w.goal == Exact && w.isLarge() { // to redo a later layer is the job of patches
		return firstExact(w.leader()) - 1
	}
	return w.Layers - 1
}

// improve spends the worker's credit on patches, of whichever kind has lately paid best.
func (w *worker) improve(ctx context.Context) {
	for w.credit > 0 && w.goesOn(ctx) {
		if _, best := w.leader(); best == nil || best.wrong == 0 {
			w.credit = 0
			return
		}
		record, patch := &w.redone, w.redo
		if w.sectorSide == 0 || w.goal == Near && w.corrected.rate() > w.redone.rate() {
			record, patch = &w.corrected, w.correct
		}
		record.cells += float64(patch(ctx))
		work := w.report()
		w.credit -= work
		record.work += float64(work)
		kept := yieldMemory / (yieldMemory + float64(work))
		for _, y := range [2]*yield{&w.redone, &w.corrected} {
			*y = yield{y.cells * kept, y.work * kept}
		}
	}
}
