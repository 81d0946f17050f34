package find

import (
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/life"
)

// Options says how the work is done. The zero value is the default.
type Options struct {
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	// With less than it could use, a search is slower. It fails only if it cannot start, or cannot hold the objects
	// that it has listed, or a checkpoint that was written with more memory.
	MaxMemory int64
	// Progress, if set, is called about ten times a second, on the caller's goroutine.
	Progress func(Progress)

	// Save, if set, is called every second or so, and when the search ends or is cut short. It is given a function
	// that writes a checkpoint, which is valid during the call. An error from Save ends the search.
	Save func(write func(io.Writer) error) error
	// Resume, if set, is a checkpoint to go on from. It must come from the same function and the same problem.
	// [All] then yields anew the objects that it had listed.
	Resume io.Reader
}

// ErrCheckpoint is wrapped by the error for a checkpoint that is damaged, or is that of another search.
var ErrCheckpoint = periodic.ErrCheckpoint

// Progress is how far a call has come.
type Progress struct {
	// Done is an estimate of the share of the search that is done, from 0 to 1. It starts again once [Least], [All] or
	// [Count] has a first pattern. It is negative while a proof is made or checked.
	Done float64
	// Steps counts the conflicts of the solver that makes a proof, or the lemmas that [Check] has passed.
	Steps int64
	// Best is the population of the best pattern yet, or nil.
	Best *big.Int
	// Longest is the longest partial ship yet in a strip, or nil.
	Longest *life.Pattern
}
