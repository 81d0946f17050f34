package soup

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/ash/stride"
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
		s := newRunner(t, name).onReferenceMesh(Cells(nil, "test", number))
		got := fmt.Sprintln(s.cost(), s.Now, !s.SetsAside, describe(s.fate))
		if want := fmt.Sprintln(cost, generation, restarted, fate); got != want {
			t.Errorf("%s, soup %d: got %swant %s", name, number, got, want)
		}
	}
}

func census(r *Runner, f Fate) map[string]int {
	counts := map[string]int{}
	for _, b := range r.recogniser.Objects(nil, f.Bodies) {
		counts[ash.Code(r.recogniser.Meter, b.Cycle)]++
	}
	return counts
}

func TestTheForwardMeshSettlesOnlyWhatIsFarWithinTheLimit(t *testing.T) {
	// These have long-lived ash, small ships, or small oscillators that keep their tiles awake.
	for _, name := range []string{"B3/S23", "B36/S23", "B35c/S23", "B37/S2-i34q", "B368/S245", "B2-a/S12", "B36/S125"} {
		r := newRunner(t, name)
		settled := 0
		for number := range int64(100) {
			cells := Cells(nil, "test", number)
			quick := r.onForwardMesh(cells).fate
			if !quick.Settled {
				continue
			}
			settled++
			s := r.onReferenceMesh(cells)
			if !s.fate.Settled || s.cost() > maxCost/10 || !maps.Equal(census(r, quick), census(r, s.fate)) {
				t.Errorf("%s, soup %d: it is %s at a cost of %d, or has another census",
					name, number, describe(s.fate), s.cost())
			}
		}
		if settled < 50 {
			t.Errorf("%s: only %d soups settled on the forward mesh", name, settled)
		}
	}
}

// A retunedMesh is the forward mesh with other prices.
type retunedMesh struct {
	stride.ForwardMesh
	factor int64
}

func (m retunedMesh) Spent() int64 { return m.factor * m.ForwardMesh.Spent() }

func TestThePricesOfTheForwardMeshChangeNoFate(t *testing.T) {
	for _, factor := range []int64{0, 1_000_000} {
		for _, c := range []struct {
			rule string
			soup int64
			fate string
		}{{"B3/S23", 0, "settled"}, {"B3/S23", 206406, "p288"}, {"B2/S", 0, "unsettled"}} {
			r := newRunner(t, c.rule)
			mesh := retunedMesh{stride.NewForwardMesh(r.recogniser.Rule, 1), factor}
			r.forward = stride.NewTiles(r.recogniser.Meter, func() stride.Mesh { return mesh })
			if got := describe(r.Run(Cells(nil, "test", c.soup))); got != c.fate {
				t.Errorf("%v at %d times the price: got %s", c, factor, got)
			}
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
			r.reference.Load(want)
			for range 12 {
				generations := 1 + random.IntN(40)
				r.reference.Advance(generations)
				for range generations {
					want = r.recogniser.Step(want, nil)
				}
				if r.reference.Population() != len(want) || !slices.Equal(r.reference.Cells(), want) {
					t.Fatalf("%s: the cells or their count differ after %d generations", name, generations)
				}
			}
		}
	}
}
