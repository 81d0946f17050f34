package find_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
)

const mirror = parent.D2Vertical

func read(t *testing.T, text string) *life.Pattern {
	t.Helper()
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// These are the answers of rlifesrc, qfind and gfind.
func TestKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		find.Problem
		want   find.Verdict
		isSlow bool
	}{
		{find.Problem{Period: 3, DY: -1, Width: 11, Height: 14}, find.None, true},
		{find.Problem{Period: 4, DY: -1, Width: 8, Height: 12}, find.None, true},
		{find.Problem{Period: 5, DY: -2, Width: 13, Height: 20, Symmetry: mirror}, find.None, false},
		{find.Problem{Period: 5, DY: -1, Width: 11, Height: 16, Symmetry: mirror}, find.None, false},
		{find.Problem{Period: 5, Width: 5, Height: 6}, find.None, true},
		{find.Problem{Period: 5, Width: 6, Height: 6}, find.None, true},
		{find.Problem{Period: 5, Width: 7, Height: 7, Symmetry: mirror}, find.None, false},
		{find.Problem{Period: 3, DY: -1, Width: 16, Height: 5}, find.Found, false},
		{find.Problem{Period: 4, DY: -1, Width: 13, Height: 21, Symmetry: mirror}, find.Found, false},
		{find.Problem{Period: 5, DY: -2, Width: 15, Height: 12, Symmetry: mirror}, find.Found, false},
		{find.Problem{Period: 6, Width: 10, Height: 10, Symmetry: parent.D4Plus}, find.Found, true},
		{find.Problem{Period: 4, Width: 12, Height: 12}, find.Found, true},
		{find.Problem{Period: 3, Width: 16, Height: 16}, find.Found, true},
		{find.Problem{Period: 3, DY: -1, Strip: 10}, find.None, false},
		{find.Problem{Period: 4, DX: 1, Strip: 8}, find.None, true},
		{find.Problem{Period: 5, DY: -2, Strip: 9}, find.None, true},
		{find.Problem{Period: 5, DY: -1, Strip: 16, Symmetry: mirror}, find.None, true},
		{find.Problem{Period: 6, DY: 1, Strip: 12, Symmetry: mirror}, find.None, true},
		{find.Problem{Period: 7, DY: -2, Strip: 14, Symmetry: mirror}, find.None, true},
		{find.Problem{Period: 5, DY: -2, Strip: 15, Symmetry: mirror}, find.Found, true},
		// The lightweight spaceship sweeps five cells, and is found about an axis that is off the middle.
		{find.Problem{Period: 4, DX: -2, Strip: 4}, find.None, false},
		{find.Problem{Period: 4, DX: -2, Strip: 6, Glide: true}, find.Found, false},
		{find.Problem{Period: 1, DY: 1, Strip: 17}, find.None, false},
		{find.Problem{Rule: life.MustParseRule("B2/S"), Period: 1, DY: 1, Strip: 4}, find.Found, false},
	} {
		if c.isSlow && testing.Short() {
			continue
		}
		r, err := find.Any(t.Context(), c.Problem, nil)
		if r.Verdict != c.want || err != nil {
			t.Errorf("%+v: the verdict is %v, %v", c.Problem, r.Verdict, err)
		}
		if r.Verdict != find.Found {
			continue
		}
		info, err := object.Identify(t.Context(), r.Pattern, nil)
		if err != nil || info.Apgcode != r.Apgcode || info.Name != r.Name || info.Period.Int64() != int64(c.Period) {
			t.Errorf("%+v: %s is identified as %+v, %v", c.Problem, r.Apgcode, info, err)
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for period, counts := range map[int][]int64{
		1: {0, 1, 11, 82, 416, 3927, 127424, 4782724}, // OEIS A136278, less the empty pattern
		2: {0, 0, 2, 24, 86, 326, 16848},              // OEIS A136280
	} {
		for i, want := range counts {
			if i >= 6 && testing.Short() {
				break
			}
			got, err := find.Count(t.Context(), find.Problem{Period: period, Width: i + 1, Height: i + 1}, nil)
			if err != nil || got.Int64() != want {
				t.Errorf("period %d in %d x %[2]d: counted %v, %v; want %d", period, i+1, got, err, want)
			}
		}
	}
}

// Under this rule a still life in two columns is blocks, with at least one empty row between them.
func TestACountMayPassAWord(t *testing.T) {
	const height = 300
	counts := slices.Repeat([]*big.Int{big.NewInt(1)}, 3) // by height, from -1 up, with the empty pattern
	got, err := find.Count(t.Context(), find.Problem{Rule: life.MustParseRule("B/S3"), Width: 2, Height: height}, nil)
	for len(counts) < height+2 {
		counts = append(counts, new(big.Int).Add(counts[len(counts)-1], counts[len(counts)-3]))
	}
	if want := new(big.Int).Sub(counts[height+1], big.NewInt(1)); err != nil || got.Cmp(want) != 0 {
		t.Errorf("counted %v, %v; want %v", got, err, want)
	}
}

// Under this rule a strip has a ship of period 2 and one of period 3, but none of period 6.
func TestTwoShipsMayMakeThePeriodTogether(t *testing.T) {
	const rule = "MAPAACAAAAAAAAAgAAAgAAAAICAgACAAAAAAAAAAAAAAAAAgAAAAAAAAAAAgACAAAAAAICAAIAAAAAAAIAAAAAAAA"
	cells := func(period int) int64 {
		p := find.Problem{Rule: life.MustParseRule(rule), Period: period, DY: period, Strip: 3}
		results, err := find.Least(t.Context(), p, 1, nil)
		if err != nil || !results[0].Optimal {
			t.Fatalf("period %d gives %+v, %v", period, results[0], err)
		}
		return results[0].Pattern.Population().Int64()
	}
	if two, three, six := cells(2), cells(3), cells(6); six != two+three {
		t.Errorf("the least ships have %d, %d and %d cells", two, three, six)
	}
}

func TestTheLeanestShipsOfAStrip(t *testing.T) {
	results, err := find.Least(t.Context(), find.Problem{Period: 4, DY: 2, Strip: 7}, 3, nil)
	var names []string
	for _, r := range results {
		names = append(names, r.Name)
	}
	want := []string{"Lightweight spaceship", "Middleweight spaceship", "Heavyweight spaceship"}
	if err != nil || !slices.Equal(names, want) {
		t.Errorf("they are %q, %v", names, err)
	}
}

// On a hexagonal grid, a pattern and its image in a vertical mirror are different shapes with one apgcode.
func TestObjectsAreTheSameOnlyUnderTheTurnsOfTheirRule(t *testing.T) {
	var codes []string
	p := find.Problem{Rule: life.MustParseRule("B3/S23H"), Width: 3, Height: 3}
	for r, err := range find.All(t.Context(), p, nil) {
		if err != nil {
			t.Fatal(err)
		}
		codes = append(codes, r.Apgcode)
	}
	if slices.Sort(codes); len(codes) != 8 || len(slices.Compact(codes)) != 6 {
		t.Errorf("the list has %v", codes)
	}
}

func TestLittleMemoryGivesTheSameAnswers(t *testing.T) {
	opts := &find.Options{MaxMemory: 2 << 20}
	if n, err := find.Count(t.Context(), find.Problem{Width: 7, Height: 7}, opts); err != nil || n.Int64() != 127424 {
		t.Errorf("counted %v, %v", n, err)
	}
	opts.MaxMemory = 12 << 20
	r, err := find.Any(t.Context(), find.Problem{Period: 5, DY: 1, Strip: 13, Symmetry: mirror}, opts)
	if r.Verdict != find.None || err != nil {
		t.Errorf("the verdict is %v, %v", r.Verdict, err)
	}
	opts.MaxMemory = 1000
	r, err = find.Any(t.Context(), find.Problem{Width: 7, Height: 7}, opts)
	if r.Verdict != find.Unknown || !errors.Is(err, life.ErrMemory) {
		t.Errorf("with no memory the verdict is %v, %v", r.Verdict, err)
	}
}

func TestAnOscillatorIsCompletedAroundItsRotor(t *testing.T) {
	// The rotor of the cuphook, with room around it, far from the origin.
	const text = "#CXRLE Pos=100,-7\nx = 11, y = 11\n11?$11?$11?$11?$4?obo4?$4?b2o4?$11?$11?$11?$11?$11?!"
	partial := read(t, text)
	r, err := find.Any(t.Context(), find.Problem{Period: 3, Partial: partial}, nil)
	if r.Verdict != find.Found || err != nil {
		t.Fatalf("the verdict is %v, %v", r.Verdict, err)
	}
	for y := range int64(11) {
		for x := range int64(11) {
			at := life.Pt(100+x, y-7)
			if given := partial.At(at); given != life.Unknown && r.Pattern.At(at) != given {
				t.Errorf("cell %v is not as given:\n%v", at, r.Pattern)
			}
		}
	}
}

func TestASearchThatIsCutShortHasItsLongestPartial(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var shown find.Progress
	opts := &find.Options{Progress: func(p find.Progress) {
		if shown = p; p.Longest != nil {
			cancel()
		}
	}}
	r, err := find.Any(ctx, find.Problem{Period: 9, DX: 1, Strip: 8}, opts)
	if r.Verdict != find.Unknown || !errors.Is(err, context.Canceled) || !r.Longest.Equal(shown.Longest) {
		t.Fatalf("the result is %+v, %v", r, err)
	}
	if height := r.Longest.Frame().Height; height.Int64() != 8 || shown.Done < 0 || shown.Done >= 1 {
		t.Errorf("the strip is %v high, and %v is done", height, shown.Done)
	}
}

func TestImpossibleProblemsAreRefused(t *testing.T) {
	box := func(p find.Problem) find.Problem {
		p.Width, p.Height = 5, 6
		return p
	}
	hexagonal := life.MustParseRule("B2/S34H")
	for want, p := range map[string]find.Problem{
		"faster than light":          box(find.Problem{Period: 2, DY: -3}),
		"a period cannot be":         box(find.Problem{Period: -1}),
		"a box or a width, not both": box(find.Problem{Strip: 4}),
		"has its frame as the box":   box(find.Problem{Partial: read(t, "1?")}),
		"it can have D2-":            box(find.Problem{Period: 4, DX: 1, Symmetry: mirror}),
		"an oblique ship has none":   box(find.Problem{Period: 6, DX: 1, DY: 2, Symmetry: parent.C2}),
		"does not have symmetry":     box(find.Problem{Rule: hexagonal, Symmetry: mirror}),
		"needs a square box":         box(find.Problem{Symmetry: parent.C4}),
		"is not known":               box(find.Problem{Symmetry: "D3"}),
		"has B0":                     box(find.Problem{Rule: life.MustParseRule("B03/S23")}),
		"bounded grid":               box(find.Problem{Rule: life.MustParseRule("B3/S23:T8,8")}),
		"3 is odd":                   box(find.Problem{Period: 3, Glide: true}),
		"half of the move":           box(find.Problem{Period: 4, DY: 1, Glide: true}),
		"no mirror keeps":            box(find.Problem{Period: 6, DX: 1, DY: 2, Glide: true}),
		"that the glide needs":       box(find.Problem{Rule: hexagonal, Period: 4, DY: 2, Glide: true}),
		"half of the period":         box(find.Problem{Period: 4, DY: 2, Glide: true, Symmetry: mirror}),
		"say where":                  {},
		"has no cells":               {Width: 3},
		"too large":                  {Width: 1 << 40, Height: 1 << 40},
		"needs a move":               {Strip: 4},
		"orthogonal ship":            {Period: 4, DX: 1, DY: 1, Strip: 4},
		"the range is 1 to 17":       {Period: 4, DX: 1, Strip: 18},
		"the partial pattern's is":   {Rule: hexagonal, Partial: read(t, "1?")},
	} {
		r, err := find.Any(t.Context(), p, nil)
		if r.Verdict != find.Unknown || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, %v; want an error with %q", p, r.Verdict, err, want)
		}
	}
}

