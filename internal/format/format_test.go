package format

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// show returns the rows of d, joined by commas.
func show(d pattern.Data) string {
	var b strings.Builder
	if err := Write(context.Background(), &b, d, Bits, 0); err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(b.String()), ",")
}

// habits returns the text as editors and systems save it.
func habits(text string) []string {
	return []string{
		text,
		text + "\n",
		"\n \n" + text + "\n\n\t\n",
		"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n",
		strings.ReplaceAll(text, "\n", "\r"),
		strings.ReplaceAll(text, "\n", "\r\r\n"),
		strings.ReplaceAll(text, "\n", "  \n") + " ",
		strings.ReplaceAll(text, "\n", "\u00a0\n") + "\u00a0",
		"    " + strings.ReplaceAll(text, "\n", "\n    "),
		"\t" + strings.ReplaceAll(text, "\n", "\n\t"),
		"Here is my pattern:\n\n```text\n" + text + "\n```\nWhat do you think?",
		"[code]" + text + "[/code]",
		"My first pattern\n================\n" + text,
		"# my first pattern\n" + text,
		"// Über alles\n" + text,
		utf16Text(text, unicode.LittleEndian, unicode.UseBOM),
		utf16Text("\r\n"+text, unicode.BigEndian, unicode.UseBOM),
		gzipped(text),
		gzipped(utf16Text(text, unicode.BigEndian, unicode.UseBOM)),
	}
}

