package collide

import (
	"time"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/object"
)

// This file has what the search for collisions and that for catalysts share.

// defaultBy is the generations within which contacts are sought. Three gliders then take some seconds.
const defaultBy = 60

// A Filter says which results of a search to keep. The zero Filter keeps all, and any other only those that settle.
type Filter struct {
	// Want has objects that must be left, each at least as often as its Count says.
	Want []object.Count
	// Only says that nothing else may be left, and no more of those. Without Want, nothing may be left.
	Only bool
	// Survives says that the target, or each catalyst, must be left as it would be had nothing touched it: in its place
	// and in its phase. In a sweep, Want and Only are then about the other objects. For catalysts they always are.
	Survives bool
}

func (f Filter) keepsAll() bool { return len(f.Want) == 0 && !f.Only && !f.Survives }

// accepts reports whether Want and Only hold for some objects.
func (f Filter) accepts(objects []object.Count) bool {
	if f.Only && total(objects) != total(f.Want) {
		return false
	}
	return len(f.Want) == 0 || (&object.Ash{Objects: objects}).Contains(f.Want...)
}

// A Size is how large a search is. Both figures are estimates, which may be off severalfold.
type Size struct {
	// Scenes counts those that will be tried.
	Scenes float64
	// Time is what that takes, on the threads that the search may use.
	Time time.Duration
}

// Progress says how far a search has come.
type Progress struct {
	// Done is from 0 to 1. It is 0 while the search is being planned, when Scenes counts those listed or sampled.
	Done float64
	// Scenes counts those that have been tried, and Results those of them that were kept.
	Scenes, Results int64
}

// callerShare is what the limit on memory is divided by, to give that of the plan and of the results that are held.
// The threads have the rest.
const callerShare = 4

// threadBudgets returns the threads of a search, and the limit on the memory of each. Each takes some bytes from the
// start.
func (o Options) threadBudgets(bytes int) (threads int, memory budget.Memory) {
	// leastMemory is the further bytes for which another thread is started. Less would not hold a large outcome.
	const leastMemory = 64 << 20
	all := budget.Memory(o.MaxMemory).Bytes() / callerShare * (callerShare - 1)
	threads = int(max(1, min(int64(budget.Threads(o.Threads)), all/int64(bytes+leastMemory))))
	return threads, budget.Memory(all/int64(threads) + 1)
}
