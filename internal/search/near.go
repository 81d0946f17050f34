package search

import (
	"context"
	"image"
	"math/rand/v2"
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// The first guess is annealed for about nearWork cell updates, in at most nearSweeps.
	nearWork, nearSweeps = 32_000_000, 600
	// nearDensity is what the guess leans toward. Even a sparse target has fewer wrong cells with a crowded parent.
	nearDensity = 0.56
	// An exact ancestor is looked for in so many rounds, and with about so many conflicts.
	nearRounds, nearEffort = 3, 250_000
	// A wrong cell gets a window that reaches so far, and so many conflicts.
	nearReach, reachConflicts = 4, 300
	// Correcting ends after so many rounds, or so many windows.
	mostRounds, mostTries = 200, 40_000
	// An exact ancestor of a large target is looked for if the guess has at most one wrong cell in so many.
	promising = 250
)

// Near looks for an ancestor whose outcome differs from the target in few cells. It starts from
// a guess, and has the solver put the wrong cells right one at a time, keeping all that are right.
// Once there is a guess, the end of ctx is no error.
func Near(ctx context.Context, st *problem.Statement, opts Options) (Result, error) {
	s := newSearcher(st, opts)
	s.rounds = nearRounds
	var b border
	if st.Topology.Shape == geom.Plane {
		b = border{min(st.Margin, max(st.Back+2, st.KnownMargin())), true}
	}
	sp, err := newSpace(ctx, st, b, s.room)
	if err != nil {
		return Result{}, err
	}
	s.room = s.room.After(sp.bytes())
	if sp.clash {
		return Result{Verdict: None}, nil
	}
	guess, err := s.guess(ctx, sp)
	if err != nil {
		return Result{}, err
	}
	if err := sp.adopt(ctx, guess); err != nil {
		return Result{}, err
	}
	wrong := sp.excuseWrong(ctx).Population()
	if wrong > 0 && (!s.isLarge() || wrong*promising <= sp.size || s.Back > 1 && sp.size < 10_000) {
		if exact := s.findBriefly(ctx, nearEffort+int64(4*sp.size)); exact.Verdict == Found {
			return exact, nil
		}
	}
	if err := s.correct(ctx, sp); err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	return Result{Verdict: Found, Ancestor: s.framed(sp.ancestor())}, nil
}

// findBriefly gives the exact search so much work. Whatever keeps it from an ancestor is no error.
func (s *searcher) findBriefly(ctx context.Context, work int64) Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.allowance = &allowance{stop: stop}
	s.allowance.left.Store(work)
	result, _ := s.find(ctx)
	return result
}

// An allowance is the work that sweeps may still do, in conflicts. It is counted and not timed, so that runs repeat.
type allowance struct {
	left atomic.Int64
	stop func()
}

// spend stops the search once the allowance is gone. A nil one has no limit.
func (a *allowance) spend(work int64) {
	if a != nil && a.left.Add(-work) < 0 {
		a.stop()
	}
}

func (s *searcher) guess(ctx context.Context, sp *space) (*grid.Grid, error) {
	bytes := float64(area(grow(sp.area, 2))) * belief.BytesPerSite
	if !s.annealable() || !s.room.Fits(max(bytes, 2*float64(sp.size)*belief.BytesPerSite)) {
		return grid.New(sp.area.Dx(), sp.area.Dy()), ctx.Err()
	}
	all := grow(sp.area, 1)
	job := belief.Job{Rule: s.Rule, Size: all.Size(), Iterations: max(nearSweeps/6, min(nearSweeps, nearWork/sp.size)), Soft: true, Threads: s.Threads}
	job.Sites, _ = sp.sites(ctx, all, sp.area)
	job.Density = nearDensity
	return new(belief.Annealer).Run(ctx, job)
}

// excuseWrong lifts the demand on each cell of the target that the solution gets wrong.
// It returns the cells that have none, over the space's area, or some of them if ctx ends.
func (sp *space) excuseWrong(ctx context.Context) *grid.Grid {
	target, wrong := sp.layer(sp.Back), grid.New(sp.area.Dx(), sp.area.Dy())
	for p := range pointsUntil(ctx, sp.area) {
		f := &target[sp.place(p)]
		if *f&given == 0 {
			continue
		}
		*f |= needed
		if sp.next(sp.Back-1, p) != (*f&alive != 0) {
			*f &^= needed
			wrong.Set(p.X-sp.area.Min.X, p.Y-sp.area.Min.Y, true)
		}
	}
	return wrong
}

// correct tries each wrong cell in each round. In most rounds it may get a cell nearby wrong in
// exchange. That gains nothing at once, but lets flaws wander to where they can be put right.
func (s *searcher) correct(ctx context.Context, sp *space) error {
	engine, c, target := sat.New(s.table, 0), new(circuit), sp.layer(sp.Back)
	random := rand.New(rand.NewPCG(1, 0))
	for round, tries := 0, 0; round < mostRounds && (round < 2 || tries < mostTries/sp.Back); round++ {
		wrong := sp.excuseWrong(ctx)
		tried, total := 0, wrong.Population()
		if total == 0 {
			break
		}
		for p := range wrong.Live() {
			s.Status.advance(tried, total)
			tried++
			p = p.Add(sp.area.Min)
			w := window{loose: grow(image.Rectangle{p, p.Add(image.Pt(1, 1))}, nearReach+sp.Back-1)}
			if err := s.room.Check(sp.solverBytes(sp.positions(w)), "the solver"); err != nil {
				return err
			}
			wanted, spared := &target[sp.place(p)], new(flags)
			if q := p.Add(image.Pt(random.IntN(5)-2, random.IntN(5)-2)); round%4 != 0 && q.In(sp.area) && target[sp.place(q)]&needed != 0 {
				spared = &target[sp.place(q)]
			}
			*wanted, *spared = *wanted|needed, *spared&^needed
			if err := sp.build(ctx, c, w); err != nil {
				return err
			}
			sp.load(engine, c, s.room)
			if engine.Solve(ctx, reachConflicts) == sat.Satisfiable {
				sp.guess(c, engine.Value)
			} else {
				*wanted, *spared = *wanted&^needed, *spared|needed
			}
		}
		tries += total
	}
	return nil
}
