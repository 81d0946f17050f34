package object_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

// read takes a name, an apgcode or a file's text.
func read(t rapid.TB, text string) *life.Pattern {
	if d, ok := format.Named(text); ok {
		return (*life.Pattern)(pattern.Hide(d))
	}
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rows(t *testing.T, file string) (rows [][]string) {
	text, err := os.ReadFile(oracle.Data(t, "facts/"+file)[0])
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\n"), "\t"))
	}
	return rows[1:]
}

const (
	shuttle      = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"
	switchEngine = "6bo$4bob2o$4bobo$4bo$2bo$obo!"
	farGlider    = "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n" +
		"1000000001 1000000001\n1000000002 1000000001\n1000000001 1000000002\n1000000002 1000000002"
)

func TestIdentify(t *testing.T) {
	for text, want := range map[string]string{
		"block":           "{still life 1 0 0  4 4 xs4_33 Block <nil> <nil>}",
		"2ob2o$2ob2o!":    "{still life 1 0 0  8 8 xs8_rr Bi-block <nil> <nil>}",
		"beacon":          "{oscillator 2 0 0  6 8 xp2_318c Beacon <nil> <nil>}",
		"pentadecathlon":  "{oscillator 15 0 0  12 40 xp15_4r4z4r4 Pentadecathlon <nil> <nil>}",
		shuttle:           "{oscillator 30 0 0  20 ",
		"glider":          "{spaceship 4 1 1 c/4 diagonal 5 5 xq4_153 Glider <nil> <nil>}",
		"lwss":            "{spaceship 4 -2 0 c/2 orthogonal 9 12 xq4_6frc Lightweight spaceship <nil> <nil>}",
		"diehard":         "{dies <nil> <nil> <nil>  <nil> <nil>  Diehard 130 <nil>}",
		"x = 0, y = 0\n!": "{dies <nil> <nil> <nil>  <nil> <nil>   0 <nil>}",
		"2o$o!":           "{settles <nil> <nil> <nil>  <nil> <nil>  Pre-block 1 <nil>}",
		"gosper-gun":      "{linear growth 30 0 0  <nil> <nil>  Gosper glider gun <nil> 1/6}",
		switchEngine:      "{linear growth 288 ",
		farGlider:         "   399999",

		"x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!": "xq4_153 Glider <nil>",
		"x = 4, y = 2, rule = B2/S\nb2o$o2bo!":     "{spaceship 1 0 -1 c orthogonal 4 4 xq1_69 ",
	} {
		info, err := object.Identify(t.Context(), read(t, text), nil)
		if err != nil || !strings.Contains(fmt.Sprint(info), want) {
			t.Errorf("%s: got %v, %v; want %s", text, info, err, want)
		}
	}
}

