package object_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func throughJSON[T any](t *testing.T, value T) (back T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func TestATallyComesBackWholeFromJSON(t *testing.T) {
	for _, name := range []string{"B3/S23", "B36/S23", "B3/S2-i34q"} {
		opts := &object.SoupOptions{Rule: life.MustParseRule(name)}
		tally, err := object.Soups(t.Context(), "vida", object.Range{To: 10}, opts)
		if err != nil {
			t.Fatal(err)
		}
		const far = 1<<62 + 1 // a float64 would round it
		tally.Ranges = append(tally.Ranges, object.Range{From: far, To: far + 2})
		tally.Unsettled = []object.Unsettled{{Soup: far, Period: 96}}
		if got := throughJSON(t, tally); !reflect.DeepEqual(got, tally) {
			t.Errorf("%s: got %v, want %v", name, got, tally)
		}
	}
}

// The release's tallies had no Symmetry, Samples or Stale.
func TestATallyThatTheReleaseSavedAsJSONResumes(t *testing.T) {
	const saved = `{"Seed":"vida","Rule":"B3/S23","Ranges":[{"From":45715,"To":45716}],"Objects":null,
		"Unsettled":[{"Soup":45715,"Period":288}]}`
	var old object.Tally
	if err := json.Unmarshal([]byte(saved), &old); err != nil {
		t.Fatal(err)
	}
	got, err := object.Soups(t.Context(), "vida", old.Ranges[0], &object.SoupOptions{Resume: &old})
	if err != nil || len(got.Unsettled) > 0 || len(got.Objects) == 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestInfoAndAshComeBackWholeFromJSON(t *testing.T) {
	for _, name := range []string{"glider", "diehard", "gosper-gun"} {
		info, err := object.Identify(t.Context(), read(t, name), nil)
		if got := throughJSON(t, info); err != nil || fmt.Sprint(got) != fmt.Sprint(info) {
			t.Errorf("got %v, want %v, %v", got, info, err)
		}
	}
	left, err := object.Census(t.Context(), read(t, "r-pentomino"), nil)
	if got := throughJSON(t, left); err != nil || fmt.Sprint(got) != fmt.Sprint(left) {
		t.Errorf("got %v, want %v, %v", got, left, err)
	}
}
