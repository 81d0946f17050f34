package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A Task is a part that a thread has taken.
type Task struct {
	body  []byte
	start time.Time
	job   *assignment
	// heeded is the last demand that Ways has drawn lots on.
	heeded *heardDemand
}

// Read sets the body of the part.
func (t *Task) Read(body any) error { return json.Unmarshal(t.body, body) }

const (
	// A part is long after leastLongSlices, or a longShare of the job's time, but at most after mostLongSlices.
	// With less, it loses what its search has learned too often. With more, a worker's death loses more.
	leastLongSlices, mostLongSlices = 10, 300
	longShare                       = 10
	// A part is cut into at least leastWays for idle threads, and into longWays for being long. With fewer, the new
	// parts are soon cut again, and each cut costs the work that went before it. With more, they overlap more.
	leastWays, longWays = 4, 16
)

// Ways returns into how many parts a search should now be cut, or 0 if it should go on. One means that it should hand
// in what it has, if it can do that without loss. One goroutine may call it, several times a second.
func (t *Task) Ways() int {
	ran, slice, d := time.Since(t.start), t.job.Slice, t.job.demand.Load()
	if d == nil || d == t.heeded || time.Since(d.at) > t.job.Lease {
		return 0
	}
	t.heeded = d
	isLong := ran > min(max(d.Worked/longShare, leastLongSlices*slice), mostLongSlices*slice)
	switch {
	case ran < slice:
	case d.Queued == 0 && rand.IntN(max(1, d.Busy)) < d.Idle: // so about one part is cut for each idle thread
		return max(leastWays, 2*d.Idle/max(1, d.Busy))
	case isLong && d.Queued < d.Threads() && rand.IntN(d.Threads()) < longWays:
		return longWays
	}
	if isLong || d.Left > 0 && 2*ran > d.Left {
		return 1
	}
	return 0
}

// leavingTime is how long a worker that leaves tries to hand its parts back.
const leavingTime = 2 * time.Second

// do does a part, and hands in its outcome. If anything goes wrong with that, JetStream hands the part out again.
func (a *assignment) do(msg jetstream.Msg) {
	id := partOf(msg.Subject())
	o := outcome{Worker: a.worker.Name, Deliveries: 1}
	if meta, err := msg.Metadata(); err == nil {
		o.Deliveries = int(meta.NumDelivered)
	}
	if o.IsNeedless = o.Deliveries > 1 && a.isHeld(id); o.IsNeedless { // the other keeps the part alive
		_ = a.handIn(a.ctx, id, o) // it is only counted
		return
	}
	defer keepAlive(msg, a.Lease)()
	a.busy.Add(1)
	defer a.busy.Add(-1)

	ctx, release := a.holdPart(id)
	defer release()
	err := a.work(ctx, msg, &o)
	switch {
	case a.worker.ctx.Err() != nil: // with no result, the outcome hands the part back
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), leavingTime)
		defer cancel()
	case ctx.Err() != nil: // the job has ended, or the part is withdrawn
		return
	case err != nil:
		o.Failure = failureOf(o.Worker, err)
		release()
		ctx = a.ctx
	}
	switch {
	case a.handIn(ctx, id, o) != nil:
	case o.Failure == nil:
		a.succeed()
		_ = msg.Ack()
	case errors.Is(err, ErrGone), o.Deliveries > mostDeliveries: // the merger sends it anew if it is open
		_ = msg.Ack()
	default:
		a.worker.Note("job %s: a part has failed: %s", a.Name, o.Failure.Message)
		a.pause()
		_ = msg.NakWithDelay(a.pullTime()) // by then no other thread of this worker is waiting for it
	}
}

func (a *assignment) handIn(ctx context.Context, id string, o outcome) error {
	data, _ := json.Marshal(o) // it has only text and numbers
	return a.persist(ctx, func(ctx context.Context) error {
		_, err := a.js.Publish(ctx, outcomes.subject(a.ID, id), data)
		return err
	})
}

// holdPart returns a context that ends if a part is withdrawn. Until release is called, isHeld is true for that part.
// Both start only after a while, since most parts are too short for either to matter.
func (a *assignment) holdPart(id string) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(a.ctx)
	listening := time.AfterFunc(a.Lease/beatsPerLease, func() {
		_ = a.listen(ctx, partSubject+id, func(msg *nats.Msg) { // if that fails, the part may be done twice
			if msg.Reply == "" {
				cancel()
			} else {
				_ = msg.Respond(nil) // then the part is done twice
			}
		})
	})
	return ctx, func() {
		listening.Stop()
		cancel()
	}
}

// isHeld reports whether some thread is at a part. After an outage of the server, JetStream hands out every part again,
// though their workers are well. It asks twice, since those may still be connecting.
func (a *assignment) isHeld(id string) bool {
	_, err := a.conn.Request(partSubject+id, nil, a.pullTime())
	if errors.Is(err, nats.ErrNoResponders) {
		Sleep(a.ctx, a.pullTime())
		_, err = a.conn.Request(partSubject+id, nil, a.pullTime())
	}
	return err == nil
}

// work sets the result of an outcome.
func (a *assignment) work(ctx context.Context, msg jetstream.Msg, o *outcome) (err error) {
	defer recoverAs(&err)
	if o.Deliveries > mostDeliveries {
		const format = "a part was handed out %d times, and no worker finished it; it may be what ends them"
		return fmt.Errorf(format, mostDeliveries)
	}
	t := &Task{body: msg.Data(), start: time.Now(), job: a}
	result, err := a.kind.Work(ctx, t)
	if err != nil {
		return err
	}
	o.Took = time.Since(t.start)
	packed, err := a.Pack(ctx, result)
	if err == nil {
		o.Result = &packed
	}
	return err
}

// beatsPerLease is how often in a lease a worker says that it is still at work. All but one of them may be lost.
const beatsPerLease = 4

// keepAlive keeps JetStream from handing a message out again, until stop is called.
func keepAlive(msg jetstream.Msg, lease time.Duration) (stop func()) {
	quit := make(chan struct{})
	go func() {
		for beats := time.Tick(lease / beatsPerLease); ; {
			select {
			case <-beats:
				_ = msg.InProgress()
			case <-quit:
				return
			}
		}
	}()
	return func() { close(quit) }
}