func TestCensus(t *testing.T) {
	for text, want := range map[string]string{
		"r-pentomino": "{1103 116 [{xs4_33 Block 8} {xq4_153 Glider 6} {xp2_7 Blinker 4} " +
			"{xs6_696 Beehive 4} {xs5_253 Boat 1} {xs6_356 Ship 1} {xs7_2596 Loaf 1}]}",
		"2ob2o$2ob2o!": "{0 8 [{xs4_33 Block 2}]}",
		"3o$bo!":       "{9 12 [{xp2_7 Blinker 4}]}",
		"pulsar":       " Pulsar 1}]}",
		"xs10_32qr":    "{0 10 [{xs10_32qr Block on table 1}]}",
		"diehard":      "{130 0 []}",
	} {
		got, err := object.Census(t.Context(), read(t, text), nil)
		if err != nil || !strings.HasSuffix(fmt.Sprint(got), want) {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestWhatCannotBeStudied(t *testing.T) {
	for text, want := range map[string]string{
		"gosper-gun": "grows steadily, with period 30", "2o$o?!": "unknown", "x = 1, y = 1, rule = B0/S\no!": "has B0",
		"x = 1, y = 1, rule = B2/SH\no!": "not isotropic", "x = 1, y = 1, rule = Life:T5\no!": "on the plane",
		"x = 3, y = 3, rule = B23/S234\n3o$o$bo!": "has not settled",
	} {
		if testing.Short() && want == "has not settled" {
			continue
		}
		_, err := object.Census(t.Context(), read(t, text), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := object.Identify(ctx, read(t, "acorn"), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

// The census must account for the population long afterward,
// and the lifespan must be the first generation with nothing else.
func TestCensusMatchesARun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := []string{"B3/S23", "B3/S23", "B368/S245", "B3678/S34678", "B3/S2-i34q"}
		r := life.MustParseRule(rapid.SampledFrom(rules).Draw(t, "rule"))
		p := (*life.Pattern)(pattern.Hide(pattern.New(oracle.DrawGrid(t, 12, 12)))).WithRule(r)
		got, err := object.Census(t.Context(), p, nil)
		after := func(p *life.Pattern, n int64) *life.Pattern {
			later, err := life.Advance(t.Context(), p, big.NewInt(n), nil)
			if err != nil {
				t.Fatal(err)
			}
			return later
		}
		if err != nil { // some of these rules have common puffers, and nothing else is an excuse
			info, errInfo := object.Identify(t.Context(), p, nil)
			if errInfo != nil || info.Kind != object.LinearGrowth {
				t.Fatalf("the census gave %v, and the pattern is %v, %v", err, info, errInfo)
			}
			span := 120 * info.Period.Int64()
			gain := new(big.Int).Sub(after(p, 1<<20+span).Population(), after(p, 1<<20).Population())
			if big.NewRat(gain.Int64(), span).Cmp(info.Growth) != 0 {
				t.Fatalf("it gains %v cells in %d generations, but is said to be %v", gain, span, info)
			}
			return
		}
		least, most := int64(0), int64(0)
		for _, c := range got.Objects {
			info, err := object.Identify(t.Context(), read(t, c.Apgcode).WithRule(r), nil)
			if err != nil || info.Apgcode != c.Apgcode {
				t.Fatalf("%s is identified as %v, %v", c.Apgcode, info, err)
			}
			least, most = least+c.Count*info.MinPopulation.Int64(), most+c.Count*info.MaxPopulation.Int64()
		}
		lifespan := got.Lifespan.Int64()
		end := after(p, 1<<24).Population().Int64()
		if end < least || end > most || after(p, lifespan).Population().Cmp(got.Population) != 0 {
			t.Fatalf("the census is %v, but %d cells are left", got, end)
		}
		if again, err := object.Census(t.Context(), after(p, max(0, lifespan-1)), nil); err != nil ||
			again.Lifespan.Int64() != min(1, lifespan) || fmt.Sprint(again.Objects) != fmt.Sprint(got.Objects) {
			t.Fatalf("the census is %v, but a generation before the end %v, %v", got, again, err)
		}
	})
}

func TestPublishedLifespans(t *testing.T) {
	for _, row := range rows(t, "methuselahs.tsv") {
		got, err := object.Census(t.Context(), read(t, row[3]), nil)
		if err != nil || got.Lifespan.String() != row[1] || got.Population.String() != row[2] {
			t.Errorf("%v: got %v, %v", row, got, err)
		}
	}
}

func TestCatagolueObjectsAreThemselves(t *testing.T) {
	for i, row := range rows(t, "catagolue.tsv") {
		if row[0][0] != 'x' {
			continue
		}
		info, err := object.Identify(t.Context(), read(t, row[0]), nil)
		if err != nil || info.Apgcode != row[0] || i < 110 && info.Name != row[2] {
			t.Errorf("%v: got %v, %v", row, info, err)
		}
		got, err := object.Census(t.Context(), read(t, row[0]), nil)
		if err != nil || len(got.Objects) != 1 || got.Objects[0].Apgcode != row[0] {
			t.Errorf("%v comes apart into %v, %v", row, got, err)
		}
	}
}
