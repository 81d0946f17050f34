package format

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math/big"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/oracle"
)

// A claim is what docs/formats.md says that a format holds, beside the live cells.
type claim struct{ position, rule, generation, notes, margins bool }

// claims reads the first table of docs/formats.md, in which an empty field means "no".
var claims = sync.OnceValues(func() (map[string]claim, error) {
	manual, err := os.ReadFile("../../docs/formats.md")
	byName := map[string]claim{}
	for line := range strings.Lines(string(manual)) {
		fields := strings.Split(line, "|")
		if len(fields) != 10 {
			continue
		}
		holds := func(column int) bool { return strings.TrimSpace(fields[column]) != "" }
		byName[strings.Trim(fields[2], " `")] = claim{holds(4), holds(5), holds(6), holds(7), holds(8)}
	}
	return byName, err
})

func claimOf(t rapid.TB, name string) claim {
	byName, err := claims()
	if err != nil {
		t.Fatal(err)
	}
	holds, listed := byName[name]
	if !listed {
		t.Fatalf("the first table of docs/formats.md has no row for %s", name)
	}
	return holds
}

// roundTrip writes d and reads it again, and checks all that the format is said to hold.
func roundTrip(t rapid.TB, d pattern.Data, name string) {
	var text bytes.Buffer
	if err := Write(context.Background(), &text, d, name, 0); err != nil {
		t.Fatal(name, err)
	}
	got, err := Read(bytes.NewReader(text.Bytes()), Options{})
	if err != nil {
		t.Fatalf("%.2000s\ngave %v", text.Bytes(), err)
	}
	holds := claimOf(t, name)
	if !holds.position {
		got.X, got.Y = d.X, d.Y
	}
	sameNotes := got.Name == d.Name && got.Author == d.Author && slices.Equal(got.Comments, d.Comments)
	for what, ok := range map[string]bool{
		"cells":      got.SameCells(d),
		"frame":      !holds.margins || d.Frame().Empty() || got.Frame().Equal(d.Frame()),
		"rule":       !holds.rule || got.Rule == d.Rule && got.Topology == d.Topology,
		"generation": !holds.generation || got.Generation.Cmp(d.Generation) == 0,
		"notes":      !holds.notes || sameNotes,
	} {
		if !ok {
			t.Fatalf("%.2000s\ndid not keep the %s", text.Bytes(), what)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := pattern.New(oracle.DrawGrid(t, 200, 40))
		name := rapid.SampledFrom(Names()).Draw(t, "format")
		d.X = big.NewInt(rapid.Int64Range(-1<<50, 1<<50).Draw(t, "x"))
		d.Y = big.NewInt(rapid.Int64Range(-99, 99).Draw(t, "y"))
		if name == RLE || name == Macrocell {
			d.Y.Lsh(d.Y, 70)
		}
		switch other := oracle.DrawSoup(t, d.Cells.W, d.Cells.H); rapid.IntRange(0, 2).Draw(t, "kind") {
		case 1: // with unknown cells
			if lookUp(name).holdsUnknown && other.Population() > 0 {
				d.Unknown = other
				d.Cells.Remove(other)
			}
		case 2: // sparse
			far := d.Moved(rapid.IntRange(-1e11, 1e11).Draw(t, "dx"), rapid.IntRange(-1e11, 1e11).Draw(t, "dy"))
			if !HasRows(name) {
				far.Cells = other
				d, _ = d.Union(t.Context(), far, 0)
			}
		}
		if rapid.Bool().Draw(t, "notes") {
			d.Name, d.Author = "a name!", "an author"
			d.Comments = []string{"x = 1, y = 1", "", "CXRLE Gen=3", "R B2/S", "P 1 1", "0 0"}
		}
		d.Rule = oracle.DrawRule(t)
		d.Generation = big.NewInt(rapid.Int64().Draw(t, "generation"))
		if rapid.Bool().Draw(t, "bounded") {
			d.Topology = oracle.DrawTopology(t, 500, 500)
		}
		roundTrip(t, d, name)
	})
}

func TestAFarPatternKeepsItsPlaceOrIsRefused(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(1), 70)
	near := pattern.New(oracle.Soup(1, 5, 4, 50))
	spread, err := near.Union(t.Context(), near.PlacedAt(far, far), 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range []pattern.Data{near.PlacedAt(far, near.Y), near.PlacedAt(near.X, far), spread} {
		for _, name := range Names() {
			if !errors.Is(checkHolds(d, name), ErrCannotHold) {
				roundTrip(t, d, name)
			}
		}
	}
}

func TestACommentThatLooksLikeOtherInputIsKept(t *testing.T) {
	for _, comment := range []string{`a = """`, "a = `", "```", "[code]", "[M2]", "g = [[0,1],[1,0]]", "x,y,alive"} {
		d := pattern.New(oracle.Soup(1, 5, 4, 50))
		d.Comments = []string{comment, comment}
		for _, name := range Names() {
			roundTrip(t, d, name)
		}
	}
}

