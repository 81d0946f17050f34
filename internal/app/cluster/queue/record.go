package queue

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Format is the version of all that a job stores: its record, plan, ledger, parts and outcomes. A change to any of
// those, or to what a part means, needs a new one. A worker refuses a job of a format that it does not know.
const Format = 1

// ErrFormat is wrapped by the error for a job that this version cannot read.
var ErrFormat = errors.New("this vida-cluster cannot read the job")

// A State says whether a job has ended, and how.
type State string

// The states. Stored jobs hold these words.
const (
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
	TimedOut  State = "timed out"
)

// Settings is what the submitter of a job chooses.
type Settings struct {
	// Command is for people to read.
	Command string `json:"command"`
	// Lease is how long a worker may be silent before its part goes to another.
	Lease time.Duration `json:"lease"`
	// Slice is about how long a part should take.
	Slice time.Duration `json:"slice"`
	// Timeout, unless it is 0, is the time of work, Record.Worked, at which the job ends.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// A Record is a job as it is stored.
type Record struct {
	// Format keeps its key and its type in every version.
	Format    int       `json:"format"`
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Submitted time.Time `json:"submitted"`
	Settings
	Plan Payload `json:"plan"`

	State State `json:"state"`
	// Cause is set with Failed.
	Cause  *Failure `json:"cause,omitempty"`
	Ledger Payload  `json:"ledger,omitzero"`

	// The rest only sums up the ledger.

	Progress Progress `json:"progress"`
	// Worked is how long the job has had a merger.
	Worked time.Duration `json:"worked"`
	// Marks has the share that was done at two recent times, the earlier first.
	Marks       [2]Mark `json:"marks"`
	ClosedParts int64   `json:"closed_parts"`
	OpenParts   int     `json:"open_parts"`
	// Failures counts the times that a part has failed or been lost, and Recent has the last few.
	Failures int64     `json:"failures"`
	Recent   []Failure `json:"recent,omitempty"`
}

// Progress is how far a job has come.
type Progress struct {
	// Share is from 0 to 1.
	Share float64 `json:"share"`
	// Done of Total are done, if the job has a Unit such as "soups".
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
	Unit  string `json:"unit"`
}

// A Mark is the progress after some time of work.
type Mark struct {
	Worked time.Duration `json:"worked"`
	Share  float64       `json:"share"`
	Done   int64         `json:"done"`
}

// A Failure is why a part has no outcome.
type Failure struct {
	Worker   string `json:"worker,omitempty"`
	Message  string `json:"message"`
	IsMemory bool   `json:"memory,omitempty"`
}

// String returns the failure in words.
func (f Failure) String() string {
	if f.Worker == "" {
		return f.Message
	}
	return fmt.Sprintf("%s (on %s)", f.Message, f.Worker)
}

// Rate returns the share and the units that have lately been done in a second.
func (r *Record) Rate() (share, units float64) {
	since := r.Marks[0]
	seconds := (r.Worked - since.Worked).Seconds()
	if seconds <= 0 {
		return 0, 0
	}
	return max(0, r.Progress.Share-since.Share) / seconds, float64(r.Progress.Done-since.Done) / seconds
}

// The limits of Settings.Lease and Settings.Slice. Below them, a cluster would do little but talk.
const (
	LeastLease = 500 * time.Millisecond
	LeastSlice = time.Millisecond
)

// parseRecord reads the record of a job with some name. With an error, the record has that name and little else.
func parseRecord(name string, data []byte) (*Record, error) {
	var head struct {
		Format int `json:"format"`
	}
	r := new(Record)
	err := json.Unmarshal(data, &head)
	if err == nil && head.Format != Format {
		return &Record{Name: name, Format: head.Format},
			fmt.Errorf("%w %s: it has format %d, and not %d", ErrFormat, name, head.Format, Format)
	}
	err = json.Unmarshal(data, r)
	if err != nil || r.Name != name || nameOf(r.ID) != name || r.Lease < LeastLease || r.Slice < LeastSlice {
		return &Record{Name: name}, fmt.Errorf("%w %s: its record is damaged", ErrFormat, name)
	}
	return r, nil
}
