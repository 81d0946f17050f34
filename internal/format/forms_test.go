package format

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// readWarned reads a text, and returns the warnings too.
func readWarned(text string, opts Options) (d pattern.Data, warnings string, err error) {
	opts.Warn = func(warning error) { warnings += warning.Error() + "\n" }
	d, err = Read(iotest.HalfReader(strings.NewReader(text)), opts)
	return d, warnings, err
}

// describe returns a pattern's rows, top-left cell and rule.
func describe(d pattern.Data) string {
	return fmt.Sprintf("%s at %d,%d in %v%v", show(d), d.X, d.Y, d.Rule, d.Topology)
}

// A form is a text, the pattern in it, and a part of the warning that it must get, if any.
type form struct{ text, want, warning string }

func checkForms(t *testing.T, forms []form) {
	t.Helper()
	for _, f := range forms {
		windows := "\uFEFF" + strings.ReplaceAll(f.text+"\n", "\n", "\r\n")
		for _, text := range []string{f.text, windows, gzipped(f.text)} {
			d, warnings, err := readWarned(text, Options{})
			if err != nil {
				t.Errorf("%q: %v", text, err)
				continue
			}
			if got := describe(d); got != f.want {
				t.Errorf("%q: got %s, want %s", text, got, f.want)
			}
			if !strings.Contains(warnings, f.warning) || f.warning == "" && warnings != "" {
				t.Errorf("%q: warned %q, want %q", text, warnings, f.warning)
			}
		}
	}
}

const (
	lifeBlinker = "111 at 0,0 in B3/S23"
	highBlinker = "111 at 0,0 in B36/S23"
)

func TestRLEForms(t *testing.T) {
	checkForms(t, []form{
		{"x = 3, y = 1\n3o2!", lifeBlinker, ""},
		{"x = 3, y = 1\n0o2o!", lifeBlinker, "line 2: a count is 0"},
		{"x = 3, y = 1\npxy!", lifeBlinker, ""},
		{"3o", lifeBlinker, ""},
		{"x = 3\n3o!", lifeBlinker, "the cells give the size"},
		{"x = -1, y = -1\n3o!", lifeBlinker, "the cells give the size"},
		{"x = 0, y = 0\nx = 3, y = 1\n3o!", lifeBlinker, "a second header"},
		{"x = 3, y = 1, rule = B36/S23, h = 5\n3o!", highBlinker, ""},
		{"x=3,y=1,h=5,rule=B36/S23,\n3o!", highBlinker, ""},
		{"x = 3 y = 1 rule B36/S23 # a remark!\n3o!", highBlinker, ""},
		{"x = 3, y = 1, rule = B36/S23 (a remark)\n3o!", highBlinker, `"(a remark)" after it is ignored`},
		{"x = 3, y = 1, rule = B36/S23 a blinker!\n3o!", highBlinker, `"a blinker!" after it`},
		{"x = 3, y = 1, rule = B36/S23 2018\n3o!", highBlinker, `"2018" after it`},
		{"x = 3, y = 1, rule = B36 / S23\n3o!", highBlinker, ""},
		{"x = 3, y = 1, RULE: B36/S23\n3o!", highBlinker, ""},
		{"x=3,y=1,rule23/36\n3o!", highBlinker, ""},
		{"x = 3, y = 1 cell\n3o!", lifeBlinker, `"cell" after the header's y`},
		{"x = 3, y = 1, rule = B36/S23 3o!", highBlinker, ""},
		{"x = 3, y = 1, rule = HighLife\n3o!", highBlinker, ""},
		{"x = 3, y = 1, rule = Life without Death, h = 5\n3o!", "111 at 0,0 in B3/S012345678", ""},
		{"x = 3, y = 1, rule = MAPDw8PDw==\n3o!", "111 at 0,0 in B/S012345678", ""},
		{"#r23/36\nx = 3, y = 1\n3o!", highBlinker, ""},
		{"#r23/36\nA2o!", highBlinker, ""},
		{"#rather odd\n#P 5 5\n#R 1 1\nx = 3, y = 1\n3o!", lifeBlinker, ""},
		{"x = 3, y = 1\n2o\n#r 23/36\no!", highBlinker, ""},
		{"#CXRLE Gen = 1,000, Pos = -4, 7 Other=1\n3o!", "111 at -4,7 in B3/S23", ""},
		{"x = 3, y = 1, rule = B36/S23History\nACE!", highBlinker, ""},
		{"x = 5, y = 1, rule = HighLifeSuper\nGHpAXx!", "10101 at 0,0 in B36/S23", ""},
		{"x = 2, y = 1, rule = B36/S23Super\nAF!", "10 at 0,0 in B36/S23", "state 6"},
	})
}

