package queue_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/testbed"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A counter is a kind whose parts are the numbers below some total. Its state says how often each has been merged.
type counter struct {
	total int
	// work may hold a part up, or fail it. The part numbered total is a spare one, if there is any.
	work     func(ctx context.Context, number int) error
	hasSpare bool
}

type counts struct {
	Dealt  int
	Merged []int
	kind   *counter
}

func (c *counter) open(context.Context, *queue.Job) (queue.Kind, error) { return c, nil }

func (c *counter) Close() {}

func (c *counter) Work(ctx context.Context, t *queue.Task) (any, error) {
	var number int
	if err := t.Read(&number); err != nil || c.work == nil {
		return number, err
	}
	return number, c.work(ctx, number)
}

func (c *counter) Merge(context.Context) (queue.Merge, error) {
	return &counts{Merged: make([]int, c.total), kind: c}, nil
}

func (c *counts) Deal(d queue.Demand) (parts []queue.Part) {
	if c.Dealt == 0 && c.kind.hasSpare {
		parts = []queue.Part{{Body: c.kind.total, IsSpare: true}}
	}
	for ; len(parts) < d.Wanted() && c.Dealt < len(c.Merged); c.Dealt++ {
		parts = append(parts, queue.Part{Body: c.Dealt})
	}
	return parts
}

func (c *counts) Take(_ context.Context, r queue.Result) (queue.Taken, error) {
	var part, result int
	err := r.Read(&part, &result)
	c.Merged[result]++
	return queue.Taken{}, err
}

func (c *counts) Progress() queue.Progress { return queue.Progress{} }
func (c *counts) IsOver() bool             { return !slices.Contains(c.Merged, 0) }

func submit(b *testbed.Testbed, name string, lease time.Duration) *queue.Job {
	j, err := b.Draft(b.Context, name, queue.Settings{Lease: lease, Slice: time.Second})
	b.Check(err)
	b.Check(j.Start(b.Context, "plan"))
	return j
}

func checkEachOnce(t *testing.T, b *testbed.Testbed, j *queue.Job, total int) *queue.Record {
	t.Helper()
	b.Ended(j)
	var c counts
	r, err := j.State(b.Context, &c)
	if err != nil || r.State != queue.Done || !slices.Equal(c.Merged, slices.Repeat([]int{1}, total)) {
		t.Fatalf("the job is %s (%v, %v), with the counts %v", r.State, r.Cause, err, c.Merged)
	}
	return r
}

// With the first lock and a second one, two workers merge at once. Each part and each outcome also comes twice.
func TestAPartCountsOnceWhateverIsRepeated(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	const total = 120
	j := submit(b, "twice", queue.LeastLease)
	var echoes atomic.Int64
	for _, subjects := range []string{"vida.parts.>", "vida.outcomes.>"} {
		_, err := b.JetStream.Conn().Subscribe(subjects, func(msg *nats.Msg) {
			if msg.Reply != "" { // else it is an echo
				echoes.Add(1)
				_ = b.JetStream.Conn().Publish(msg.Subject, msg.Data)
			}
		})
		b.Check(err)
	}
	_, err := b.JetStream.Publish(b.Context, "vida.locks."+j.ID+".lock", nil)
	b.Check(err)
	for range 3 {
		b.Worker(2, (&counter{total: total}).open)
	}
	checkEachOnce(t, b, j, total)
	if echoes.Load() < 2*total {
		t.Errorf("only %d messages were repeated", echoes.Load())
	}
}

func TestWhatTheQueuesLoseIsSentAgain(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "lost", queue.LeastLease)
	stream, err := b.JetStream.Stream(b.Context, "vida_parts")
	b.Check(err)
	var purged atomic.Bool
	b.Worker(1, (&counter{total: 10, work: func(ctx context.Context, _ int) error {
		if purged.Swap(true) {
			return nil
		}
		return stream.Purge(ctx)
	}}).open)
	checkEachOnce(t, b, j, 10)
}

// The lease is longer than the test may take, so nothing here can wait for it.
func TestAWorkerThatLeavesHandsItsPartsAndItsLockBack(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "left", 2*testbed.Limit)
	var begun atomic.Int64
	leave := b.Worker(2, (&counter{total: 10, work: func(ctx context.Context, _ int) error {
		begun.Add(1)
		<-ctx.Done()
		return ctx.Err()
	}}).open)
	b.Await("two parts", func() bool { return begun.Load() == 2 })
	leave()
	time.Sleep(3 * time.Second) // its last pulls have expired, as they would with its connection
	b.Worker(1, (&counter{total: 10}).open)
	if r := checkEachOnce(t, b, j, 10); r.Failures > 0 {
		t.Errorf("leaving counts as a failure: %v", r.Recent)
	}
}

