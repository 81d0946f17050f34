// Package ancestor finds an ancestor or shows that there is none. It also lists and counts ancestors, finds one that
// is nearly right, and shrinks an orphan.
//
// There are several ways to settle a problem, and none is sure to be the quick one. On the plane, a margin that is
// barely too narrow can be very hard to refute, where a wider one is easy to fill. The natural search goes back one
// generation at a time, which is far quicker than solving all at once, but may never succeed. And the last few
// generations alone are the quickest to refute, but may have a solution. So the ways take turns, and each gets twice
// the effort in each round. That costs a small multiple of the quickest way.
//
// The search is complete, since every border gets unbounded effort in the end. It says "none" only when a relaxation of
// the problem has no solution: see draft.Border.
package ancestor

import (
	"context"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// firstEffort is how many conflicts each try gets in the first round.
	// With fewer, setting up costs more than the try. With more, an easy way waits behind a hard one.
	firstEffort = 5000

	// A round tries margins from the narrowest up, until firstUndecided of them have run out of effort.
	// That number grows by one in each roundsPerMargin rounds.
	// More would spend the time on wide margins, which are seldom needed.
	firstUndecided  = 2
	roundsPerMargin = 3

	// Where all generations do not fit in memory, the shallow searches go on alone for mostShallowRounds.
	// With fewer, a lack of grandparents goes unseen. With more, a hopeless search is slow to be refused.
	mostShallowRounds = 2

	// largeSlack is how many more rings the first margin of a large target has. A long edge is likely to have some
	// place that needs them, and a window search that fails there has to start again.
	largeSlack = 3
)

// A finder is the search for one ancestor.
type finder struct {
	search.Task
	// paused holds the searches that wait for their next turn. Their memory comes out of the task's room.
	paused map[draft.Border]*whole
	// natural is the search for a natural ancestor, or nil. Its memory comes out of the room too.
	natural *natural
	// guess is the parent with flaws that the natural search has left, or nil.
	guess *grid.Grid
	// shallow holds the searches over fewer generations that may yet refute the problem, shallowest first.
	shallow []*shallow
	// probes holds the searches for forced cells that wait for a turn, shallowest first.
	probes []*probe
	// probing says that a shallow search that has a solution is to be probed.
	probing bool
	// forced is shared with the shallow searches. It is nil over one generation.
	forced forcedCells
	// mostRounds is 0 if there is no limit.
	mostRounds int
}

// Find looks for an ancestor: a lean and natural one, unless any will do. The verdict is Unknown only with an error.
func Find(ctx context.Context, task search.Task) (search.Result, error) {
	f := finder{Task: task}
	return f.find(ctx)
}

func (f *finder) find(ctx context.Context) (search.Result, error) {
	if err := ctx.Err(); err != nil {
		return search.Result{}, err
	}
	result, err := f.findInRounds(ctx)
	if result.Verdict == search.Found {
		result.Ancestor = draft.Framed(f.Problem, result.Ancestor)
	}
	return result, err
}

func (f *finder) findInRounds(ctx context.Context) (result search.Result, err error) {
	borders := bordersFor(f.Problem)
	effort := int64(firstEffort)
	// Turns are of no use to a single way, and a window search that starts over has much to do again.
	if f.Problem.Back == 1 && f.mostRounds == 0 && (len(borders) == 1 || search.IsLarge(f.Problem)) {
		effort = sat.Forever
	}
	f.openShallow()
	for round := 0; len(borders) > 0; round++ {
		if f.mostRounds > 0 && round == f.mostRounds {
			return search.Result{}, nil
		}
		result, err = f.refuteParent(ctx, effort)
		if err != nil || result.Verdict != search.Unknown {
			return result, err
		}
		result, err = f.tryNatural(ctx, round, effort)
		if err != nil || result.Verdict != search.Unknown {
			return result, err
		}
		result, borders, err = f.tryLayers(ctx, borders, round, effort)
		if err != nil || result.Verdict != search.Unknown {
			return result, err
		}
		effort = 2 * min(effort, sat.Forever/2)
	}
	return search.Result{Verdict: search.NoneWithinMargin}, nil
}

// tryLayers gives a turn to the searches that solve several generations at once: the shallow ones, and then the one
// over all generations. It returns what tryBorders does.
func (f *finder) tryLayers(
	ctx context.Context, borders []draft.Border, round int, effort int64,
) (_ search.Result, left []draft.Border, _ error) {
	result, err := f.refuteDeeper(ctx, effort)
	if err != nil || result.Verdict != search.Unknown {
		return result, borders, err
	}
	effort = f.favoured(f.Problem, f.deepestEffort(effort))
	if effort == 0 {
		left, err = borders, f.checkRoom(borders[0])
	} else {
		result, left, err = f.tryBorders(ctx, borders, round, effort)
	}
	mayEndSooner := len(f.shallow) > 0 && round < mostShallowRounds || f.natural.isAdvancing()
	switch {
	case err == nil:
		return result, left, nil
	case mayEndSooner: // all generations are too many to hold, but the other searches need less
		return search.Result{}, borders, ctx.Err()
	case f.natural != nil && effort > 0 && ctx.Err() == nil: // they may fit in its place
		f.natural = nil
		return f.tryBorders(ctx, borders, round, effort)
	}
	return result, left, err
}

// tryBorders gives the borders a turn each. Unless one settles the problem, it returns those that are still of use.
func (f *finder) tryBorders(
	ctx context.Context, borders []draft.Border, round int, effort int64,
) (_ search.Result, left []draft.Border, _ error) {
	left = slices.Clone(borders)
	undecided := 0
	for _, b := range borders {
		if b.Confined && undecided >= firstUndecided+round/roundsPerMargin {
			continue
		}
		d, result, err := f.try(ctx, b, effort)
		switch {
		case err != nil || result.Verdict == search.None:
			result.Depth = f.Problem.Back
			return result, nil, err
		case result.Verdict == search.Found && !f.isRelaxation(b):
			return search.Result{Verdict: search.Found, Ancestor: f.leanest(ctx, d)}, nil, nil
		case result.Verdict != search.Unknown:
			// A margin has no ancestor, or a relaxation has a solution. So it is with the narrower ones of that kind.
			left = slices.DeleteFunc(left, func(other draft.Border) bool {
				return other.Confined == b.Confined && other.Rings <= b.Rings
			})
		case b.Confined:
			undecided++
		}
	}
	return search.Result{}, left, nil
}

// isRelaxation reports whether a border leaves the outside free, so that a solution need not be an ancestor.
func (f *finder) isRelaxation(b draft.Border) bool {
	return !b.Confined && f.Problem.Topology.Shape == geom.Plane
}

// bordersFor lists the borders to try. On the plane those are ever wider margins, and after the first of them two
// searches for an orphan: in the frame alone, so that a proof holds in the free world too, and then with dead rings.
func bordersFor(st *problem.Statement) []draft.Border {
	if st.Topology.Shape != geom.Plane {
		return []draft.Border{{}}
	}
	first := st.Back
	if search.IsLarge(st) {
		first += largeSlack
	}
	var borders []draft.Border
	for rings := max(first, st.KnownMargin()); rings < st.Margin; rings += 1 + rings/3 {
		borders = append(borders, draft.Confine(st, rings))
	}
	borders = append(borders, draft.Widest(st))
	return slices.Insert(borders, 1, draft.Border{Rings: 0}, draft.Border{Rings: problem.Padding})
}
