package periodic

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
)

// A search that is cut short again and again, and goes on from its checkpoint, ends as one that is not.
func TestASearchGoesOnFromItsCheckpoint(t *testing.T) {
	resumed := 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, rapid.SampledFrom([]func(speed) bool{anySpeed, isOrthogonal}).Draw(t, "speeds"))
		goal := rapid.SampledFrom([]Goal{Any, Least, All, Count}).Draw(t, "goal")
		task := drawTask(t, "")
		whole := solve(t, task, &want.Periodic, goal)

		var saved bytes.Buffer
		task.Problem, task.Goal, task.Identify, task.tripWork = &want.Periodic, goal, identifier(want.Rule), 500
		task.Yield = func(Object) bool { return true }
		task.Save = func(write func(io.Writer) error) error {
			saved.Reset()
			return write(&saved)
		}
		for looks := rapid.IntRange(1, 10).Draw(t, "looks"); ; looks += 1 + looks/2 {
			outcome, err := Run(oracle.NewFuse(looks), task)
			if outcome.IsComplete {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%v, from\n%s", err, &saved)
			}
			task.Resume = bytes.NewReader(bytes.Clone(saved.Bytes()))
			resumed++
		}
		task.Resume = bytes.NewReader(bytes.Clone(saved.Bytes()))
		got := solve(t, task, &want.Periodic, goal)

		tell := func(o Outcome) string {
			facts := map[Goal]any{Any: o.Objects != nil, Least: populations(o.Objects), All: codes(o.Objects)}
			return fmt.Sprint(o.Count, facts[goal])
		}
		if tell(got) != tell(whole) {
			t.Fatalf("%s ends in %s, and without a stop in %s", &saved, tell(got), tell(whole))
		}
	})
	if resumed == 0 {
		t.Error("no search was cut short")
	}
}
