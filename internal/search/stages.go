package search

import (
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// stageMargin is how far each generation may reach beyond the next, on the plane.
	stageMargin = 2
	// thinningWork is the states, for each cell, that thinning a parent gets in the first round.
	thinningWork = 2000
	// stageStripWork is the most states for one of its strips.
	stageStripWork = 1 << 20
	// stageEffort is the most conflicts for one generation: past that, another parent is the better bet.
	stageEffort = 40_000
)

// findByStages goes back one generation at a time. It thins each parent before
// it goes on, since a sparse pattern is seldom an orphan. That is often far
// quicker than solving all generations at once, but its failure shows nothing,
// so it returns an ancestor or nil.
func (s *searcher) findByStages(ctx context.Context, effort int64, seed uint64) (*grid.Grid, error) {
	target := s.Target
	for left := s.Back; ; left-- {
		stage, st := s.within(s.spareRoom()), *s.Statement
		stage.Statement, stage.Proof, stage.seed = &st, nil, seed
		st.Target, st.Back, st.Margin = target, 1, s.Margin-(target.Alive.W-s.Frame().Dx())/2
		if st.Rule, st.Strobes = s.Phases()[(left-1)%2], false; st.Rule != s.Rule {
			stage.table = sat.NewTable(st.Rule)
		}
		if left > 1 {
			st.Known = problem.Cells{}
		}
		sp, err := stage.findOnce(ctx, effort)
		if sp == nil {
			return nil, err
		}
		if left == 1 {
			return sp.ancestor(), nil
		}
		work := sp.size * thinningWork * int(min(effort/firstEffort, 8))
		if err := newThinner(sp, stageStripWork, stage.room.After(sp.bytes()), seed).run(ctx, work); err != nil {
			return nil, err
		}
		target = problem.Cells{Alive: sp.ancestor()}
		if s.Topology.Shape == geom.Plane {
			target.Alive = trim(target.Alive, s.Frame())
			continue
		}
		target.Open = sp.cellsThat(func(f flags) bool { return f&needed != 0 })
		target.Open.Invert()
	}
}

// findOnce makes one try for an ancestor, and returns the space that holds it, or nil.
func (s *searcher) findOnce(ctx context.Context, effort int64) (*space, error) {
	var b border
	if s.Topology.Shape == geom.Plane {
		b = border{min(max(stageMargin, s.KnownMargin()), s.Margin), true}
	}
	sp, result, err := s.try(ctx, b, effort)
	if result.Verdict != Found {
		return nil, err
	}
	return sp, nil
}
