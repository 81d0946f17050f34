package periodic

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/vida-life/vida/internal/search/periodic/model"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

var errNoProof = errors.New(
	"a fault in Vida: the solver has a pattern where the search found none; please report this")

// Prove writes a DRAT proof that a cube of a problem in a box has no answer, which a search must have shown.
// Of the task it takes the problem, the threads, the room and Report.
func Prove(ctx context.Context, task Task, cube proof.Cube, w io.Writer) error {
	p := task.Problem
	seats, err := seat(p, 0, budget.Threads(task.Threads), task.Room)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	out := proof.NewLemmas(w, cube, cancel)
	out.Room = task.Room
	m := model.New(p, p.Whole(), model.ByCell)
	portfolio := sat.NewPortfolio(newSolvers(ctx, p, m, seats, out)...)
	for _, s := range portfolio.Solvers {
		s.AddUnits(literalsOf(cube, m, p))
	}

	answer := sat.Undecided
	for answer == sat.Undecided && ctx.Err() == nil {
		answer, _ = portfolio.Solve(ctx, mostSlice/conflictWork)
		if task.Report != nil {
			task.Report(Status{Steps: portfolio.Solvers[0].Conflicts})
		}
	}
	switch answer {
	case sat.Satisfiable:
		err = errNoProof
	case sat.Undecided:
		err = ctx.Err()
	}
	return cmp.Or(out.Flush(), err) // a failed write is why the work was cancelled
}

// literalsOf returns the cells of a cube as a solver has them.
func literalsOf(cube proof.Cube, m *model.Model, p *problem.Periodic) (lits []sat.Lit) {
	cnf := proof.NewPeriodic(p)
	for _, number := range cube {
		lits = append(lits, m.At(cnf.Cell(max(number, -number))).Is(number > 0))
	}
	return lits
}

// CellsToFix returns up to n variables of the CNF by which the proof for a cube is best cut. All are cells.
func CellsToFix(ctx context.Context, task Task, cube proof.Cube, n int) (variables []int32, err error) {
	p := task.Problem
	seats, err := seat(p, 0, 1, task.Room)
	if err != nil {
		return nil, err
	}
	m, cnf := model.New(p, p.Whole(), model.ByCell), proof.NewPeriodic(p)
	solver := newSolvers(ctx, p, m, seats, nil)[0]
	solver.AddUnits(literalsOf(cube, m, p))
	for _, v := range solver.Branching(ctx) {
		if v > m.Vars() || len(variables) == n {
			continue
		}
		if variable := cnf.Var(m.Cell(v)); !cube.Has(variable) {
			variables = append(variables, variable)
		}
	}
	return variables, ctx.Err()
}
