package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// A span is the items from From up to To, but for To itself. It is the body of a part.
type span struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

func (s span) size() int64 { return s.To - s.From }

// A dealer deals out numbered items, the lowest first. It learns from each result how many take a slice.
type dealer struct {
	Todo []span `json:"todo"`
	Done int64  `json:"done"`
	// Size is the items of a part.
	Size int64 `json:"size"`

	total int64
	unit  string
	slice time.Duration
}

const (
	// growth bounds how much larger a part is than any before it, since the first items may be unusually quick.
	growth = 8
	// Toward the end, parts get smaller, so that the threads finish together. The least is a tailShare of the usual
	// size. Smaller ones would cost more to send than they save.
	tailShare = 16
	// They also do from lastSlices before the job's time limit, since a part may wait for two others.
	lastSlices = 4
	// overrunSlices is how many slices a part of several items may take before it is cut. With fewer, a slow machine
	// would have all its parts cut. With more, the items behind a slow one wait longer.
	overrunSlices = 5
)

// Deal implements queue.Merge.
func (d *dealer) Deal(demand queue.Demand) (parts []queue.Part) {
	left := int64(0)
	for _, s := range d.Todo {
		left += s.size()
	}
	usual := d.Size
	if near := float64(demand.Left) / float64(lastSlices*d.slice); demand.Left > 0 && near < 1 {
		usual = int64(float64(usual) * max(near, 1.0/tailShare))
	}
	for len(parts) < demand.Wanted() && len(d.Todo) > 0 {
		fair := left / int64(2*demand.Threads())
		size := max(1, min(usual, max(fair, d.Size/tailShare)))
		next := &d.Todo[0]
		part := span{next.From, next.From + min(size, next.size())}
		parts = append(parts, queue.Part{Body: part})
		left -= part.size()
		if next.From = part.To; next.size() == 0 {
			d.Todo = d.Todo[1:]
		}
	}
	return parts
}

// A spanResult says how far a part has come.
type spanResult struct {
	// To is the first item that is not done.
	To int64 `json:"to"`
	// IsStuck says that the part ran out of time at that item.
	IsStuck bool `json:"stuck,omitempty"`
}

func (r spanResult) check(part span) error {
	mayBeEmpty := r.IsStuck && part.size() > 1
	if r.To < part.From || r.To > part.To || r.To == part.From && !mayBeEmpty {
		return fmt.Errorf("a result for %d to %d ends at %d", part.From, part.To, r.To)
	}
	return nil
}

// take counts the result of a part. An item at which that was stuck gets a part of its own, which has no time limit.
func (d *dealer) take(part span, r spanResult, took time.Duration) (parts []queue.Part) {
	done := r.To - part.From
	d.Done += done
	perSlice := float64(done) * float64(d.slice) / float64(max(took, time.Microsecond))
	d.Size = max(1, int64(min(perSlice, float64(max(d.Size, growth*done)))))

	rest := span{r.To, part.To}
	if r.IsStuck && rest.size() > 0 {
		parts = []queue.Part{{Body: span{rest.From, rest.From + 1}}}
		rest.From++
	}
	if rest.size() > 0 {
		d.Todo = append(d.Todo, rest)
		slices.SortFunc(d.Todo, func(a, b span) int { return cmp.Compare(a.From, b.From) })
	}
	return parts
}

// Progress implements queue.Merge.
func (d *dealer) Progress() queue.Progress {
	p := queue.Progress{Share: 1, Done: d.Done, Total: d.total, Unit: d.unit}
	if d.total > 0 {
		p.Share = float64(d.Done) / float64(d.total)
	}
	return p
}

// IsOver implements queue.Merge.
func (d *dealer) IsOver() bool { return d.Done == d.total }

// errOverrun is the cause with which the context of withOverrun ends early.
var errOverrun = errors.New("the part has run long")

// withOverrun returns the context of a part's work, which ends early if the part can be cut. It has no deadline, since
// a search would make do with that time.
func withOverrun(ctx context.Context, part span, slice time.Duration) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(overrunSlices*slice, func() {
		if part.size() > 1 {
			cancel(errOverrun)
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// isOverrun reports whether work has failed because the context of withOverrun has ended early.
func isOverrun(limited context.Context, err error) bool {
	return errors.Is(err, context.Canceled) && errors.Is(context.Cause(limited), errOverrun)
}
