// Package meter counts the work and the memory of one call into ash, and ends that call when its context ends or
// its memory runs out.
//
// Work is in rough nanoseconds of one thread. It is counted and not timed, so a limit on it gives the same answer on
// every machine. A meter has no such limit itself: each caller sets its own.
package meter

import (
	"context"

	"github.com/vida-life/vida/internal/sys/budget"
)

// Unlimited is more work than is ever done. A few such amounts can be added without overflow.
const Unlimited = 1 << 60

// pollEvery is the work between two polls of the context. A poll costs about 10, which would show in the speed
// below 1000. At this value, an estimate that is a hundred times too low delays a cancellation by only 0.1 s.
const pollEvery = 1_000_000

// A Meter serves one goroutine, within one call of Run.
type Meter struct {
	ctx context.Context
	// work is what Spend has counted. The context is next polled when that reaches pollAt.
	work, pollAt int64

	limit   budget.Memory
	granted int // the most bytes of the heap that Need or Fits has allowed
	owned   []Storage
}

// An abort is the panic that takes an error from deep in the work up to Run.
type abort struct{ err error }

// Run calls work with a meter.
//
// If ctx ends or memory runs out, whatever was given the meter does not return: work is unwound,
// and Run returns the cause. So no caller can mistake half of a result for the whole.
func Run(ctx context.Context, limit budget.Memory, work func(*Meter) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	m := New(ctx, limit)
	defer m.Close()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	return work(m)
}

// New returns a meter outside Run, for a test: what would end the call is a panic. It must be closed.
func New(ctx context.Context, limit budget.Memory) *Meter { return &Meter{ctx: ctx, limit: limit} }

// Context returns the context of the call, for the tiles and HashLife, which poll it themselves.
func (m *Meter) Context() context.Context { return m.ctx }

// Spend counts work, and ends the call if its context has ended.
// Every loop whose length the input decides must call it.
func (m *Meter) Spend(work int) {
	m.work += int64(work)
	if m.work >= m.pollAt {
		m.Poll()
	}
}

// Work returns all that Spend has counted. The tiles and HashLife count their own.
func (m *Meter) Work() int64 { return m.work }

// Poll ends the call if its context has ended.
func (m *Meter) Poll() {
	m.pollAt = m.work + pollEvery
	must(m.ctx.Err())
}

// must ends the call if there is an error.
func must(err error) {
	if err != nil {
		panic(abort{err})
	}
}
