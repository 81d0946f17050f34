package find_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/parent"
)

func TestBranchesTogetherGiveTheVerdict(t *testing.T) {
	for want, p := range map[find.Verdict]find.Problem{
		find.None:  {Period: 4, DY: -1, Strip: 8},
		find.Found: {Period: 3, DY: -1, Strip: 16, Symmetry: parent.D2Vertical},
	} {
		verdict := find.None
		for left := []find.Branches{{}}; len(left) > 0 && verdict == find.None; left = left[1:] {
			result, rest, err := find.Explore(t.Context(), p, left[0], func() int { return 3 }, nil)
			if err != nil || (result.Verdict == find.Unknown) != (len(rest) > 0) {
				t.Fatalf("%+v: %v, %v, and %d pieces", p, result.Verdict, err, len(rest))
			}
			if result.Verdict == find.Found {
				verdict = find.Found
			}
			left = append(left, rest...)
		}
		if verdict != want {
			t.Errorf("%+v: %v", p, verdict)
		}
	}
}

func TestThePiecesOfAProofJoin(t *testing.T) {
	p := find.Problem{Period: 3, Width: 4, Height: 4}
	parts, err := find.Cut(t.Context(), p, "", 4, nil)
	if err != nil || len(parts) != 4 {
		t.Fatalf("%q, %v", parts, err)
	}
	var drat bytes.Buffer
	for _, part := range parts {
		if err := find.Refute(t.Context(), &drat, p, part, nil); err != nil {
			t.Fatal(err)
		}
	}
	if err := find.Check(t.Context(), bytes.NewReader(drat.Bytes()[:drat.Len()/2]), p, nil); err == nil {
		t.Error("half of the pieces were verified")
	}
	if joined, err := parent.Join(&drat, parts); err != nil || !slices.Equal(joined, []parent.Part{""}) {
		t.Fatalf("%q, %v", joined, err)
	}
	if err := find.Check(t.Context(), &drat, p, nil); err != nil {
		t.Error(err)
	}
	if err := find.Refute(t.Context(), &drat, p, "49", nil); err == nil {
		t.Error("a variable that is no cell was fixed")
	}
}

func TestVerifyRunsAPatternForward(t *testing.T) {
	p := find.Problem{Period: 2, Width: 3, Height: 3}
	if result, err := find.Verify(p, read(t, "000,111,000"), nil); err != nil || result.Apgcode != "xp2_7" {
		t.Errorf("the blinker gave %+v, %v", result, err)
	}
	for _, wrong := range []string{"111,000,000", "110,110,000", "000,000,000", "0000,1110,0000", "1"} {
		if _, err := find.Verify(p, read(t, wrong), nil); !errors.Is(err, parent.ErrWrong) {
			t.Errorf("%s gave %v", wrong, err)
		}
	}
}
