package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// gatherTime is how long a merger gathers outcomes before it stores the ledger. With less, it does little else.
	// With more, threads run out of parts while a job is young and its parts are small.
	gatherTime = 50 * time.Millisecond
	// mostGathered bounds the outcomes of one round, and so their memory, to about 50 MB.
	mostGathered = 2000
	// demandTime is how often the workers are told the demand.
	demandTime = 250 * time.Millisecond
	// idleTime is how often the record is stored while no outcome comes, to keep its time of work.
	idleTime = 5 * time.Second
	// markTime is the least time that a rate is taken over, once a job has run for that long.
	markTime = 15 * time.Second
)

// A merger is the one who holds a job's lock.
type merger struct {
	*Job
	*ledger
	merge    Merge
	record   *Record
	revision uint64
	queues   map[workQueue]jetstream.Consumer

	// These wait for the next storing of the ledger.
	isChanged         bool
	rest              []Part
	unsent, withdrawn []string // by ID
	spent             []Payload
	gathered          []jetstream.Msg

	ticked, stored, announced, checked time.Time
}

// mergeJob merges until the job has ended, and then takes it off the queues.
func mergeJob(ctx context.Context, j *Job, kind Kind) error {
	m := &merger{Job: j, ticked: time.Now(), stored: time.Now()}
	defer func() { // the next merger need not wait for the lease
		for _, msg := range m.gathered {
			_ = msg.Nak()
		}
	}()
	var err error
	m.record, m.revision, m.ledger, err = j.readLedger(ctx)
	if err == nil && m.record.State == Running {
		err = m.begin(ctx, kind)
	}
	for err == nil && m.record.State == Running {
		err = m.round(ctx)
	}
	if err != nil {
		return err
	}
	// Once the lock is gone, this worker may leave the job and so end ctx, with the last consumer still to be deleted.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTime)
	defer cancel()
	return j.dropQueues(ctx, j.ID)
}

func (m *merger) begin(ctx context.Context, kind Kind) (err error) {
	defer recoverAs(&err)
	m.merge, err = kind.Merge(ctx)
	if err == nil && m.ledger.State != nil {
		err = json.Unmarshal(m.ledger.State, m.merge)
	}
	if err != nil {
		return err
	}
	m.queues, err = m.consumers(ctx, parts, outcomes)
	return err
}

