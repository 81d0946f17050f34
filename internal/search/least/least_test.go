package least

import (
	"errors"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/problem"
)

// The solver's way to a bound is the last resort, which small problems never need.
func TestEachWayToABoundAgrees(t *testing.T) {
	seeds := uint64(6)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		world := []geom.Shape{geom.Box, geom.Free}[seed%2]
		st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: world}, Back: 1}
		st.Target.Alive = oracle.Step(oracle.Soup(seed, 7, 6, 45), st.Rule, false)
		want, err := Find(t.Context(), search.NewTask(st, search.Options{}))
		if err != nil {
			t.Fatal(err)
		}

		task := search.NewTask(st, search.Options{})
		first, err := ancestor.Find(t.Context(), task)
		b := &bounds{status: task.Status}
		if err != nil || b.offer(first.Ancestor) != nil {
			t.Fatal(err)
		}
		p := newProver(task, b)
		if err := p.prepare(t.Context()); err != nil {
			t.Fatal(err)
		}
		_ = p.byStrips(t.Context(), 1<<24) // it may settle the problem, or meet too wide a strip
		if b.lower == 0 || b.lower > want.Least {
			t.Errorf("seed %d: strips gave the bound %d, and the least is %d", seed, b.lower, want.Least)
		}
		err = p.bySolver(t.Context(), 1<<29)
		if !errors.Is(err, errSettled) || b.lower != want.Least || b.upper != want.Least || !st.Solves(b.best) {
			t.Errorf("seed %d: the solver gave %d to %d and %v, want %d", seed, b.lower, b.upper, err, want.Least)
		}
	}
}