func TestAFrameLargerThanItsGridIsCentredIfOnlyThatFits(t *testing.T) {
	const header = "x = 10, y = 10, rule = B3/S23:T6,6\n"
	for _, c := range []struct {
		text   string
		corner int64
		warns  bool
	}{
		{header + "4$4b3o!", -5, true},                         // as the first release writes it
		{header + "2$2b3o!", -3, false},                        // both fit
		{header + "10o!", -3, false},                           // neither does
		{"#CXRLE Pos=-3,-3\n" + header + "4$4b3o!", -3, false}, // a position holds
	} {
		warned := false
		d, err := Read(strings.NewReader(c.text), Options{Warn: func(error) { warned = true }})
		if err != nil || d.X.Int64() != c.corner || d.Y.Int64() != c.corner || warned != c.warns {
			t.Fatalf("%q is at %v,%v; warned: %v; %v", c.text, d.X, d.Y, warned, err)
		}
		var written bytes.Buffer
		if err := Write(t.Context(), &written, d, RLE, 0); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(&written, Options{}); err != nil || !again.SameCells(d) {
			t.Errorf("%q moves when it is written and read again: %v", c.text, err)
		}
	}
}

// Whatever is read must survive being written and read again.
func fuzz(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed), false)
	}
	f.Fuzz(func(t *testing.T, text []byte, loose bool) {
		d, err := Read(bytes.NewReader(text), Options{Memory: 1 << 20, Square: loose, MostlyDead: loose})
		if err != nil {
			placed := strings.Contains(err.Error(), "line ") || strings.Contains(err.Error(), "image")
			if strings.Contains(err.Error(), "\n") || !placed {
				t.Fatalf("the error is not one line that names a line: %v", err)
			}
			return
		}
		d.Name, d.Author, d.Comments = "", "", nil
		for _, name := range Names() {
			small := d.Population().BitLen() < 16 && (!HasRows(name) || d.Frame().Area() < 1e5)
			if (small || name == Macrocell) && checkHolds(d, name) == nil {
				roundTrip(t, d, name)
			}
		}
	})
}

func FuzzGrid(f *testing.F) {
	fuzz(f, "3 010,101,010", "[[0,true]]", " #\n##", "Title\n```\n2 2\nTRUE;FALSE\n\"1\";0\n```", ",x\nx,,x",
		"■ □\n□ ?", "!Name: a\n.O\n\n*")
}

func FuzzRLE(f *testing.F) {
	fuzz(f, "#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1, rule = 23/3:T4,4\n2o$?!", "#r B2-a/S\n999999b70o99999$o! text",
		"x=2,y=2,rule=LifeHistory\nA2B$F.C!")
}

func FuzzMacrocell(f *testing.F) {
	fuzz(f, "[M2]\n#R B3/S23\n#G 5\n.*$*.*$\n4 0 1 0 1\n5 2 0 2 2\n6 0 0 3 3",
		"[M2]\n#R LifeHistory\n1 0 1 3 2\n2 1 1 0 1")
}

func FuzzLif(f *testing.F) {
	fuzz(f, "#Life 1.06\n0 -1\n99999999 5", "#Life 1.05\n#D a\n#R 23/36\n#P -1 -1\n.*\n*\n#P 70 0\n**")
}

func FuzzEncodings(f *testing.F) { fuzz(f, habits("01\n11")...) }

func FuzzOBI(f *testing.F) {
	f.Add([]byte("Title\n2 5\n0 1\n1 1"))
	f.Fuzz(func(t *testing.T, text []byte) {
		d, q, err := ReadOBI(bytes.NewReader(text), Options{Memory: 1 << 20})
		if err == nil && (d.Cells.W != d.Cells.H || q.Sign() < 0) {
			t.Fatalf("a grid of %d x %d, and Q = %v", d.Cells.W, d.Cells.H, q)
		}
	})
}

func FuzzNamed(f *testing.F) {
	f.Add("xp2_7y3w1z1")
	f.Fuzz(func(t *testing.T, name string) {
		if d, ok := Named(name); ok {
			roundTrip(t, d, RLE)
		}
	})
}

// LifeWiki's files, as people saved them, have bgolly's populations at generations 0 and 64.
func TestLifeWiki(t *testing.T) {
	archive, err := os.ReadFile(oracle.Data(t, "lifewiki.tar.gz")[0])
	if err != nil {
		t.Fatal(err)
	}
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	files, entries := map[string][]byte{}, tar.NewReader(unpacked)
	for entry, err := entries.Next(); err == nil; entry, err = entries.Next() {
		files[path.Base(entry.Name)], _ = io.ReadAll(entries)
	}
	exceptions := map[string]string{
		// bgolly does not run these: one has other states, one names its rule, and three are LifeHistory.
		"briansbrainp3.rle": "Generations", "ttetrominotlife.rle": "4\t5",
		"nontnosedp8.rle": "71\t71", "semitnosedp16.rle": "62\t62", "uniquefatherproblemsolved.rle": "258\t176",
		// It takes the indented comments of one for cells, and drops the cells of the other that lie outside its torus.
		"pseudobarberpole_synth.rle": "116\t70", "samplelightspeedbubble.rle": "outside the bounded grid",
	}
	for _, line := range strings.Split(strings.TrimSpace(string(files["expected.tsv"])), "\n")[1:] {
		name, want, _ := strings.Cut(line, "\t")
		got := populations(t, files[name])
		if got != want && (exceptions[name] == "" || !strings.Contains(got, exceptions[name])) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func populations(t *testing.T, text []byte) string {
	d, err := Read(bytes.NewReader(text), Options{})
	if err != nil {
		return err.Error()
	}
	u, err := forward.New(d, forward.Options{})
	if err != nil {
		return err.Error()
	}
	defer u.Close()
	if err := u.Advance(t.Context(), big.NewInt(64)); err != nil {
		return err.Error()
	}
	later, err := u.Pattern()
	if err != nil {
		return err.Error()
	}
	return d.Population().String() + "\t" + later.Population().String()
}
