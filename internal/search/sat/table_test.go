package sat

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
)

// A proof holds only if each reason is an implicate of the rule. So no neighbourhood may meet a reason's premises and
// go against what it forced.
func TestReasonsFollowFromTheRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cell Cell
		for place := range cell {
			cell[place] = Var(1 + place)
		}
		f := &formula{rule: oracle.DrawRule(t), vars: places, cells: []Cell{cell}}
		s := f.portfolio(1).Solvers[0]
		s.index(t.Context())
		s.propagate()

		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, place := range random.Perm(places) {
			if s.values[cell[place]] != unassigned {
				continue
			}
			s.decide(cell[place].Is(random.IntN(2) == 0))
			if s.propagate().exists() {
				break
			}
		}
		for _, l := range s.trail {
			why := s.vars[l.Var()].reason
			if !why.exists() {
				continue
			}
			against := []Lit{l.Not()}
			for _, a := range s.antecedents(why, new(Cell)) {
				against = append(against, a.Not())
			}
			if f.satisfiable(against) {
				t.Fatalf("the rule allows %v, which a reason rules out", against)
			}
		}
	})
}
