// Package search holds what all searches for ancestors share: the task, its result, and a portfolio of solvers.
//
// The packages below it are, from the top down:
//
//	periodic                patterns that recur; of the rest it uses spacetime, sat, proof and problem
//	distinct                ancestors that really differ
//	least                   the ancestor with the fewest live cells
//	ancestor                any ancestor, all of them, their number, a near one, a minimal orphan
//	lineage                 the natural search: lean ancestors, early ones and near ones
//	window, thin            solving a large draft piece by piece; lowering the population of a solved one
//	draft                   a problem laid out, with its partial solution
//	spacetime               cells as constants and literals
//	sat, frontier, belief   the methods: CDCL, dynamic programming and belief propagation
//	prior                   what evolved patterns look like under a rule
//	proof                   the CNF, and the checker of proofs
//	problem                 what is asked, and the check of an answer
//
// docs/search-methods.md tells how they work together.
package search

import (
	"image"
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options is the means that a search may use.
type Options struct {
	Threads int
	Memory  budget.Memory
	// Any says that any ancestor will do, however crowded.
	Any bool
	// Proof, if set, gets the lemmas of every solver that could show that there is no ancestor.
	Proof *proof.Writer
	// Status, if set, is kept up to date for another goroutine to read.
	Status *Status
}

// A Task is a problem, and the means for working on it. It is passed by value: a search hands down a changed copy.
type Task struct {
	Problem *problem.Statement
	// Table is that of the problem's rule.
	Table   *sat.Table
	Threads int
	Any     bool
	// Room is the memory for this work, beside what its callers hold.
	Room   budget.Room
	Proof  *proof.Writer // may be nil
	Status *Status
	// Seed varies the course of the solver and of annealing.
	Seed uint64
	// Allowance, if set, limits the work of window searches.
	Allowance *Allowance

	// firstLayer is the layer of the proof's CNF that the problem's ancestor stands for.
	firstLayer int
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
		Any:     opts.Any,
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

// Last returns the task of going back only the last of the problem's generations.
//
// Each ancestor evolves into a solution of it, so its refutation is one of the whole problem, and is written to the
// proof as that. The rule keeps the symmetry in every generation, but the known cells are of the ancestor alone.
func (t Task) Last(generations int) Task {
	skipped := t.Problem.Back - generations
	if skipped == 0 {
		return t
	}
	st := *t.Problem
	st.Back = generations
	st.Known = problem.Cells{}
	st.Margin += skipped // a pattern can spread by a cell in each generation
	st.Rule = t.Problem.Phases()[skipped%2]
	if st.Rule != t.Problem.Rule {
		t.Table = sat.NewTable(st.Rule)
	}
	t.Problem = &st
	t.firstLayer += skipped
	return t
}

// Status is how far a search has come.
type Status struct {
	Conflicts atomic.Int64
	// Done of Total steps are made, in work that has a known length. Total is 0 in other work.
	Done, Total atomic.Int64
	// Best is one more than the population of the best ancestor, or 0 if there is none yet. Least is a lower bound.
	Best, Least atomic.Int64
	// Reached is how many generations a search for an exact ancestor has gone back.
	Reached atomic.Int64
	// Distance is one more than the wrong cells of the best near ancestor, or 0 if none is sought. Whoever starts such
	// searches sets it as if each had the empty ancestor, and each adds its own gains.
	Distance atomic.Int64
}

// Advance says that done of total steps are made.
func (s *Status) Advance(done, total int) {
	s.Total.Store(int64(total))
	s.Done.Store(int64(done))
}

// A Verdict is how a search ended.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Found
	None
	NoneWithinMargin
)

// A Result is what a search found.
type Result struct {
	Verdict Verdict
	// Ancestor has the same centre as the frame.
	Ancestor *grid.Grid
	// Orphan holds, with None, target cells that have no ancestor by themselves, even Depth generations back.
	Orphan image.Rectangle
	Depth  int
	// Least is a lower bound on the population of any ancestor.
	Least int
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
