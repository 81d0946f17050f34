package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/text"
)

// A ledger has the open parts of a job, by their IDs, and the state of its Merge.
// An ID is random, so no outcome can be taken for that of another part, whatever a merger did before it died.
type ledger struct {
	Open  map[string]*openPart `json:"open"`
	State json.RawMessage      `json:"state"`
}

type openPart struct {
	Body     json.RawMessage `json:"body"`
	IsSpare  bool            `json:"spare,omitempty"`
	Failures int             `json:"failures,omitempty"`
	// FailedOn names the workers on which it has failed.
	FailedOn []string `json:"failed_on,omitempty"`
	// Needless counts its deliveries that found a worker still at it, as after an outage of the server.
	Needless int `json:"needless,omitempty"`
}

// An outcome is a worker's message about a part. If it says nothing else, it hands the part back.
type outcome struct {
	Worker string `json:"worker"`
	// Deliveries is how often JetStream has handed the part out.
	Deliveries int           `json:"deliveries"`
	Took       time.Duration `json:"took,omitempty"`
	Result     *Payload      `json:"result,omitempty"`
	Failure    *Failure      `json:"failure,omitempty"`
	// IsNeedless says that the part is left to another, who is still at it.
	IsNeedless bool `json:"needless,omitempty"`
}

const (
	// A part is given up after mostFailures, if those were on mostWorkers, or no other could try it. With fewer, a
	// passing fault or a small machine could end a job that the others would finish. With more, one that cannot be
	// done is slow to say so.
	mostFailures, mostWorkers = 5, 3
	// mostDeliveries is how often a part may be handed out, since it may be what kills its workers. With fewer, a part
	// that runs for days on machines that come and go would be blamed for them.
	mostDeliveries = 12
	// A record keeps recentFailures, of up to failureLetters each.
	recentFailures, failureLetters = 5, 400
)

func failureOf(worker string, err error) *Failure {
	message := fmt.Sprintf("%.*s", failureLetters, text.Printable(err.Error()))
	return &Failure{Worker: worker, Message: message, IsMemory: errors.Is(err, budget.ErrMemory)}
}

// take applies an outcome to the ledger. An error leaves the merger of no use.
func (m *merger) take(ctx context.Context, id string, o outcome) error {
	part := m.Open[id]
	if part == nil || m.record.State != Running { // it has been counted, or comes too late
		return nil
	}
	m.isChanged = true
	switch {
	case o.IsNeedless:
		part.Needless++
		return nil
	case o.Deliveries > mostDeliveries && o.Deliveries-part.Needless <= mostDeliveries && o.Failure != nil:
		m.reopen(id) // the worker has not tried it, but could not know of those
		return nil
	case o.Failure != nil:
		return m.fail(ctx, id, *o.Failure, o.Deliveries > mostDeliveries)
	}
	silences := min(o.Deliveries, mostDeliveries) - 1 - part.Failures - part.Needless
	for range silences {
		m.noteFailure(Failure{Message: "a worker fell silent, and its part was handed out again"})
	}
	if o.Result == nil {
		m.reopen(id)
		return nil
	}
	return m.close(ctx, id, o)
}

// close takes the result of an open part, unless the job's Merge refuses it.
func (m *merger) close(ctx context.Context, id string, o outcome) error {
	taken, err := m.takeResult(ctx, m.Open[id], o)
	if errors.Is(err, budget.ErrMemory) {
		if most, _ := m.MostMemory(ctx); most > m.MaxMemory { // then it is for another to merge
			return err
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return m.fail(ctx, m.reopen(id), *failureOf(o.Worker, err), false)
	}
	delete(m.Open, id)
	if o.Deliveries > 1 { // another worker may be at it too
		m.withdrawn = append(m.withdrawn, id)
	}
	if taken.EndsOthers {
		m.withdrawn = slices.AppendSeq(m.withdrawn, maps.Keys(m.Open))
		m.rest = nil
		clear(m.Open)
	}
	m.record.ClosedParts++
	m.spent = append(append(m.spent, *o.Result), taken.Spent...)
	m.rest = append(m.rest, taken.Parts...)
	if m.merge.IsOver() {
		m.record.State = Done
	}
	return nil
}

func (m *merger) takeResult(ctx context.Context, part *openPart, o outcome) (_ Taken, err error) {
	defer recoverAs(&err)
	result, err := m.Bytes(ctx, *o.Result)
	if err != nil {
		return Taken{}, err
	}
	return m.merge.Take(ctx, Result{part.Body, result, o.Took})
}

// recoverAs turns a panic into an error, so that one bad part cannot end a worker.
func recoverAs(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("a fault in Vida: %v; please report this", fault)
	}
}

// open adds a part to the ledger, to be sent once that is stored.
func (m *merger) open(part *openPart) (id string) {
	id = rand.Text()
	m.Open[id] = part
	m.unsent = append(m.unsent, id)
	m.isChanged = true
	return id
}

// reopen gives a part a new ID, under which it is sent anew.
func (m *merger) reopen(id string) string {
	part := m.Open[id]
	delete(m.Open, id)
	m.withdrawn = append(m.withdrawn, id)
	part.Needless = 0
	return m.open(part)
}

// fail counts a failure of a part. After the last one, the job fails too, unless it can do without the part.
func (m *merger) fail(ctx context.Context, id string, f Failure, isLast bool) error {
	m.noteFailure(f)
	part := m.Open[id]
	part.Failures++
	if !slices.Contains(part.FailedOn, f.Worker) {
		part.FailedOn = append(part.FailedOn, f.Worker)
	}
	if !isLast && part.Failures < mostFailures {
		return nil
	}
	if !isLast && (f.IsMemory || len(part.FailedOn) < mostWorkers) {
		workers, err := m.Workers(ctx)
		if err != nil {
			return err
		}
		if m.couldSucceed(workers, part, f) {
			// At the end of the queue, it is not the first that the same worker finds. Its deliveries start anew.
			m.reopen(id)
			return nil
		}
	}
	if part.IsSpare {
		delete(m.Open, id)
		m.withdrawn = append(m.withdrawn, id)
	} else {
		m.record.State, m.record.Cause = Failed, &f
	}
	return nil
}

// couldSucceed reports whether some worker may succeed with a part that has failed on others.
// After a lack of memory, that is only one that has more than all of those.
func (m *merger) couldSucceed(workers []Report, part *openPart, f Failure) bool {
	var tooLittle int64
	for _, w := range workers {
		if f.IsMemory && slices.Contains(part.FailedOn, w.Name) {
			tooLittle = max(tooLittle, threadMemory(w.MaxMemory, w.Threads))
		}
	}
	return slices.ContainsFunc(workers, func(w Report) bool {
		isUntried := w.takes(m.Name) && !slices.Contains(part.FailedOn, w.Name)
		return isUntried && !w.Jobs[m.Name].OnlyFails && threadMemory(w.MaxMemory, w.Threads) > tooLittle
	})
}

func (m *merger) noteFailure(f Failure) {
	r := m.record
	r.Failures++
	r.Recent = append(r.Recent[max(0, len(r.Recent)+1-recentFailures):], f)
}