func TestPlacesOnBoundedGrids(t *testing.T) {
	var forms []form
	for _, c := range []struct{ size, grid, want string }{
		{"x = 3, y = 1", "P6,6", "111 at -1,0"},
		{"x = 1, y = 1", "P6,6", "111 at 0,0"},
		{"x = 5, y = 2", "T6,6", "11100,00000 at -2,-1"},
		{"x = 0, y = 0", "P6,6", "111 at -3,-3"},
		{"x = 3, y = 0", "P6,6", "111 at -3,-3"},
		{"x = 7, y = 1", "P6,6", "1110000 at -3,-3"},
		{"x = 7, y = 1", "T0,6", "1110000 at -3,0"},
		{"x = 0, y = 0", "T0,6", "111 at 0,-3"},
	} {
		forms = append(forms, form{c.size + ", rule = Life:" + c.grid + "\n3o!", c.want + " in B3/S23:" + c.grid, ""})
	}
	checkForms(t, append(forms,
		form{"#r Life:P6,6\n3o!", lifeBlinker + ":P6,6", ""},
		form{"#CXRLE Pos=0,1\nx = 0, y = 0, rule = Life:P6,6\n3o!", "111 at 0,1 in B3/S23:P6,6", ""},
		form{"#Life 1.06\n#R Life:P6,6\n1 2", "1 at 1,2 in B3/S23:P6,6", ""},
	))
}

func TestHistoryMarksOfAnyRule(t *testing.T) {
	for _, text := range []string{
		"x = 3, y = 1, rule = B36/S23History\nAB!", "x = 3, y = 1, rule = LifeSuper\npAX!",
		"x = 3, y = 1, rule = UnknownHistory\nCD!",
	} {
		d, err := Read(strings.NewReader(text), Options{AnyRule: true})
		if err != nil || !d.History || show(d) != "100" || d.Unmarked.String() != "001\n" {
			t.Errorf("%q: wrong cells or marks, or %v", text, err)
		}
	}
}

func TestStateCutByTheBuffer(t *testing.T) {
	for shift := range 3 {
		text := "x = 1, y = 1, rule = LifeSuper\n" + strings.Repeat(".", shift) + strings.Repeat("pA", bufferSize) + "!"
		d, err := Read(strings.NewReader(text), Options{})
		if err != nil || d.Population().Int64() != bufferSize {
			t.Errorf("shifted by %d: wrong cells, or %v", shift, err)
		}
	}
}

func TestLifForms(t *testing.T) {
	checkForms(t, []form{
		{"#Life\n#R23/36\n***", highBlinker, ""},
		{"#Life\n0 0\n1 0", "11 at 0,0 in B3/S23", ""},
		{"#Life 1.05\n#R 23/36\n#N\n***", lifeBlinker, ""},
		{"#Life 1.05\n#P 2 3 # a remark\n* *\n#P\n.*", "101,010 at 2,3 in B3/S23", ""},
		{"#Life 1.05\n#D a comment that\nruns over its line\n***", lifeBlinker, "line 3"},
		{"#Life 1.06\n0 0 1\n1 0 1\n2 0 1", lifeBlinker, "after x and y"},
	})
}

func TestMacrocellForms(t *testing.T) {
	const want = "11 at 0,1 in B36/S23"
	checkForms(t, []form{
		{"[M2]\n#R23/36\n#G7\n**\n4 0 0 0 1 0", want, ""},
		{"[M1]\n#R HighLife\n**........$$$$$$$$$\n4 0 0 0 1", want, ""},
		{"[M2]\n#R 23/36Super\n1 25 7 2 8\n2 0 0 0 1", want, ""},
		{"[M2]\n#R 23/36\n*$\n**$\n4 0 0 0 2", want, "node 1 is not part"},
		{"[M2]\n#R 23/36\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4", want, "timeline"},
	})
}

