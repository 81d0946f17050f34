package catalyst

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/touch"
)

// A Plan is a problem that is ready to be searched. Threads may share it.
type Plan struct {
	problem *Problem
	// The walk has one frame, and the check a larger one.
	ofWalk, ofCheck *touch.Layout
	// ThreadBytes is the memory that each thread takes from the start.
	ThreadBytes int

	// Sets is about how many will be tried, and Time about how long one thread takes for that.
	Sets float64
	Time time.Duration
	// pieces counts those of the root.
	pieces int64
}

// NewPlan returns the plan for a problem, whose reaction has a live cell. It samples the search for about the given
// time at most, and tells progress of the sets that it has tried.
func NewPlan(m *meter.Meter, p *Problem, maxTime time.Duration, progress func(sampled int64)) *Plan {
	bounds, margin := p.Reaction.Bounds(), p.Variants.Margin(0)
	walkBytes := touch.SceneBytesPerCell + p.Variants.FinderBytesPerCell() + batchBytesPerCell
	plan := &Plan{problem: p}
	plan.ofWalk = p.Variants.In(touch.FrameFor(m, bounds, p.horizon(), margin+fieldMargin, walkBytes))
	plan.ofCheck = p.Variants.In(touch.FrameFor(m, bounds, p.By+MaxSettling+p.Stable, margin, touch.SceneBytesPerCell))
	plan.ThreadBytes = walkBytes*plan.ofWalk.Area() + touch.SceneBytesPerCell*plan.ofCheck.Area()
	size, pieces := estimate(newWalker(m, p, plan.ofWalk), maxTime, progress)
	plan.Sets, plan.Time, plan.pieces = size.sets, time.Duration(min(size.nanoseconds, 1<<62)), pieces
	return plan
}

// A Search is what the threads of one run of a plan share.
type Search struct {
	*Plan
	// claimed and done count the pieces of the root.
	claimed, done atomic.Int64
	tried         atomic.Int64

	mutex  sync.Mutex
	solved map[set]bool
}

// Start returns a search that no thread has worked on.
func (p *Plan) Start() *Search { return &Search{Plan: p, solved: map[set]bool{}} }

// Progress returns the share of the search that is done, and the sets that have been tried.
func (s *Search) Progress() (done float64, tried int64) {
	return float64(s.done.Load()) / float64(max(1, s.pieces)), s.tried.Load()
}

// Work is one thread's share of the search. Each walks the root, and goes into the pieces that no other has claimed.
// It calls found with each solution that no thread has found before.
//
// There is a walk for each size of set, so that a search which is cut short has the simplest solutions.
// All but the last take next to no time beside that, and do not count toward the share that is done.
func (s *Search) Work(m *meter.Meter, found func(Solution)) {
	p := s.problem
	w := newWalker(m, p, s.ofWalk)
	c := checker{p, s.ofCheck, s.ofWalk, touch.NewScene(m, p.Rule, s.ofCheck.Frame), touch.Contact(p.Rule)}

	piece, claimed := int64(0), s.claimed.Add(1)
	w.offer = func(depth int, do func()) {
		if depth > 0 {
			do()
			return
		}
		piece++
		if piece == claimed {
			do()
			if w.most == p.Most {
				s.done.Add(1)
			}
			claimed = s.claimed.Add(1)
		}
	}
	w.tried = func(children int, passed []set) {
		s.tried.Add(int64(children))
		for _, candidate := range passed {
			if int(candidate.size) < w.most {
				continue
			}
			if solution, ok := c.check(candidate); ok && s.isNew(m, candidate) {
				found(solution)
			}
		}
	}
	for most := 1; most <= p.Most; most++ {
		w.walk(most)
	}
}

// isNew notes a set that is a solution, and reports whether it is new.
func (s *Search) isNew(m *meter.Meter, solution set) bool {
	const bytesPerSet = 80
	byPlace := func(a, b touch.Placement) int { return int(cmp.Or(a.At-b.At, a.Variant-b.Variant)) }
	slices.SortFunc(solution.list(), byPlace)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m.Keep(bytesPerSet*len(s.solved), "the list of results")
	wasKnown := s.solved[solution]
	s.solved[solution] = true
	return !wasKnown
}
