package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
)

// A Report is what a worker says of itself. Every version must be able to read it, so keys are only ever added.
type Report struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Threads int    `json:"threads"`
	// Trouble is what has lately gone wrong with its requests, if anything.
	Trouble string `json:"trouble,omitempty"`
	// Jobs has what it does for each, by name.
	Jobs map[string]Share `json:"jobs"`
}

// A Share is what a worker does for a job.
type Share struct {
	// Parts is how many it has now.
	Parts     int    `json:"parts"`
	IsMerging bool   `json:"merging,omitempty"`
	Refusal   string `json:"refusal,omitempty"`
	// OnlyFails says that some of its parts have failed, and none has succeeded.
	OnlyFails bool `json:"only_fails,omitempty"`
}

func (w *worker) answerRollCall(msg *nats.Msg) {
	r := Report{Name: w.Name, Version: w.Version, Threads: w.Threads, Jobs: map[string]Share{}}
	r.Trouble = w.LastTrouble()
	w.mutex.Lock()
	for _, e := range w.jobs {
		if e.isReady || e.refusal != "" {
			r.Jobs[nameOf(e.id)] = Share{int(e.busy.Load()), e.isMerging, e.refusal, e.pauses > 0 && !e.hasSucceeded}
		}
	}
	w.mutex.Unlock()
	data, _ := json.Marshal(r) // it has only text and numbers
	_ = msg.Respond(data)      // then the worker is not listed
}

// silence is how long after the last answer a roll call ends, beyond the time of a round trip.
const silence = 300 * time.Millisecond

// Workers returns the reports of those that answer now, by name. Nothing of that is stored, so a worker that has died
// is never listed, and one whose store is full still is.
func (c *Cluster) Workers(ctx context.Context) (reports []Report, err error) {
	err = c.persist(ctx, func(ctx context.Context) error {
		reports = nil
		answers, err := c.conn.SubscribeSync(c.conn.NewInbox())
		if err != nil {
			return err
		}
		defer func() { _ = answers.Unsubscribe() }()
		trip, err := c.conn.RTT()
		if err := cmp.Or(err, c.conn.PublishRequest(rollCall, answers.Subject, nil)); err != nil {
			return err
		}
		for ctx.Err() == nil {
			msg, err := answers.NextMsg(silence + 2*trip)
			if err != nil {
				break
			}
			var r Report
			if json.Unmarshal(msg.Data, &r) == nil {
				reports = append(reports, r)
			}
		}
		return nil
	})
	slices.SortFunc(reports, func(a, b Report) int { return cmp.Compare(a.Name, b.Name) })
	return reports, err
}