func TestAProofIsOfItsOwnProblem(t *testing.T) {
	p := find.Problem{Period: 3, Width: 4, Height: 4}
	var drat bytes.Buffer
	if r, err := find.Prove(t.Context(), &drat, p, nil); r.Verdict != find.None || err != nil {
		t.Fatalf("the verdict is %v, %v", r.Verdict, err)
	}
	if err := find.Check(t.Context(), bytes.NewReader(drat.Bytes()), p, nil); err != nil {
		t.Error(err)
	}
	p.Period = 2
	if err := find.Check(t.Context(), &drat, p, nil); !errors.Is(err, parent.ErrRejected) {
		t.Errorf("for period 2 the check gives %v", err)
	}
}

func TestAResultGoesThroughJSON(t *testing.T) {
	results, err := find.Least(t.Context(), find.Problem{Period: 4, DX: 1, DY: 1, Width: 5, Height: 5}, 1, nil)
	text, errText := json.Marshal(results[0])
	var back find.Result
	if err := errors.Join(err, errText, json.Unmarshal(text, &back)); err != nil {
		t.Fatal(err)
	}
	if back.Name != "Glider" || !back.Optimal || back.Pattern.String() != results[0].Pattern.String() {
		t.Errorf("%s comes back as %+v", text, back)
	}
}

