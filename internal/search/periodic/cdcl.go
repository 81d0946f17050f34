package periodic

import (
	"context"
	"slices"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/periodic/model"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// The work of a conflict; and for each cell, of loading a solver and of a call of it. They are in rough
	// nanoseconds.
	conflictWork = 11_000
	loadWork     = 1500
	callWork     = 150
	// The memory of a short clause in a solver, and of a literal in a copy.
	bytesPerClause  = 100
	bytesPerLiteral = 4
	// The most clauses that compare two cells, and that a totalizer has for each cell and each number up to its bound.
	clausesPerPair  = 3
	clausesPerCount = 4
	// mostCopies is the most copies that the solver compares its pattern with. More cost more clauses.
	mostCopies = 64
)

// A cdclLane gives a whole problem to the solver.
type cdclLane struct {
	*run
	goal      Goal
	model     *model.Model
	portfolio *sat.Portfolio // nil until the first time slice
	// counts has, for the goal Least, a literal for each population that the pattern may pass.
	// It is the same in all solvers.
	counts []sat.Lit

	hasRefuted, lacksRoom bool
}

func (l *cdclLane) isOver() bool { return l.hasRefuted || l.lacksRoom }

func (l *cdclLane) advance(ctx context.Context, work int) (done int, err error) {
	if l.portfolio == nil {
		return l.load(ctx), nil
	}
	first := l.portfolio.Solvers[0]
	before := first.Conflicts
	if bound := l.bound(); l.goal == Least && bound <= len(l.counts) {
		for _, s := range l.portfolio.Solvers {
			s.AddClause(l.counts[bound-1].Not())
		}
	}
	answer, winner := l.portfolio.Solve(ctx, int64(work/conflictWork))
	l.hasRefuted = answer == sat.Unsatisfiable
	if answer == sat.Satisfiable {
		err = l.take(l.model.First(winner.Value))
	}
	return int(first.Conflicts-before)*conflictWork + len(l.model.Constraints)*callWork, err
}

// load makes the solvers, and returns the work of that.
func (l *cdclLane) load(ctx context.Context) (work int) {
	p := l.Problem
	clauses := mostCopies * clausesPerPair * p.Size.X * p.Period
	if l.goal == Least {
		clauses += clausesPerCount * rect.Area(p.Box()) * l.bound()
	}
	seats, err := seat(p, clauses, l.Threads, l.sideRoom())
	if err != nil {
		l.lacksRoom = true
		return 0
	}
	l.model = model.New(p, p.Whole(), model.ByCell)
	solvers := newSolvers(ctx, p, l.model, seats, nil)
	for _, s := range solvers {
		l.addLexLeader(s)
		if l.goal == Least {
			l.counts = s.AddTotalizer(l.model.FirstCells(), l.bound())
		}
	}
	l.portfolio = sat.NewPortfolio(solvers...)
	return len(l.model.Constraints) * loadWork
}

// addLexLeader adds clauses that hold for the lex-leader, as far as the top row shows it.
func (l *cdclLane) addLexLeader(s *sat.Solver) {
	var top []sat.Lit
	for v := 1; v <= l.model.RowEnds[0]; v++ {
		top = append(top, sat.Var(v))
	}
	if l.model.TouchesTop() {
		s.AddClause(top...)
	}
	for _, c := range l.model.Copies(l.goal != Least, mostCopies) {
		equalSoFar := sat.True
		for _, own := range top {
			other := c[own.Var()]
			if other == own {
				continue
			}
			s.AddClause(equalSoFar.Not(), own, other.Not())
			stillEqual := sat.Var(s.AddVars(1))
			s.AddClause(equalSoFar.Not(), own, stillEqual)
			s.AddClause(equalSoFar.Not(), other.Not(), stillEqual)
			equalSoFar = stillEqual
		}
	}
}

// seat returns how many solvers fit, for a problem with some further clauses.
func seat(p *problem.Periodic, clauses, threads int, room budget.Room) (search.Seats, error) {
	clauses += clausesPerPair * len(p.Barred()) * rect.Area(p.Box())
	if p.Glide {
		clauses += clausesPerPair * len(p.Glides()) * rect.Area(p.Box())
	}
	bytes := cellsOf(p) * (sat.BytesPerVar + mostCopies*bytesPerLiteral)
	bytes += float64(clauses)*bytesPerClause + sat.LeastLearnedBytes
	return search.Seat(threads, bytes, room.After(cellsOf(p)*model.BytesPerCell))
}

// newSolvers returns solvers that hold a problem as its CNF states it. The proof may be nil.
// If ctx ends they lack some clauses, but then they do not search.
func newSolvers(
	ctx context.Context, p *problem.Periodic, m *model.Model, seats search.Seats, out *proof.Lemmas,
) (solvers []*sat.Solver) {
	table, cnf := sat.NewTable(p.Rule), proof.NewPeriodic(p)
	for range seats.Solvers {
		s := sat.New(table, m.Vars()+cnf.Vars()-cnf.CellVars())
		s.Room = seats.Room
		t := &translator{model: m, cnf: cnf, out: out}
		if out != nil {
			s.Proof = t
		}
		if m.Contradicts {
			s.AddClause()
		}
		s.AddCells(m.Constraints...)
		_ = cnf.Demands(ctx, func(clause []int32) {
			lits, alwaysHolds := t.toSolver(clause)
			if alwaysHolds {
				return
			}
			// Where symmetric cells are one variable, the clause forces more than that of the CNF.
			if out != nil && len(lits) < len(clause) {
				t.Learn(lits)
			}
			s.AddClause(lits...)
		})
		solvers = append(solvers, s)
	}
	return solvers
}

// A translator is a sat.Proof that writes a solver's clauses in the numbering of the CNF.
// The solver has the model's variables, and then those of the CNF that are not cells.
type translator struct {
	model *model.Model
	cnf   *proof.Periodic
	out   *proof.Lemmas
	// These are the last results.
	clause []int32
	lits   []sat.Lit
}

func (t *translator) Learn(clause []sat.Lit)  { t.out.Add(t.toCNF(clause)) }
func (t *translator) Forget(clause []sat.Lit) { t.out.Delete(t.toCNF(clause)) }

func (t *translator) toCNF(lits []sat.Lit) []int32 {
	t.clause = t.clause[:0]
	for _, l := range lits {
		number := int32(l.Var() - t.model.Vars() + t.cnf.CellVars())
		if l.Var() <= t.model.Vars() {
			number = t.cnf.Var(t.model.Cell(l.Var()))
		}
		if l.Negative() {
			number = -number
		}
		t.clause = append(t.clause, number)
	}
	return t.clause
}

// toSolver returns a clause of the CNF without constants, and with no literal twice.
func (t *translator) toSolver(clause []int32) (lits []sat.Lit, alwaysHolds bool) {
	t.lits = t.lits[:0]
	for _, number := range clause {
		variable := max(number, -number)
		l := sat.Var(int(variable) - t.cnf.CellVars() + t.model.Vars())
		if int(variable) <= t.cnf.CellVars() {
			l = t.model.At(t.cnf.Cell(variable))
		}
		if l = l.Is(number > 0); l != sat.False {
			t.lits = append(t.lits, l)
		}
	}
	slices.Sort(t.lits)
	lits = slices.Compact(t.lits)
	return lits, slices.Contains(lits, sat.True)
}