func (j *Job) consumers(ctx context.Context, queues ...workQueue) (map[workQueue]jetstream.Consumer, error) {
	consumers := map[workQueue]jetstream.Consumer{}
	return consumers, j.persist(ctx, func(ctx context.Context) (err error) {
		for _, q := range queues {
			if consumers[q], err = j.js.Consumer(ctx, q.stream(), j.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// round takes the outcomes that have come, stores the ledger, and sends the parts that are new in it.
func (m *merger) round(ctx context.Context) error {
	if time.Since(m.checked) > m.Lease {
		if err := m.resendLost(ctx); err != nil {
			return err
		}
	}
	if err := m.gather(ctx); err != nil {
		return err
	}
	if err := m.deal(ctx); err != nil {
		return err
	}
	m.keepTime()
	// Even an outcome that changes nothing calls for that, since only the storing shows that this ledger is the last.
	if m.isChanged || m.gathered != nil || m.record.State != Running || time.Since(m.stored) > idleTime {
		if err := m.store(ctx); err != nil {
			return err
		}
	}
	if m.record.State == Running {
		if err := cmp.Or(m.send(ctx, m.unsent), m.withdraw(ctx)); err != nil {
			return err
		}
	}
	for _, msg := range m.gathered {
		_ = msg.Ack() // if that is lost, the outcome comes again, and its part is closed
	}
	for _, p := range m.spent {
		m.discard(ctx, p)
	}
	m.unsent, m.withdrawn, m.gathered, m.spent = nil, nil, nil, nil
	return nil
}

func (m *merger) gather(ctx context.Context) error {
	if len(m.Open) == 0 {
		return nil
	}
	batch, err := m.queues[outcomes].Fetch(min(len(m.Open), mostGathered), jetstream.FetchMaxWait(gatherTime))
	if err != nil { // the request for the demand will say why
		Sleep(ctx, gatherTime)
		return ctx.Err()
	}
	for msg := range batch.Messages() {
		m.gathered = append(m.gathered, msg)
	}
	for _, msg := range m.gathered {
		var o outcome
		if json.Unmarshal(msg.Data(), &o) != nil { // resendLost will see that the part has no outcome
			continue
		}
		if err := m.take(ctx, partOf(msg.Subject()), o); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// partOf returns the ID at the end of a subject.
func partOf(subject string) string { return subject[strings.LastIndexByte(subject, '.')+1:] }

// deal opens the parts that are called for, and tells the workers how things then stand.
func (m *merger) deal(ctx context.Context) error {
	if m.record.State != Running {
		return nil
	}
	var info *jetstream.ConsumerInfo
	err := m.persist(ctx, func(ctx context.Context) (err error) {
		info, err = m.queues[parts].Info(ctx)
		return err
	})
	if err != nil {
		return err
	}
	demand := Demand{Idle: info.NumWaiting, Busy: info.NumAckPending, Worked: m.record.Worked}
	// The queue may also hold copies, and parts that have been closed. Those must not keep the next from being dealt.
	demand.Queued = min(int(info.NumPending)+len(m.unsent), len(m.Open)) + len(m.rest)
	if m.Timeout > 0 {
		demand.Left = max(1, m.Timeout-m.record.Worked)
	}
	dealt := m.merge.Deal(demand)
	for _, part := range slices.Concat(dealt, m.rest) {
		body, err := json.Marshal(part.Body)
		if err != nil {
			return err
		}
		m.open(&openPart{Body: body, IsSpare: part.IsSpare})
	}
	m.rest = nil

	switch {
	case m.merge.IsOver():
		m.record.State = Done
	case len(m.Open) == 0:
		m.record.State = Failed
		m.record.Cause = &Failure{Message: "a fault in Vida: its parts do not cover the job; please report this"}
	case time.Since(m.announced) > min(demandTime, m.Slice):
		demand.Queued += len(dealt)
		data, _ := json.Marshal(demand) // it has only numbers
		m.signal(demandSubject+m.ID, data)
		m.announced = time.Now()
	}
	return nil
}

// keepTime adds the time of a round to that of the work, and ends the job at its limit.
func (m *merger) keepTime() {
	r := m.record
	r.Worked += min(time.Since(m.ticked), m.Lease) // after that, the merger or the server has been away
	m.ticked = time.Now()
	if r.State == Running && r.Timeout > 0 && r.Worked >= r.Timeout {
		r.State = TimedOut
	}
}

// store writes the ledger and the record, which takes effect at once and whole, or not at all.
func (m *merger) store(ctx context.Context) (err error) {
	r := m.record
	if m.isChanged || r.Ledger.Size == 0 {
		m.spent = append(m.spent, r.Ledger)
		if m.ledger.State, err = json.Marshal(m.merge); err != nil {
			return err
		}
		if r.Ledger, err = m.Pack(ctx, m.ledger); err != nil {
			return err
		}
	}
	r.Progress, r.OpenParts = m.merge.Progress(), len(m.Open)
	if r.Worked-r.Marks[1].Worked > markTime && r.Progress.Share != r.Marks[1].Share {
		r.Marks = [2]Mark{r.Marks[1], {r.Worked, r.Progress.Share, r.Progress.Done}}
	}
	m.revision, err = m.write(ctx, r, m.revision)
	m.isChanged, m.stored = false, time.Now()
	return err
}

// send puts open parts in their queue.
func (m *merger) send(ctx context.Context, ids []string) error {
	for group := range slices.Chunk(ids, mostGathered) {
		left := map[string]bool{}
		for _, id := range group {
			left[id] = m.Open[id] != nil
		}
		if err := m.persist(ctx, func(ctx context.Context) error { return m.sendOnce(ctx, group, left) }); err != nil {
			return err
		}
	}
	return nil
}

// sendOnce sends those of some parts that are left, and strikes off each that is stored.
func (m *merger) sendOnce(ctx context.Context, ids []string, left map[string]bool) (err error) {
	receipts := map[string]jetstream.PubAckFuture{}
	for _, id := range ids {
		if left[id] {
			if receipts[id], err = m.js.PublishAsync(parts.subject(m.ID, id), m.Open[id].Body); err != nil {
				return err
			}
		}
	}
	for id, receipt := range receipts {
		select {
		case <-receipt.Ok():
			left[id] = false
		case err = <-receipt.Err():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}

// withdraw takes the parts that are no longer open out of their queue, and stops whoever is at them.
func (m *merger) withdraw(ctx context.Context) error {
	for _, id := range m.withdrawn {
		m.signal(partSubject+id, nil)
		err := m.persist(ctx, func(ctx context.Context) error {
			return m.purge(ctx, parts.stream(), parts.subject(m.ID, id))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// resendLost sends the open parts that are in neither queue, as when a merger has died between storing and sending.
// A part leaves its queue only once its outcome is in the other, so it is not missed if they are read in that order.
func (m *merger) resendLost(ctx context.Context) error {
	lost := maps.Clone(m.Open)
	for _, q := range []workQueue{parts, outcomes} {
		err := m.persist(ctx, func(ctx context.Context) error {
			subjects, err := m.subjects(ctx, q.stream(), q.subject(m.ID, "*"))
			for subject := range subjects {
				delete(lost, partOf(subject))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	m.checked = time.Now()
	if len(lost) > 0 { // a merger that has been replaced has an old ledger
		if _, revision, err := m.read(ctx); err != nil || revision != m.revision {
			return errors.Join(err, errConflict)
		}
	}
	return m.send(ctx, slices.Collect(maps.Keys(lost)))
}
