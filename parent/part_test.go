package parent_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/big"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// cutAtRandom cuts a problem a few times over, and returns its parts in any order.
func cutAtRandom(t *rapid.T, target *life.Pattern, opts *parent.Options) []parent.Part {
	parts := []parent.Part{""}
	for range rapid.IntRange(1, 3).Draw(t, "cuts") {
		i := rapid.IntRange(0, len(parts)-1).Draw(t, "part")
		smaller, err := parent.Cut(context.Background(), target, parts[i], rapid.IntRange(0, 5).Draw(t, "ways"), opts)
		if err != nil {
			t.Fatal(err)
		}
		if len(smaller) > 0 {
			parts = slices.Replace(parts, i, i+1, smaller...)
		}
	}
	return rapid.Permutation(parts).Draw(t, "order")
}

// searchParts returns the verdict of all parts together, and with None their joined proof.
func searchParts(
	ctx context.Context, t *rapid.T, target *life.Pattern, opts parent.Options, parts []parent.Part,
) (parent.Result, *bytes.Buffer, error) {
	proof := new(bytes.Buffer)
	opts.Proof = proof
	whole := parent.Result{Verdict: parent.None}
	for _, part := range parts {
		result, err := parent.FindIn(ctx, target, part, &opts)
		if err != nil || result.Verdict == parent.Found {
			return result, nil, err
		}
		if result.Verdict != parent.None {
			whole = result
		}
	}
	if joined, err := parent.Join(proof, parts); err != nil || !slices.Equal(joined, []parent.Part{""}) {
		t.Fatalf("%q join into %q, %v", parts, joined, err)
	}
	if joined, _ := parent.Join(nil, parts[1:]); slices.Contains(joined, "") {
		t.Fatalf("%q cover the whole without the first", parts)
	}
	return whole, proof, nil
}

func TestPartsAgainstBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		z := drawPuzzle(t)
		t.Logf("%+v\n%v", z.opts, z.target)
		want := z.ancestors()
		parts := cutAtRandom(t, z.target, &z.opts)
		result, _, err := searchParts(context.Background(), t, z.target, z.opts, parts)
		if err != nil || (result.Verdict == parent.Found) != (len(want) > 0) {
			t.Fatalf("%q: %v, %v; there are %d", parts, result.Verdict, err, len(want))
		}
		if result.Verdict != parent.Found {
			whole, err := parent.Find(context.Background(), z.target, &z.opts)
			if err != nil || whole.Verdict != result.Verdict {
				t.Fatalf("%q: %v, and the whole: %v, %v", parts, result.Verdict, whole.Verdict, err)
			}
		} else if _, ok := want[z.rows(result.Parent)]; !ok {
			t.Fatalf("a wrong ancestor: %v", result.Parent)
		}
	})
}

func TestJoinedProofsVerify(t *testing.T) {
	t.Parallel()
	joined := 0
	rapid.Check(t, func(t *rapid.T) {
		c := drawClaim(t)
		target := c.target(t)
		parts := cutAtRandom(t, target, &c.opts)
		ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond) // the plane can be very hard
		defer cancel()
		result, proof, err := searchParts(ctx, t, target, c.opts, parts)
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		if result.Verdict != parent.None {
			return
		}
		if err := parent.Check(context.Background(), target, proof, &c.opts); err != nil {
			t.Fatalf("%v on %v\n%+v\n%q: %v", target, c.grid, c.opts, parts, err)
		}
		joined += min(1, len(parts)-1)
	})
	if joined == 0 {
		t.Error("no proof was joined")
	}
}

func TestAPartOfAnotherProblemIsRefused(t *testing.T) {
	target := read(t, "010,101,010")
	for _, part := range []parent.Part{"x", "0", "7 -7", "1", "26", "-2147483648"} { // 1 lies outside the frame
		if result, err := parent.FindIn(t.Context(), target, part, &parent.Options{World: life.Free}); err == nil {
			t.Errorf("%q gave %v", part, result.Verdict)
		}
	}
	if _, err := parent.Join(io.Discard, []parent.Part{"7", "x"}); err == nil {
		t.Error("a part that is no list of cells was joined")
	}
}

func TestVerifyAgainstBruteForce(t *testing.T) {
	forPuzzles(t, func(t *rapid.T, z *puzzle, want map[string]int) {
		found, err := parent.Find(context.Background(), z.target, &z.opts)
		if err != nil || found.Verdict != parent.Found {
			return
		}
		again, err := parent.Verify(context.Background(), z.target, found.Parent, &z.opts)
		if err != nil || fmt.Sprint(again) != fmt.Sprint(found) {
			t.Fatalf("%v is verified as %v, %v", found, again, err)
		}

		cells := cellsOf(found.Parent).Clone()
		x, y := rapid.IntRange(0, cells.W-1).Draw(t, "x"), rapid.IntRange(0, cells.H-1).Draw(t, "y")
		if z.opts.World == life.Free && !z.bears(image.Pt(x, y)) { // brute force leaves such a cell dead
			return
		}
		cells.Set(x, y, !cells.Get(x, y))
		changed := toPattern(cells, nil, z.rule)
		_, err = parent.Verify(context.Background(), z.target, changed, &z.opts)
		_, isAncestor := want[z.rows(changed)]
		if isAncestor != (err == nil) || isAncestor == errors.Is(err, parent.ErrWrong) {
			t.Fatalf("%v is an ancestor: %v; but Verify gave %v", changed, isAncestor, err)
		}
	})
}

func TestVerifyKeepsAVastFrameSparse(t *testing.T) {
	glider := read(t, "bo$2bo$3o!")
	far := big.NewInt(1 << 40)
	target, err := glider.Union(read(t, "3o!").Translate(far, far))
	if err != nil {
		t.Fatal(err)
	}
	opts := parent.Options{Back: 101}
	found := find(t, target, opts, parent.Found)
	again, err := parent.Verify(t.Context(), target, found.Parent, &opts)
	if err != nil || !again.Parent.Equal(found.Parent) {
		t.Errorf("%v is verified as %v, %v", found, again, err)
	}
	opts.Back++
	if _, err := parent.Verify(t.Context(), target, found.Parent, &opts); !errors.Is(err, parent.ErrWrong) {
		t.Errorf("for another generation, Verify gave %v", err)
	}
}

// Each part gives the natural search another seed. Some of these lead it to mend cells whose images the target states.
func TestASymmetricAncestorOfATargetThatLacksTheSymmetry(t *testing.T) {
	const header = "x = 5, y = 5, rule = B2345678/S467\n"
	target := read(t, header+"2?b2?$5?$5?$o4?$3?b?!")
	known := read(t, header+"2?o2?$2?b2?$2?o2?$2?b2?$2?o2?!")
	opts := &parent.Options{World: life.Box, Back: 3, Known: known, Symmetry: parent.D4Plus, Threads: 1}
	for _, part := range []parent.Part{"-2 6 7", "-2 -6 7", "2 -6 7"} {
		result, err := parent.FindIn(t.Context(), target, part, opts)
		if err != nil || result.Verdict == parent.Unknown {
			t.Errorf("%q: %v, %v", part, result.Verdict, err)
		}
	}
}
