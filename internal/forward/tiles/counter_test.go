package tiles

import (
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd/step"
)

func TestCounterAgreesWithAFullCount(t *testing.T) {
	e := New(Options{Stepper: step.NewStepper(rule.Life(), rule.Life()), Threads: 1})
	defer e.Close()
	if err := e.Reset(t.Context(), slices.Collect(oracle.Soup(1, 100, 100, 40).Live())); err != nil {
		t.Fatal(err)
	}
	counter := NewCounter(e)
	for step := range 3000 {
		if got, err := counter.Step(t.Context()); err != nil || got != e.Population() {
			t.Fatalf("step %d: got %d, %v; want %d", step, got, err, e.Population())
		}
	}
	if e.compactions == 0 {
		t.Error("the tiles were never renumbered")
	}
}
