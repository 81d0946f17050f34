package belief

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// inStep calls work for each step on each thread. No thread starts a step until all have finished
// the one before. A step takes less time than waking a thread would, so they wait by spinning.
func inStep(ctx context.Context, threads, steps int, work func(thread, step int)) error {
	var finished atomic.Int64
	var group sync.WaitGroup
	for thread := range threads {
		group.Go(func() {
			for step := 0; step < steps && ctx.Err() == nil; step++ {
				work(thread, step)
				finished.Add(1)
				for spins := 1; finished.Load() < int64((step+1)*threads) && ctx.Err() == nil; spins++ {
					if spins%1024 == 0 {
						runtime.Gosched()
					}
				}
			}
		})
	}
	group.Wait()
	return ctx.Err()
}
