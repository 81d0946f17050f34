package queue

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// A Kind does the parts of one job, and merges their results.
type Kind interface {
	// Work does a part on one thread, and returns its result, which is stored as JSON.
	// It is called from several goroutines at once.
	Work(ctx context.Context, t *Task) (result any, err error)
	// Merge returns the state of the job before any part. An earlier merger's state may then be read into it, as JSON.
	Merge(ctx context.Context) (Merge, error)
	// Close is called when no more work will be.
	Close()
}

// A Merge is what the results of a job have come to. It is stored as JSON.
type Merge interface {
	// Take adds the result of an open part. With an error, the state must be as it was, and the part is done again.
	Take(ctx context.Context, r Result) (Taken, error)
	// Deal returns further parts, if any are called for.
	Deal(Demand) []Part
	Progress() Progress
	// IsOver reports whether the job has its answer.
	IsOver() bool
}

// A Part is a piece of work.
type Part struct {
	// Body is stored as JSON, and must be small.
	Body any
	// IsSpare says that the job can do without the part, should it keep failing.
	IsSpare bool
}

// A Result is a part's body, with what Work has made of it.
type Result struct {
	body, result json.RawMessage
	// Took is the time of the work.
	Took time.Duration
}

// Read sets the body and the result.
func (r Result) Read(body, result any) error {
	return errors.Join(json.Unmarshal(r.body, body), json.Unmarshal(r.result, result))
}

// Taken is what follows from a result.
type Taken struct {
	// Parts is what is left of its part.
	Parts []Part
	// Spent has the payloads that nothing refers to any more.
	Spent []Payload
	// EndsOthers says that no other part that is open is wanted any more.
	EndsOthers bool
}

// Demand says how the threads of the workers stand to the parts of a job.
type Demand struct {
	// Idle threads wait for a part, and Busy ones have one. Queued parts wait for a thread.
	Idle   int `json:"idle"`
	Busy   int `json:"busy"`
	Queued int `json:"queued"`
	// Worked is as in the record.
	Worked time.Duration `json:"worked"`
	// Left is the time to the job's limit, and 0 if it has none. What is not handed in by then is lost.
	Left time.Duration `json:"left,omitempty"`
}

// Threads returns how many threads the job has: at least one.
func (d Demand) Threads() int { return max(1, d.Idle+d.Busy) }

// Wanted returns how many more parts would let each thread have one, and find the next one waiting.
func (d Demand) Wanted() int { return max(0, d.Idle+d.Threads()+1-d.Queued) }
