package hashlife

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/quadtree"
)

// A levelScratch is the scratch space for the batch of one level.
type levelScratch struct {
	// unknown has each square that lacks a result once, and waiting each position in the input that has such a square.
	unknown, waiting []id
	// For a batch of n, nine has 9n squares and four has 4n.
	nine, four, results []id
	// given has the squares that another worker has handed over.
	given []id
}

func (w *worker) scratchFor(level int) *levelScratch {
	for len(w.levels) <= level-baseLevel {
		w.levels = append(w.levels, new(levelScratch))
	}
	return w.levels[level-baseLevel]
}

// resize makes *s n items long, and returns it. What it holds is not defined.
func resize[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	return *s
}

const (
	// maxBatch is the most squares in a batch. With fewer, there are too few lookups at a time to hide the wait
	// for memory. With more, what has been prefetched leaves the cache before it is used.
	maxBatch = 256
	// fairBatch is the size down to which batches shrink, before fewer workers take part.
	// With less, each worker would mostly wait for memory. With more, a modest limit would leave cores idle.
	fairBatch = 32
	// limitPerWorker is the bytes of the limit for each worker. With less, the squares that the workers have in hand
	// would fill a small store. With more, a modest limit would leave cores idle.
	limitPerWorker = 1 << 18
	// limitPerSquare is the bytes of the limit for each square of a batch. A collection must keep all the squares
	// of the batches under way, so with less they could fill a small store. With more, it would run in tiny batches.
	limitPerSquare = 1 << 18
	// The recursion takes levelBytes of scratch and stack for each level,
	// and squareBytes more for each square of a batch.
	levelBytes, squareBytes = 1500, 400
	// uncountedBytes of that do not count against the limit: enough for some thousands of levels.
	uncountedBytes = 8 << 20
	// Beyond those, batches of more than one square may take the limit divided by scratchShare.
	scratchShare = 16
	// levelsAtOnce is how many levels are planned for at a time, so that not every deeper leap has to shrink the store.
	levelsAtOnce = 512
)

// planScratch sets the size of batches for a leap, and the number of workers up to the given one.
// It takes their scratch off the store's limit. It may shrink the store, which gives the square a new root.
func (e *Engine) planScratch(sq *quadtree.Square, mostWorkers int) error {
	levels := int64(max(sq.Level+2, e.exponent+3)) // as tryLeap pads it
	if levels > levelsAtOnce {
		levels += levelsAtOnce - levels%levelsAtOnce
	}
	bytesFor := func(batchSize int64) int64 { return levels * (levelBytes + squareBytes*batchSize) }
	spare := func() int64 { return uncountedBytes + max(0, e.Limit-e.Bytes()) }

	// There must be room for batches of one.
	if bytesFor(1) > spare() {
		sq.Root = e.Shrink(sq.Root)
	}
	if bytesFor(1) > spare() {
		return e.Exceeded()
	}

	// Take the most workers that have room for batches of a fair size, and then the largest size that they all can.
	room := min(spare(), uncountedBytes+e.Limit/scratchShare)
	size := max(1, min(maxBatch, e.Limit/limitPerSquare))
	workers := max(1, min(int64(mostWorkers), e.Limit/limitPerWorker, room/bytesFor(min(size, fairBatch))))
	size = max(1, min(size, (room/workers/levels-levelBytes)/squareBytes))
	for i, w := range e.workers {
		if int(size) < e.batchSize || i >= int(workers) { // its old scratch is more than what is counted
			w.levels = nil
			w.busy = nil
		}
	}
	e.batchSize = int(size)
	e.planned = int(workers)
	counted := max(0, workers*bytesFor(size)-uncountedBytes)
	e.Limit = max(1, e.Limit-counted)
	return nil
}
