package object_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func TestEachKnownPatternIsWhatTheTableSays(t *testing.T) {
	if len(names.All()) < 400 || len(object.Names("")) != len(names.All()) {
		t.Fatalf("the table has %d patterns, and %d are listed", len(names.All()), len(object.Names("")))
	}
	for i, e := range names.All() {
		if testing.Short() && (i%20 != 0 || !e.Recurs()) {
			continue
		}
		for _, name := range e.Names() {
			if found := names.Find(strings.ToUpper(name)); found == nil || found.Code != e.Code {
				t.Errorf("%s leads to %v", name, found)
			}
			if _, ok := life.Named(name); !ok {
				t.Errorf("%s is not read", name)
			}
			if _, err := life.Read(strings.NewReader(name)); err == nil && life.MayBePattern(name, nil) {
				t.Errorf("%s hides the pattern that it spells", name)
			}
		}
		turned, err := read(t, e.Name()).Transform(life.Transform(i % 8))
		if err != nil {
			t.Fatal(err)
		}
		info, err := object.Identify(t.Context(), turned, nil)
		if err != nil {
			t.Fatalf("%s: %v", e.Name(), err)
		}
		generations := cmp.Or(info.Lifespan, info.Period).Int64()
		if string(info.Kind) != e.Kind || generations != int64(e.Generations) || info.Name != e.Name() ||
			e.Recurs() && info.Apgcode != e.Code {
			t.Errorf("%v is %v", e, info)
		}
	}
}

func TestANameHoldsWhereThePatternBehavesTheSame(t *testing.T) {
	for _, c := range []struct{ pattern, rule, want string }{
		{"glider", "B3678/S0235678", "Glider"},
		{"beehive", "B/S2", "Beehive"},
		{"blinker", "B3/S2", "Blinker"},
		{"t-tetromino", "B3/S23", "T-tetromino"},
		{"t-tetromino", "B36/S23", ""},
		{"pre-block", "B36/S23", "Pre-block"},
		// It has the blinker's code, but its other phase is not the blinker's.
		{"blinker", "B2c3i/S1e2i", ""},
	} {
		info, err := object.Identify(t.Context(), read(t, c.pattern).WithRule(life.MustParseRule(c.rule)), nil)
		if err != nil || info.Name != c.want {
			t.Errorf("%s under %s: got %v, %v", c.pattern, c.rule, info, err)
		}
	}
}

func TestNamesAreFoundByAWordAndByASlip(t *testing.T) {
	for word, want := range map[string]string{
		"LWSS": "Lightweight spaceship", "xq4_153": "Glider", "koks": "Kok's galaxy",
	} {
		if !slices.ContainsFunc(object.Names(word), func(k object.Known) bool { return k.Name == want }) {
			t.Errorf("%s does not find %s", word, want)
		}
	}
	for word, want := range map[string]string{
		"glidr": "Glider", "hershel": "Herschel", "pentadecathalon": "Pentadecathlon", "copper": "Copperhead",
		"": "", "qq": "", "notes.txt": "", strings.Repeat("x", 1e6): "",
	} {
		if got := strings.Join(object.SimilarNames(word), ","); got != want {
			t.Errorf("%.20s suggests %q, and not %q", word, got, want)
		}
	}
}