func TestMCell(t *testing.T) {
	checkForms(t, []form{
		{"#MCell 4.20\n#L 3A", lifeBlinker, ""},
		{"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D words\n#L AB\n#L aA", highBlinker, ""},
		{"#MCell 4.20\n#GOLLY HighLife\n#RULE 1,2,3\n#L 3A", highBlinker, ""},
		{"#MCell 4.20\n#RULE " + lifeTable + "\n#L 3A", lifeBlinker, ""},
		{"#MCell 4.20\n#RULE " + historyTable + ",2\n#L ABEH", "1010 at 0,0 in B3/S23", ""},
		{"#MCell 4.20\n#BOARD 10x8\n#WRAP 1\n#L 3A$A", "111,100 at -1,-1 in B3/S23:T10,8", ""},
		{"#MCell 4.20\n#BOARD 9x9\n#L .A", "01 at 0,0 in B3/S23:P9,9", ""},
		{"#MCell 4.20", "0 at 0,0 in B3/S23", "may be cut short"},
	})
}

func TestPicturesAndDblife(t *testing.T) {
	const glider = "010,001,111 at 0,0 in B3/S23"
	checkForms(t, []form{
		{"! a name\n.O\n2.O\n3O", glider, ""},
		{"! a name\n5k10h@!\n3O\n", "000,111 at 0,0 in B3/S23", ""},
		{".o\n..o\nooo", glider, ""},
		{".o.\n..*\nOoo", glider, ""},
		{" O\n  O\nOOO", glider, ""},
		{" *\n* *\n *", "010,101,010 at 0,0 in B3/S23", ""},
		{".X\n..X\nXXX", glider, "short rows"},
		{".@.\n..@\n@@@", glider, `"@" is alive`},
		{".o$o", "0100000000001 at 0,0 in B3/S23", "ten dead cells"},
	})
}

func TestSecondPatternIsNeverSilent(t *testing.T) {
	files := []string{
		"x = 3, y = 1\n3o!", "x = 3, y = 1\n3o", "#Life 1.05\n#P 0 0\n***", "#Life 1.06\n0 0\n1 0\n2 0",
		"[M2]\n***$\n4 0 0 0 1", "#MCell 4.20\n#L 3A",
	}
	texts := []string{"3o!\nbo$2bo$3o!", "3o! 2o$2o!", "3o!x = 1, y = 1\no!", "3o!\n2o$\n2o"}
	for _, first := range files {
		for _, second := range files {
			texts = append(texts, first+"\n"+second, first+"\n\n#C a name\n"+second)
		}
	}
	for _, text := range texts {
		d, message, err := readWarned(text, Options{})
		if err != nil {
			message = err.Error()
		} else if show(d) != "111" {
			t.Errorf("%q: read %s", text, show(d))
		}
		if !strings.Contains(message, "use ReadEach") {
			t.Errorf("%q: the message is %q", text, message)
		}
	}
}

func TestBadFormsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1\npA!":                         "line 2: state 25",
		"x = 1, y = 1, rule = LifeHistory\nG!":      "line 2: 'G'",
		"x = 1, y = 1, rule = LifeSuper\npB!":       "line 2: state 26",
		"x = 1, y = 1, rule = LifeInvestigator\nB!": "line 2: 'B'",
		"x = 1, y = two3\no!":                       "line 1: the header's y",
		"#MCell 4.20\n#RULE 345/2/4\n#L A":          "line 2: rule \"345/2/4\": this is a Generations",
		"#MCell 4.20\n#BOARD wide":                  "line 2: the board",
		"#MCell 4.20\n#L A$3":                       "line 2: the pattern is cut short",
		"#MCell 4.20\n#L Az":                        "line 2: 'z'",
		"[M2]\n\x01":                                "line 2",
		"[M2]\n*$\n#FRAME 0 9":                      "line 3",
	} {
		if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzMCell(f *testing.F) {
	fuzz(f, "#MCell 4.20\n#RULE 23/3\n#BOARD 9x9\n#WRAP 1\n#D a\n#L 2A.$aB",
		"#MCell\n#RULE "+historyTable+"\n#L 999999.B2$A")
}

func FuzzPictures(f *testing.F) { fuzz(f, "! a\n5k10h@!\n2.3O\n\nO", ".o$o\n*", " O\nO O", ".@\n@") }
