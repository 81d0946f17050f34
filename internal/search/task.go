package search

import (
	"sync/atomic"

	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Task is a problem, and the means for working on it. It is passed by value: a search hands down a changed copy.
type Task struct {
	Problem *problem.Statement
	// Table is that of the problem's rule.
	Table   *sat.Table
	Threads int
	// Room is the memory for this work, beside what its callers hold.
	Room   budget.Room
	Proof  *proof.Writer // may be nil
	Status *Status
	// Seed varies the course of the solver and of annealing.
	Seed uint64
	// Allowance, if set, limits the work of window searches.
	Allowance *Allowance
}

// NewTask returns the task of solving a problem.
func NewTask(st *problem.Statement, opts Options) Task {
	if opts.Status == nil {
		opts.Status = new(Status)
	}
	return Task{
		Problem: st,
		Table:   sat.NewTable(st.Rule),
		Threads: budget.Threads(opts.Threads),
		Room:    opts.Memory.Room().After(st.Bytes()),
		Proof:   opts.Proof,
		Status:  opts.Status,
	}
}

// Within returns the task with another room.
func (t Task) Within(room budget.Room) Task {
	t.Room = room
	return t
}

// Advance says that done of total steps are made.
func (s *Status) Advance(done, total int) {
	s.Total.Store(int64(total))
	s.Done.Store(int64(done))
}

// An Allowance is the work that may still be done, in conflicts. It is counted and not timed, so that runs repeat.
type Allowance struct {
	left atomic.Int64
	stop func()
}

// NewAllowance returns an allowance that calls stop when it is used up.
func NewAllowance(conflicts int64, stop func()) *Allowance {
	a := &Allowance{stop: stop}
	a.left.Store(conflicts)
	return a
}

// Spend counts work. A nil allowance has no limit.
func (a *Allowance) Spend(conflicts int64) {
	if a != nil && a.left.Add(-conflicts) < 0 {
		a.stop()
	}
}

// Fitting returns how many things of a size in bytes fit in a room: up to those wanted, and at least one.
func Fitting(wanted int, bytes float64, room budget.Room) int {
	for wanted > 1 && !room.Fits(float64(wanted)*bytes) {
		wanted--
	}
	return wanted
}

// MostStates returns how many states one run of dynamic programming may go through: those wanted, if memory allows.
func MostStates(wanted int, room budget.Room) int {
	const (
		floor   = 1 << 12 // about 50 kB, which is not worth a refusal
		ceiling = 1 << 30 // package frontier takes only less
	)
	for wanted > floor && (wanted >= ceiling || !room.Fits(float64(wanted)*frontier.BytesPerWork)) {
		wanted /= 2
	}
	return wanted
}