func utf16Text(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ = unicode.UTF16(order, mark).NewEncoder().String(text)
	return text
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func TestOrdinaryInput(t *testing.T) {
	const ring = "010,101,010"
	ten := strings.Repeat("1000000001\n", 10)
	tenRows := strings.Join(strings.Fields(ten), ",")
	for text, want := range map[string]string{
		"010\n101\n010": ring, "010,101,010": ring, "010, 101, 010": ring, "010 101 010": ring,
		"010101010": ring, "3 010101010": ring, "010101010 9": ring, "9\n010101010": ring, "010101010\n3": ring,
		"3\n010\n101\n010": ring, "010\n101\n010\n9": ring, "3 010,101,010": ring, "010,101,010 9": ring,
		"3,010,101,010": ring, "3\n\n010\n101\n010": ring, "0 1 0\n1 0 1\n0 1 0": ring, "0,1,0\n1,0,1\n0,1,0": ring,
		".#.\n#.#\n.#.": ring, ".O.O.O.O.": ring, ".o.\no.o\n.o.": ring, ".*.,*.*,.*.": ring, "3 .X.X.X.X.": ring,
		"[[0,1,0],[1,0,1],[0,1,0]]": ring, "[\n [false, true, false],\n [true, false, true],\n [0, 1, 0]\n]": ring,
		"!Name: x\n.O\nO.O\n.O": ring, "x = 3, y = 3\nbo$obo$bo!": ring, "bo$obo$bo!": ring, "bo$obo$bo": ring,
		"#C hi!\nx=0,y=0,rule=b3s23\nb\no$ob\no$bo! text $ 3o": ring,
		"x = 3, y = 3, rule = LifeHistory\n.A$CBE$.AD!":        ring,
		"0\t1\t0\n1\t0\t1\n0\t1\t0":                            ring, "0;1;0;\n1;0;1;\n0;1;0;\n;;;": ring,
		"A,B,C\n0,1,0\n1,0,1\n0,1,0":                                ring,
		"sep=;\n0;1;0\n1;0;1\n0;1;0":                                ring,
		`"0","1","0"` + "\n" + `"1","0","1"` + "\n" + `"0","1","0"`: ring, ",0,1,0\n,1,0,1\n,0,1,0": ring,
		",x,\nx,,x\n,x,": ring, ";1\n1;;1\n;1": ring,
		"FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nfalse,true,false": ring,
		"0.0 1.0 0.0\n1.0 0.0 1.0\n0.00e+00 1.00e+00 0.0":     ring, "TRUE\nFALSE": "1,0",
		"Example 1\n0 1 0\n1 0 1\n0 1 0": ring, "Test 1 of 2\n010\n101\n010": ring, "Grid 1\n0 1\n1 0": "01,10",
		"0E+00,1,0\n1,0,1\n0,1,0": ring,
		"□■□\n■□■\n□■□":           ring, "□ ■ □\n■ □ ■\n□ ■ □": ring,
		"⬜\ufe0f⬛\ufe0f⬜\n⬛⬜⬛\n⬜⬛⬜": ring, "·●·\n●·●\n·●·": ring,
		"3 3\n010\n101\n010": ring, "3x3\n0 1 0\n1 0 1\n0 1 0": ring, "2,3\n010\n101": "010,101",
		"2 3\n010101": "010,101", "1 1\n0 1": "11,01",
		"1 1\n1": "1", "10 10\n" + ten: tenRows, "3 101\n010\n101": "101,010,101",
		"#C a comment\n010\n101\n010": ring, "!a comment\n010\n101\n010": ring,
		`[[False, True, False], ["1", "0", "1"], [0, 1.0, 0]]`: ring, "X = 3, Y = 3, RULE = B3/S23\nbo$obo$bo!": ring,
		"x=3, y=1, rule=B3/S23\n3o!":       "111",
		"#Life 1.06\n0 -1\n-1 0\n1 0\n0 1": ring, "0 -1\n-1 0\n1 0\n0 1": ring,
		"#Life 1.05\n#N\n#P -1 -1\n.*\n*\n#P 0 0\n.*\n*": ring, "#P 5 5\n.*\n*.*\n.*": ring,
		"[M2] (golly)\n#R B3/S23\n.*$*.*$.*$\n4 0 0 0 1":                   ring,
		"[M2]\n#R LifeHistory\n1 0 1 3 2\n1 0 0 5 0\n1 4 1 0 0\n2 1 2 3 0": ring,
		"0": "0", "1": "1", "1 #": "1", "#": "1", "1\n.": "0", "1111 4": "11,11", "2 1111": "11,11", "1000 2": "10,00",
		"10\n01": "10,01", "1\n0": "1,0", "011": "011", "###\n#..": "111,100", "##\n##": "11,11",
		"6\n010\n101": "010,101",
		"10\n" + ten:  tenRows, ten + "100": tenRows, "100 " + strings.ReplaceAll(ten, "\n", ""): tenRows,
		"1\n?": "1,?", "?1\n0?": "?1,0?", "1?\n0?": "1?,0?", "2o$o?!": "11,1?", "o2$o!": "1,0,1", "4o!": "1111",
		"O\n\n.O":          "10,00,01",
		"x = 4, y = 2\no!": "1000,0000", "x = 1, y = 1\n2o$o!": "11,10", "x = 1, y = 1\n1\n1o!": "11111111111",
	} {
		for _, variant := range habits(text) {
			d, err := Read(iotest.OneByteReader(strings.NewReader(variant)), Options{Square: true})
			if err != nil || show(d) != want {
				t.Errorf("%q: got %v", variant, err)
				if err == nil {
					t.Logf("read %s, want %s", show(d), want)
				}
			}
		}
	}
}

func TestOptionsSettleAmbiguity(t *testing.T) {
	for _, c := range []struct {
		text, want string
		opts       Options
	}{
		{"ab\nbb", "10,00", Options{Alive: 'a'}},
		{"01\n11", "10,00", Options{Alive: '0'}},
		{"■□\n□□", "10,00", Options{Alive: '■'}},
		{"2\n?.\n..", "10,00", Options{Alive: '?'}},
		{"23\n33", "10,00", Options{Alive: '2'}},
		{"!.\n..", "10,00", Options{Alive: '!'}},
		{"aa\naa", "00,00", Options{Alive: 'b'}},
		{" #\n# #", "010,101", Options{Alive: '#'}},
		{"@-\n--", "10,00", Options{MostlyDead: true}},
		{"-@\n--", "01,00", Options{MostlyDead: true}},
		{"!.\n..", "10,00", Options{MostlyDead: true}},
		{"0110", "0110", Options{}},
		{"4 0110", "01,10", Options{}},
		{"0110", "0110", Options{Square: true, Format: Bits}},
		{"3o", "111", Options{Format: RLE}},
	} {
		if d, err := Read(strings.NewReader(c.text), c.opts); err != nil || show(d) != c.want {
			t.Errorf("%q with %+v: want %s, got %v", c.text, c.opts, c.want, err)
		}
	}
}

func TestBadInputNamesCauseAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"": "line 1: the input is empty", " \n\n": "line 1: the input is empty", ",": "line 1: there are no cells",
		"010\n1011\n010": "line 2: row 2 has 4 cells, but the rows before it have 3",
		"010\n101\n01":   "line 3: row 3 has 2 cells", "010\n101\n11": "line 3: the grid is 3 x 2, so 11 is neither",
		"010\n121\n010": "line 2: cell 2 is a third symbol, '2'", "010\n\n101": "line 2: a blank line",
		"4 010101010":      "line 1: the size, 4, disagrees with the grid, which has 9 cells in one row, or 3 x 3",
		"010\n101\n010\n8": "line 4: the size, 8, disagrees with the grid, which is 3 x 3", "3 010": "the size, 3",
		"ab\nba": "line 1: either 'a' or 'b' could be alive", "aa": "could be dead or alive", "O*\n*O": "either",
		"01 10\n10 01": "line 1: a space stands inside a row", " #\n# #": "Alive to '#'", "0\xff": "not UTF-8",
		"It was a dark night.": "line 1", "a\x00b": "binary", "\x1f\x8b": "gzip data is cut short",
		"!only a comment": "no cells", "!x\n.O\n.Z": "line 3: cell 2 is a third symbol",
		"0,1\n1,,0": "line 2: a cell is empty", "0,1\n,1,0": "line 2: a cell is empty",
		"3 4\n010\n101":  "line 1: the size, 3 rows and 4 columns",
		"NaN,1,0\n0,0,1": "could be a title", "#N/A;TRUE;TRUE\nTRUE;TRUE;FALSE": "could be a title",
		"NaN,1\n0,0":                              "could be a title",
		"01ab01\n010101":                          "line 1: \"01ab01\" could be a title",
		"```\n01\n```\n```\n10\n```":              "line 4: a second fenced",
		"Some words.\nAnd some more.":             "line 1: this is prose",
		"x = 1, y = 1\n4294967299o!":              "line 2: a run of 4294967299 cells",
		gzipped(strings.Repeat("0110\n", 9))[:25]: "cut short", gzipped("o!")[:22] + "xxxx": "gzip",
		strings.Repeat(gzipped(strings.Repeat("\n", 1<<20)), 400): "expands more than",
		"[M2]\n*$\n4 2 0 0 0": "line 3: node 2 refers to itself", "[M2]\n4 0 0 0 7": "line 2: node 1 refers forward",
		"[M2]\n*$\n5 1 0 0 0":      "has level 3",
		"[M2]\n*$\n4 1 0 0 0\n.*$": "cut short", "[M2]\n*$\n4 1 0": "line 3: the file is cut short",
		"[M2]\n*$.*": "cut short", "[M2]\n#C words": "cut short",
		"[M2]\n*********$": "larger than 8 x 8", "[M2]\n999999 0 0 0 0": "level", "[M2]\n1 0 0 2 0": "state 2",
		"[M2]\n#G x":         "generation",
		"#Life 1.06\n0 0\n1": "line 3", "#Life 1.06\n99999999999999999999 0": "line 2",
		"#Life 1.05\n.*x": "line 2: cell 3",
		"[[0,1],\n[1]]":   "line 2: row 2 has 1 cell,", "[[0,2,0]]": "cell 2 of row 1", "[[0,1],[1": "cut short",
		"[[0]]\n[[1]]": "line 2: more text", "[[0,1}]": "closes no bracket", "[[0],1]": "row 2 is not a list",
		"[[],[]]":      "no cells",
		"#C a comment": "no pattern", "x = 3, y = 3": "cut short",
		"x = 3, y = 3\n2o$\n3\n":               "line 3: the pattern is cut short",
		"x = 1, y = 1\no$\nz!":                 "line 3: 'z' is not a cell",
		"x = 1, y = 1\n99999999999999999999o!": "line 2: a count is above",
		"x = 1, y = 1, rule = 345/2/4\no!":     "line 1: rule \"345/2/4\": this is a Generations rule",
		"#CXRLE Pos=1\no!":                     "line 1: \"Pos=1\"",
		"x = 999999999, y = 999999999\no?!":    "not enough memory",
	} {
		_, err := Read(strings.NewReader(text), Options{Square: true})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"x = 2, y = 3\n2o$o": "only 2 of the header's 3 rows", "0110": "one row of 4 cells",
		"x = 1, y = 1, rule = LifeHistory\nF!": "state 6", "x = 2, y = 2\n2o$o": "",
	} {
		got := ""
		_, err := Read(strings.NewReader(text), Options{Warn: func(w error) { got += w.Error() }})
		if err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: warned %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestFailedReadIsNeverAShortPattern(t *testing.T) {
	broken := errors.New("broken disk")
	for _, text := range []string{"", "01\n10\n", "x = 1, y = 1\no$", "!c\nO\n", "[[1]]"} {
		_, err := Read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)), Options{})
		if !errors.Is(err, broken) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestInputLongerThanTheBuffer(t *testing.T) {
	d := pattern.New(oracle.Soup(1, 3*bufferSize+5, 3, 50))
	for _, name := range []string{Bits, Plaintext, RLE} {
		var text bytes.Buffer
		if err := Write(t.Context(), &text, d, name, 0); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(bytes.NewReader(text.Bytes()), Options{Memory: 10_000}); !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s under a small limit: %v", name, err)
		}
		if got, err := Read(&text, Options{}); err != nil || !got.Cells.Equal(d.Cells) {
			t.Errorf("%s: wrong cells, or %v", name, err)
		}
	}
}

