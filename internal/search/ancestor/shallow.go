package ancestor

// A target with no parent has no grandparent. So beside the search over all generations, shallow searches go over just
// the last few. Each is a relaxation: see search.Task.Last. Its refutation settles the problem, and is far quicker than
// one over all generations. Its solution shows only that a deeper search is needed.
//
// The search for a parent goes first, with a head start. Of the others, only the shallowest that is open takes turns.
// It does not wait for the first, since a target whose parent is hard to settle often plainly has no grandparent.

import (
	"context"
	"fmt"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// shallowDepths lists how many generations the shallow searches have. With closer steps, an easy target is solved over
// and over. With wider ones, a refutation has many more layers than it needs.
var shallowDepths = []int{1, 2, 3, 4, 6, 8, 12, 16}

const (
	// parentEffort is the effort, in conflicts, up to which the search for a parent goes before any other has a turn.
	// With less, the proof of a hard orphan waits behind the others. With more, they wait behind a hard parent.
	parentEffort = 16 * firstEffort
	// parentLead is how many times a round's effort it gets after that, with the same harm on either side.
	parentLead = 4

	// A turn of the window search for a parent ends after it has spent its effort leastEfforts times, and once more for
	// each cellsPerEffort of the target. Less cuts off the search of a dense target. More lets its flaws take minutes.
	leastEfforts   = 2
	cellsPerEffort = 2000

	// shallowLead is how many times as much work an open shallow search gets as the one over all generations.
	// Less slows its refutation. More delays one that needs all generations.
	shallowLead = 4
	// leastTurn is the fewest conflicts for which the search over all generations is worth setting up.
	// With fewer, a vast draft is laid out for nothing. With more, a small one misses its first turns.
	leastTurn = firstEffort / 10
)

// A shallow is a search for a refutation of the last generations alone.
type shallow struct {
	finder
	// borders holds the relaxations that are not known to have a solution.
	borders []draft.Border
	// solved is the draft of the last one that was found to have one.
	solved *draft.Draft
	// effort is that of its next try.
	effort int64
	// losesProof says that a proof is wanted, but that the whole problem has no CNF for one to be about.
	losesProof bool
}

// openShallow lists the shallow searches. Each is set up at its first turn.
// A search of few rounds has none, since it is after an ancestor and not a refutation.
func (f *finder) openShallow() {
	if f.Problem.Back == 1 || f.mostRounds > 0 {
		return
	}
	f.forced = forcedCells{}
	f.probing = !search.IsLarge(f.Problem)
	for _, depth := range shallowDepths {
		if depth >= f.Problem.Back {
			return
		}
		s := &shallow{
			finder:  finder{Task: f.Last(depth), forced: f.forced},
			borders: relaxationsFor(f.Problem),
			effort:  firstEffort,
		}
		if f.Proof != nil && !f.Proof.HasCNF() {
			s.Proof = nil
			s.losesProof = true
		}
		f.shallow = append(f.shallow, s)
	}
}

// relaxationsFor lists the borders whose refutation holds at any margin.
func relaxationsFor(st *problem.Statement) []draft.Border {
	switch {
	case st.Topology.Shape != geom.Plane:
		return []draft.Border{{}}
	case search.IsLarge(st): // its windows find an orphan in the frame just as soon with the rings there
		return []draft.Border{{Rings: problem.Padding}}
	}
	return []draft.Border{{Rings: 0}, {Rings: problem.Padding}}
}

// reached closes the shallow searches of up to some generations, once one that deep has a solution.
// An ancestor from the natural search closes none, since their solutions are what is probed.
func (f *finder) reached(generations int) {
	f.shallow = slices.DeleteFunc(f.shallow, func(s *shallow) bool { return s.Problem.Back <= generations })
}

// refuteParent gives the search for a parent its turn, if it is open. The verdict is None or Unknown.
func (f *finder) refuteParent(ctx context.Context, effort int64) (search.Result, error) {
	if len(f.shallow) == 0 || f.shallow[0].Problem.Back > 1 {
		return search.Result{}, nil
	}
	return f.tryShallow(ctx, f.shallow[0], max(times(parentLead, effort), parentEffort))
}

// times multiplies an effort, but keeps it low enough to be doubled.
func times(factor, effort int64) int64 { return factor * min(effort, sat.Forever/(4*factor)) }

// refuteDeeper gives the other shallow searches a turn each, until one stays open. A probe has a turn before each,
// and after the last. The verdict is None or Unknown.
func (f *finder) refuteDeeper(ctx context.Context, effort int64) (search.Result, error) {
	for {
		if err := f.tryProbe(ctx, effort); err != nil {
			return search.Result{}, err
		}
		s := f.nextDeeper()
		if s == nil {
			return search.Result{}, nil
		}
		result, err := f.tryShallow(ctx, s, f.favoured(s.Problem, effort))
		if err != nil || result.Verdict == search.None || s == f.nextDeeper() {
			return result, err
		}
	}
}

// nextDeeper returns the shallowest open search of two generations or more, or nil.
func (f *finder) nextDeeper() *shallow {
	for _, s := range f.shallow {
		if s.Problem.Back > 1 {
			return s
		}
	}
	return nil
}

// tryShallow gives a shallow search its turn, and closes it if it can refute nothing.
func (f *finder) tryShallow(ctx context.Context, s *shallow, effort int64) (search.Result, error) {
	depth := s.Problem.Back
	s.Room = f.Room.After(f.pausedBytes() - s.pausedBytes())
	result, err := s.catchUp(ctx, effort)
	switch {
	case result.Verdict == search.None && s.losesProof:
		const format = "there is no ancestor even at a depth of %d, " +
			"but %d generations have too many cells for a proof; ask for the proof at that depth"
		return search.Result{}, fmt.Errorf(format, depth, f.Problem.Back)
	case result.Verdict == search.None:
		result.Depth = depth
		return result, nil
	case err != nil: // it is too large, and so is each deeper one
		f.shallow = f.shallow[:slices.Index(f.shallow, s)]
	case len(s.borders) == 0:
		f.reached(depth)
		if f.probing {
			f.probes = append(f.probes, &probe{Task: s.Task, solved: s.solved, leastEffort: s.effort})
		}
	}
	return search.Result{}, ctx.Err()
}

// catchUp tries the borders with doubling efforts, up to the given one. It makes no try that it has made before.
func (s *shallow) catchUp(ctx context.Context, effort int64) (result search.Result, err error) {
	if search.IsLarge(s.Problem) {
		s.effort = max(s.effort, effort) // a window search starts over at each try
	}
	for ; s.effort <= effort && len(s.borders) > 0; s.effort *= 2 {
		result, err = s.tryRelaxations(ctx)
		if err != nil || result.Verdict == search.None {
			break
		}
	}
	return result, err
}

// tryRelaxations gives the borders a try each, and drops those that have a solution.
func (s *shallow) tryRelaxations(ctx context.Context) (search.Result, error) {
	turn, stop := context.WithCancel(ctx)
	defer stop()
	// Over one generation, the window search goes on past a stuck block. So the effort alone does not end its turn.
	if s.Problem.Back == 1 && s.Allowance == nil {
		efforts := leastEfforts + rect.Area(s.Problem.Frame())/cellsPerEffort
		s.Allowance = search.NewAllowance(s.effort*int64(efforts), stop)
		defer func() { s.Allowance = nil }()
	}
	borders := s.borders
	for i, b := range borders {
		d, result, err := s.try(turn, b, s.effort)
		switch {
		case err != nil && turn.Err() != nil:
			return search.Result{}, ctx.Err()
		case err != nil || result.Verdict == search.None:
			return result, err
		case result.Verdict == search.Found: // then so have the narrower ones
			s.solved = d
			s.borders = borders[i+1:]
		}
	}
	return search.Result{}, nil
}

// deepestEffort returns the part of a round's effort that goes to the search over all generations, which may be none.
// While a shallow search is open, that is the likelier one to end, unless known cells make the other easy.
func (f *finder) deepestEffort(effort int64) int64 {
	s := f.nextDeeper()
	if s == nil {
		return effort
	}
	// A conflict takes longer in a larger draft.
	share := float64(effort) * draft.Cells(s.Problem, draft.Border{}) / draft.Cells(f.Problem, draft.Border{})
	if f.Problem.Known.Alive == nil {
		share /= shallowLead
	}
	if share < leastTurn {
		return 0
	}
	return int64(share)
}

// LacksParent reports whether one turn of the search for a parent refutes a problem over several generations.
func LacksParent(ctx context.Context, task search.Task) bool {
	f := finder{Task: task}
	f.openShallow()
	result, _ := f.refuteParent(ctx, firstEffort) // a failure shows nothing
	return result.Verdict == search.None
}

// lacksRecentAncestor reports whether one turn of the shallow searches refutes a problem.
func lacksRecentAncestor(ctx context.Context, task search.Task) (bool, error) {
	f := finder{Task: task}
	f.openShallow()
	result, err := f.refuteParent(ctx, firstEffort)
	if err != nil || result.Verdict == search.None || f.nextDeeper() == nil {
		return result.Verdict == search.None, err
	}
	result, err = f.refuteDeeper(ctx, parentEffort)
	return result.Verdict == search.None, err
}
