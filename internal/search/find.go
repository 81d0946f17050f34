package search

import (
	"context"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

// firstEffort is the number of conflicts that each try gets in the first round.
const firstEffort = 5000

// Find looks for an ancestor. The verdict is Unknown only with an error.
func Find(ctx context.Context, st *problem.Statement, opts Options) (Result, error) {
	return newSearcher(st, opts).find(ctx)
}

func (s *searcher) find(ctx context.Context) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	result, err := s.findInRounds(ctx)
	s.paused = nil
	if result.Verdict == Found {
		result.Ancestor = s.framed(result.Ancestor)
	}
	return result, err
}

// framed returns an ancestor in its final frame. On the plane that has the least margin that holds it and the known cells.
func (s *searcher) framed(ancestor *grid.Grid) *grid.Grid {
	if s.Topology.Shape != geom.Plane {
		return ancestor
	}
	return trim(ancestor, grow(s.Frame(), s.KnownMargin()))
}

// findInRounds shares the time among the ways to settle a problem, since none
// is sure to be the quick one: a margin that is barely too narrow can be very hard
// to refute, where a wider one is easy to fill. Each way gets twice the effort in each round.
func (s *searcher) findInRounds(ctx context.Context) (Result, error) {
	borders, effort := s.borders(), int64(firstEffort)
	if s.Back == 1 && s.rounds == 0 && (len(borders) == 1 || s.isLarge()) { // a sweep that starts over has much to do again
		effort = sat.Forever
	}
	for round := 0; len(borders) > 0; round, effort = round+1, min(effort, sat.Forever/2)*2 {
		if round == s.rounds && round > 0 {
			return Result{}, nil
		}
		for i := 0; s.Back > 1 && i <= min(round, 2); i++ {
			ancestor, err := s.findByStages(ctx, min(effort, stageEffort), uint64(3*round+i))
			if err != nil {
				return Result{}, err
			}
			if ancestor != nil {
				return Result{Verdict: Found, Ancestor: ancestor}, nil
			}
		}
		undecided := 0
		for _, b := range slices.Clone(borders) {
			if b.confined && undecided > 1+round/3 {
				continue
			}
			sp, result, err := s.try(ctx, b, effort)
			switch {
			case err != nil || result.Verdict == None:
				return result, err
			case result.Verdict == Found && (b.confined || s.Topology.Shape != geom.Plane):
				return Result{Verdict: Found, Ancestor: sp.ancestor()}, nil
			case result.Verdict != Unknown: // that settles the narrower borders of its kind too
				borders = slices.DeleteFunc(borders, func(o border) bool { return o.confined == b.confined && o.rings <= b.rings })
			case b.confined:
				undecided++
			}
		}
	}
	return Result{Verdict: NoneWithinMargin}, nil
}

// borders lists the spaces to try. On the plane those are ever wider margins,
// and after the first of them two searches for an orphan: in the frame alone, so
// that a proof holds in the free world too, and then with dead cells around it.
func (s *searcher) borders() []border {
	if s.Topology.Shape != geom.Plane {
		return []border{{}}
	}
	first := s.Back
	if s.isLarge() {
		first += 3
	}
	var list []border
	for m := max(first, s.KnownMargin()); m < s.Margin; m += 1 + m/3 {
		list = append(list, border{m, true})
	}
	return slices.Insert(append(list, border{s.Margin, true}), 1, border{0, false}, border{problem.Padding, false})
}
