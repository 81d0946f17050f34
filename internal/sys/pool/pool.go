// Package pool shares many short rounds of work among threads, with no locks.
// Waking a goroutine takes longer than such a round, so the workers spin between rounds.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Pool is the caller's thread and some workers. Only one goroutine at a time may call its methods.
//
// A round is one call of Do. Its parts are dealt into shares, one to a thread. The invariants are:
//
//  1. Between rounds, unfinished and every share's todo are 0.
//  2. A thread takes a part by lowering a todo from n to n-1 with compare-and-swap, so no part is taken twice.
//  3. Unfinished falls only once a part's task has returned. So it is at least the sum of the todos and the parts under
//     way, and when it is 0 the round is over and all its writes are visible to the caller.
//  4. Do writes task and a share's end before that share's todo, and a thread reads them only while it has a part.
//     So they need not be atomic. A thread that read n in an earlier round may succeed in its swap in a later one:
//     that is harmless, since it then takes a part of the later round, with that round's task and end.
type Pool struct {
	task       func(thread, part int)
	shares     []share
	unfinished atomic.Int64 // parts
	stopped    atomic.Bool
	workers    sync.WaitGroup
}

// A share is the parts that one thread does first: the same ones in each round, so that their data stays in its cache.
type share struct {
	end  int
	todo atomic.Int64 // the parts from end-todo up to end are not taken
	_    [112]byte    // to two cache lines, since processors fetch them in pairs
}

const (
	// spinsPerShare is how often an idle thread looks at one share before it turns to the next, to steal work.
	// With fewer, it takes parts that their owner was about to take, whose data is in the owner's cache.
	// With more, a round waits longer for a thread that the system has put aside.
	spinsPerShare = 64
	// spinsPerYield is how often an idle thread looks before it lets other goroutines run.
	// With fewer, it is often in the scheduler when a round starts. With more, it keeps a busy goroutine waiting.
	spinsPerYield = 4096
)

// Start returns a pool of the given number of threads, the caller's among them.
// The workers use their cores until Stop.
func Start(threads int) *Pool {
	p := &Pool{shares: make([]share, threads)}
	for thread := 1; thread < threads; thread++ {
		p.workers.Go(func() { p.workUntil(thread, p.stopped.Load) })
	}
	return p
}

// Threads returns the size of the pool.
func (p *Pool) Threads() int { return len(p.shares) }

// Do calls task once for each part, and waits. The caller is thread 0, and a thread does one part at a time.
// A worker that the system keeps waiting holds nobody up, unless it has taken a part.
func (p *Pool) Do(parts int, task func(thread, part int)) {
	if invariant.Checked {
		p.checkIdle()
	}
	p.task = task
	p.unfinished.Store(int64(parts))
	// The caller's own share is dealt last, so that the workers start first.
	for i := len(p.shares) - 1; i >= 0; i-- {
		s := &p.shares[i]
		first := i * parts / len(p.shares)
		s.end = (i + 1) * parts / len(p.shares)
		s.todo.Store(int64(s.end - first))
	}
	p.workUntil(0, func() bool { return p.unfinished.Load() == 0 })
	if invariant.Checked {
		p.checkIdle()
	}
}

func (p *Pool) checkIdle() {
	invariant.Assert(p.unfinished.Load() == 0, "a pool has an unfinished part between rounds")
	for i := range p.shares {
		invariant.Assert(p.shares[i].todo.Load() == 0, "a pool has a part that is not taken between rounds")
	}
}

// workUntil takes parts as they come, until done returns true.
func (p *Pool) workUntil(thread int, done func() bool) {
	idle := 0 // spins since this thread's last part
	for !done() {
		// Its own share first, and the others' in turn once it has waited a little.
		s := &p.shares[(thread+idle/spinsPerShare)%len(p.shares)]
		n := s.todo.Load()
		if n > 0 && s.todo.CompareAndSwap(n, n-1) {
			// The part is this thread's, and the round cannot end until it is finished.
			p.task(thread, s.end-int(n))
			p.unfinished.Add(-1)
			idle = 0
			continue
		}
		idle++
		if idle%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

// Stop ends the workers, and waits for them. It may be called again.
// Do still works afterwards, with the caller doing every part.
func (p *Pool) Stop() {
	p.stopped.Store(true)
	p.workers.Wait()
}
