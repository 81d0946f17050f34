package parent_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// orphan is the 10 x 10 Garden of Eden of Hartman, Heule, Kwekkeboom and Noels.
const orphan = "0101110100,0010101001,1011100110,0101111101,1001001111," +
	"1111001001,1011111010,0110011101,1001010100,0010111010"

func read(t testing.TB, text string) *life.Pattern {
	t.Helper()
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func find(t *testing.T, target *life.Pattern, opts parent.Options, want parent.Verdict) parent.Result {
	t.Helper()
	result, err := parent.Find(t.Context(), target, &opts)
	if err != nil || result.Verdict != want {
		t.Fatalf("got %v, %v; want %v", result.Verdict, err, want)
	}
	return result
}

// prove finds that there is no parent, and returns the proof once it has been checked.
func prove(t *testing.T, target *life.Pattern, opts parent.Options) string {
	t.Helper()
	var proof bytes.Buffer
	withProof := opts
	withProof.Proof = &proof
	find(t, target, withProof, parent.None)
	if err := parent.Check(t.Context(), target, bytes.NewReader(proof.Bytes()), &opts); err != nil {
		t.Fatal(err)
	}
	return proof.String()
}

func TestProofsOfAnOrphan(t *testing.T) {
	t.Parallel()
	target, free := read(t, orphan), parent.Options{World: life.Free, Threads: 3}
	proof := prove(t, target, free)
	lines := strings.SplitAfter(proof, "\n")
	for name, c := range map[string]struct{ target, proof string }{
		"another pattern": {strings.Replace(orphan, "0010101001", "0110101001", 1), proof},
		"cut short":       {orphan, strings.Join(lines[:len(lines)/2], "")},
		"without a part":  {orphan, strings.Join(lines[len(lines)/2:], "")},
		"a bare claim":    {orphan, "0\n"},
		"empty":           {orphan, ""},
		"not a proof":     {orphan, "trust me"},
	} {
		err := parent.Check(t.Context(), read(t, c.target), strings.NewReader(c.proof), &free)
		if !errors.Is(err, parent.ErrRejected) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	// A proof for the plane of what is an orphan by itself holds in the free world too.
	onPlane := prove(t, target, parent.Options{})
	if err := parent.Check(t.Context(), target, strings.NewReader(onPlane), &free); err != nil {
		t.Error(err)
	}
}

func TestAProofMayBeGzippedOrInUTF16(t *testing.T) {
	target := read(t, "001101,100101,101011,111011,001011,011101")
	box := parent.Options{World: life.Box}
	proof := prove(t, target, box)

	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte(proof) {
		utf16 = append(utf16, c, 0)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(utf16); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	for name, form := range map[string][]byte{
		"with a byte-order mark": []byte("\uFEFF" + proof),
		"in UTF-16":              utf16,
		"in UTF-16, gzipped":     packed.Bytes(),
	} {
		if err := parent.Check(t.Context(), target, bytes.NewReader(form), &box); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestATargetWithNoCellsHasAParent(t *testing.T) {
	for _, text := range []string{"x = 0, y = 0\n!", "x = 0, y = 3\n!", "x = 3, y = 0\n!"} {
		for _, world := range []life.World{life.Plane, life.Free} {
			for back := 1; back <= 2; back++ {
				find(t, read(t, text), parent.Options{World: world, Back: back}, parent.Found)
			}
		}
	}
}

func TestAnOrphanOnlyWithDeadCellsAroundIt(t *testing.T) {
	target := read(t, "x = 1, y = 1, rule = B12345678/S012345678\no!") // a live cell makes all of its neighbours live
	find(t, target, parent.Options{World: life.Free}, parent.Found)
	proof := prove(t, target, parent.Options{})
	err := parent.Check(t.Context(), target, strings.NewReader(proof), &parent.Options{World: life.Free})
	if !errors.Is(err, parent.ErrRejected) {
		t.Errorf("in the free world the proof gave %v", err)
	}
}

func TestTheMarginGrowsAndIsNoProof(t *testing.T) {
	cell := read(t, "1")
	if result := find(t, cell, parent.Options{Margin: new(0)}, parent.NoneWithinMargin); result.Margin != 0 {
		t.Errorf("the margin is %d", result.Margin)
	}
	result := find(t, cell, parent.Options{Minimal: true}, parent.Found)
	if got := fmt.Sprint(result.Parent.Frame(), result.LowerBound, result.Optimal); got != "{-1 -1 3 3} 3 true" {
		t.Errorf("got %s", got)
	}
	seen := map[string]bool{}
	for result, err := range parent.All(t.Context(), cell, nil) {
		if err != nil || seen[result.Parent.String()] {
			t.Fatalf("%v again, or %v", result.Parent, err)
		}
		if seen[result.Parent.String()] = true; len(seen) == 300 { // more than a margin of 1 holds
			return
		}
	}
	t.Errorf("only %d parents", len(seen))
}

func TestAnOrphanHiddenInAsh(t *testing.T) {
	t.Parallel()
	ash, small := oracle.Run(oracle.Soup(1, 60, 50, 50), rule.Life(), true, 40), cellsOf(read(t, orphan))
	corners := map[life.World]image.Point{life.Free: {31, 22}, life.Plane: {3, 40}, life.Torus: {56, 47}}
	for world, corner := range corners {
		g := grid.FromFunc(ash.W, ash.H, func(x, y int) bool {
			if p := image.Pt(x, y).Sub(corner).Mod(ash.Rect()); p.In(small.Rect()) {
				return small.Get(p.X, p.Y)
			}
			return ash.Get(x, y)
		})
		if !testing.Short() || world == life.Free {
			prove(t, toPattern(g, nil, rule.Life()), parent.Options{World: world, Threads: 2})
		}
	}
}

func TestCoreOfAnOrphan(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	g := cellsOf(read(t, orphan))
	padded := toPattern(g.Crop(g.Rect().Inset(-2)), nil, rule.Life())
	if got := checkCore(t, padded, rule.Life(), parent.Options{World: life.Free}); got != parent.None {
		t.Errorf("got %v", got)
	}
}

func TestAWordGoesBack(t *testing.T) {
	word := read(t, "101011101100010,101001001010101,101001001010111,101001001010101,010011101100101")
	z := &puzzle{target: word, rule: rule.Life(), frame: image.Pt(15, 5)}
	z.opts = parent.Options{World: life.Plane, Back: 3, Threads: 1}
	first := find(t, word, z.opts, parent.Found).Parent
	if !z.evolves(cellsOf(first)) || first.Generation().Int64() != -3 {
		t.Errorf("%v is no ancestor", first)
	}
	if again := find(t, word, z.opts, parent.Found).Parent; again.String() != first.String() {
		t.Error("one thread gave two different ancestors")
	}
}

func TestMinimalKeepsItsBestWhenStopped(t *testing.T) {
	g := oracle.Step(oracle.Soup(1, 24, 24, 50), rule.Life(), false)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reported atomic.Int64
	z := &puzzle{target: toPattern(g, nil, rule.Life()), rule: rule.Life(), frame: g.Rect().Size()}
	z.opts = parent.Options{World: life.Box, Back: 1, Minimal: true, Progress: func(p parent.Progress) {
		if p.Best != nil && p.LowerBound.Sign() > 0 {
			reported.Store(p.Best.Int64())
			cancel()
		}
	}}
	result, err := parent.Find(ctx, z.target, &z.opts)
	if err != nil || result.Optimal || !z.evolves(cellsOf(result.Parent)) {
		t.Fatalf("got %+v, %v", result, err)
	}
	if n := result.Parent.Population().Int64(); n > reported.Load() || result.LowerBound.Int64() >= n {
		t.Errorf("population %d, after %d was reported; lower bound %d", n, reported.Load(), result.LowerBound)
	}
}

func TestKnownCounts(t *testing.T) {
	t.Parallel()
	count := func(text string, opts parent.Options, want string) {
		if n, err := parent.Count(t.Context(), read(t, text), &opts); err != nil || n.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, n, err, want)
		}
	}
	// OEIS A196447
	for text, want := range map[string]string{"o!": "140", "2o!": "417", "2o$?o!": "1164", "2o$2o!": "1005"} {
		count(text, parent.Options{World: life.Free}, want)
	}
	// OEIS A134963
	const ofEmptyBoxes = "2 11 51 860 28156 1093273 110321561 21929490122 6858741615699 4400789480783375"
	for i, want := range strings.Fields(ofEmptyBoxes) {
		if i < 7 || !testing.Short() {
			count(fmt.Sprintf("x = %d, y = %[1]d\n!", i+1), parent.Options{Margin: new(0)}, want)
		}
	}
	// From 7 x 7 on a box has more: there, a pattern vanishes even if it would give birth outside the square.
	count("x = 7, y = 7\n!", parent.Options{World: life.Box}, "110353796")
	// Cells far apart have parents that are independent: 140^12, which takes more than one word.
	count(strings.Repeat("o2?", 11)+"o!", parent.Options{World: life.Free}, "56693912375296000000000000")
}

type failing struct{}

func (failing) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestErrors(t *testing.T) {
	for want, opts := range map[string]parent.Options{
		"go back -1":             {Back: -1},
		"only the plane":         {World: life.Box, Margin: new(1)},
		"margin cannot be":       {Margin: new(-1)},
		"needs a square":         {Symmetry: parent.C4},
		"is not known":           {Symmetry: "C3"},
		"frame is 4 x 3":         {World: life.Free, Known: read(t, "??")},
		"such as 2 x 1":          {Known: read(t, "???")},
		"found in the free":      {Core: true},
		"world 7":                {World: 7},
		life.ErrMemory.Error():   {MaxMemory: 100},
		os.ErrClosed.Error():     {World: life.Box, Proof: failing{}},
		"a box of 0 x 0 cells":   {World: life.Box, Threads: 1},
		"a side with no end":     {Threads: 2},
		"does not have symmetry": {Threads: 4, Symmetry: parent.D2Vertical},
		"twisted or shifted":     {Threads: 5, Symmetry: parent.C2},
		context.Canceled.Error(): {Threads: 3},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if opts.Threads == 3 {
			cancel()
		}
		target := read(t, []string{
			"11", "x = 0, y = 0\n!", "x = 1, y = 1, rule = Life:T0,5\no!",
			"11", "x = 1, y = 1, rule = B2/SH\no!", "x = 1, y = 1, rule = Life:C4\no!",
		}[opts.Threads])
		result, err := parent.Find(ctx, target, &opts)
		cancel()
		if err == nil || !strings.Contains(err.Error(), want) || result.Verdict != parent.Unknown {
			t.Errorf("got %v, %v; want %q", result.Verdict, err, want)
		}
	}
	if _, err := parent.Count(t.Context(), read(t, "1"), nil); err == nil {
		t.Error("the plane's parents were counted without a margin")
	}
	_, err := parent.Count(t.Context(), read(t, "x = 40, y = 40\n!"), &parent.Options{World: life.Box})
	if !errors.Is(err, life.ErrMemory) {
		t.Errorf("a wide count gave %v", err)
	}
}

func TestPublicTargets(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for glob, want := range map[string]parent.Verdict{
		"large/*gen[35]*": parent.Found, "large/soup64-gen1.rle": parent.Found,
		"ancestry/grandfather*": parent.Found, "ancestry/*lifehistory.rle": parent.None,
	} {
		for _, path := range oracle.Data(t, "targets/"+glob) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			find(t, read(t, string(text)), parent.Options{World: life.Free}, want)
		}
	}
}
