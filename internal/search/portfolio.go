package search

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	// HeadStart is how many conflicts one solver gets before others join it. With fewer, the many small problems pay
	// for setting up solvers that they do not need. With more, cores stand idle on hard ones.
	HeadStart = 300
	// LargestPortfolio is the most solvers on one circuit. Each has to take in the clauses of all the others,
	// so more would slow them all.
	LargestPortfolio = 8

	// mostSmallCells is the largest target that is solved in one piece: about 26 x 26. Below that, windows repeat each
	// other's work. Above it, one solver loses its way in the parts that are easy.
	mostSmallCells = 700

	// Over several generations of a small target, the search by stages is the likelier to find an ancestor. So the
	// solvers over all generations lean toward refuting: these are their values of sat.Solver.AlivePercent.
	firstRefutingPercent = 100
	otherRefutingPercent = 60

	// rigidSlack is how many cells of a rigid problem's later generations may be unforced, as a share of the frame.
	// With less, a few loose edges hide that the rest is forced. With more, those generations still have real choices.
	rigidSlack = 0.25
)

// IsLarge reports whether a problem is for the window search.
func IsLarge(st *problem.Statement) bool { return rect.Area(st.Frame()) > mostSmallCells }

// IsRigid reports whether a number of forced cells leaves a problem of several generations hardly any choice but in its
// ancestor. It is then much like a problem of one generation.
func IsRigid(st *problem.Statement, forced int) bool {
	return st.Back > 1 && float64(forced) >= float64(rect.Area(st.Frame()))*(float64(st.Back-1)-rigidSlack)
}

// Seats is how many solvers run at once, and the room of each.
type Seats struct {
	Solvers int
	Room    budget.Room
}

// Seat shares a room among up to threads solvers that each need some bytes. It fails if not even one fits.
func Seat(threads int, bytes float64, room budget.Room) (Seats, error) {
	solvers := Fitting(min(threads, LargestPortfolio), bytes, room)
	return Seats{Solvers: solvers, Room: room.Share(solvers)}, room.Claim(float64(solvers)*bytes, "the solver")
}

// Solve gives a circuit to the first solver, and if that does not settle it at once, to a portfolio that has it.
// Effort is in conflicts. It returns the answer, the solver that found it, and the portfolio, which can go on.
//
// The forced literals must hold for every ancestor, and be unit clauses of the proof if there is one.
func (t *Task) Solve(
	ctx context.Context, first *sat.Solver, d *draft.Draft, c *draft.Circuit, seats Seats, effort int64,
	forced ...sat.Lit,
) (sat.Answer, *sat.Solver, *sat.Portfolio) {
	refuting := t.Problem.Back > 1 && !IsLarge(t.Problem) && !IsRigid(t.Problem, len(forced))
	t.Load(first, d, c, seats.Room)
	first.AddUnits(forced)
	if refuting {
		first.AlivePercent = firstRefutingPercent
	}
	if answer := first.Solve(ctx, min(effort, HeadStart)); answer != sat.Undecided || effort <= HeadStart {
		return answer, first, sat.NewPortfolio(first)
	}

	solvers := []*sat.Solver{first}
	for len(solvers) < seats.Solvers && ctx.Err() == nil {
		other := sat.New(t.Table, 0)
		t.Load(other, d, c, seats.Room)
		other.AddUnits(forced)
		if refuting {
			other.AlivePercent = otherRefutingPercent
		}
		solvers = append(solvers, other)
	}
	portfolio := sat.NewPortfolio(solvers...)
	answer, winner := portfolio.Solve(ctx, effort)
	return answer, winner, portfolio
}

// Load makes a solver hold a circuit. If the lack of a solution would show that there is no ancestor,
// the solver writes to the proof.
func (t *Task) Load(s *sat.Solver, d *draft.Draft, c *draft.Circuit, room budget.Room) {
	d.Load(s, c, room)
	s.Shuffle(t.Seed)
	s.Progress = &t.Status.Conflicts
	if t.Proof != nil && !c.UsesPinned && !c.UsesBorder {
		s.Proof = newLemmas(t.Proof, d.Map, t.firstLayer, c.IDs)
	}
}

// Refuted returns what follows if a circuit over some positions has no solution.
func Refuted(c *draft.Circuit, positions image.Rectangle) Result {
	if invariant.Checked {
		invariant.Assert(!c.UsesPinned, "a verdict is drawn from a circuit that rests on guesses")
	}
	if c.UsesBorder {
		return Result{Verdict: NoneWithinMargin}
	}
	return Result{Verdict: None, Orphan: positions}
}
