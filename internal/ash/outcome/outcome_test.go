package outcome_test

import (
	"errors"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/outcome"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func TestOutcomesAreThoseOfTheClassifier(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	runner, classifier := outcome.NewRunner(rec.Meter, rec.Rule), classify.New(rec, 1)
	soups := uint64(400)
	if testing.Short() {
		soups = 40
	}
	for seed := range soups {
		cells := ash.Cells(slices.Collect(oracle.Soup(seed, 3+int(seed%9), 6, 45).Live()))
		got, errGot := runner.Run(cells)
		fate, errFate := classifier.Settle(cells, 1e10)
		want, errWant := classifier.Remains(fate, 1e10)
		if err := errors.Join(errGot, errFate, errWant); err != nil {
			t.Fatal(err)
		}
		lifespan, population := got.Lifespan()
		if lifespan != fate.Lifespan || population != want.Population ||
			!maps.Equal(got.Counts(rec.Meter), want.Counts(rec.Meter)) {
			t.Fatalf("%v lives for %d, and not %d; or it leaves something else", cells, lifespan, fate.Lifespan)
		}
	}
}

func TestWhatTheBoardGivesUpOn(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	runner := outcome.NewRunner(rec.Meter, rec.Rule)
	far := ashtest.Drawn("oo", "o.").Moved(image.Pt(1e6, 0))
	got, err := runner.Run(far)
	if lifespan, population := got.Lifespan(); err != nil || lifespan != 1 || population != 4 {
		t.Errorf("a pre-block that is far off lives for %d, with %d cells, %v", lifespan, population, err)
	}
	switchEngine := ashtest.Drawn("......o.", "....o.oo", "....o.o.", "....o...", "..o.....", "o.o.....")
	if _, err := runner.Run(switchEngine); !errors.Is(err, ash.ErrUnsettled) {
		t.Errorf("a switch engine ends with %v", err)
	}
}
