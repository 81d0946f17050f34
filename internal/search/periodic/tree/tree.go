// Package tree shares a depth-first search among threads, in a form that can be paused and saved.
//
// What is left of a search is a set of branches. A thread takes one on a trip: it walks below the branch until that is
// exhausted, or a small allowance of work is spent. In the second case it hands back what it has not tried, as new
// branches. So threads seldom wait, and between two calls of Run the branches are the whole state.
package tree

import (
	"context"
	"math"
	"math/big"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
)

// A Goal is what a search is for.
type Goal int

// The goals.
const (
	// Any pattern will do.
	Any Goal = iota
	// Least is the pattern with the fewest live cells.
	Least
	// All is at least one copy of each object.
	All
	// Count is the number of patterns, with every copy.
	Count
	// Each is all those patterns themselves.
	Each
)

// PausesAtAFind reports whether a pattern may end the search, or change its bound.
func (g Goal) PausesAtAFind() bool { return g == Any || g == Least }

// A Branch is a node of the tree, with those of its children that are still to be tried.
type Branch struct {
	// Stem is the path to the node, in the walker's own code. Branches may share its storage.
	Stem string
	// From is the first choice to try there. All later ones are tried too.
	From uint32
	// Share is the part of the whole search that the branch is taken to be.
	Share float64
}

// Bytes returns the memory of a branch, as if it shared its stem with no other and lay in a list that is half full.
func (b Branch) Bytes() float64 { return float64(len(b.Stem) + 2*int(unsafe.Sizeof(b))) }

// NoBound is the bound on the population until a pattern is found.
const NoBound = math.MaxInt32

// A Trip is one walk below a branch: what the walker is given, and what it brings back.
type Trip struct {
	Branch
	// Once Context has ended, the walker may give up in any state. The trip then counts for nothing.
	Context context.Context
	// Work is what may still be spent, in rough nanoseconds. It is counted and not timed, so that runs repeat.
	Work int
	// Bound is, for the goal Least, a population that a pattern must stay below.
	Bound int

	// Rest is what the walker has not tried, the deepest first.
	Rest []Branch
	// Found has generation 0 of each pattern that it has met, unless the goal is Count.
	Found []*grid.Grid
	// Count is the number of patterns that it has met, for that goal.
	Count big.Int
	// Farthest is the longest partial ship that it has met, if that is longer than Reach. The walker raises Reach.
	Farthest *grid.Grid
	Reach    int
}

// A Walker makes trips. Each thread has its own.
type Walker interface {
	Walk(*Trip)
}

// A Space is a tree to search.
type Space interface {
	// NewWalker returns a walker that keeps what it learns in the memo.
	NewWalker(*Memo) Walker
	// Traits tells how to treat the tree.
	Traits() Traits
	// Has reports whether a branch, which has been read from a file, is one that a walker could take.
	Has(Branch) bool
}

// Traits is what a search needs to know of a space.
type Traits struct {
	Goal Goal
	// KeyWords and ValueWords are the size of an entry of the memo.
	KeyWords, ValueWords int
	// MostMemoBytes is the size past which a larger memo gains nothing.
	MostMemoBytes float64
	// WalkerBytes is the most memory that a walker takes.
	WalkerBytes float64
	// TripWork is the work of a trip.
	TripWork int
	// IsEndless says that a path may be of any length, so that the shortest must be tried first.
	IsEndless bool
}
