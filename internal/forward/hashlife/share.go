package hashlife

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Each worker runs the whole recursion on squares of its own, in one store. A worker that has claimed several squares
// hands half of them to one that is idle. Nothing comes back but the results in their nodes, so it waits for those
// just as it does for a square that another has claimed first. There is no queue and no lock, and nothing that all
// workers write often.
//
// A worker solves or hands over all that it has claimed of a level before it waits for a square of that level. While
// it waits it is idle too, but takes no square of a higher level, whose scratch is in use. So all that it has claimed
// is higher than the square that it waits for. Along a chain of workers that wait for one another the levels fall,
// and the last is at work.

// A crew is what the workers share.
type crew struct {
	// hasHelpers says that the helpers, which are all workers but the first, are running.
	hasHelpers bool
	// shareAt is the total at which they start, and lastTry is the work of the last try at a leap.
	shareAt, lastTry int64
	// halted makes every worker unwind, and every helper end.
	halted  atomic.Bool
	helpers sync.WaitGroup
	_       [128]byte
	// total is the engine's Work, less what workers have yet to add.
	total atomic.Int64
	_     [128]byte
}

// An inbox takes squares to a worker. Only the one that has changed its state to filling may write the rest.
type inbox struct {
	// state is one of those below, or else the highest level that the idle worker takes.
	state        atomic.Int32
	level, count int32
	squares      [maxGiven]id
}

// The states of an inbox.
const (
	closed  = 0
	filling = -1
	filled  = -2
)

const (
	// A try at a leap starts all its helpers once it has done workPerHelper times their number, in rough nanoseconds,
	// or at once if the last try did as much. With less, a run of small leaps would spend its time starting and
	// stopping helpers. With more, cores would be idle for longer.
	workPerHelper = 200_000
	// anyLevel is higher than every square.
	anyLevel = 1 << 30
	// maxGiven is the most squares that are handed over at a time: half of all that a whole batch can ask for.
	maxGiven = 9 * maxBatch / 2
	// minGivenWeight is the least of squares times their height above the leaves that is worth handing over.
	// With less, that takes longer than solving them. With more, workers are idle while batches are small.
	minGivenWeight = 16
	// An idle worker lets other goroutines run after each spinsPerYield looks at its inbox. After spinsBeforeSleep,
	// about a millisecond, it sleeps between looks: either there is no work to share, or the system has put aside
	// the worker that it waits for. With fewer, it would often be asleep when it is needed.
	spinsPerYield, spinsBeforeSleep = 1 << 12, 1 << 18
	sleep                           = 100 * time.Microsecond
)

func (e *Engine) startHelpers() {
	for len(e.workers) < e.planned {
		e.addWorker()
	}
	var makers []*quadtree.Maker
	for _, w := range e.workers {
		makers = append(makers, w.maker)
	}
	e.Share(makers)
	e.hasHelpers = true
	for _, w := range e.workers[1:e.planned] {
		e.helpers.Go(func() { w.await(new(quadtree.Node), anyLevel) }) // that node never gets a result
	}
}

func (e *Engine) stopHelpers() {
	e.halted.Store(true)
	e.helpers.Wait()
	e.hasHelpers = false
	e.Unshare()
}

// offer hands half of some claimed squares to an idle worker, if that is worth while. It returns the rest.
// It looks at one worker a call, and goes on only while it finds them idle.
func (w *worker) offer(claimed []id, level int) []id {
	for w.hasHelpers && len(claimed)/2*(level-quadtree.LeafLevel) >= minGivenWeight {
		w.neighbour = (w.neighbour + 1) % w.planned
		if w.workers[w.neighbour] == w {
			continue
		}
		box := &w.workers[w.neighbour].inbox
		highest := box.state.Load()
		if int(highest) < level || !box.state.CompareAndSwap(highest, filling) {
			break
		}
		kept := len(claimed) - min(len(claimed)/2, maxGiven)
		box.level, box.count = int32(level), int32(copy(box.squares[:], claimed[kept:]))
		box.state.Store(filled)
		claimed = claimed[:kept]
	}
	return claimed
}

// await solves what others hand over, until a node of the given level has its result. It returns false if work halts.
func (w *worker) await(n *quadtree.Node, level int) bool {
	if invariant.Checked {
		invariant.Assert(w.hasHelpers, "a square has no result after its batch")
	}
	tag := w.tag(level)
	isOver := func() bool { return hasResult(n, tag) || w.halted.Load() }
	for idle := 0; !isOver(); idle += spinsPerYield {
		w.inbox.state.Store(int32(level))
		for range spinsPerYield {
			if w.inbox.state.Load() < 0 || isOver() {
				break
			}
		}
		if !w.inbox.state.CompareAndSwap(int32(level), closed) {
			w.solveGiven()
			idle = 0
			continue
		}
		if !isOver() {
			w.rest(idle)
		}
	}
	return hasResult(n, tag)
}

// solveGiven solves the squares that some worker is putting in the inbox. If that fails, work has halted.
func (w *worker) solveGiven() {
	box := &w.inbox
	for spins := 1; box.state.Load() != filled; spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
	level := int(box.level)
	s := w.scratchFor(level)
	s.given = append(s.given[:0], box.squares[:box.count]...)
	box.state.Store(closed)
	w.solveAll(s.given, level)
}

// rest follows some spins with no work.
func (w *worker) rest(idle int) {
	if w == w.workers[0] {
		w.poll()
	}
	if idle < spinsBeforeSleep {
		runtime.Gosched()
	} else {
		time.Sleep(sleep)
	}
}
