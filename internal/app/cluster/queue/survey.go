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
	// MaxMemory is for all its threads together.
	MaxMemory int64 `json:"max_memory"`
	// Trouble is what has lately gone wrong with its requests, if anything.
	Trouble string `json:"trouble,omitempty"`
	// Jobs has what it does for each, by name.
	Jobs map[string]Role `json:"jobs"`
}

func threadMemory(total int64, threads int) int64 { return max(1, total/int64(max(1, threads))) }

// takes reports whether the worker takes parts of a job.
func (r Report) takes(job string) bool {
	role, hasJob := r.Jobs[job]
	return hasJob && role.Refusal == ""
}

// A Role is what a worker does for a job.
type Role struct {
	// Parts is how many it has now.
	Parts     int    `json:"parts"`
	IsMerging bool   `json:"merging,omitempty"`
	Refusal   string `json:"refusal,omitempty"`
	// OnlyFails says that some of its parts have failed, and none has succeeded.
	OnlyFails bool `json:"only_fails,omitempty"`
}

func (w *worker) answerRollCall(msg *nats.Msg) {
	r := Report{Name: w.Name, Version: w.Version, Threads: w.Threads, MaxMemory: w.MaxMemory}
	r.Jobs = map[string]Role{}
	r.Trouble = w.LastTrouble()
	w.mutex.Lock()
	for _, a := range w.jobs {
		if a.isReady || a.refusal != "" {
			r.Jobs[nameOf(a.id)] = Role{int(a.busy.Load()), a.isMerging, a.refusal, a.pauses > 0 && !a.hasSucceeded}
		}
	}
	w.mutex.Unlock()
	data, _ := json.Marshal(r) // it has only text and numbers
	_ = msg.Respond(data)      // then the worker is not listed
}

// MostMemory returns the memory of a thread in the job's largest worker, as of up to a lease ago.
func (j *Job) MostMemory(ctx context.Context) (int64, error) {
	j.largest.Lock()
	defer j.largest.Unlock()
	if time.Since(j.largest.asked) < j.Lease {
		return j.largest.memory, nil
	}
	workers, err := j.Workers(ctx)
	j.largest.asked, j.largest.memory = time.Now(), j.MaxMemory
	for _, w := range workers {
		if w.takes(j.Name) {
			j.largest.memory = max(j.largest.memory, threadMemory(w.MaxMemory, w.Threads))
		}
	}
	return j.largest.memory, err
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
