package collide

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/ash/outcome"
	"github.com/vida-life/vida/internal/cells/rule"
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
	// and in its phase. Want and Only are then about the other objects.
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

// A Size is how large a search is. Both figures are estimates, which may be off by a factor of two or three.
type Size struct {
	// Scenes counts those that will be tried.
	Scenes float64
	// Time is what that takes, on the threads that the search may use.
	Time time.Duration
}

// Progress says how far a search has come.
type Progress struct {
	// Done is from 0 to 1. It is 0 while the search is being planned, and Scenes then counts those that are listed.
	Done float64
	// Scenes counts those that have been tried, and Results those of them that were kept.
	Scenes, Results int64
}

// share returns the threads of a search, and the limit on the memory of each. Each takes some bytes from the start.
func (o Options) share(bytes int) (threads int, memory budget.Memory) {
	// leastMemory is the further bytes for which another thread is started. Less would not hold a large outcome.
	const leastMemory = 64 << 20
	all := budget.Memory(o.MaxMemory).Bytes() / 4 * 3 // the plan and the caller have the rest
	threads = int(max(1, min(int64(budget.Threads(o.Threads)), all/int64(bytes+leastMemory))))
	return threads, budget.Memory(all/int64(threads) + 1)
}

// A censusTaker says what scenes leave, on one goroutine.
type censusTaker struct {
	*outcome.Runner
	rule rule.Rule
	// names has those of the objects that were met. Under another rule than Conway's, finding one takes a run.
	names map[string]string
}

func newCensusTaker(m *meter.Meter, r rule.Rule) *censusTaker {
	return &censusTaker{Runner: outcome.NewRunner(m, r), rule: r, names: map[string]string{}}
}

// count returns some objects as in an [object.Ash].
func (t *censusTaker) count(remains classify.Remains) (objects []object.Count) {
	const maxNames = 1 << 12 // more would mostly be of objects that never come again
	if len(t.names) > maxNames {
		clear(t.names)
	}
	for code, count := range remains.Counts(t.Meter) {
		name, isKnown := t.names[code]
		if !isKnown {
			name = names.OfObject(code, t.rule)
			t.names[code] = name
		}
		objects = append(objects, object.Count{Apgcode: code, Name: name, Count: count})
	}
	slices.SortFunc(objects, commonestFirst)
	return objects
}

func commonestFirst(a, b object.Count) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
}

// total returns the number of objects.
func total(objects []object.Count) (n int64) {
	for _, c := range objects {
		n += c.Count
	}
	return n
}

func number(n int) *big.Int { return big.NewInt(int64(n)) }
