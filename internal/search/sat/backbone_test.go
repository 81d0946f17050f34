package sat

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
)

// plantedFormula returns a formula that has a solution, and the literals that are true in that.
func plantedFormula(t *rapid.T) (f *formula, solution []Lit) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	f = &formula{rule: oracle.DrawRule(t), vars: 1 + random.IntN(8)}
	for v := 1; v <= f.vars; v++ {
		solution = append(solution, Var(v).Is(random.IntN(2) == 0))
	}
	isTrue := func(l Lit) bool { return l == True || slices.Contains(solution, l) }
	for range random.IntN(30) {
		var cell Cell
		for i := range cell {
			cell[i] = Lit(random.IntN(2*f.vars + 2))
		}
		if one := (formula{rule: f.rule, cells: []Cell{cell}}); one.holds(isTrue, nil) {
			f.cells = append(f.cells, cell)
		}
	}
	return f, solution
}

func TestProberAgainstBruteForce(t *testing.T) {
	ctx := t.Context()
	done, loose := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		f, solution := plantedFormula(t)
		prober := NewProber(f.portfolio(1).Solvers[0], solution)
		var backbone []Lit
		for !prober.Done() && !prober.Loose() {
			backbone = append(backbone, prober.Probe(ctx, 1)...)
		}
		for _, l := range solution {
			isForced := !f.satisfiable([]Lit{l.Not()})
			if isFound := slices.Contains(backbone, l); isFound && !isForced || isForced && !isFound && prober.Done() {
				t.Fatalf("literal %v: forced is %v, and the backbone is %v", l, isForced, backbone)
			}
		}
		if prober.Loose() {
			loose++
		} else if len(backbone) > 0 {
			done++
		}
	})
	if done == 0 || loose == 0 {
		t.Errorf("%d probers found a backbone, and %d gave up", done, loose)
	}
}
