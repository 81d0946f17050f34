package proof

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/text"
)

func statement(world geom.Shape, rows ...string) *problem.Statement {
	cells := grid.FromFunc(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '1' })
	target := problem.Cells{Alive: cells}
	return &problem.Statement{Target: target, Rule: rule.Life(), Topology: geom.Topology{Shape: world}, Back: 1}
}

func check(st *problem.Statement, proof string) error {
	return Check(context.Background(), st, text.NewReader(strings.NewReader(proof)), 1<<26, func() {})
}

func TestLifeHasItsKnownImplicates(t *testing.T) {
	if live, dead := len(forbidden(rule.Life(), true)), len(forbidden(rule.Life(), false)); live != 106 || dead != 224 {
		t.Errorf("%d clauses for a live cell, and %d for a dead one", live, dead)
	}
}

// These are the numbers that docs/proofs.md gives. Stored proofs depend on them.
func TestNumberingOfVersion1(t *testing.T) {
	st := statement(geom.Plane, "000", "000")
	st.Back = 2
	n := NewNumbering(st)
	for want, s := range map[int]site{
		1: {0, image.Pt(-2, -2)}, 8: {0, image.Pt(-2, -1)}, 42: {0, image.Pt(4, 3)},
		43: {1, image.Pt(-1, -1)}, 62: {1, image.Pt(3, 2)},
		63: {0, image.Pt(-3, -3)}, 72: {0, image.Pt(-3, -2)}, 73: {0, image.Pt(5, -2)}, 92: {0, image.Pt(5, 4)},
		93: {1, image.Pt(-2, -2)}, 115: {0, image.Pt(-4, -4)},
	} {
		if got := n.Var(s.layer, s.Point); got != want {
			t.Errorf("%v is variable %d, want %d", s, got, want)
		}
	}
	f, err := newFormula(st, false)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[int]bool{}
	for s := range f.sites(0, 1) {
		if v := f.Var(s.layer, s.Point); v >= 1 && v <= f.vars() {
			seen[v] = true
		}
		if back := f.site(f.Var(s.layer, s.Point), f.rings); back != s {
			t.Errorf("the variable of %v leads back to %v", s, back)
		}
	}
	if len(seen) != f.vars() {
		t.Errorf("%d of %d numbers are used", len(seen), f.vars())
	}
}

func toBinary(text string) string {
	var out []byte
	for line := range strings.Lines(text) {
		line, deletes := strings.CutPrefix(line, "d ")
		out = append(out, map[bool]byte{false: 'a', true: 'd'}[deletes])
		for field := range strings.FieldsSeq(line) {
			if lit, _ := strconv.Atoi(field); lit == 0 {
				out = append(out, 0)
			} else {
				out = binary.AppendUvarint(out, uint64(code(int32(lit))))
			}
		}
	}
	return string(out)
}

// stored returns a problem, and a proof for it that was written against version 1 of the CNF.
func stored(t testing.TB) (*problem.Statement, string) {
	text, err := os.ReadFile("testdata/v1.drat")
	if err != nil {
		t.Fatal(err)
	}
	return statement(geom.Box, "001101", "100101", "101011", "111011", "001011", "011101"), string(text)
}

func TestAStoredProofInEveryForm(t *testing.T) {
	st, proof := stored(t)
	for name, form := range map[string]string{
		"as written":      proof,
		"CRLF, comments":  "\uFEFFc a comment\r\n\r\n" + strings.ReplaceAll(proof, "\n", " \r\n"),
		"binary":          toBinary(proof),
		"a new variable":  "100 -1 -2 0\n-100 1 0\n-100 2 0\n" + proof,
		"stray deletions": "d 1 2 0\nd 5 0\nd 900 -901 0\n" + proof,
	} {
		if err := check(st, form); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRejections(t *testing.T) {
	cell := statement(geom.Free, "1")
	for proof, want := range map[string]string{
		"":                             "without a contradiction",
		"0\n":                          "line 1: the lemma does not follow",
		"c\n\n1 0\n":                   "line 3: the lemma does not follow",
		"-1 -2 -3 -4 0\n1 2":           "line 2: the proof ends inside",
		"1 x 0":                        "line 1: 'x' is not part",
		"1- 0":                         "malformed",
		"99999999999 0":                "too large",
		"100 0\n-100 0\n0\n":           "line 2: the lemma does not follow",
		"100 1 0\n-100 1 0\n":          "line 2: the lemma does not follow",
		toBinary("-1 -2 -3 -4 0\n0\n"): "step 2: the lemma does not follow",
	} {
		if err := check(cell, proof); !errors.Is(err, ErrRejected) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", proof, err, want)
		}
	}
}

// Nothing at all may pass for a proof that a pattern with a parent has none.
func FuzzCheck(f *testing.F) {
	_, proof := stored(f)
	for _, seed := range []string{proof, toBinary(proof), "d -1 -2 -3 -4 0\n20 1 0\n-20 0\n1 0\n0\n"} {
		f.Add(seed)
	}
	st := statement(geom.Box, "0000", "0110", "0110", "0000")
	f.Fuzz(func(t *testing.T, proof string) {
		if check(st, proof) == nil {
			t.Fatal("a false proof was accepted")
		}
	})
}
