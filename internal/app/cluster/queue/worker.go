package queue

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// WorkerOptions says how a worker works. No job can change that.
type WorkerOptions struct {
	Name, Version string
	// Threads is how many parts it does at once. They share MaxMemory.
	Threads   int
	MaxMemory int64
	// Only, if set, is the ID of the one job to work on.
	Only string
	// Open returns the kind of a job, whose MaxMemory is that of one thread. With an error, the job is refused.
	Open func(ctx context.Context, j *Job) (Kind, error)
	// Note is told what the worker does, and LastTrouble returns what it has lately had with the server.
	Note        func(format string, args ...any)
	LastTrouble func() string
}

// A worker does parts of all the jobs that it can, by turns.
type worker struct {
	*Cluster
	WorkerOptions
	ctx   context.Context
	group sync.WaitGroup

	mutex sync.Mutex
	jobs  []*assignment
	// changed is closed, and replaced, when a job has become ready.
	changed chan struct{}
}

// pollTime is how often a worker asks which jobs there are, in case it has missed a signal.
const pollTime = 2 * time.Second

// Work runs a worker until ctx ends. Then it hands back what it has not finished.
func (c *Cluster) Work(ctx context.Context, opts WorkerOptions) error {
	ctx, stop := context.WithCancel(ctx)
	w := &worker{Cluster: c, WorkerOptions: opts, ctx: ctx, changed: make(chan struct{})}
	defer func() { _ = c.conn.FlushTimeout(leavingTime) }() // the last acknowledgements
	defer w.group.Wait()
	defer stop()

	signals := make(chan struct{}, 1)
	wake := func(*nats.Msg) {
		select {
		case signals <- struct{}{}:
		default:
		}
	}
	if err := cmp.Or(c.listen(ctx, rollCall, w.answerRollCall), c.listen(ctx, jobsChanged, wake)); err != nil {
		return err
	}
	for thread := range opts.Threads {
		w.group.Go(func() { w.runThread(thread) })
	}
	for {
		if err := w.persist(ctx, w.followJobs); err != nil {
			return err
		}
		select {
		case <-signals:
		case <-time.After(pollTime):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// followJobs takes on the jobs that have a lock, and stops those that have none any more.
func (w *worker) followJobs(ctx context.Context) error {
	subjects, err := w.subjects(ctx, locks.stream(), locks.subject(cmp.Or(w.Only, "*"), "*"))
	if err != nil {
		return err
	}
	running := map[string]bool{}
	for subject := range subjects {
		running[strings.Split(subject, ".")[2]] = true
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.jobs = slices.DeleteFunc(w.jobs, func(a *assignment) bool {
		hasEnded := !running[a.id]
		if hasEnded {
			a.stop()
		}
		delete(running, a.id)
		return hasEnded
	})
	for id := range running {
		a := &assignment{worker: w, id: id}
		a.ctx, a.stop = context.WithCancel(w.ctx)
		w.jobs = append(w.jobs, a)
		w.group.Go(a.run)
	}
	return nil
}

// ready returns the jobs whose parts may be taken now, and what is closed when there is a new one.
func (w *worker) ready() (jobs []*assignment, changed <-chan struct{}) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, a := range w.jobs {
		if a.isReady && time.Now().After(a.pausedUntil) {
			jobs = append(jobs, a)
		}
	}
	return jobs, w.changed
}

// runThread does one part after another. The jobs take turns, but one that has no part waiting holds up no other.
func (w *worker) runThread(turn int) {
	for ; w.ctx.Err() == nil; turn++ {
		jobs, changed := w.ready()
		if len(jobs) == 0 {
			select {
			case <-changed:
			case <-time.After(firstRetry): // a pause may have ended
			case <-w.ctx.Done():
			}
			continue
		}
		hasWorked := false
		for i := 0; i < len(jobs) && len(jobs) > 1 && !hasWorked; i++ {
			hasWorked = jobs[(turn+i)%len(jobs)].doNext(false)
		}
		if !hasWorked {
			jobs[turn%len(jobs)].doNext(true)
		}
	}
}

// pull returns the next message of a consumer, or nil if none comes within some time, which may be 0.
func pull(ctx context.Context, from jetstream.Consumer, wait time.Duration) jetstream.Msg {
	var batch jetstream.MessageBatch
	var err error
	if wait == 0 {
		batch, err = from.FetchNoWait(1)
	} else {
		batch, err = from.Fetch(1, jetstream.FetchMaxWait(wait))
	}
	if err == nil {
		select {
		case msg := <-batch.Messages():
			if msg != nil {
				return msg
			}
			err = batch.Error()
		case <-ctx.Done():
			go handBack(batch)
		}
	}
	if err != nil { // the worker's look at the jobs tells what is wrong
		Sleep(ctx, wait)
	}
	return nil
}

// handBack returns whatever comes of a pull that is no longer wanted.
func handBack(batch jetstream.MessageBatch) {
	for msg := range batch.Messages() {
		_ = msg.Nak()
	}
}
