// Package jobs has the kinds of job: how each is cut into parts, how a worker does one, and how their results merge.
// It also has the submitter's side, which is the [cli.Remote] of a vida command.
//
//	plan.go      what a job is, and which kind does it
//	spans.go     dealing out a numbered list, in parts that each take about a slice
//	soups.go     a census of soups
//	cases.go     the cases of --each
//	search.go    one hard search: its state, and what ends it
//	cubes.go     its parts with cells fixed, and their proofs
//	branches.go  its parts that are branches of the search of find
//	problem.go   the problems of parent and find, as they are stored
//	remote.go    handing a job over, and waiting for it
//	results.go   the results of a census and of a search, checked
//	entries.go   the entries of --each, and their answers
package jobs

import (
	"cmp"
	"context"
	"errors"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// A plan is all that a job's workers and its result need. Just one of its kinds is set.
// Its JSON, and that of each part, result and state in this package, is of queue.Format.
type plan struct {
	Order *cli.Order `json:"order"`
	// MaxMemory is that of the command line. It can only lower a worker's own limit.
	MaxMemory int64 `json:"max_memory,omitempty"`

	Soups  *soupPlan   `json:"soups,omitempty"`
	Cases  *casePlan   `json:"cases,omitempty"`
	Parent *parentPlan `json:"parent,omitempty"`
	Find   *findPlan   `json:"find,omitempty"`
}

var errNoKind = errors.New("the job is of no kind that this vida-cluster knows")

func readPlan(ctx context.Context, j *queue.Job) (*plan, error) {
	p := new(plan)
	if err := j.Plan(ctx, p); err != nil {
		return nil, err
	}
	if p.Order == nil {
		return nil, errNoKind
	}
	return p, nil
}

// Open returns the kind of a job, for a worker.
func Open(ctx context.Context, j *queue.Job) (queue.Kind, error) {
	p, err := readPlan(ctx, j)
	if err != nil {
		return nil, err
	}
	memory := min(j.MaxMemory, cmp.Or(max(0, p.MaxMemory), j.MaxMemory))
	switch {
	case p.Soups != nil:
		return &soupKind{j, p.Soups, memory}, nil
	case p.Cases != nil:
		return newCaseKind(ctx, j, p, memory)
	case p.Parent != nil:
		return newSearchKind(j, p.Parent.open(memory), p.Parent.searchPlan), nil
	case p.Find != nil:
		return newSearchKind(j, p.Find.open(memory), p.Find.searchPlan), nil
	}
	return nil, errNoKind
}
