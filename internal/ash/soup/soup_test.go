package soup

import (
	"flag"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
)

var (
	compared = flag.Int64("soups", 300, "how many soups of each kind the board is compared with the tiles on")
	seed     = flag.String("seed", "test", "the seed of those soups")
)

func newRunner(t testing.TB, ruleName, symmetryName string) *Runner {
	r, _, err := rule.Parse(ruleName)
	if err != nil {
		t.Fatal(err)
	}
	s, err := ParseSymmetry(symmetryName)
	if err != nil {
		t.Fatal(err)
	}
	m := meter.New(t.Context(), 0)
	t.Cleanup(m.Close)
	return NewRunner(m, r, s)
}

func sortedCodes(r Result) []string { return slices.Sorted(slices.Values(r.Codes)) }

func TestTheBoardAgreesWithTheTilesSoupBySoup(t *testing.T) {
	compare := func(t *testing.T, ruleName, symmetryName string, soups int64) {
		quick, exact := newRunner(t, ruleName, symmetryName), newRunner(t, ruleName, symmetryName)
		onBoard := int64(0)
		for i := range soups {
			// Each soup goes on the board once, so that what it leaves there would show in the next.
			bodies, generation, ok := quick.board.Settle(quick.symmetry.segments(nil, *seed, i), maxOnBoard)
			if !ok {
				continue
			}
			onBoard++
			cells := func() ash.Cells { return cellsOf(quick, *seed, i) }
			want := exact.runOnTiles(cellsOf(exact, *seed, i))
			got := sortedCodes(quick.resultOf(fate{generation: generation, bodies: bodies}, cells))
			if !slices.Equal(got, sortedCodes(want)) || want.AtLimit {
				t.Errorf("soup %d: the board found %v, and the tiles %v", i, got, sortedCodes(want))
			}
		}
		t.Logf("the board settled %d of %d soups", onBoard, soups)
		if onBoard < soups*7/10 {
			t.Error("that is too few")
		}
	}
	for _, name := range SymmetryNames() {
		t.Run("Life/"+name, func(t *testing.T) { compare(t, "B3/S23", name, *compared) })
	}
	for _, ruleName := range []string{"B36/S23", "B368/S245", "B3678/S34678", "B3/S2-i34q", "B3/S02", "B36/S125"} {
		for _, name := range []string{"C1", "C2_2", "D4_+1"} {
			t.Run(ruleName+"/"+name, func(t *testing.T) { compare(t, ruleName, name, *compared/10) })
		}
	}
}

// In the first of these a spark crosses the axis between two surveys, and in the second ash lies at the board's edge.
func TestRareSoupsOnTheBoard(t *testing.T) {
	r := newRunner(t, "B3/S23", "C2_4")
	for _, number := range []int64{187408, 187409, 380621} {
		got := sortedCodes(r.Run("vida", number))
		if want := sortedCodes(r.runOnTiles(cellsOf(r, "vida", number))); !slices.Equal(got, want) {
			t.Errorf("soup %d: got %v, want %v", number, got, want)
		}
	}
}

// The ships of this soup have a part that is a still life by itself.
func TestTheTilesFindAShipOfSeveralBodies(t *testing.T) {
	r := newRunner(t, "B2c3-i/S015", "D2_x")
	if got := summary(r.runOnTiles(cellsOf(r, "r", 498))); got != "2 xq4_10n2, 8 xs1_1, 2 xs2_12" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkSoups(b *testing.B) {
	for _, c := range [][2]string{{"B3/S23", "C1"}, {"B3/S23", "C2_4"}, {"B3/S23", "D8_1"}, {"B36/S23", "C1"}} {
		b.Run(c[0]+"/"+c[1], func(b *testing.B) {
			r := newRunner(b, c[0], c[1])
			for i := int64(0); b.Loop(); i++ {
				r.Run("bench", i)
			}
		})
	}
}

// In these soups a glider meets its mirror image hundreds of generations after the rest has settled.
func TestShipsThatCollideLongAfterTheyHaveLeft(t *testing.T) {
	for name, number := range map[string]int64{"D2_+1": 898, "D2_+2": 232, "D4_+1": 1002, "D4_+2": 81, "D4_+4": 1953} {
		r := newRunner(t, "B3/S23", name)
		got := sortedCodes(r.Run("vida", number))
		codesAt := func(cells ash.Cells) []string {
			bodies, ok := r.recogniser.Resolve(cells, shortEffort())
			if !ok {
				t.Fatalf("%s: the soup is still active", name)
			}
			return slices.Sorted(slices.Values(r.codesOf(bodies)))
		}
		_, before := whereApgsearchStops(r, cellsOf(r, "vida", number))
		if slices.Equal(got, codesAt(before)) {
			t.Errorf("%s: the census is that from before the collision", name)
		}
		if want := codesAt(r.tiles.After(cellsOf(r, "vida", number), 20_000)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
