package object_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func soups(t *testing.T, from, to int64, opts object.SoupOptions) *object.Tally {
	tally, err := object.Soups(t.Context(), "test", object.Range{From: from, To: to}, &opts)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestASoupIsAHash(t *testing.T) {
	// The SHA-256 of "abc1" starts with dbfc fd0d.
	var rows strings.Builder
	err := life.Write(&rows, object.Soup("abc", 1), life.Bits)
	if err != nil || !strings.HasPrefix(rows.String(), "1101101111111100\n1111110100001101\n") {
		t.Errorf("got\n%s%v", rows.String(), err)
	}
}

func TestSoupsAreTheSumOfTheirCensuses(t *testing.T) {
	want := map[string]int64{}
	for i := range int64(60) {
		left, err := object.Census(t.Context(), object.Soup("test", i), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range left.Objects {
			want[c.Apgcode] += c.Count
		}
	}
	got := map[string]int64{}
	for _, s := range soups(t, 0, 60, object.SoupOptions{}).Objects {
		got[s.Apgcode] = s.Count
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThreadsShardsAndResumingChangeNothing(t *testing.T) {
	whole := soups(t, 0, 700, object.SoupOptions{Threads: 1})
	first, second := soups(t, 0, 301, object.SoupOptions{Threads: 3}), soups(t, 301, 700, object.SoupOptions{})
	if merged, err := object.Merge(second, first); err != nil || !reflect.DeepEqual(merged, whole) {
		t.Errorf("merging gave %v, %v", merged, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := &object.SoupOptions{Threads: 2, Progress: func(int64) { cancel() }}
	part, err := object.Soups(ctx, "test", object.Range{To: 700}, opts)
	if !errors.Is(err, context.Canceled) || part.Soups() == 0 || part.Soups() == 700 {
		t.Fatalf("an interrupted search has %d soups, and %v", part.Soups(), err)
	}
	var file bytes.Buffer
	if err := part.Write(&file); err != nil {
		t.Fatal(err)
	}
	part, err = object.ReadTally(&file)
	if err != nil || !reflect.DeepEqual(soups(t, 0, 700, object.SoupOptions{Resume: part}), whole) {
		t.Errorf("resuming gave another census, or %v", err)
	}

	highLife, _ := life.ParseRule("B36/S23")
	for want, other := range map[string]*object.Tally{
		"soups 0 to 300 would count twice": whole,
		"seeds differ":                     {Seed: "other"},
		"rules differ":                     {Seed: "test", Rule: highLife},
		"symmetries differ":                {Seed: "test", Symmetry: "D8_1"},
	} {
		if _, err := object.Merge(first, other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err = object.Soups(t.Context(), "test", object.Range{To: 400}, &object.SoupOptions{Resume: whole})
	if err == nil {
		t.Error("a search resumed from a larger one")
	}
}

func TestSoupsThatNeverSettle(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	seeds, _ := life.ParseRule("B2/S")
	_, err := object.Soups(t.Context(), "test", object.Range{To: 1e9}, &object.SoupOptions{Rule: seeds})
	if err == nil || !strings.Contains(err.Error(), "explode") {
		t.Errorf("an explosive rule gave %v", err)
	}
}

func TestAGrowingSoupIsCountedAndAnnounced(t *testing.T) {
	const engine = 206406
	var found []object.Sighting
	opts := object.SoupOptions{Found: func(s object.Sighting) { found = append(found, s) }}
	tally := soups(t, engine-200, engine+200, opts)
	want := object.Sighting{
		Apgcode: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", Name: "Block-laying switch engine",
		Count: 1, Soup: engine,
	}
	announced := slices.Equal(found, []object.Sighting{want})
	if !slices.Contains(tally.Objects, want) || len(tally.Unsettled) > 0 || !announced {
		t.Errorf("got %v and %v; found %v", tally.Objects, tally.Unsettled, found)
	}
}

func TestSymmetricSoupsAreTheSumOfTheirCensuses(t *testing.T) {
	for _, symmetry := range object.SoupSymmetries() {
		counts, samples := map[string]int64{}, map[string][]int64{}
		for i := range int64(14) {
			p, err := object.SymmetricSoup("test", symmetry, i)
			if err != nil {
				t.Fatal(err)
			}
			left, err := object.Census(t.Context(), p, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range left.Objects {
				counts[c.Apgcode] += c.Count
				samples[c.Apgcode] = append(samples[c.Apgcode], i)[:min(len(samples[c.Apgcode])+1, 10)]
			}
		}
		tally, got := soups(t, 0, 14, object.SoupOptions{Symmetry: symmetry}), map[string]int64{}
		for _, s := range tally.Objects {
			got[s.Apgcode] = s.Count
		}
		if !reflect.DeepEqual(got, counts) || !reflect.DeepEqual(tally.Samples, samples) {
			t.Errorf("%s: got %v in %v, want %v in %v", symmetry, got, tally.Samples, counts, samples)
		}
	}
}

// The release wrote these files. Each has one soup that grows, of which it counts nothing.
func TestResumingVersion1RunsItsUnsettledSoupsAgain(t *testing.T) {
	for _, name := range []string{"v1-engine.json", "v1-replicator.json"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		old, err := object.ReadTally(bytes.NewReader(text))
		if err != nil || len(old.Unsettled) != 1 || !old.Unsettled[0].Stale {
			t.Fatalf("%s: got %v, %v", name, old, err)
		}
		search := func(soups object.Range, resume *object.Tally) *object.Tally {
			opts := &object.SoupOptions{Rule: old.Rule, Resume: resume}
			tally, err := object.Soups(t.Context(), old.Seed, soups, opts)
			if err != nil {
				t.Fatal(err)
			}
			return tally
		}

		// It is merged with a census of version 2, saved, and then resumed.
		all := object.Range{From: old.Ranges[0].From - 5, To: old.Ranges[0].To + 5}
		merged, err := object.Merge(old, search(object.Range{From: all.From, To: old.Ranges[0].From}, nil))
		var file bytes.Buffer
		if err != nil || merged.Write(&file) != nil {
			t.Fatal(err)
		}
		saved, err := object.ReadTally(&file)
		if err != nil || !slices.Equal(saved.Unsettled, old.Unsettled) {
			t.Fatalf("%s: its unsettled soups became %v, %v", name, saved, err)
		}
		got, want := search(all, saved), search(all, nil)
		if !slices.Equal(got.Objects, want.Objects) || len(got.Unsettled) > 0 || got.Soups() != want.Soups() {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// A file of version 1 must always open.
func TestVersion1(t *testing.T) {
	text, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	got, err := object.ReadTally(bytes.NewReader(text))
	want := soups(t, 0, 3, object.SoupOptions{})
	for code, samples := range want.Samples {
		want.Samples[code] = samples[:1] // version 1 has only the first
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for want, damaged := range map[string][]byte{
		"version 3":          bytes.Replace(text, []byte(`"version":1`), []byte(`"version":3`), 1),
		"not a whole census": text[:len(text)/2],
		"do not add up":      bytes.Replace(text, []byte(`"soups":"3"`), []byte(`"soups":"4"`), 1),
		"not a census":       []byte("{}"),
	} {
		if _, err := object.ReadTally(bytes.NewReader(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReadTally(f *testing.F) {
	text, _ := os.ReadFile("testdata/v1.json")
	f.Add(text)
	f.Add([]byte(everyKey2))
	f.Add([]byte(haul))
	f.Fuzz(func(t *testing.T, text []byte) {
		tally, err := object.ReadTally(bytes.NewReader(text))
		var file bytes.Buffer
		if err != nil {
			return // most mutations are not census files
		}
		if err := tally.Write(&file); err != nil {
			t.Fatal(err)
		}
		if again, err := object.ReadTally(&file); err != nil || !reflect.DeepEqual(again, tally) {
			t.Fatalf("it changed, or %v", err)
		}
	})
}
