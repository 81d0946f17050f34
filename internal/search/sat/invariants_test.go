package sat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// panicOf returns the text of the panic that f ends in, or "".
func panicOf(f func()) (text string) {
	defer func() {
		if r := recover(); r != nil {
			text = fmt.Sprint(r)
		}
	}()
	f()
	return ""
}

func TestAtChecksItsBoundsOnlyWithInvariants(t *testing.T) {
	items := []int{1, 2, 3}[:2] // the item beyond its end exists, so the unchecked read is safe
	if got := *at(items, 1); got != 2 {
		t.Errorf("item 1 is %d", got)
	}
	got := panicOf(func() { *at(items, 2) = 0 })
	if strings.Contains(got, "out of range") != invariant.Checked {
		t.Errorf("with Checked %v, an index beyond the end gave the panic %q", invariant.Checked, got)
	}
}

// midSearch returns a solver that has learned clauses, and has stopped above level 0 with nothing left to propagate.
func midSearch(t *testing.T) *Solver {
	s := gridFormula(1, 20, 65, false).portfolio(1).Solvers[0]
	if answer := s.Solve(t.Context(), 150); answer != Undecided || s.level() < 2 {
		t.Fatalf("the search gave %v at level %d", answer, s.level())
	}
	s.checkAll()
	return s
}

func TestEachKindOfDamageIsCaught(t *testing.T) {
	last := func(s *Solver) Lit { return s.trail[len(s.trail)-1] }
	open := func(s *Solver) Lit { return Lit(slices.Index(s.values, unassigned)) }
	watches := func(s *Solver) *[]watch { return &s.watches[s.clause(firstClause)[0]] }
	for fault, damage := range map[string]func(s *Solver){
		"not propagated":          func(s *Solver) { s.clauseHead-- },
		"not on the trail":        func(s *Solver) { l := open(s); s.values[l], s.values[l.Not()] = isTrue, isFalse },
		"wrong position or level": func(s *Solver) { s.vars[last(s).Var()].level-- },
		"was not false before":    func(s *Solver) { s.vars[last(s).Var()].reason = reason{0, fromCell | 3} },
		"before an assumption":    func(s *Solver) { s.assumed = []Lit{open(s)} },
		"sum of its weights":      func(s *Solver) { s.states[7]++ },
		"missing or doubled":      func(s *Solver) { *watches(s) = (*watches(s))[1:] },
		"blocker":                 func(s *Solver) { (*watches(s))[0].blocker = True },
		"above its block's bound": func(s *Solver) { s.bounds[0] = -1 },
		"whether its variable":    func(s *Solver) { s.removeFromOrder(open(s)) },
		"left a variable seen":    func(s *Solver) { s.seen[3] = poison },
		"assigned twice":          func(s *Solver) { s.checkAssignable(last(s), reason{}) },
		"a conflict has":          func(s *Solver) { s.checkConflict(reason{0, fromCell | 3}) },
		"not asserting":           func(s *Solver) { s.checkAsserting([]Lit{open(s), last(s)}) },
		"watches a false literal": func(s *Solver) { s.store([]Lit{last(s).Not(), open(s)}, irredundant) },
		"breaks the rule":         func(s *Solver) { s.saveModel(); s.checkModel() },
	} {
		s := midSearch(t)
		got := panicOf(func() {
			damage(s)
			s.checkAll()
		})
		if !strings.Contains(got, fault) {
			t.Errorf("want a panic with %q, got %q", fault, got)
		}
	}
}

func TestSolveAssertsOnlyWithInvariants(t *testing.T) {
	s := midSearch(t)
	s.nextCheck = 0
	s.seen[0] = poison // harmless, since the constant is at level 0
	got := panicOf(func() { s.Solve(t.Context(), 0) })
	if strings.Contains(got, "broken invariant") != invariant.Checked {
		t.Errorf("with Checked %v, a damaged solver gave the panic %q", invariant.Checked, got)
	}
}
