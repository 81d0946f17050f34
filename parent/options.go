package parent

import (
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/life"
)

// Options states the problem and its budgets. The zero value is the default.
type Options struct {
	// World says what lies beyond the target's frame.
	// On the plane a parent is finite, and its child is the target and nothing else.
	World life.World
	// Back is how many generations to go back. The default is 1.
	Back int
	// Margin is how far beyond the frame a parent on the plane may reach. If it is
	// nil, the margin grows as needed, up to 8 + 4*Back, and Minimal answers for the whole plane.
	// An object that goes back as itself then goes as far as it must.
	Margin *int
	// Known fixes cells of the parent, and has life.Unknown for the rest. Its frame
	// must be the size of the parent's: on the plane, the target's with the same margin on each side.
	Known *life.Pattern
	// Symmetry is one that the parent must have, about the centre of the frame.
	Symmetry Symmetry
	// Unmarked says what the unmarked cells of a LifeHistory file mean, in the target and in Known.
	Unmarked Unmarked

	// Any says that any ancestor will do, however crowded. That is the quickest way to a verdict.
	Any bool
	// Minimal makes Find look for the parent with the fewest live cells.
	Minimal bool
	// Near makes Find return an ancestor even if there is no exact one: its outcome differs from the
	// target in as few cells as the search manages. It does not go with Minimal, Core or Proof.
	Near bool
	// Core makes Find shrink a target that has no parent to a minimal orphan. It
	// needs the free world, and no known cells or symmetry.
	Core bool
	// Proof, if set, is where Find writes a text DRAT proof against the CNF of WriteCNF.
	// What it has written is a proof only if the verdict is None.
	Proof io.Writer

	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
	// Progress, if set, is called about ten times a second, from another goroutine,
	// and never after the call has returned.
	Progress func(Progress)
	// Warn, if set, is told where the problem could be meant in two ways.
	Warn func(message string)
	// OnWarning, if set, is told the same as an error value.
	OnWarning func(warning error)
}

// Progress is how far a call has come.
type Progress struct {
	// Conflicts counts the solver's dead ends, or the lemmas that Check has passed.
	Conflicts int64
	// Done is the share that is finished of the present stage, from 0 to 1. It is negative if that is not known.
	Done float64
	// Best is the population of the best parent yet, and LowerBound the least that it could be.
	// They are nil until Minimal has a parent.
	Best, LowerBound *big.Int
	// Reached is how many of Back's generations the search has gone back exactly, in the part that it last worked on.
	Reached int
	// Distance is that of the best parent yet. It is nil unless Near has begun.
	Distance *big.Int
}

// A Symmetry is one of the usual classes, by its usual name. The zero value asks for none.
type Symmetry string

// The symmetries. Those with a quarter turn or a diagonal need a square frame.
const (
	C1             Symmetry = "C1"   // none
	C2             Symmetry = "C2"   // a half turn
	C4             Symmetry = "C4"   // a quarter turn
	D2Horizontal   Symmetry = "D2-"  // top and bottom mirror each other
	D2Vertical     Symmetry = "D2|"  // left and right do
	D2Diagonal     Symmetry = "D2\\" // a mirror from top left to bottom right
	D2Antidiagonal Symmetry = "D2/"  // a mirror from bottom left to top right
	D4Plus         Symmetry = "D4+"  // the horizontal and the vertical mirror
	D4Cross        Symmetry = "D4x"  // both diagonal mirrors
	D8             Symmetry = "D8"   // all of them
)

func (s Symmetry) group() (geom.Symmetry, error) { return geom.ParseSymmetry(string(s)) }
