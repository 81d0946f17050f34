package answer

import "time"

// A Cluster is what vida-cluster status tells.
type Cluster struct {
	Jobs    []Job    `json:"jobs"`
	Workers []Worker `json:"workers"`
}

// A Job is how far one has come.
type Job struct {
	Name      string    `json:"name"`
	Command   string    `json:"command"`
	Format    int       `json:"format"`
	State     string    `json:"state"`
	Submitted time.Time `json:"submitted,omitzero"`

	// Share is from 0 to 1. Done and Total come with Unit.
	Share float64 `json:"share"`
	Done  string  `json:"done,omitempty"`
	Total string  `json:"total,omitempty"`
	Unit  string  `json:"unit,omitempty"`
	// Rate is the units in a second, or else the share.
	Rate        float64  `json:"rate"`
	Seconds     float64  `json:"seconds"`
	SecondsLeft *float64 `json:"seconds_left"`
	PartsDone   int64    `json:"parts_done"`
	PartsOpen   int      `json:"parts_open"`
	// Bytes is what it takes in the store, but for what is small.
	Bytes uint64 `json:"bytes"`

	Workers  int   `json:"workers"`
	Failures int64 `json:"failures"`
	// Messages has the last failures, and the refusals of workers.
	Messages []string `json:"messages"`
	// Cause is why it has failed, and Waiting why it does not go on.
	Cause   string `json:"cause,omitempty"`
	Waiting string `json:"waiting,omitempty"`
}

// A Worker is one that has answered.
type Worker struct {
	Name      string `json:"name"`
	Version   string `json:"version"`
	Threads   int    `json:"threads"`
	MaxMemory int64  `json:"max_memory"`
	Busy      int    `json:"busy"`
	// Merges names the jobs whose merger it is.
	Merges  []string `json:"merges"`
	Trouble string   `json:"trouble,omitempty"`
}
