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
	// recordMemory is the work after which a kind of patch has its record halved.
	// With less, luck decides which kind is used. With more, one goes on after it has stopped paying.
	recordMemory = 4_000_000
)

// A worker is one thread of a search.
type worker struct {
	*Search
	random *rand.Rand
	// threads is how many its annealing may use.
	threads int
	// work is what it has done since it last told the search.
	work int64
	// patchWork is the work that it is to give to patches before its next pass.
	patchWork int64
	// redone and corrected are the records of the two kinds of patch.
	redone, corrected record

	annealer belief.Annealer
	mender
	// fillers has one for level strips, and one for upright ones. Each is nil until it is needed.
	fillers [2]*filler
}

// A record is how many wrong cells some recent work has put right.
type record struct{ cells, work float64 }

// rate returns the cells for each unit of work. It is high for a kind that has had little work lately.
func (r record) rate() float64 { return (r.cells + 1) / (r.work + 1) }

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

// wholePass makes a pass over the whole target, with some threads. Patches then get their share of that work.
func (w *worker) wholePass(ctx context.Context, threads int) {
	p, ok := w.nextPlan(ctx)
	if p.climbing > 0 {
		w.climb(ctx, p.climbing)
	}
	if !ok { // all the work from now on goes to patches
		w.patchWork = sat.Forever
		return
	}
	w.threads = threads
	start, gaveBest := time.Now(), false
	w.pass(ctx, w.beams[p.style], w.firstLayer(), p, func(layer int, n *node) bool {
		gaveBest = w.offer(layer, n) || gaveBest
		return w.isDone()
	})
	w.endPass(p, time.Since(start), gaveBest)
	w.threads = 1
	w.patchWork += int64(float64(w.report()) * w.patchShare(p))
}

// firstLayer returns the layer that a pass starts with.
func (w *worker) firstLayer() int {
	if w.goal == Exact && w.isLarge() { // to redo a later layer is the job of patches
		return firstExact(w.leader()) - 1
	}
	return w.Layers - 1
}

// improve makes patches until they have had their share of the work.
func (w *worker) improve(ctx context.Context) {
	for w.patchWork > 0 && w.goesOn(ctx) {
		if _, best := w.leader(); best == nil || best.wrong == 0 {
			w.patchWork = 0
			return
		}
		method, paid := w.nextMethod()
		paid.cells += float64(method(ctx))
		work := w.report()
		w.patchWork -= work
		paid.work += float64(work)
		kept := recordMemory / (recordMemory + float64(work))
		for _, r := range [2]*record{&w.redone, &w.corrected} {
			*r = record{r.cells * kept, r.work * kept}
		}
	}
}

// nextMethod returns the way to make the next patch, and its record. Where two ways suit, it takes the one that has
// lately paid better.
func (w *worker) nextMethod() (func(context.Context) int, *record) {
	w.mutex.Lock()
	isCrowded := w.suited == crowded
	w.mutex.Unlock()
	switch {
	case w.goal == Exact:
		return w.redo, &w.redone
	case isCrowded && w.Layers == 1:
		return w.refill, &w.corrected
	case w.sectorSide == 0 || w.corrected.rate() > w.redone.rate():
		return w.correct, &w.corrected
	}
	return w.redo, &w.redone
}
