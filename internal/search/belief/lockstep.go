package belief

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// spinsPerYield is how often a waiting thread looks at the others before it lets another goroutine run.
// Fewer adds the scheduler's delay to each step. More wastes time when there are more threads than cores.
const spinsPerYield = 1024

// inLockstep calls work for each step on each thread. No thread starts a step until all have finished
// the one before. A step takes less time than waking a thread would, so they wait by spinning.
func inLockstep(ctx context.Context, threads, steps int, work func(thread, step int)) error {
	var finished atomic.Int64 // calls of work, on all threads
	var group sync.WaitGroup
	for thread := range threads {
		group.Go(func() {
			for step := 0; step < steps && ctx.Err() == nil; step++ {
				work(thread, step)
				finished.Add(1)
				all := int64((step + 1) * threads)
				for spins := 1; finished.Load() < all && ctx.Err() == nil; spins++ {
					if spins%spinsPerYield == 0 {
						runtime.Gosched()
					}
				}
			}
		})
	}
	group.Wait()
	return ctx.Err()
}
