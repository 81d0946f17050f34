package soup

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/cells/rule"
)

func newRunner(t *testing.T, name string) *Runner {
	r, _, err := rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return NewRunner(ashtest.NewRecogniser(t, r))
}

func describe(f Fate) string {
	switch {
	case f.Settled:
		return "settled"
	case f.GrowthPeriod > 0:
		return fmt.Sprint("p", f.GrowthPeriod)
	}
	return "unsettled"
}

// If this fails, census files have changed their meaning. Mend the code, and never the table.
func TestSoupsCostWhatTheyDidInTheRelease(t *testing.T) {
	table, err := os.ReadFile("testdata/fates.tsv")
	if err != nil {
		t.Fatal(err)
	}
	runners := map[string]*Runner{} // as in a search, each soup follows others
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var name, fate string
		var number, cost int64
		var generation int
		var restarted bool
		if _, err := fmt.Sscan(line, &name, &number, &cost, &generation, &restarted, &fate); err != nil {
			t.Fatal(err)
		}
		if testing.Short() && cost > maxCost/10 {
			continue
		}
		if runners[name] == nil {
			runners[name] = newRunner(t, name)
		}
		s := runners[name].finish(Cells(nil, "test", number))
		got := fmt.Sprintln(s.cost(), s.Now, !s.SetsAside, describe(s.fate))
		if want := fmt.Sprintln(cost, generation, restarted, fate); got != want {
			t.Errorf("%s, soup %d: got %swant %s", name, number, got, want)
		}
	}
}

func TestTheReferenceMeshStepsAsCellsDoOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"B3/S23", "B36/S23", "B3/S2-i34q"} {
		r := newRunner(t, name)
		for range 10 {
			points := make([]image.Point, 1500)
			for i := range points {
				points[i] = image.Pt(random.IntN(90)-70, random.IntN(50)-10)
			}
			want := ash.Sorted(r.recogniser.Meter, points)
			r.tiles.Load(want)
			for range 12 {
				generations := 1 + random.IntN(40)
				r.tiles.Advance(generations)
				for range generations {
					want = r.recogniser.Step(want, nil)
				}
				if r.tiles.Population() != len(want) || !slices.Equal(r.tiles.Cells(), want) {
					t.Fatalf("%s: the cells or their count differ after %d generations", name, generations)
				}
			}
		}
	}
}
