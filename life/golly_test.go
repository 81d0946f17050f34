package life_test

import (
	"bytes"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// Golly is the reference for rules, bounded grids and the places of cells in files.
func TestBgollyAgrees(t *testing.T) {
	oracle.Program(t, "bgolly")
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		name, shape := oracle.DrawRule(t).String(), oracle.DrawTopology(t, 24, 24)
		if kind := rapid.IntRange(0, 9).Draw(t, "kind"); kind >= 7 {
			name = []string{"B24/S35H", "B013/S2V", "W110"}[kind-7]
		}
		g := oracle.DrawSoup(t, shape.Width, shape.Height)
		if open := rapid.IntRange(0, 3).Draw(t, "open"); open == 3 && shape.Straight() {
			shape.Width = 0
		} else if open == 2 {
			shape.Shape = 0
		}
		r, err := life.ParseRule(name + shape.String())
		if err != nil {
			t.Fatal(err)
		}
		p := (*life.Pattern)(pattern.Hide(pattern.New(g))).WithRule(r)
		n := 1 + rapid.IntRange(0, 12).Draw(t, "generations")
		want, err := life.Advance(t.Context(), p, big.NewInt(int64(n)), nil)
		if err != nil {
			t.Fatal(err)
		}
		if want.Population().Sign() == 0 {
			t.Skip("bgolly writes no file for an empty pattern")
		}

		// Only its HashLife writes positions, and only its QuickLife runs rules that alternate.
		algorithm, in, out := "HashLife", filepath.Join(dir, "in"), filepath.Join(dir, "out.mc")
		format := rapid.SampledFrom([]life.Format{life.RLE, life.Macrocell}).Draw(t, "format")
		if table := pattern.Open((*pattern.Opaque)(p)).Rule; table.HasB0() && !table.Next(rule.Full) || name == "W110" {
			algorithm, out, format = "QuickLife", filepath.Join(dir, "out.rle"), life.RLE
		} else if !table.Isotropic() { // it runs such a rule differently from a macrocell file, even one of its own
			format = life.RLE
		}
		var text bytes.Buffer
		if err := life.Write(&text, p, format); err != nil || os.WriteFile(in, text.Bytes(), 0o600) != nil {
			t.Fatal("cannot write the pattern", err)
		}
		bgolly := exec.Command("bgolly", "-q", "-q", "-a", algorithm, "-m", fmt.Sprint(n), "-o", out, in)
		if output, err := bgolly.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		written, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		got, err := life.Read(bytes.NewReader(written))
		if err != nil {
			t.Fatal(err)
		}
		if from, to := got.Bounds(), want.Bounds(); algorithm == "QuickLife" {
			got = got.Translate(to.X.Sub(to.X, from.X), to.Y.Sub(to.Y, from.Y))
		}
		if !got.Equal(want) || got.Rule() != r {
			t.Fatalf("from\n%vbgolly has\n%vand Vida\n%v", p, got, want)
		}
	})
}