func TestAPartMayOutlastItsLease(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	const lease = 2 * time.Second
	j := submit(b, "slow", lease)
	var runs atomic.Int64
	b.Worker(2, (&counter{total: 1, work: func(ctx context.Context, _ int) error {
		runs.Add(1)
		queue.Sleep(ctx, 2*lease)
		return nil
	}}).open)
	if checkEachOnce(t, b, j, 1); runs.Load() != 1 {
		t.Errorf("the part was run %d times", runs.Load())
	}
}

// The test has JetStream hand a part out again and again while its worker is well, as it does after an outage.
func TestAPartThatIsStillHeldIsNotDoneAgain(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	const lease, outages = 2 * time.Second, 14
	j := submit(b, "held", lease)
	var replies atomic.Pointer[string]
	_, err := b.JetStream.Conn().Subscribe("$JS.ACK.>", func(msg *nats.Msg) {
		if strings.Contains(msg.Subject, ".vida_parts.") {
			replies.Store(&msg.Subject)
		}
	})
	b.Check(err)
	var runs atomic.Int64
	kind := &counter{total: 1, work: func(ctx context.Context, _ int) error {
		if runs.Add(1) == 1 {
			<-ctx.Done()
		}
		return ctx.Err()
	}}
	leave := b.Worker(3, kind.open)
	b.Await("a sign of life", func() bool { return replies.Load() != nil })
	time.Sleep(lease / 4) // it listens from about then
	outcomes, err := b.JetStream.Conn().SubscribeSync("vida.outcomes.>")
	b.Check(err)
	for range outages {
		b.Check(b.JetStream.Conn().Publish(*replies.Load(), []byte("-NAK")))
		_, err := outcomes.NextMsgWithContext(b.Context)
		b.Check(err)
	}
	if runs.Load() != 1 {
		t.Errorf("the part is being done %d times", runs.Load())
	}
	leave()
	b.Worker(1, kind.open)
	checkEachOnce(t, b, j, 1)
}

func TestAPartThatAlwaysFailsEndsTheJob(t *testing.T) {
	t.Parallel()
	for cause, fail := range map[string]func() error{
		"it is broken": func() error { return errors.New("it is broken") },
		"a fault in":   func() error { panic("out of range") },
	} {
		b := testbed.New(t)
		j := submit(b, "broken", queue.LeastLease)
		var tries atomic.Int64
		b.Worker(2, (&counter{total: 10, work: func(_ context.Context, number int) error {
			if number != 7 {
				return nil
			}
			tries.Add(1)
			return fail()
		}}).open)
		r := b.Ended(j)
		if r.State != queue.Failed || !strings.Contains(r.Cause.String(), cause) || tries.Load() > 12 {
			t.Errorf("after %d tries, the job is %s: %v", tries.Load(), r.State, r.Cause)
		}
	}
}

func TestOneBrokenWorkerDoesNotEndTheJob(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	const total, manyFailures = 30, 7
	j := submit(b, "mixed", queue.LeastLease)
	var failures, begun atomic.Int64
	b.Worker(1, (&counter{total: total, work: func(ctx context.Context, _ int) error {
		begun.Add(1)
		for failures.Load() < manyFailures && ctx.Err() == nil { // it is busy while the other keeps failing one part
			queue.Sleep(ctx, 10*time.Millisecond)
		}
		return nil
	}}).open)
	b.Await("the good worker to be busy", func() bool { return begun.Load() > 0 })
	b.Worker(1, (&counter{total: total, work: func(context.Context, int) error {
		failures.Add(1)
		return errors.New("it is broken")
	}}).open)
	if r := checkEachOnce(t, b, j, total); r.Failures < manyFailures-1 {
		t.Errorf("%d failures were counted", r.Failures)
	}
}

func TestAJobDoesWithoutASparePartThatFails(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "spare", queue.LeastLease)
	b.Worker(2, (&counter{total: 1, hasSpare: true, work: func(ctx context.Context, number int) error {
		if number == 1 {
			return errors.New("it is broken")
		}
		for ; ; queue.Sleep(ctx, 10*time.Millisecond) {
			if r, err := j.Record(ctx); err != nil || r.Failures > 0 && r.OpenParts == 1 {
				return err
			}
		}
	}}).open)
	checkEachOnce(t, b, j, 1)
}

