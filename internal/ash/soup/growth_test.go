package soup

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/cells/geom"
)

// The codes of Life's two switch engines, as Catagolue has them.
const (
	blockLayer     = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	gliderProducer = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
)

// summary lists each code once, with its count.
func summary(r Result) string {
	var counts []string
	codes := sortedCodes(r)
	for _, code := range slices.Compact(slices.Clone(codes)) {
		others := slices.DeleteFunc(slices.Clone(codes), func(c string) bool { return c == code })
		counts = append(counts, fmt.Sprint(len(codes)-len(others), " ", code))
	}
	return strings.Join(counts, ", ")
}

// withoutObjects returns the codes of a result that are no object's.
func withoutObjects(r Result) string {
	r.Codes = slices.DeleteFunc(slices.Clone(r.Codes), func(code string) bool { return code[0] == 'x' })
	return summary(r)
}

func TestSoupsGetCatagoluesOtherCodes(t *testing.T) {
	for _, c := range []struct {
		rule, symmetry, seed string
		number               int64
		want                 string
	}{
		{"B3/S23", "C1", "vida", 45715, "1 " + blockLayer},
		{"B3/S23", "C1", "bench", 34352, "1 " + gliderProducer},
		{"B3/S23", "C4_4", "vida", 334, "1 megasized_32h"},
		{"B36/S23", "C1", "vida", 413, "1 zz_REPLICATOR"},
		{"B36/S23", "C1", "bench", 103, "1 zz_REPLICATOR"},  // its copies are in fours
		{"B36/S23", "C1", "bench", 7092, "1 zz_REPLICATOR"}, // it is found in a phase with sparks
		{"B36/S23", "D8_1", "bench", 2871, "2 zz_REPLICATOR"},
		{"B36/S23", "C2_4", "k_ann7", 10756, "2 zz_REPLICATOR"}, // these lie side by side
		{"B36/S23", "C2_4", "k_ann7", 24363, "2 zz_REPLICATOR"},
		{"B368/S245", "D4_+2", "k_ann7", 379, "4 yl170_1_8_4a9d539b04cbe36bc88b71b4c04b0035"},
		{"B34/S34", "C1", "a", 33, "1 zz_QUADRATIC"},
	} {
		if got := withoutObjects(newRunner(t, c.rule, c.symmetry).Run(c.seed, c.number)); got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

var gosperGun = ashtest.Drawn(
	"........................o",
	"......................o.o",
	"............oo......oo............oo",
	"...........o...o....oo............oo",
	"oo........o.....o...oo",
	"oo........o...o.oo....o.o",
	"..........o.....o.......o",
	"...........o...o",
	"............oo")

func runScene(r *Runner, parts ...ash.Cells) Result {
	return r.runOnTiles(ash.Sorted(r.recogniser.Meter, slices.Concat(parts...)))
}

func TestAGunCountsWithoutItsBlocksAndGliders(t *testing.T) {
	r := newRunner(t, "B3/S23", "C1")
	gun := withoutObjects(runScene(r, gosperGun))
	if !strings.HasPrefix(gun, "1 yl30_1_5_") {
		t.Fatalf("the gun is %q", gun)
	}
	away := ash.Transformed(r.recogniser.Meter, ashtest.Glider, geom.Rotate180)
	got := summary(runScene(r, gosperGun, gosperGun.Moved(image.Pt(80, 0)),
		ashtest.Block.Moved(image.Pt(0, -6)), ashtest.Blinker.Moved(image.Pt(300, -90)), away.Moved(image.Pt(-9, -9))))
	if want := "1 xp2_7, 1 xq4_153, 1 xs4_33, 2" + gun[1:]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheAshBesideAnEngineDoesNotDependOnWhenThatIsFound(t *testing.T) {
	for seed, number := range map[string]int64{"vida": 45715, "bench": 34352} {
		r := newRunner(t, "B3/S23", "C1")
		want := summary(r.Run(seed, number))
		for _, later := range []int{1, 777, 5000} {
			if got := summary(r.runOnTiles(r.tiles.After(cellsOf(r, seed, number), later))); got != want {
				t.Errorf("%d generations on: got %s, want %s", later, got, want)
			}
		}
		if !strings.Contains(want, "xs4_33") {
			t.Errorf("the rest of the ash is missing from %s", want)
		}
	}
}

func TestAGunThatWillBeHitIsNotCounted(t *testing.T) {
	r := newRunner(t, "B3/S23", "C1")
	const distance = 3000 // cells: the glider arrives after the second deep inspection
	glider := ashtest.Glider.Moved(image.Pt(12-distance, -distance))
	got := summary(runScene(r, gosperGun, glider))
	wreck := r.tiles.After(ash.Sorted(r.recogniser.Meter, slices.Concat(gosperGun, glider)), 5*distance)
	if want := summary(r.runOnTiles(wreck)); got != want || strings.Contains(got, "yl") {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A replicator's code comes from the number of its copies. This takes Catagolue's way, from the populations.
func TestAReplicatorGrowsAsItsCodeSays(t *testing.T) {
	r := newRunner(t, "B36/S23", "C1")
	replicator := ashtest.Drawn("..ooo", ".o..o", "o...o", "o..o.", "ooo..")
	power := powerOf(r.tiles.Populations(replicator, 12<<8))
	code, _ := powerCode(power)
	if got := summary(runScene(r, replicator)); got != "1 "+code || math.Abs(power-math.Log2(3)) > 0.05 {
		t.Errorf("got %s, and the populations give %s with a power of %.2f", got, code, power)
	}
}

func TestThePowerOfAPopulation(t *testing.T) {
	for exponent, want := range map[float64]string{
		0: "", 0.5: "zz_REPLICATOR", 1: "zz_LINEAR", 1.5: "zz_EXPLOSIVE", 2: "zz_QUADRATIC",
	} {
		populations := make([]int, 1000)
		for i := range populations {
			populations[i] = 20 + int(10*math.Pow(float64(i), exponent))
		}
		if got, grows := powerCode(powerOf(populations)); got != want || grows != (want != "") {
			t.Errorf("a power of %v is %q", exponent, got)
		}
	}
}

func TestRecordsStartAtTheirExactLifespans(t *testing.T) {
	r := newRunner(t, "B3/S23", "C1")
	// Two gliders that meet head on leave nothing. Each cell further apart takes two generations more.
	headOn := func(distance int) (Result, int) {
		other := ash.Transformed(r.recogniser.Meter, ashtest.Glider, geom.Rotate180)
		other = other.Moved(image.Pt(distance+1, distance))
		cells := ash.Sorted(r.recogniser.Meter, slices.Concat(ashtest.Glider, other))
		return r.runOnTiles(cells), slices.Index(r.tiles.Populations(cells, 2*distance+100), 0)
	}
	for _, first := range []int{244, 12494} {
		seen := map[string]bool{}
		for distance := first; distance < first+12; distance += 2 {
			result, lifespan := headOn(distance)
			var want Result
			if lifespan >= 500 {
				want.Codes = append(want.Codes, fmt.Sprintf("messless_%dh", lifespan/100))
			}
			if lifespan >= 25000 {
				want.Codes = append(want.Codes, "methuselah_25k")
			}
			if got := summary(result); got != summary(want) || lifespan < 0 {
				t.Errorf("a lifespan of %d gave %q", lifespan, got)
			}
			seen[summary(want)] = true
		}
		if len(seen) != 2 {
			t.Errorf("the lifespans do not lie on both sides of a record: %v", seen)
		}
	}
}
