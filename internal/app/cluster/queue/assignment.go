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

// An engagement is a worker's dealing with one job.
type engagement struct {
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
func (e *engagement) run() {
	if err := e.open(); err != nil {
		e.refuse(err)
		return
	}
	defer func() {
		<-e.ctx.Done()
		e.using.Lock()
		defer e.using.Unlock()
		e.kind.Close()
		e.worker.Note("job %s: left", e.Name)
	}()
	e.worker.Note("job %s: joined", e.Name)
	e.update(func() {
		e.isReady = true
		close(e.worker.changed)
		e.worker.changed = make(chan struct{})
	})
	for e.ctx.Err() == nil {
		if token := pull(e.ctx, e.queues[tokens], max(e.pullTime(), pollTime)); token != nil {
			e.hold(token)
		}
	}
}

func (e *engagement) open() (err error) {
	defer recoverAs(&err)
	w := e.worker
	for wait := firstRetry / 10; ; wait = min(2*wait, pollTime) { // the record comes just after the token
		e.Job, err = w.Job(e.ctx, nameOf(e.id))
		if err == nil && e.ID == e.id {
			break
		}
		if err != nil && !errors.Is(err, ErrNoJob) {
			return err
		}
		Sleep(e.ctx, wait)
	}
	e.MaxMemory = threadMemory(w.MaxMemory, w.Threads)
	if e.queues, err = e.consumers(e.ctx, parts, tokens); err != nil {
		return err
	}
	subscription, err := w.conn.Subscribe(demandSubject+e.id, e.hearDemand)
	if err != nil {
		return err
	}
	context.AfterFunc(e.ctx, func() { _ = subscription.Unsubscribe() })
	e.kind, err = w.Open(e.ctx, e.Job)
	return err
}

func (e *engagement) hearDemand(msg *nats.Msg) {
	heard := &heardDemand{at: time.Now()}
	if json.Unmarshal(msg.Data, &heard.Demand) == nil {
		e.demand.Store(heard)
	}
}

func (e *engagement) update(change func()) {
	e.worker.mutex.Lock()
	defer e.worker.mutex.Unlock()
	change()
}

// refuse says why the worker cannot do a job, or cannot merge it.
func (e *engagement) refuse(err error) {
	if e.ctx.Err() == nil {
		refusal := failureOf("", err).Message
		e.update(func() { e.refusal = refusal })
		e.worker.Note("job %s: refused: %s", nameOf(e.id), refusal)
	}
}

// hold merges the job for as long as the token is this worker's.
func (e *engagement) hold(token jetstream.Msg) {
	e.update(func() { e.isMerging = true })
	release := keepAlive(token, e.Lease)
	e.worker.Note("job %s: merging", e.Name)
	err := mergeJob(e.ctx, e.Job, e.kind)
	release()
	e.update(func() { e.isMerging = false })
	switch {
	case err == nil:
		e.stop()
	case errors.Is(err, ErrNoJob): // whoever removes it may die before the end
		_ = e.dropQueues(e.ctx, e.ID)
	case errors.Is(err, errConflict): // another has the token, or has cancelled the job
	case e.ctx.Err() != nil:
		_ = token.Nak()
	default:
		e.refuse(fmt.Errorf("cannot merge: %w", err))
		_ = token.Nak()
		Sleep(e.ctx, e.Lease)
		e.update(func() { e.refusal = "" })
	}
}

// pullsPerLease sets how long a thread waits for a part before it looks at its other jobs.
const pullsPerLease = 30

func (e *engagement) pullTime() time.Duration { return min(e.Lease/pullsPerLease, time.Second) }

// doNext does the job's next part, and reports whether there was one.
func (e *engagement) doNext(waits bool) bool {
	e.using.RLock()
	defer e.using.RUnlock()
	if e.ctx.Err() != nil {
		Sleep(e.worker.ctx, time.Millisecond) // until the worker has dropped the job
		return false
	}
	var wait time.Duration
	if waits {
		wait = e.pullTime()
	}
	msg := pull(e.ctx, e.queues[parts], wait)
	if msg != nil {
		e.do(msg)
	}
	return msg != nil
}

// mostDoublings bounds a pause, to about a minute with the usual lease.
const mostDoublings = 6

// pause has the worker take no part of the job for a while, which doubles each time. So a part that fails only here
// soon goes to another worker.
func (e *engagement) pause() {
	e.update(func() {
		if time.Now().After(e.pausedUntil) {
			e.pausedUntil = time.Now().Add(2 * e.pullTime() << min(e.pauses, mostDoublings))
			e.pauses++
		}
	})
}

func (e *engagement) succeed() { e.update(func() { e.pauses, e.hasSucceeded = 0, true }) }
