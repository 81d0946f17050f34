package periodic

import (
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/periodic/backtrack"
	"github.com/vida-life/vida/internal/search/periodic/rows"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The limits of a problem.
const (
	// MostCells is the most cells in a box and the ring around it, in all generations together.
	MostCells = backtrack.MostConstraints
	// MostWidth is the most cells across a strip, or across half of a symmetric one.
	MostWidth = rows.MostWidth
	// MostKept is the most objects for the goal Least. Each that is found is compared with all of them.
	MostKept = 10_000
)

// A Goal is what a search is for.
type Goal = tree.Goal

// The goals.
const (
	Any   = tree.Any
	Least = tree.Least
	All   = tree.All
	Count = tree.Count
)

// A Task is a problem within the limits, and the means for working on it.
type Task struct {
	Problem *problem.Periodic
	Goal    Goal
	// Identify returns the identity of a pattern, from its generations up to the period.
	Identify func(problem.History) Identity
	// Keep is how many objects the goal Least is for.
	Keep int
	// Yield is given each object that the goal All lists, and returns whether to go on.
	Yield func(Object) bool

	Threads int
	Room    budget.Room
	// Report, if set, is called after each time slice of a lane, on the caller's goroutine.
	Report func(Status)
	// Resume, if set, is a checkpoint to go on from.
	Resume io.Reader
	// Save, if set, is called now and then, and at the end, with what writes a checkpoint.
	Save func(write func(io.Writer) error) error

	// These are for tests: the one method to use, and the work of a trip and of a time slice.
	only                method
	tripWork, sliceWork int
}

// An Object is a pattern that has been found, and has been run forward.
type Object struct {
	// First is generation 0, in the box. In a strip it is as long as it needs to be.
	First      *grid.Grid
	Population int
	Identity
}

// An Identity is the same for all copies of an object, and for no other.
type Identity struct {
	// Code is the same in every orientation.
	Code string
	// Orientation tells apart the turned patterns that the rule does not treat alike.
	Orientation string
}

// An Outcome is what a search has come to, whether or not it has ended.
type Outcome struct {
	// IsComplete says that the goal has been reached, or shown to be out of reach.
	IsComplete bool
	// Objects has what the goals Any and Least have found, the fewest cells first.
	Objects []Object
	// Count is that of the goal Count, or of the objects that the goal All has listed.
	Count *big.Int
	// Farthest is the longest partial ship in a strip.
	Farthest *grid.Grid
}

// A Status is how far a search has come.
type Status struct {
	Outcome
	// Done returns an estimate of the share of the present stage that is done. It is valid during the call of
	// Report, and nil while a proof is made.
	Done func() float64
	// Steps counts the conflicts of the solver that makes a proof, or the lemmas that have been checked.
	Steps int64
}