func TestNotesStayText(t *testing.T) {
	d := pattern.New(oracle.Soup(1, 1, 1, 100))
	d.Name = "a\nb\x1b[2J"
	var text strings.Builder
	if err := Write(t.Context(), &text, d, RLE, 0); err != nil || !strings.HasPrefix(text.String(), "#N a b [2J\n") {
		t.Errorf("wrote %q, %v", text.String(), err)
	}
}

func TestOBI(t *testing.T) {
	for _, text := range habits("2 1000000000000000000000\n01\n11") {
		d, q, err := ReadOBI(strings.NewReader(text), Options{})
		if err != nil || show(d) != "01,11" || q.String() != "1000000000000000000000" {
			t.Errorf("%q: got %v, %v", text, q, err)
		}
	}
	for text, want := range map[string]string{
		"": "line 1: the input is empty", "2\n01\n11": "line 1: the first line", "0 1": "line 1: N must",
		"1 -1\n0":    "line 1: Q must",
		"2 1\n01\n1": "line 3: row 2 has 1 cell, but N is 2", "2 1\n01": "line 3: the grid ends after 1 row",
		"2 1\n01\n11\n00": "line 4: the grid goes on", "2 1\n01\n1?": "line 3: cell 2 is a third symbol",
		"2 1\n01\n\n11": "line 3: a blank line", "999999999999 1\n0": "line 2: row 1 has 1 cell",
	} {
		_, _, err := ReadOBI(strings.NewReader(text), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"Glider": "010,001,111", "xq4_153": "111,001,010", "xs2_1w1": "1001", "xs2_1y01zz": "100001",
		"xs2_1z1": "1,0,0,0,0,1", "nothing": "", "xs4_": "", "xs_33": "", "xs4_3y": "", "xs4_33.rle": "",
	} {
		if d, ok := Named(name); ok != (want != "") || ok && show(d) != want {
			t.Errorf("%s: found is %v, want %q", name, ok, want)
		}
	}
	gun, _ := Named("gosper-gun")
	room := gun.Cells.Crop(gun.Cells.Rect().Inset(-12))
	if later := oracle.Run(room, gun.Rule, false, 30); later.Population() != room.Population()+5 {
		t.Errorf("the gun did not fire:\n%v", later)
	}
}
