package classify

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/rule"
)

func TestSettingShipsAsideChangesNoFate(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	random := rand.New(rand.NewPCG(1, 2))
	c := New(rec, 1)
	limit := limits{work: 5e8, population: 100_000, deepFrom: 16384}
	soups, escaped, overtaken := 1500, 0, 0
	if testing.Short() {
		soups = 500
	}
	for soup := range soups {
		var cells ash.Cells
		for i := range 400 {
			if random.IntN(2) == 0 {
				cells = append(cells, image.Pt(i%20, i/20))
			}
		}
		want, err := c.newRun(limit).settle(cells)
		if err != nil {
			t.Fatal(err)
		}
		eager := c.newRun(limit)
		eager.SetsAside = true
		if _, err = eager.settle(cells); errors.Is(err, stride.ErrOvertaken) {
			overtaken++
		}
		escaped += len(eager.Escaped)
		got, err := c.Settle(cells, limit.work)
		if err != nil {
			t.Fatal(err)
		}
		left := ash.CellsAt(rec.Meter, got.Bodies, want.Generation-got.Generation)
		same := slices.Equal(left, ash.CellsAt(rec.Meter, want.Bodies, 0))
		if got.Lifespan != want.Lifespan || !same {
			t.Fatalf("soup %d: lifespans %d and %d, or other cells", soup, got.Lifespan, want.Lifespan)
		}
	}
	if escaped < soups/4 || overtaken == 0 {
		t.Errorf("only %d ships were set aside, and %d runs started again", escaped, overtaken)
	}
}
