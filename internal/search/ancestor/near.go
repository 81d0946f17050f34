package ancestor

// A near ancestor comes from local search. It starts from a guess, and relaxes the target wherever the guess is wrong,
// so that the draft is solved. The solver then enforces the wrong cells one at a time, in a window that keeps all the
// right ones right. So the number of wrong cells never rises, and the search may stop at any time.

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/prior"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// The first guess.
const (
	// nearRings is how many rings it may use on the plane, beside one for each generation.
	nearRings = 2
	// guessUpdates is about how many updates of one cell's belief it gets, within the two limits on iterations.
	// Fewer iterations leave many more cells wrong, and more gain almost nothing.
	guessUpdates         = 32_000_000
	leastGuessIterations = 100
	mostGuessIterations  = 600
	// guessDensity is the share of live cells that it leans toward.
	// Even a sparse target has fewer wrong cells with a crowded parent.
	guessDensity = 0.56
)

// The exact search, which gets a few seconds. More would be lost on the many targets that have no ancestor.
const (
	exactRounds           = 3
	exactConflicts        = 250_000
	exactConflictsPerCell = 4
	// A large target gets it only if the guess has at most one wrong cell in promisingCells. Over several generations
	// there is no annealed guess to judge by, and a target gets it if its area is below mostBlindCells.
	promisingCells = 250
	mostBlindCells = 10_000
)

// The correction of wrong cells.
const (
	// A wrong cell gets a window that loosens correctionReach cells around it, and correctionConflicts.
	// Many cheap tries put more cells right than a few thorough ones.
	correctionReach     = 4
	correctionConflicts = 300
	// It may be traded for a right cell up to tradeReach cells away, except in one round of strictEvery.
	tradeReach  = 2
	strictEvery = 4
	// Correction ends after mostCorrectionRounds, or once leastCorrectionRounds are over and the windows of all
	// generations number mostCorrectionWindows.
	leastCorrectionRounds = 2
	mostCorrectionRounds  = 200
	mostCorrectionWindows = 40_000
)

// Near looks for an ancestor whose outcome differs from the target in few cells.
// Once there is a guess, the end of ctx is no error.
func Near(ctx context.Context, task search.Task) (search.Result, error) {
	st := task.Problem
	d, err := draft.New(ctx, st, draft.Confine(st, max(st.Back+nearRings, st.KnownMargin())), task.Room)
	if err != nil {
		return search.Result{}, err
	}
	if d.Contradictory {
		return search.Result{Verdict: search.None}, nil
	}
	task.Room = task.Room.After(d.Bytes())
	guess, err := firstGuess(ctx, task, d)
	if err != nil {
		return search.Result{}, err
	}
	if err := d.Adopt(ctx, guess); err != nil {
		return search.Result{}, err
	}

	if wrong := d.RelaxWrong(ctx).Population(); wrong > 0 && isPromising(d, wrong) {
		exact := findBriefly(ctx, task, exactConflicts+exactConflictsPerCell*int64(d.Size))
		if exact.Verdict == search.Found {
			return exact, nil
		}
	}
	if err := correctAll(ctx, task, d); err != nil && ctx.Err() == nil {
		return search.Result{}, err
	}
	return search.Result{Verdict: search.Found, Ancestor: draft.Framed(st, d.Ancestor())}, nil
}

// firstGuess anneals the whole area with soft constraints. Where it cannot, the guess is empty.
func firstGuess(ctx context.Context, task search.Task, d *draft.Draft) (*grid.Grid, error) {
	all := rect.Grow(d.Area, 1)
	sites := max(rect.Area(rect.Grow(all, 1)), 2*d.Size)
	if !d.CanAnneal() || !task.Room.Fits(float64(sites)*belief.BytesPerSite) {
		return grid.New(d.Area.Dx(), d.Area.Dy()), ctx.Err()
	}
	return new(belief.Annealer).Run(ctx, belief.Job{
		Size: all.Size(),
		Generation: belief.Generation{
			Model: belief.NewModel(d.Rule, prior.Independent(guessDensity), 1),
			Sites: d.Sites(ctx, all, d.Area),
		},
		Iterations: max(leastGuessIterations, min(guessUpdates/d.Size, mostGuessIterations)),
		Schedule:   belief.Schedule{Hot: 1.03, Cold: 0.82, FirstPenalty: 4.6, LastPenalty: 6.9},
		Threads:    task.Threads,
	})
}

// isPromising reports whether the exact search is worth a try, given how many cells the guess has wrong.
func isPromising(d *draft.Draft, wrong int) bool {
	if !search.IsLarge(d.Problem) || wrong*promisingCells <= d.Size {
		return true
	}
	return d.Layers > 1 && d.Size < mostBlindCells
}

// findBriefly is Find with few rounds and an allowance in conflicts. Whatever keeps it from an ancestor is no error.
func findBriefly(ctx context.Context, task search.Task, conflicts int64) search.Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	task.Allowance = search.NewAllowance(conflicts, stop)
	f := finder{Task: task, mostRounds: exactRounds}
	result, _ := f.find(ctx)
	return result
}

// A corrector puts the wrong cells of a draft right.
type corrector struct {
	search.Task
	draft   *draft.Draft
	solver  *sat.Solver
	circuit draft.Circuit
	random  *rand.Rand
}

// correctAll tries each wrong cell in each round.
func correctAll(ctx context.Context, task search.Task, d *draft.Draft) error {
	c := &corrector{Task: task, draft: d, solver: sat.New(task.Table, 0), random: rand.New(rand.NewPCG(1, 0))}
	windows := 0
	for round := range mostCorrectionRounds {
		if round >= leastCorrectionRounds && windows >= mostCorrectionWindows/d.Layers {
			break
		}
		wrong := d.RelaxWrong(ctx)
		total := wrong.Population()
		if total == 0 {
			break
		}
		tried := 0
		for p := range wrong.Live() {
			task.Status.Advance(tried, total)
			if err := c.correct(ctx, p.Add(d.Area.Min), round%strictEvery != 0); err != nil {
				return err
			}
			tried++
		}
		windows += total
	}
	return nil
}

// correct tries to put the cell at p right. If it may trade, it may get a cell nearby wrong in exchange.
// That gains nothing at once, but lets wrong cells wander to where they can be put right.
func (c *corrector) correct(ctx context.Context, p image.Point, mayTrade bool) error {
	d := c.draft
	window := draft.Window{Loose: rect.Grow(rect.Of(p), correctionReach+d.Layers-1)}
	if err := c.Room.Check(d.SolverBytes(d.Positions(window)), "the solver"); err != nil {
		return err
	}
	dx := c.random.IntN(2*tradeReach+1) - tradeReach
	dy := c.random.IntN(2*tradeReach+1) - tradeReach
	traded := p.Add(image.Pt(dx, dy))
	trades := mayTrade && traded.In(d.Area) && d.IsEnforced(traded)

	d.Enforce(p)
	if trades {
		d.Relax(traded)
	}
	if err := d.Build(ctx, &c.circuit, window); err != nil {
		return err
	}
	d.Load(c.solver, &c.circuit, c.Room)
	if c.solver.Solve(ctx, correctionConflicts) == sat.Satisfiable {
		d.Guess(&c.circuit, c.solver.Value)
		return nil
	}
	d.Relax(p)
	if trades {
		d.Enforce(traded)
	}
	return nil
}
