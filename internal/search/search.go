// Package search finds ancestors. It lays a problem out as a grid of
// constraints, and hands that to the solver: whole if it is small, and window by
// window if it is not. docs/search.md tells how, and why.
package search

import (
	"context"
	"image"
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options is the means that a search may use.
type Options struct {
	Threads int
	Memory  budget.Memory
	// Proof, if set, gets the lemmas of every search that could show that there is no ancestor.
	Proof *proof.Writer
	// Status, if set, is kept up to date for another goroutine to read.
	Status *Status

	allowance *allowance
}

// Status is how far a search has come.
type Status struct {
	Conflicts atomic.Int64
	// Done of Total steps are made, in work that has a known length. Total is 0 in other work.
	Done, Total atomic.Int64
	// Best is the population of the best ancestor so far, plus one, and Least a lower bound.
	Best, Least atomic.Int64
}

// A Verdict is how a search ended.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Found
	None
	NoneWithinMargin
)

// A Result is what a search found.
type Result struct {
	Verdict Verdict
	// Ancestor has the same centre as the frame.
	Ancestor *grid.Grid
	// Orphan holds, with None, target cells that have no ancestor by themselves.
	Orphan image.Rectangle
	// Least is a lower bound on the population of any ancestor.
	Least int
}

// A searcher is the work on one problem.
type searcher struct {
	*problem.Statement
	Options
	// room is the memory for this work. The spaces that it makes, and its paused searches, come out of that.
	room   budget.Room
	table  *sat.Table
	seed   uint64 // varies the solver's course
	paused map[border]*whole
	rounds int // the most that find takes, or 0 for no limit
}

func newSearcher(st *problem.Statement, opts Options) *searcher {
	opts.Threads = budget.Threads(opts.Threads)
	if opts.Status == nil {
		opts.Status = new(Status)
	}
	room := opts.Memory.Room().After(st.Bytes())
	return &searcher{Statement: st, Options: opts, room: room, table: sat.NewTable(st.Rule)}
}

// within returns the same searcher with another room, and no paused search.
func (s *searcher) within(room budget.Room) *searcher {
	part := *s
	part.room, part.paused = room, nil
	return &part
}

// annealable reports whether the annealer can take the problem.
func (s *searcher) annealable() bool {
	return s.Back == 1 && !s.Folded() && (s.Rule == rule.Life() || s.Rule.Isotropic())
}

// mostWork returns how many states one run of dynamic programming may go through: those wanted, if memory allows.
func mostWork(wanted int, room budget.Room) int {
	for wanted > 1<<12 && (wanted >= 1<<30 || !room.Fits(float64(wanted)*frontier.BytesPerWork)) {
		wanted /= 2
	}
	return wanted
}

// isLarge reports whether the target is swept. Up to about 26 x 26, one search over all of it is quicker.
func (s *searcher) isLarge() bool { return area(s.Frame()) > 700 }

// try solves the space with the given border. With no error and no verdict, its effort ran out: that is
// the number of conflicts allowed for each block of a large space, or for a small one, whose next try goes on from there.
func (s *searcher) try(ctx context.Context, b border, effort int64) (sp *space, result Result, err error) {
	w := s.paused[b]
	delete(s.paused, b)
	if w == nil {
		w = new(whole)
		// Paused searches give way, unless the new one leaves as much again for what it learns.
		if !s.spareRoom().Fits(2 * spaceCells(s.Statement, b) * (BytesPerCell + sat.BytesPerVar)) {
			s.paused = nil
		}
		w.sp, err = newSpace(ctx, s.Statement, b, s.spareRoom())
		if err != nil {
			return nil, Result{}, err
		}
	}
	room := s.spareRoom().After(w.sp.bytes())
	switch {
	case w.sp.clash:
		if s.Proof != nil {
			s.Proof.Add(nil)
		}
		result.Verdict = None
	case s.isLarge():
		result, err = s.within(room).sweep(ctx, w.sp, effort)
	default:
		result, err = s.solveWhole(ctx, w, effort, room)
		if result.Verdict == Unknown && err == nil {
			s.pause(b, w)
		}
	}
	return w.sp, result, err
}

// pause keeps a search for its next turn, if that leaves half of the room for the others.
func (s *searcher) pause(b border, w *whole) {
	w.bytes = w.sp.bytes() + w.team.Bytes()
	if !s.room.Fits(2*(s.pausedBytes()+w.bytes) + sat.LeastLearnedBytes) {
		return
	}
	if s.paused == nil {
		s.paused = map[border]*whole{}
	}
	s.paused[b] = w
}

func (s *searcher) pausedBytes() (total float64) {
	for _, w := range s.paused {
		total += w.bytes
	}
	return total
}

// spareRoom returns the room that the paused searches leave.
func (s *searcher) spareRoom() budget.Room { return s.room.After(s.pausedBytes()) }