// The files in testdata were written by version 1 of the format, in the middle of a search. They never change.
func TestStoredCheckpointsGoOn(t *testing.T) {
	resume := func(name string) *find.Options {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil || !bytes.Contains(text, []byte("\nbranch ")) {
			t.Fatalf("%s has no branch: %v", name, err)
		}
		return &find.Options{Resume: bytes.NewReader(text)}
	}
	n, err := find.Count(t.Context(), find.Problem{Period: 2, Width: 6, Height: 6}, resume("count-1.txt"))
	if err != nil || n.Int64() != 326 {
		t.Errorf("counted %v, %v", n, err)
	}
	ships := find.Problem{Period: 5, DX: 2, Width: 12, Height: 15, Symmetry: parent.D2Horizontal}
	if r, err := find.Any(t.Context(), ships, resume("rows-1.txt")); r.Verdict != find.Found || err != nil {
		t.Errorf("the verdict is %v, %v", r.Verdict, err)
	}
}

func TestACheckpointThatIsNotWholeIsRefused(t *testing.T) {
	p := find.Problem{Period: 2, Width: 6, Height: 6}
	whole, err := os.ReadFile("testdata/count-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(string(whole), "\n")
	for want, text := range map[string]string{
		"does not start with": "x = 3, y = 3\n",
		"has version 2":       strings.Replace(string(whole), "checkpoint 1", "checkpoint 2", 1),
		"another search":      strings.Replace(string(whole), "period 2", "period 3", 1),
		"cut short":           strings.Join(lines[:5], ""),
		"checksum":            strings.Join(slices.Delete(slices.Clone(lines), 5, 6), ""),
		"damaged":             string(whole) + string(whole),
	} {
		opts := &find.Options{Resume: strings.NewReader(text)}
		opts.Save = func(func(io.Writer) error) error { return errors.New("the checkpoint would be replaced") }
		_, err := find.Count(t.Context(), p, opts)
		if !errors.Is(err, find.ErrCheckpoint) || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want one with %q", err, want)
		}
	}
}
