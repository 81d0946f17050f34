package hashlife

import (
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A worker is one thread's part in a leap.
//
// Work halts, and the calls of every worker unwind, once the work passes its limit, the store stops, or some maker
// is full. So a table only ever grows, or is collected, while just one thread runs.
type worker struct {
	*Engine
	maker *quadtree.Maker
	// unreported is the work that it has done since it last added to the crew's total, and workSeen is the total
	// that it then saw. The engine's Work and Full are not for a helper to look at.
	unreported, workSeen int64
	pollAt               int64 // the total at which the first worker next looks at the context
	// busy gets the squares of each call as it unwinds, so that a collection spares the results that they have.
	busy   []id
	shorts shortList

	levels []*levelScratch // from baseLevel up
	// These are scratch for all levels, so nothing in them outlasts a call for the level below.
	kids   []quadtree.Kids
	leaves []quadtree.Leaf
	fives  []id

	// neighbour is the last worker that it offered work to.
	neighbour int
	_         [128]byte // others read the inbox, so it has cache lines of its own
	inbox     inbox
	_         [128]byte
}

func (e *Engine) addWorker() {
	w := &worker{Engine: e, maker: quadtree.NewMaker(e.Store), workSeen: e.Work, neighbour: len(e.workers)}
	w.shorts.collections = e.Collections()
	e.workers = append(e.workers, w)
}

// resultOf has the workers find the result of a square, unless work halts. It also reports whether helpers took part.
func (e *Engine) resultOf(root id, level int) (result id, done, wasShared bool) {
	e.startWork()
	defer e.endWork()
	first := e.workers[0]
	first.busy = append(first.busy, root)
	out := []id{0}
	done = first.results(out, []id{root}, level)
	return out[0], done, e.hasHelpers
}

func (e *Engine) startWork() {
	e.halted.Store(false)
	e.total.Store(e.Work)
	e.shareAt = e.Work
	if alone := workPerHelper * int64(e.planned-1); e.lastTry < alone {
		e.shareAt += alone
	}
	for _, w := range e.workers {
		w.workSeen, w.pollAt = e.Work, 0
		w.busy = w.busy[:0]
	}
}

func (e *Engine) endWork() {
	if e.hasHelpers {
		e.stopHelpers()
	}
	for _, w := range e.workers {
		e.total.Add(w.unreported)
		w.unreported = 0
	}
	e.lastTry = e.total.Load() - e.Work
	e.Work += e.lastTry
}

func (e *Engine) busySquares() (all []id) {
	for _, w := range e.workers {
		all = append(all, w.busy...)
	}
	return all
}

// These are in rough nanoseconds.
const (
	// pollWork is the work between two looks at the context.
	pollWork = 2_000_000
	// reportWork is what a worker does before it adds to the total. With less, workers would wait for one another
	// there. With more, they would pass the limit on work by more.
	reportWork = 100_000
)

// mustHalt reports whether the calls are to unwind. It comes before each batch.
func (w *worker) mustHalt() bool {
	if w.unreported >= reportWork {
		w.workSeen = w.total.Add(w.unreported)
		w.unreported = 0
	}
	total := w.workSeen + w.unreported
	if w == w.workers[0] {
		if total >= w.pollAt {
			w.pollAt = total + pollWork
			w.poll()
		}
		if !w.hasHelpers && w.planned > 1 && total >= w.shareAt && !w.Full() {
			w.startHelpers()
		}
	}
	return total > w.workLimit || w.maker.Full() || w.halted.Load()
}

// poll looks at the context. Only the first worker may.
func (w *worker) poll() {
	if w.Stopped() {
		w.halted.Store(true)
	}
}

func hasResult(n *quadtree.Node, tag uint32) bool {
	return atomic.LoadUint32(&n.Result)&quadtree.TagMask == tag
}

// claim makes a node pending, unless it is that already or has a result with the given tag. It reports whether it did.
func (w *worker) claim(n *quadtree.Node, tag uint32) bool {
	old := atomic.LoadUint32(&n.Result)
	switch {
	case old == pending || old&quadtree.TagMask == tag:
		return false
	case w.hasHelpers:
		return atomic.CompareAndSwapUint32(&n.Result, old, pending)
	}
	n.Result = pending
	return true
}

// setResult ends a claim. An atomic write takes as long as a lookup does, so one thread alone goes without.
func (w *worker) setResult(square id, result uint32) {
	n := &w.Nodes[square]
	if invariant.Checked {
		invariant.Assert(atomic.LoadUint32(&n.Result) == pending, "a square that is not pending gets a result")
	}
	if w.hasHelpers {
		atomic.StoreUint32(&n.Result, result)
	} else {
		n.Result = result
	}
}
