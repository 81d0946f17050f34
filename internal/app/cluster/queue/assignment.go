package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// An assignment is a worker's dealing with one job.
type assignment struct {
	worker *worker
	id     string
	// ctx ends with the job, or the worker.
	ctx  context.Context
	stop context.CancelFunc

	// These are set before isReady.
	*Job
	kind   Kind
	queues map[workQueue]jetstream.Consumer
	// using is held for reading by each thread that uses the kind.
	using sync.RWMutex

	demand atomic.Pointer[heardDemand]
	busy   atomic.Int64

	// The worker's mutex guards these.
	isReady, isMerging, hasSucceeded bool
	refusal                          string
	pausedUntil                      time.Time
	pauses                           int // since a part last succeeded
}

type heardDemand struct {
	Demand
	at time.Time
}

// run takes the job on, and is then always ready to be its merger.
func (a *assignment) run() {
	if err := a.open(); err != nil {
		a.refuse(err)
		return
	}
	defer func() {
		a.using.Lock()
		defer a.using.Unlock()
		a.kind.Close()
		a.worker.Note("job %s: left", a.Name)
	}()
	a.worker.Note("job %s: joined", a.Name)
	a.update(func() {
		a.isReady = true
		close(a.worker.changed)
		a.worker.changed = make(chan struct{})
	})
	for a.ctx.Err() == nil {
		if lock := pull(a.ctx, a.queues[locks], max(a.pullTime(), pollTime)); lock != nil {
			a.hold(lock)
		}
	}
}

func (a *assignment) open() (err error) {
	defer recoverAs(&err)
	w := a.worker
	for wait := firstRetry / 10; ; wait = min(2*wait, pollTime) { // the record comes just after the lock
		a.Job, err = w.Job(a.ctx, nameOf(a.id))
		if err == nil && a.ID == a.id {
			break
		}
		if err != nil && !errors.Is(err, ErrNoJob) {
			return err
		}
		Sleep(a.ctx, wait)
	}
	a.MaxMemory = threadMemory(w.MaxMemory, w.Threads)
	if a.queues, err = a.consumers(a.ctx, parts, locks); err != nil {
		return err
	}
	if err := w.listen(a.ctx, demandSubject+a.id, a.hearDemand); err != nil {
		return err
	}
	a.kind, err = w.Open(a.ctx, a.Job)
	return err
}

func (a *assignment) hearDemand(msg *nats.Msg) {
	heard := &heardDemand{at: time.Now()}
	if json.Unmarshal(msg.Data, &heard.Demand) == nil {
		a.demand.Store(heard)
	}
}

func (a *assignment) update(change func()) {
	a.worker.mutex.Lock()
	defer a.worker.mutex.Unlock()
	change()
}

// refuse says why the worker cannot do a job, or cannot merge it.
func (a *assignment) refuse(err error) {
	if a.ctx.Err() == nil {
		refusal := failureOf("", err).Message
		a.update(func() { a.refusal = refusal })
		a.worker.Note("job %s: refused: %s", nameOf(a.id), refusal)
	}
}

// hold merges the job for as long as the lock is this worker's.
func (a *assignment) hold(lock jetstream.Msg) {
	a.update(func() { a.isMerging = true })
	release := keepAlive(lock, a.Lease)
	a.worker.Note("job %s: merging", a.Name)
	err := mergeJob(a.ctx, a.Job, a.kind)
	release()
	a.update(func() { a.isMerging = false })
	switch {
	case err == nil:
		a.stop()
	case errors.Is(err, ErrNoJob): // whoever removes it may die before the end
		_ = a.dropQueues(a.ctx, a.ID)
	case errors.Is(err, errConflict): // another has the lock, or has cancelled the job
	case a.ctx.Err() != nil:
		_ = lock.Nak()
	default:
		a.refuse(fmt.Errorf("cannot merge: %w", err))
		_ = lock.Nak()
		Sleep(a.ctx, a.Lease)
		a.update(func() { a.refusal = "" })
	}
}

// pullsPerLease sets how long a thread waits for a part before it looks at its other jobs.
const pullsPerLease = 30

func (a *assignment) pullTime() time.Duration { return min(a.Lease/pullsPerLease, time.Second) }

// doNext does the job's next part, and reports whether there was one.
func (a *assignment) doNext(waits bool) bool {
	a.using.RLock()
	defer a.using.RUnlock()
	if a.ctx.Err() != nil {
		Sleep(a.worker.ctx, time.Millisecond) // until the worker has dropped the job
		return false
	}
	var wait time.Duration
	if waits {
		wait = a.pullTime()
	}
	msg := pull(a.ctx, a.queues[parts], wait)
	if msg != nil {
		a.do(msg)
	}
	return msg != nil
}

// mostDoublings bounds a pause, to about a minute with the usual lease.
const mostDoublings = 6

// pause has the worker take no part of the job for a while, which doubles each time. So a part that fails only here
// soon goes to another worker.
func (a *assignment) pause() {
	a.update(func() {
		if time.Now().After(a.pausedUntil) {
			a.pausedUntil = time.Now().Add(2 * a.pullTime() << min(a.pauses, mostDoublings))
			a.pauses++
		}
	})
}

func (a *assignment) succeed() { a.update(func() { a.pauses, a.hasSucceeded = 0, true }) }