// The test takes the part again and again, and never answers, as workers would that it kills.
func TestAPartThatKillsItsWorkersEndsTheJob(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "deadly", time.Minute)
	kind := &counter{total: 1}
	b.Worker(0, kind.open) // it only merges
	consumer, err := b.JetStream.Consumer(b.Context, "vida_parts", j.ID)
	b.Check(err)
	for range 12 {
		msg, err := consumer.Next(jetstream.FetchContext(b.Context))
		b.Check(err)
		b.Check(msg.Nak())
	}
	b.Worker(1, kind.open)
	if r := b.Ended(j); r.State != queue.Failed || !strings.Contains(r.Cause.String(), "handed out 12 times") {
		t.Errorf("the job is %s: %v", r.State, r.Cause)
	}
}

func TestCancellingStopsTheWorkersAndRemovingLeavesNothing(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j, other := submit(b, "job", time.Minute), submit(b, "job_2", time.Minute)
	var running atomic.Int64
	b.Worker(1, func(_ context.Context, taken *queue.Job) (queue.Kind, error) {
		if taken.ID == other.ID {
			return nil, errors.New("not this one")
		}
		return &counter{total: 10, work: func(ctx context.Context, _ int) error {
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return ctx.Err()
		}}, nil
	})
	b.Await("a part", func() bool { return running.Load() == 1 })
	_, err := queue.Shelve(b.Context, j, "key", new(1))
	b.Check(err)
	if r, err := j.Cancel(b.Context); err != nil || r.State != queue.Cancelled {
		t.Fatalf("%+v, %v", r, err)
	}
	b.Await("the part to stop", func() bool { return running.Load() == 0 })

	b.Check(b.Remove(b.Context, "job"))
	if err := b.Remove(b.Context, "job"); !errors.Is(err, queue.ErrNoJob) {
		t.Errorf("removing it again gave %v", err)
	}
	if _, err := b.Draft(b.Context, "job_2", queue.Settings{}); !errors.Is(err, queue.ErrExists) {
		t.Errorf("the other job's name gave %v", err)
	}
	b.Check(other.Abandon(b.Context))
	const markerBytes = 200 // of the two deletions
	for stream := range b.JetStream.ListStreams(b.Context).Info() {
		if name := stream.Config.Name; strings.HasPrefix(name, "OBJ_") || stream.State.Bytes > markerBytes {
			t.Errorf("%s is left, with %d messages", name, stream.State.Msgs)
		}
	}
}

func TestAPayloadMayBeOfAnySize(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "large", time.Minute)
	const segment = 4 << 20
	for _, size := range []int{0, 1, 3000, 100_000, segment, segment + 1} {
		data := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{1}).Read(data)
		var got bytes.Buffer
		stored, err := j.Put(b.Context, bytes.NewReader(data))
		b.Check(errors.Join(err, j.Get(b.Context, stored, &got)))
		var value []byte
		packed, err := j.Pack(b.Context, data[:size/16])
		b.Check(errors.Join(err, j.Unpack(b.Context, packed, &value)))
		if !bytes.Equal(got.Bytes(), data) || !bytes.Equal(value, data[:size/16]) {
			t.Errorf("%d bytes came back changed", size)
		}
		stored.Size++
		if err := j.Get(b.Context, stored, io.Discard); err == nil {
			t.Errorf("%d bytes passed for one more", size)
		}
	}
	gone := queue.Payload{Object: "x", Segments: 1, Size: 1}
	if err := j.Get(b.Context, gone, io.Discard); !errors.Is(err, queue.ErrGone) {
		t.Errorf("an object that is not there gave %v", err)
	}
	j.MaxMemory = 1 << 20
	if _, err := j.Bytes(b.Context, queue.Payload{Size: 1 << 30}); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("a gigabyte gave %v", err)
	}
}

func TestTheFirstValueOnAShelfStays(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(b, "shelf", time.Minute)
	for _, value := range []int{1, 2} {
		if kept, err := queue.Shelve(b.Context, j, "key", &value); err != nil || *kept != 1 {
			t.Errorf("after %d, the shelf has %v, %v", value, kept, err)
		}
	}
}
