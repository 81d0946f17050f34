package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/object"
)

type soupPlan struct {
	Soups span `json:"soups"`
	// Start has the seed, the rule and the symmetry, and any soups that were done before.
	Start *object.Tally `json:"start"`
}

// firstSoups is the size of the first parts: some milliseconds under Conway's rule.
const firstSoups = 256

// A soupKind takes the census of a span of soups at a time.
type soupKind struct {
	job    *queue.Job
	plan   *soupPlan
	memory int64
}

type soupResult struct {
	spanResult
	Tally *object.Tally     `json:"tally"`
	Rare  []object.Sighting `json:"rare,omitempty"`
}

func (k *soupKind) Close() {}

func (k *soupKind) Work(ctx context.Context, t *queue.Task) (any, error) {
	var part span
	if err := t.Read(&part); err != nil {
		return nil, err
	}
	var r soupResult
	start := k.plan.Start
	opts := &object.SoupOptions{Rule: start.Rule, Symmetry: start.Symmetry, Threads: 1, MaxMemory: k.memory}
	opts.Found = func(s object.Sighting) { r.Rare = append(r.Rare, s) }
	limited, cancel := withOverrun(ctx, part, k.job.Slice)
	defer cancel()
	var err error
	r.Tally, err = object.Soups(limited, start.Seed, object.Range(part), opts)
	r.IsStuck = isOverrun(limited, err)
	if err != nil && !r.IsStuck {
		return nil, err
	}
	r.To = part.From + r.Tally.Soups() // one thread runs them in order
	return r, nil
}

// A soupMerge is the census of the soups whose parts are closed.
type soupMerge struct {
	dealer
	Total lazyTally `json:"total"`
	// Rare has the first sighting of each rare object that has been merged.
	Rare []object.Sighting `json:"rare,omitempty"`
}

// A lazyTally is the tallies that make up one. They are merged as it is stored, since each merging costs as much as the
// whole census has objects.
type lazyTally []*object.Tally

func (t *lazyTally) MarshalJSON() ([]byte, error) {
	total, err := object.Merge(*t...)
	if err != nil {
		return nil, err
	}
	*t = lazyTally{total}
	return json.Marshal(total)
}

func (t *lazyTally) UnmarshalJSON(data []byte) error {
	*t = lazyTally{new(object.Tally)}
	return json.Unmarshal(data, (*t)[0])
}

func (k *soupKind) Merge(context.Context) (queue.Merge, error) {
	start := k.plan.Start
	m := &soupMerge{Total: lazyTally{start}}
	m.dealer = dealer{total: k.plan.Soups.size(), unit: "soups", slice: k.job.Slice}
	m.Done, m.Size = start.Soups(), firstSoups
	for _, missing := range start.Missing(object.Range(k.plan.Soups)) {
		m.Todo = append(m.Todo, span(missing))
	}
	return m, nil
}

var errOtherSoups = errors.New("a census is not of the soups of its part")

func (m *soupMerge) Take(_ context.Context, result queue.Result) (queue.Taken, error) {
	var part span
	var r soupResult
	if err := result.Read(&part, &r); err != nil {
		return queue.Taken{}, err
	}
	if err := r.check(part); err != nil {
		return queue.Taken{}, err
	}
	want := []object.Range{{From: part.From, To: r.To}}
	if r.To == part.From {
		want = nil
	}
	like := m.Total[0]
	if t := r.Tally; t == nil || !slices.Equal(t.Ranges, want) ||
		t.Seed != like.Seed || t.Rule != like.Rule || t.Symmetry != like.Symmetry {
		return queue.Taken{}, errOtherSoups
	}

	m.Total = append(m.Total, r.Tally)
	for _, s := range r.Rare {
		if !slices.ContainsFunc(m.Rare, func(known object.Sighting) bool { return known.Apgcode == s.Apgcode }) {
			m.Rare = append(m.Rare, s)
		}
	}
	return queue.Taken{Parts: m.take(part, r.spanResult, result.Took)}, nil
}
