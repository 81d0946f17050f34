package format

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// joined returns the rows of a pattern, joined by commas.
func joined(cells *grid.Grid) string { return strings.Join(strings.Fields(cells.String()), ",") }

// cutUp describes each case of a text: its rows, "?" if it is bad, and then "!" for a warning.
// An error about the whole input is "error".
func cutUp(text string, opts CaseOptions) string {
	var found []string
	for c, err := range Cases(strings.NewReader(text), opts) {
		if err != nil {
			found = append(found, "error")
			continue
		}
		var d pattern.Data
		reading, warned := opts.Options, ""
		reading.Warn = func(error) { warned = "!" }
		if opts.OBI {
			d, _, err = c.ReadOBI(context.Background(), reading)
		} else {
			d, err = c.Read(context.Background(), reading)
		}
		if err != nil {
			found = append(found, "?")
			continue
		}
		found = append(found, joined(d.Cells)+warned)
	}
	return strings.Join(found, " ")
}

func TestWhereCasesEnd(t *testing.T) {
	const glider = "010,001,111"
	for text, want := range map[string]string{
		// Blank lines.
		"01\n10\n\n\n111\n000\n":                            "01,10 111,000",
		"01\r\n10\r\n\r\n11\r\n00":                          "01,10 11,00",
		"01\n10\n2\n\n11\n00\n4\n":                          "01,10 11,00",
		"01\n10\n\nrubbish\n\n11\n0\n\n1\n":                 "01,10 ? ? 1",
		"0110\n1001\n\n0000\n1111\n":                        "0110,1001 0000,1111",
		"0,1\n1,0\n\n1,1\n0,0\n":                            "01,10 11,00",
		"```\n01\n10\n```\n```\n11\n00\n```":                "01,10 11,00",
		"Case 1:\n01\n10\nCase 2:\n11\n00":                  "01,10 11,00",
		"First grid\n01\n10\n\n# second\n11\n00\n# the end": "01,10 11,00",

		"01\n10\n===\n11\n00\n-----\n1\n": "01,10 11,00 1",

		",0,1\n0,0,1\n1,1,0\n\nA,B\n1,1\n0,0\n":                "01,10 11,00",
		"     [,1] [,2]\n[1,] 0 1\n[2,] 1 0\n\n11\n00":         "01,10 11,00",
		"| a | b |\n|---|---|\n| 0 | 1 |\n| 1 | 0 |\n\n11\n00": "01,10 11,00",

		"0,1\n1,1\n,\n1,1\n0,0\n": "01,11 11,00",
		"x,,\n,,\n,,x\n":          "100,000,001",

		"Case 1:\n0000\n1011\n0111\n0000\nCase 2:\n0000\n1111\n": "0000,1011,0111,0000 0000,1111",
		"Teste 1\n010\n101\nCase #2\n011\n101\n# 3\n11\n00\n":    "010,101 011,101 11,00",
		"Case 1:\nCase 2:\n1\nCase 3:":                           "? 1 ?",
		"Case 1:\n01,10\nCase 2:\n010\n101\n":                    "01,10 010,101",

		// A line each.
		"\"010,101,010\"\n\"01,10\"\n":          "010,101,010 01,10",
		"\"010101010\"\n\"0110\"\n":             "010,101,010 01,10",
		"3\n100011011\n2\n1000\n3\n100011011\n": "100,011,011 10,00 100,011,011",
		"010,101,010\n000,000,000\n":            "010,101,010 000,000,000",
		"10,11\n11,10\n":                        "10,11 11,10",
		"0110\n010101010\n1\n":                  "01,10 010,101,010 1",
		"010101010\n01x101010\n111000111\n":     "010,101,010! ? 111,000,111",
		"rubbish\n010101010\n111000111\n0000\n": "? 010,101,010 111,000,111 00,00",
		"0110\n011\n1001\n1111\n0000\n":         "01,10 011! 10,01 11,11 00,00",
		"3 010101010\n0110 4\n":                 "010,101,010 01,10",
		"01,10\nrubbish\n01,1\n11,00\n":         "01,10 ? ? 11,00",
		"[[0,1],[1,0]]\n[[1,1\n[[true]]\n":      "01,10 ? 1",
		"xs4_33\nglider\nxs4_\n3o!\n":           "11,11 " + glider + " ? 111",
		"bo$2bo$3o!\n2o$\n2o!\nrubbish\no!":     glider + " 11,11 ? 1",
		"\uFEFF01,10\n\uFEFF11,00\n":            "01,10 11,00",

		"[\"01\",\"10\"]\n{\"grid\": [[1,1],[0,0]]}\n[0 1; 1 1]\n": "01,10 11,00 01,11",

		// Cases that end themselves.
		"array([[0, 1],\n       [1, 0]])\ng = [\n  [1, 1],\n  [0, 0],\n]\n": "01,10 11,00",
		"#N a\n#O\n#\nx = 3, y = 1\n3o!\n#N b\nx = 1, y = 2\no$\n\no!\n":    "111 1,1",
		"x = 3, y = 1\n3o\n#C next!\nx = 1, y = 1\no!\n":                    "111 1",
		"[[0,1],\n [1,0]]\n[\n[1,1],\n[0,0]\n]\n":                           "01,10 11,00",
		"!Name: a\nO\n\nO\n!Name: b\nOO\n\n!c\n.O\n":                        "1,0,1 11 01",
		"#Life 1.06\n0 0\n\n1 0\n#Life 1.05\n#P 0 0\n*\n*\n":                "11 1,1",
		"[M2]\n*$\n4 1 0 0 0\n[M2]\n**$\n4 1 0 0 0\n":                       "1 11",
		"2 3\n010\n101\n2 2\n1 1\n0 1\n1 1\n1\n0 0\n":                       "010,101 11,01 1",
		"2\n01\n10\n3\n010\n101\n010\n0\n":                                  "01,10 010,101,010",
		"2 2\n01\n10\n3 3\n01\n10\n2 2\n11\n00\n":                           "01,10 ? 11,00",
		"3\n010101010\n2\n0110\n":                                           "010,101,010 01,10",
		"2 3\n2 4\n\n5 5\n5 6\n":                                            "1,1 1,1",

		"P1\n2 1\n1 0\nP1\n# second\n1 2\n1\n1\n": "10 1,1",

		// What other commands print.
		"111\n\n11\n11\n":                   "111 11,11",
		"OO\nOO\n\nOOOO\n\n1,1,1,1\n\n1111": "11,11 1111! 1111 11,11!",
		".OO.\nO..O\n.OO.\n":                "0110,1001,0110!",
		"01\n10\n\n?\n\nnone\n\n11\n00\n":   "01,10 ? ? 11,00",

		// A judge's count.
		"2\n01,10\n11,00\n":                   "01,10 11,00",
		"2\n01\n10\n11\n\n11\n00\n":           "01,10,11 11,00",
		"2\n\n01\n10\n\n11\n00\n":             "01,10 11,00",
		"2\n2 2\n01\n10\n1 3\n111\n":          "01,10 111",
		"1\n010101010\n":                      "010,101,010!",
		"4\n0110\n0000\n1111\n1001\n":         "01,10! 00,00 11,11 10,01",
		"3\n01,10\n11,00\n":                   "01,10 11,00 error",
		"10\n" + strings.Repeat("0110\n", 10): "01,10!" + strings.Repeat(" 01,10", 9),

		"100\n" + strings.Repeat("010\n101\n010\n\n", 100): strings.TrimSpace(strings.Repeat("010,101,010 ", 100)),

		// One case, and none.
		"010\n101\n010\n":    "010,101,010",
		"3\n010\n101\n010\n": "010,101,010",
		"\n\n":               "error",

		// A board table.
		"id,delta,stop.1,stop.2,stop.3,stop.4\n0,1,1,0,0,0\n":                                          "10,00",
		"Boards of May\n,,\nID,Delta,Stop 0\n1,1,1\n":                                                  "1",
		"id,delta,stop_0,stop_1,stop_2,stop_3,note\n7,1,0,1,1,0,\"a,b\"\n8,0,0,0,0,0,\n9,2,1,1,0,0,\n": "01,10 ? 11,00",
		"delta;stop_3;stop_2;stop_1;stop_0\n1;0;0;0;1\n;;;;\n1;0;0\n":                                  "10,00 ?",
		"id,stop_0\n1,1\n": "error",
	} {
		if got := cutUp(text, CaseOptions{}); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestLinesOfSquareLength(t *testing.T) {
	const text = "0110\n1001\n1001\n0110\n"
	for want, opts := range map[string]CaseOptions{
		"01,10! 10,01 10,01 01,10": {},
		"0110,1001,1001,0110":      {MayBeSingle: true},
	} {
		if got := cutUp(text, opts); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := cutUp(text, CaseOptions{Options: Options{Format: Bits}}); got != "0110,1001,1001,0110" {
		t.Errorf("as bits it is %s", got)
	}
}

func TestFlatCasesWhereSquaresAreExpected(t *testing.T) {
	flat := strings.Repeat("01", 12) + "0\n"
	const five = "01010,10101,01010,10101,01010"
	for text, want := range map[string]string{
		"0,1,0,1,0,1,0,1,0\n1,1,1,0,0,0,0,0,0\n":     "010,101,010 111,000,000",
		"[0,1,0,1,0,1,0,1,0]\n[1,1,1,0,0,0,0,0,0]\n": "010,101,010 111,000,000",
		"0 1 1 0\n1 0 0 1\n1 0 0 1\n":                "0110,1001,1001",
		flat + flat + "\n" + flat + flat:             five + strings.Repeat(" "+five, 3),
	} {
		if got := cutUp(text, CaseOptions{Options: Options{Square: true}}); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestASceneIsNeverFlatStrings(t *testing.T) {
	got := cutUp("0100\n0010\n1110\n0000\n1100\n1100\n", CaseOptions{Options: Options{MostlyDead: true}})
	if got != "0100,0010,1110,0000,1100,1100" {
		t.Errorf("got %s", got)
	}
}

func TestCasesMayBeGzippedOrInUTF16(t *testing.T) {
	const text = "010,101,010\r\n000,000,000\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(packer, text); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{wide, packed.String()} {
		if got := cutUp(saved, CaseOptions{}); got != "010,101,010 000,000,000" {
			t.Errorf("%q: got %s", saved, got)
		}
	}
	if got := cutUp(packed.String()[:packed.Len()-4], CaseOptions{}); !strings.HasSuffix(got, "error") {
		t.Errorf("cut short, it gave %s", got)
	}
}

func TestRemarksAfterAFilesRLEAreNoCase(t *testing.T) {
	if got := cutUp("x = 1, y = 1\no!\n\nFound in 1970.\n", CaseOptions{MayBeSingle: true}); got != "1" {
		t.Errorf("got %s", got)
	}
}

func TestWhereOBICasesEnd(t *testing.T) {
	for text, want := range map[string]string{
		"2 1\n01\n10\n1 0\n1\n":                            "01,10 1",
		"2\n2 1\n0 1\n1 1\n\n1 10\n0\n":                    "01,11 0",
		"2\n1\n01\n10\n1\n7\n1\n":                          "01,10 1",
		"1\n2\n1\n01\n10\n":                                "01,10",
		"3 1\n010\n2 5\n11\n00\n":                          "? 11,00",
		"3 1\n000\n1x1\n000\n3 1\n000\n1 1\n000\n1 1\n1\n": "? ? 1",
		"3 1\n000\n111\n000\n000\n1 2\n1\n0 0\n":           "? 1",
		"rubbish\n\n1 1\n1\n0\n0\n1 1\n1\n":                "? 1 ? 1",
		"1 100000000000000000000\n1\n1 1\n0\n":             "1 0",
	} {
		if got := cutUp(text, CaseOptions{OBI: true}); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestACaseThatIsTooLargeSpoilsNoOther(t *testing.T) {
	text := "01,10\n" + strings.Repeat("01,", 1e5) + "\n\n" + strings.Repeat("010\n", 1e5) + "\n11,00\n"
	if got := cutUp(text, CaseOptions{Options: Options{Memory: budget.Memory(1e6)}}); got != "01,10 ? ? 11,00" {
		t.Errorf("got %s", got)
	}
}

func TestACaseComesWithoutWaitingForTheNext(t *testing.T) {
	for text, opts := range map[string]CaseOptions{
		"010,101,010\n": {}, "[[1,0]]\n": {}, "xq4_153\n": {}, "x = 1, y = 1\no!\n": {}, "010\n101\n\n": {},
		"2 1\n01\n10\n": {OBI: true},
	} {
		for _, err := range Cases(io.MultiReader(strings.NewReader(text), unread{t}), opts) {
			if err != nil {
				t.Errorf("%q: %v", text, err)
			}
			break
		}
	}
}

// An unread input fails the test if it is read.
type unread struct{ *testing.T }

func (u unread) Read([]byte) (int, error) {
	u.Error("it read past the case")
	return 0, io.EOF
}

func TestManyCasesComeBack(t *testing.T) {
	rowsOf := func(g *grid.Grid) []string { return strings.Fields(g.String()) }
	forms := []func(*grid.Grid) string{
		func(g *grid.Grid) string { return g.String() + "\n" },
		func(g *grid.Grid) string { return strings.NewReplacer("0", ".", "1", "#").Replace(g.String()) + "\n" },
		func(g *grid.Grid) string { return joined(g) + "\n" },
		func(g *grid.Grid) string { return fmt.Sprintf("%d %s\n", g.W, strings.Join(rowsOf(g), "")) },
		func(g *grid.Grid) string { return fmt.Sprintf("%d\n%v", g.W, g) },
		func(g *grid.Grid) string { return fmt.Sprintf("%d %d\n%v", g.H, g.W, g) },
		func(g *grid.Grid) string {
			return fmt.Sprintf("%d %d\n%s", g.H, g.W, strings.NewReplacer("0", "0 ", "1", "1 ").Replace(g.String()))
		},
		func(g *grid.Grid) string { return strings.Join(rowsOf(g), "") + "\n" },
	}
	rapid.Check(t, func(t *rapid.T) {
		form := forms[rapid.IntRange(0, len(forms)-1).Draw(t, "form")]
		text, want := "", []string{}
		for range rapid.IntRange(2, 9).Draw(t, "cases") {
			side := rapid.IntRange(2, 17).Draw(t, "side")
			g := grid.FromFunc(side, side, func(int, int) bool { return rapid.Bool().Draw(t, "cell") })
			text += form(g)
			want = append(want, joined(g))
		}
		if rapid.Bool().Draw(t, "counted") || strings.HasPrefix(text, "1000\n") { // that would be taken for the count
			text = fmt.Sprintln(len(want)) + text
		}
		got := cutUp(text, CaseOptions{Options: Options{Square: true}})
		if strings.ReplaceAll(got, "!", "") != strings.Join(want, " ") {
			t.Fatalf("%q:\n got %s\nwant %s", text, got, want)
		}
	})
}

func FuzzCases(f *testing.F) {
	for _, text := range []string{
		"2\n01,10\n3 3\n010\n", "x = 1, y = 1\no!\n[[1]]\n!a\nO\n", "id,delta,stop_0\n1,1,1\n",
	} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, isOBI bool) {
		cases := 0
		for c, err := range Cases(strings.NewReader(text), CaseOptions{OBI: isOBI}) {
			if (c == nil) == (err == nil) {
				t.Fatalf("it yielded %v and %v", c, err)
			}
			cases++
			if cases > len(text)+1 {
				t.Fatal("there are more cases than bytes")
			}
		}
	})
}
