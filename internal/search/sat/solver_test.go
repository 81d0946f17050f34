package sat

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// A formula is a problem that can be judged by trying every assignment.
type formula struct {
	rule    rule.Rule
	vars    int
	cells   []Cell
	clauses [][]Lit
}

func (f *formula) holds(value func(Lit) bool, assumptions []Lit) bool {
	for _, cell := range f.cells {
		cells := 0
		for i, place := range []int{0, 1, 2, 3, Centre, 4, 5, 6, 7} {
			if value(cell[place]) {
				cells |= 1 << i
			}
		}
		if f.rule.Next(cells) != value(cell[Output]) {
			return false
		}
	}
	for _, clause := range f.clauses {
		if !slices.ContainsFunc(clause, value) {
			return false
		}
	}
	return !slices.ContainsFunc(assumptions, func(l Lit) bool { return !value(l) })
}

func (f *formula) satisfiable(assumptions []Lit) bool {
	for bits := range 1 << f.vars {
		if f.holds(func(l Lit) bool { return (bits<<1|1)>>l.Var()&1 != 0 != l.Negative() }, assumptions) {
			return true
		}
	}
	return false
}

// Cells here take any literals: negated, repeated or constant.
func TestRandomCallsAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		f := &formula{rule: oracle.DrawRule(t), vars: 1 + random.IntN(9)}
		lits := func(n int) (out []Lit) {
			for range n {
				out = append(out, Lit(random.IntN(2*f.vars+2)))
			}
			return out
		}
		s := New(NewTable(f.rule), 40)
		s.AddClause(Var(1), Var(40))
		s.Reset(f.vars)
		var assumptions []Lit
		notAssumed := func(l Lit) bool { return !slices.Contains(assumptions, l) }
		for range 24 {
			switch random.IntN(8) {
			case 0:
				f.clauses = append(f.clauses, lits(2+random.IntN(3)))
				s.AddClause(f.clauses[len(f.clauses)-1]...)
			case 1:
				if f.vars < 12 {
					f.vars = s.AddVars(1)
				}
			case 2:
				s.reduce(float64(random.IntN(2)))
			case 3, 4:
				f.cells = append(f.cells, Cell(lits(places)))
				s.AddCells(f.cells[len(f.cells)-1])
			}
			assumptions = append(assumptions[:random.IntN(len(assumptions)+1)], lits(random.IntN(3))...)
			answer := Undecided
			for answer == Undecided {
				answer = s.Solve(context.Background(), 1+int64(random.IntN(3)), assumptions...)
			}
			switch {
			case answer == Satisfiable && !f.holds(s.Value, assumptions):
				t.Fatal("the solution is wrong")
			case answer == Unsatisfiable && f.satisfiable(s.Failed()):
				t.Fatal("a false no")
			case answer == Unsatisfiable && slices.ContainsFunc(s.Failed(), notAssumed):
				t.Fatal("the failed literals were not assumed")
			}
		}
	})
}

// gridFormula asks for a parent of a soup, or of its child if it is to be sure of one.
func gridFormula(seed uint64, side, percent int, evolved bool) *formula {
	target := oracle.Soup(seed, side, side, percent)
	if evolved {
		target = oracle.Step(target, rule.Life(), false)
	}
	f := &formula{rule: rule.Life(), vars: (side + 2) * (side + 2)}
	v := func(x, y int) Lit { return Var((y+1)*(side+2) + x + 2) }
	for y := range side {
		for x := range side {
			f.cells = append(f.cells, Cell{
				v(x-1, y-1), v(x, y-1), v(x+1, y-1), v(x-1, y), v(x+1, y), v(x-1, y+1), v(x, y+1), v(x+1, y+1),
				v(x, y), True.Is(target.Get(x, y)),
			})
		}
	}
	return f
}

func (f *formula) portfolio(members int) *Portfolio {
	var solvers []*Solver
	for range members {
		s := New(NewTable(f.rule), f.vars)
		s.AddCells(f.cells...)
		solvers = append(solvers, s)
	}
	return NewPortfolio(solvers...)
}

// The last size has enough variables for mostActive to go by blocks.
func TestPortfoliosSolveEvolvedGrids(t *testing.T) {
	for i, size := range [][2]int{{18, 40}, {20, 35}, {22, 45}, {50, 8}} {
		f := gridFormula(uint64(i), size[0], size[1], true)
		answer, s := f.portfolio(1+i%3).Solve(t.Context(), Forever)
		if answer != Satisfiable || !f.holds(s.Value, nil) {
			t.Errorf("side %d: answer %v, or a wrong solution", size[0], answer)
		}
	}
}

func TestBudgetAndCancellation(t *testing.T) {
	portfolio := gridFormula(1, 20, 65, false).portfolio(1)
	if answer, _ := portfolio.Solve(t.Context(), 50); answer != Undecided || portfolio.Solvers[0].Conflicts > 100 {
		t.Errorf("a budget of 50 gave %v after %d conflicts", answer, portfolio.Solvers[0].Conflicts)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if answer, _ := gridFormula(1, 20, 65, false).portfolio(2).Solve(ctx, Forever); answer != Undecided {
		t.Errorf("a cancelled search gave %v", answer)
	}
}
