package ancestor

// The search by stages goes back one generation at a time. It thins each parent before it goes on, since a sparse
// pattern is seldom an orphan. That is often far quicker than solving all generations at once. But it commits to each
// parent, so its failure shows nothing, and it writes no proof.

import (
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/thin"
)

const (
	// mostDescents is how many times a round starts from the target. The first round starts once, and each next one
	// once more. More would starve the search over all generations, which alone can say "none".
	mostDescents = 3
	// stageRings is how far each generation may reach beyond the next, on the plane.
	// With fewer, many stages have no parent. With more, the pattern spreads, and each stage is larger.
	stageRings = 2
	// stageEffort is the most conflicts for one generation. Past that, another parent is the better bet.
	stageEffort = 40_000
	// stageStripStates is the most states for one strip of thinning. More would spend a stage's work on a few strips.
	stageStripStates = 1 << 20
)

// tryStages gives the search by stages its turn in a round. The verdict is Found or Unknown.
func (f *finder) tryStages(ctx context.Context, round int, effort int64) (search.Result, error) {
	for i := range min(round+1, mostDescents) {
		seed := uint64(mostDescents*round + i)
		ancestor, err := f.descend(ctx, min(effort, stageEffort), seed)
		if err != nil {
			return search.Result{}, err
		}
		if ancestor != nil {
			return search.Result{Verdict: search.Found, Ancestor: ancestor}, nil
		}
	}
	return search.Result{}, nil
}

// descend goes through all stages once, with an effort in conflicts for each. It returns an ancestor or nil.
func (f *finder) descend(ctx context.Context, effort int64, seed uint64) (*grid.Grid, error) {
	target := f.Problem.Target
	for layer := f.Problem.Back - 1; ; layer-- {
		stage := f.stage(layer, target, seed)
		border := draft.Confine(stage.Problem, max(stageRings, stage.Problem.KnownMargin()))
		d, result, err := stage.try(ctx, border, effort)
		if result.Verdict != search.Found {
			return nil, err
		}
		if layer == 0 {
			return d.Ancestor(), nil
		}

		// Thinning grows with the solver's effort, from round to round.
		states := d.Size * thin.StatesPerCell * int(effort/firstEffort)
		thinner := thin.New(d, stageStripStates, stage.Room.After(d.Bytes()), seed)
		if err := thinner.Run(ctx, states); err != nil {
			return nil, err
		}
		if f.Problem.Topology.Shape == geom.Plane {
			target = problem.Cells{Alive: draft.Trim(d.Ancestor(), f.Problem.Frame())}
		} else {
			target = problem.Cells{Alive: d.Ancestor(), Open: d.Unneeded()}
		}
	}
}

// stage returns the search for one layer of the ancestry, given the layer after it.
func (f *finder) stage(layer int, target problem.Cells, seed uint64) *finder {
	st := *f.Problem
	st.Target = target
	st.Back = 1
	st.Margin -= f.Problem.MarginOf(target.Alive)
	st.Rule = f.Problem.Phases()[layer%2]
	st.Strobes = false
	if layer > 0 {
		st.Known = problem.Cells{}
	}

	task := f.Within(f.freeRoom())
	task.Problem = &st
	task.Proof = nil
	task.Seed = seed
	if st.Rule != f.Problem.Rule {
		task.Table = sat.NewTable(st.Rule)
	}
	return &finder{Task: task}
}
