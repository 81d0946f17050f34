package life_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

// gollyReads returns the pattern that bgolly finds in a text.
func gollyReads(t *rapid.T, dir, text string) *life.Pattern {
	in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out.mc")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("bgolly", "-q", "-q", "-a", "HashLife", "-m", "0", "-o", out, in).CombinedOutput()
	if err != nil {
		t.Fatalf("%s\n%v: %s", text, err, output)
	}
	written, err := os.ReadFile(out)
	if err != nil || os.Remove(out) != nil {
		t.Fatalf("%s\nbgolly wrote no file: %s", text, output)
	}
	p, err := life.Read(bytes.NewReader(written))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func pick(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

// drawRule draws a rule in one of its spellings, on a grid that holds any drawn rows in any place.
func drawRule(t *rapid.T) string {
	counts := func() string { return pick(t, "", "3", "23", "632", "2-a3", "2a2c", "22-a4", "4ik5-r") }
	spelling := pick(t, "B%s/S%s", "s%s/b%s", "%s/%s", "b%ss%s", "S%sB%s", "%s/B%s", "B%s/%s")
	grid := pick(t, "", ":", ":T", ":p20", ":T21,", ":T0,20", ":P,21", ":T20+,23", ":K21*+1,20", ":k20,20*-3", ":S21")
	return fmt.Sprintf(spelling, counts(), counts()) + grid
}

// drawRows draws a few rows in two symbols. The first cell is alive.
func drawRows(t *rapid.T, dead, alive string) []string {
	g := oracle.DrawGrid(t, 6, 6)
	g.Set(0, 0, true)
	return strings.Fields(strings.NewReplacer("0", dead, "1", alive).Replace(g.String()))
}

func drawRLE(t *rapid.T) string {
	side := func() string { return pick(t, "0", "1", "6", "7", "20", "21", "50") }
	header := pick(t, "x = %s, y = %s, rule = %s\n", "x=%s,y=%s,rule=%s,\n",
		"x = %s, y = %s, h = 2, rule = %s, v = 1\n", "x = %s y = %s rule %s\n", "#r%[3]s\n")
	rows := drawRows(t, pick(t, "b", "."), pick(t, "o", "x", "A"))
	return pick(t, "", "#CXRLE Pos=-2,1 Gen=2\n", "#N a name\n#P 4 4\n") +
		fmt.Sprintf(header, side(), side(), drawRule(t)) + strings.Join(rows, "$") + pick(t, "!", "2!", "$!\nA remark")
}

func drawLif(t *rapid.T) string {
	text := pick(t, "#Life 1.05\n", "#Life\n") + pick(t, "#R ", "#R") + drawRule(t) + "\n" + pick(t, "", "#N\n")
	return text + "#P -7 -8\n" + strings.Join(drawRows(t, ".", "*"), "\n") + pick(t, "\n#P\n", "\n#P1 2\n") +
		strings.Join(drawRows(t, ".", "*"), "\n") + pick(t, "", "\n-9 9")
}

func drawMCell(t *rapid.T) string {
	return "#MCell 4.20\n" + pick(t, "", "#RULE 23/36\n") + pick(t, "", "#BOARD 20x21\n", "#BOARD 15x14\n#WRAP 1\n") +
		"#L " + pick(t, "", "2$", "3.") + strings.Join(drawRows(t, ".", pick(t, "A", "C")), "$\n#L ")
}

func drawPicture(t *rapid.T) string {
	if rapid.Bool().Draw(t, "dblife") {
		return "! a name\n2O\n" + strings.Join(drawRows(t, pick(t, ".", "2."), pick(t, "O", "3O")), "\n")
	}
	alive := pick(t, "o", "*", "X", "@")
	return "......." + alive + "\n" + strings.Join(drawRows(t, pick(t, ".", "$"), alive), "\n")
}

// Vida finds the same cells as Golly, in the same place. So do both in what Vida then writes.
func TestBgollyReadsTheSame(t *testing.T) {
	oracle.Program(t, "bgolly")
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		forms := []func(*rapid.T) string{drawRLE, drawRLE, drawLif, drawMCell, drawPicture}
		text := forms[rapid.IntRange(0, len(forms)-1).Draw(t, "form")](t) + "\n"
		want := gollyReads(t, dir, text)
		check := func(text string) *life.Pattern {
			got, err := life.Read(strings.NewReader(text))
			if err != nil || !got.Equal(want) || got.Rule() != want.Rule() {
				t.Fatalf("in\n%sbgolly finds\n%vand Vida\n%v%v", text, want, got, err)
			}
			return got
		}
		var written strings.Builder
		formats := []life.Format{life.RLE, life.Macrocell, life.Life105, life.Life106}
		format := rapid.SampledFrom(formats).Draw(t, "format")
		if err := life.Write(&written, check(text), format); err != nil {
			t.Fatal(err)
		}
		check(written.String())
		if back := gollyReads(t, dir, written.String()); !back.Equal(want) || back.Rule() != want.Rule() {
			t.Fatalf("in\n%sbgolly finds\n%v", written.String(), back)
		}
	})
}
