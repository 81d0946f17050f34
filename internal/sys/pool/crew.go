// Package pool shares many short rounds of work among threads. Waking a
// goroutine takes longer than such a round, so the helpers spin between rounds.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Crew is the caller's thread and some helpers.
type Crew struct {
	task    func(thread, part int) // of the present round
	shares  []share
	running atomic.Int64 // the parts that are not finished
	over    atomic.Bool
	helpers sync.WaitGroup
}

// A share is the parts that one thread does first: the same ones in each round, so that their data stays in its cache.
type share struct {
	end  int
	todo atomic.Int64 // so many parts before end are not taken
	_    [112]byte
}

// Start returns a crew of so many threads, the caller's among them. The helpers use their cores until Stop.
func Start(threads int) *Crew {
	c := &Crew{shares: make([]share, threads)}
	for thread := 1; thread < threads; thread++ {
		c.helpers.Go(func() { c.until(thread, c.over.Load) })
	}
	return c
}

// Threads returns the size of the crew.
func (c *Crew) Threads() int { return len(c.shares) }

// Do calls task once for each part, and waits. The caller is thread 0.
// A helper that the system keeps waiting holds nobody up, unless it has taken a part.
func (c *Crew) Do(parts int, task func(thread, part int)) {
	c.task = task
	c.running.Store(int64(parts))
	for i := len(c.shares) - 1; i >= 0; i-- {
		s := &c.shares[i]
		s.end = (i + 1) * parts / len(c.shares)
		s.todo.Store(int64(s.end - i*parts/len(c.shares)))
	}
	c.until(0, func() bool { return c.running.Load() == 0 })
}

// until takes parts as they come, for as long as the condition fails.
func (c *Crew) until(thread int, done func() bool) {
	for idle := 0; !done(); idle++ {
		// Only a thread that has waited a little turns to the shares of others.
		s := &c.shares[(thread+idle/64)%len(c.shares)]
		if n := s.todo.Load(); n > 0 && s.todo.CompareAndSwap(n, n-1) {
			c.task(thread, s.end-int(n))
			c.running.Add(-1)
			idle = -1
		} else if idle%4096 == 4095 {
			runtime.Gosched()
		}
	}
}

// Stop ends the helpers.
func (c *Crew) Stop() {
	c.over.Store(true)
	c.helpers.Wait()
}
