package ash

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
)

// newLab returns a lab for Life that lasts as long as the test. What would end its study is a panic.
func newLab(t *testing.T) *Lab {
	lab := &Lab{ctx: t.Context(), rule: rule.Life(), threads: 1, shapes: map[string]finding{}, mostLoose: forever}
	t.Cleanup(lab.close)
	return lab
}

func TestSettingShipsAsideChangesNoFate(t *testing.T) {
	lab := newLab(t)
	random := rand.New(rand.NewPCG(1, 2))
	budget := Budget{Work: 5e8, Population: 100_000, DeepFrom: 16384, Thorough: true}
	soups, escaped, overtaken := 1500, 0, 0
	if testing.Short() {
		soups = 500
	}
	for soup := range soups {
		var cells Cells
		for i := range 400 {
			if random.IntN(2) == 0 {
				cells = append(cells, image.Pt(i%20, i/20))
			}
		}
		want, err := (&run{Lab: lab, Budget: budget}).settle(cells)
		if err != nil {
			t.Fatal(err)
		}
		eager := &run{Lab: lab, Budget: budget, eager: true}
		if _, err = eager.settle(cells); errors.Is(err, errOvertaken) {
			overtaken++
		}
		escaped += len(eager.escaped)
		got, err := lab.Settle(cells, budget)
		if err != nil {
			t.Fatal(err)
		}
		same := slices.Equal(lab.At(got.Bodies, want.Generation-got.Generation), lab.At(want.Bodies, 0))
		if got.Lifespan != want.Lifespan || !same {
			t.Fatalf("soup %d: lifespans %d and %d, or other cells", soup, got.Lifespan, want.Lifespan)
		}
	}
	if escaped < soups/4 || overtaken == 0 {
		t.Errorf("only %d ships were set aside, and %d runs started again", escaped, overtaken)
	}
}

func TestSortedIsReadingOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lab := newLab(t)
	for i := range 2000 {
		spread := 1 << (1 + random.IntN(36))
		points := make([]image.Point, random.IntN(600))
		if i%250 == 0 {
			points = make([]image.Point, 3*sortedAtOnce)
		}
		for i := range points {
			points[i] = image.Pt(random.IntN(spread)-spread/2, random.IntN(spread)-spread/2)
		}
		want := slices.Compact(slices.SortedFunc(slices.Values(points), compare))
		if got := lab.Sorted(points); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
