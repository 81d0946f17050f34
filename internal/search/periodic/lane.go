package periodic

import (
	"cmp"
	"context"
	"slices"

	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// setUpWork is the work of making a space, for each of its bytes, in rough nanoseconds.
const setUpWork = 0.3

// A lane is a search that shares the time with others.
type lane interface {
	// advance goes on for about some work on each thread, and returns the work that it did.
	advance(ctx context.Context, work int) (int, error)
	// isOver reports whether the lane has nothing more to do.
	isOver() bool
}

// A treeLane searches some parts, one after another.
type treeLane struct {
	*run
	goal  Goal
	room  budget.Room
	parts []part
	// next is the part that is under way, or is to begin.
	next   int
	search *tree.Search // nil between two parts
	// isMain says that the parts hold all answers.
	isMain bool
}

func (l *treeLane) isOver() bool { return l.next >= len(l.parts) }

func (l *treeLane) close() {
	if l.search != nil {
		l.search.Close()
		l.search = nil
	}
}

// open starts the next part, and returns its space.
func (l *treeLane) open() (space tree.Space, err error) {
	pt := l.parts[l.next]
	if err := l.room.Claim(pt.bytes(), "the search"); err != nil {
		return nil, err
	}
	space = pt.space(l.goal, &l.tables)
	traits := space.Traits()
	traits.TripWork = cmp.Or(l.tripWork, traits.TripWork)
	l.search, err = tree.New(space, traits, l.Threads, l.room.After(pt.bytes()))
	return space, err
}

func (l *treeLane) advance(ctx context.Context, work int) (done int, err error) {
	pt := l.parts[l.next]
	if l.search == nil {
		done = int(setUpWork * pt.bytes())
		_, err := l.open()
		if err != nil && !l.isMain { // the later scouts would need more memory still
			l.next = len(l.parts)
			return done, nil
		}
		if err != nil {
			return done, err
		}
	}
	results := tree.Results{Bound: l.bound(), Reach: l.reach}
	done += l.search.Run(ctx, work, &results)
	if l.search.IsExhausted() {
		l.close()
		l.next++
	}

	l.count.Add(&l.count, &results.Count)
	if results.Farthest != nil {
		l.farthest = pt.restore(results.Farthest, l.Problem)
		l.reach = results.Reach
	}
	for _, first := range results.Found {
		if l.goal == tree.Each {
			err = l.countGlide(first, pt)
		} else {
			err = l.take(pt.restore(first, l.Problem))
		}
		if err != nil {
			return done, err
		}
	}
	return done, nil
}

// branches returns what is left of the present part, if that has begun.
func (l *treeLane) branches() []tree.Branch {
	if l.search == nil {
		return nil
	}
	return slices.Collect(l.search.Branches)
}

// done returns an estimate of the share that is done.
func (l *treeLane) done() float64 {
	done := float64(l.next)
	if l.search != nil {
		done += l.search.Done()
	}
	return done / float64(max(1, len(l.parts)))
}
