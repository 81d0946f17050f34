package tree

import (
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// mostPendingBytes is where an endless search stops going breadth first, unless its room is less. Beyond that it
	// goes depth first, which adds no branches. With less, it meets long ships before short ones sooner.
	mostPendingBytes = 64 << 20
	// pendingShare is the part of a search's room that is for its branches. The rest is for the memo.
	pendingShare = 0.25
)

// A Search is the state of the search of one space.
type Search struct {
	space   Space
	traits  Traits
	room    budget.Room
	memo    *Memo
	walkers []Walker // by thread, or nil until it is needed

	// These are shared during Run.
	mutex        sync.Mutex
	returned     sync.Cond // is told when a trip has ended
	pending      pending
	made         int // trips
	hasNewShares bool
	trips        int // under way
	work         int // left to hand out
	results      *Results
}

// Results gathers what the trips bring back.
type Results struct {
	// Found has the patterns that have been met, for the caller to take.
	Found []*grid.Grid
	Count big.Int
	// Bound is the population that the goal Least has to beat. The caller lowers it.
	Bound int
	// Farthest is the longest partial ship, and Reach a measure of its length.
	Farthest *grid.Grid
	Reach    int
}

// New returns a search of a whole space, on as many of the threads as fit in the room. It must be closed.
func New(space Space, traits Traits, threads int, room budget.Room) (*Search, error) {
	s := &Search{space: space, traits: traits}
	s.returned.L = &s.mutex
	slotBytes := 8 * (1 + traits.KeyWords + traits.ValueWords)
	slots := max(probes, min(firstSlots, firstBytes/slotBytes))
	if err := room.Claim(s.traits.WalkerBytes+float64((slots+probes)*slotBytes), "the search"); err != nil {
		return nil, err
	}
	s.walkers = make([]Walker, search.Fitting(threads, s.traits.WalkerBytes, room.Share(2)))
	s.room = room.After(float64(len(s.walkers)) * s.traits.WalkerBytes)
	s.pending.push(Branch{Share: 1})
	var err error
	s.memo, err = newMemo(s.traits.KeyWords, s.traits.ValueWords, slots)
	return s, err
}

// Close gives back the search's memory.
func (s *Search) Close() { s.memo.words.Free() }

// Branches yields what is left of the search.
func (s *Search) Branches(yield func(Branch) bool) {
	for b := range s.pending.all {
		if !yield(*b) {
			return
		}
	}
}

// Resume replaces what is left of the search by branches of the same space, which are left after some trips.
func (s *Search) Resume(branches []Branch, made int) {
	s.pending = pending{}
	for _, b := range branches {
		s.pending.enqueue(b)
	}
	s.made = made
	s.hasNewShares = s.isSpread()
}

// Trips returns how many have been made.
func (s *Search) Trips() int { return s.made }

// IsExhausted reports whether nothing is left.
func (s *Search) IsExhausted() bool { return s.pending.count() == 0 }

// Run goes on with the search for about the given work on each thread, or until it pauses at a find.
// It returns the work that was done on each. Once ctx has ended, the search can be saved, but cannot run again.
func (s *Search) Run(ctx context.Context, work int, results *Results) (done int) {
	*s.memo = *s.memo.grown(min(s.traits.MostMemoBytes, (1-pendingShare)*s.room.Bytes()))
	if s.isSpread() && !s.hasNewShares {
		s.spread()
	}
	threads := len(s.walkers)
	s.work = work * threads
	s.results = results

	var group sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		group.Go(func() { s.travel(ctx, thread) })
	}
	s.travel(ctx, 0)
	group.Wait()
	return work - s.work/threads
}

// travel makes trips, as one of the threads, until the run is over.
func (s *Search) travel(ctx context.Context, thread int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.work > 0 && ctx.Err() == nil && (!s.traits.Goal.PausesAtAFind() || len(s.results.Found) == 0) {
		if s.pending.count() == 0 && s.trips == 0 {
			return
		}
		if s.pending.count() == 0 {
			s.returned.Wait()
			continue
		}
		trip := s.start(ctx)
		s.mutex.Unlock()
		if s.walkers[thread] == nil {
			s.walkers[thread] = s.space.NewWalker(s.memo)
		}
		s.walkers[thread].Walk(trip)
		s.mutex.Lock()
		s.end(trip)
	}
}

func (s *Search) hasRoom() bool {
	return s.pending.bytes < min(mostPendingBytes, pendingShare*s.room.Bytes())
}

func (s *Search) start(ctx context.Context) *Trip {
	s.trips++
	return &Trip{
		Context: ctx,
		Branch:  s.pending.take(),
		Work:    s.traits.TripWork,
		Bound:   s.results.Bound,
		Reach:   s.results.Reach,
	}
}

func (s *Search) end(trip *Trip) {
	s.trips--
	s.returned.Broadcast()
	// A walker that has given up may have put a falsehood in the memo, so no trip that ends after that counts.
	if trip.Context.Err() != nil {
		s.pending.push(trip.Branch)
		return
	}
	s.work -= s.traits.TripWork - trip.Work
	s.made++
	isDepthFirst := s.hasNewShares && !s.traits.IsEndless || !s.hasRoom()
	for _, b := range slices.Backward(trip.Rest) {
		if isDepthFirst {
			s.pending.push(b)
		} else {
			s.pending.enqueue(b)
		}
	}
	h := s.results
	h.Found = append(h.Found, trip.Found...)
	h.Count.Add(&h.Count, &trip.Count)
	if trip.Reach > h.Reach {
		h.Farthest = trip.Farthest
		h.Reach = trip.Reach
	}
}
