package ancestor

import (
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/problem"
)

// Package parent holds this one to brute force.

// This target has a parent, which takes far longer to find.
func TestABriefSearchGivesUp(t *testing.T) {
	st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Box}, Back: 1}
	st.Target.Alive = oracle.Step(oracle.Soup(1, 150, 150, 37), st.Rule, false)
	task := search.NewTask(st, search.Options{Threads: 1})
	const allowed = 2000
	got := findBriefly(t.Context(), task, 3, allowed)
	spent := task.Status.Conflicts.Load()
	if got.Verdict != search.Unknown || spent == 0 || spent > allowed+firstEffort {
		t.Errorf("the verdict is %v, after %d conflicts", got.Verdict, spent)
	}
}
