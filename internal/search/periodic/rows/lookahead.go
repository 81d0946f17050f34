package rows

import (
	"math/bits"

	"github.com/vida-life/vida/internal/search/periodic/tree"
)

// Most rows that fit where they stand lead nowhere, and the search is as fast as it sees that early.
//
// When a row is chosen, the choices for nearly a period of places ahead are known already: those places are in sight.
// The choices are not independent. Let x be one, and x' one for the place that x becomes. Some row y must lie below x
// that makes it x'. Call the three a link. And if x' has a link with y' below it, then some row must lie below y that
// makes it y'. So links support links, in a chain through the generations, and a ship needs an unbroken chain.
//
// What is left of the links into one place is its layer. A layer is made when its place comes in sight, and shrinks as
// the rows before it are chosen: arc consistency.
//
// The choices for a place are always rows that fit there. All else only rules rows out, and may do so less than it
// could.

// A lookahead holds the layers of the places that are in sight.
type lookahead interface {
	// begin makes the layers anew, for rows that are set up to n-1. It reports whether each has a choice.
	begin(n int) bool
	// choices returns the entries of a place's layer. Those of one row are together, and the rows rise.
	choices(n int) span
	rowOf(entry int32) row
	// choose takes the row at n, which has been set, and its entries. It reports whether the chains are unbroken.
	choose(n int, entries span) bool
	// undo takes back the last call of choose.
	undo()
	// isFull reports whether the layers have taken the memory that a trip may.
	isFull() bool
}

// A span is the items of a list from one index up to another.
type span struct{ from, to int32 }

func (s span) len() int { return int(s.to - s.from) }

// A sequence is the rows of a walk, which the walker sets and its lookahead reads.
// Its places count from some empty rows before the ship.
type sequence struct {
	*Space
	trip   *tree.Trip
	rows   []row
	places []place
}

// A place is what is known of one, whatever its row.
type place struct {
	next, previous int // the places that its row becomes, and has come from
	generation     int
	tie            int // how many rows of the same height are before it
}

// isInSight reports whether a place has a layer before the row at n is chosen.
func (s *sequence) isInSight(at, n int) bool { return s.places[at-s.period].next < n }

// firstInChains returns the first place that the chains need, when they begin for the row at n.
// Those before n have known rows.
func (s *sequence) firstInChains(n int) int { return n - 2*(s.rise+1) }

// isLastRow reports whether the row below a place lies past the end of the box, and so must be empty.
func (s *sequence) isLastRow(n int) bool { return n+s.period >= s.end }

// isSet returns 1 if a word has any bit, and else 0. Loops count with it, so that they have no branch to mispredict.
func isSet(word uint64) uint64 { return (word | -word) >> 63 }

// lowest is bits.TrailingZeros64, whose instruction is slow on AMD's processors.
func lowest(word uint64) int { return bits.OnesCount64(word&-word - 1) }
