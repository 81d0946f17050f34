package format

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestSizesAndEndMarkers(t *testing.T) {
	checkReads(t, lopsided, "2\n3\n011\n001", "3\n2\n0 1 1\n0 0 1", "2\n3\n\n.##\n..#", "2\n3\n011001",
		"2\n3\n011,001",
		"011\n001\nEND", "2 3\n011\n001\n0 0", "2\n3\n011\n001\n-1")
	ten := strings.Repeat(",1000000001", 10)[1:]
	checkReads(t, ten, "10\n10\n"+strings.ReplaceAll(ten, ",", "\n"))
	checkReads(t, "0,1", "2\n1\n0\n1")
	checkReads(t, "1,1,0", "1\n1\n0")
	checkReads(t, "10,11,01", "10\n11\n01")
	checkReads(t, "11111,11100", "11111\n11100\n10")
	checkReads(t, "11,11", "2\n1111\n4")
	checkErrors(t, "line 1: the size, 3 rows and 3 columns", "3\n3\n011\n001")
	for _, text := range []string{"2 3\n.xx\n..x", "2x3\n.xx\n..x", "2 x 3\n. x x\n. . x", "1xx\n11x"} {
		if got, _ := read(text, Options{Alive: 'x'}); got != lopsided {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestOBIForms(t *testing.T) {
	for _, text := range []string{"2\n5\n01\n11", "2\n\n5\n0 1\n1 1", "2 5\n01\n11\n0", "Title\n2\n5\n.#\n##\nEND"} {
		if d, q, err := ReadOBI(strings.NewReader(text), Options{}); err != nil || show(d) != "01,11" ||
			q.Int64() != 5 {
			t.Errorf("%q: got %v, %v", text, q, err)
		}
	}
	for _, text := range []string{"1 5\n0\n1 5\n1", "2 5\n01\n11\n\n2 1\n00\n00", "2\n1 5\n0\n1 5\n1",
		"1\n2\n5\n01\n11", "2\n2\n5\n01\n11"} {
		if _, _, err := ReadOBI(strings.NewReader(text), Options{}); err == nil ||
			!strings.Contains(err.Error(), "use ReadEach") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestSeveralCasesAreRefused(t *testing.T) {
	checkErrors(t, "use ReadEach",
		"010,101,010\n000,000,000", "01,10\n11,00", "01,10\n010,101,010", "010 101 010\n000 000 000",
		"010,101\n000,000", "01,10,\n11,00,",
		"010101010\n0110", "1\n0110\n010101010", "3 010101010\n3 000000000", "010101010 9\n000000000 9",
		"010101010\n\n000000000",
		"010\n101\n\n000\n111", "0 1\n1 0\n\n0 1\n1 0", "01\n10\n===\n01\n10", "Case 1:\n01\n10\nCase 2:\n01\n10",
		"01\n10\n010\n101\n010",
		"3\n010\n101\n010\n3\n000\n000\n000", "2 3\n010\n101\n1 3\n000", "2\n010101010\n000000000", "1\n010101010",
		"2\n2\n01\n10\n2\n11\n00",
		"1\n3\n010\n101\n010", "2\n2 3\n010\n101\n2 3\n000\n000", "2\n010,101,010\n000,000,000",
		"2\n010\n101\n010\n010\n101\n010",
		"[[0,1],[1,0]]\n[[1,1],[0,0]]", "[[[0,1],[1,0]],[[1,1],[0,0]]]", "2\n[[0]]\n[[1]]",
		"[0 1; 1 0]\n[0 1; 1 0]", "[0,1]\n[1,0]\n\n[0,1]\n[1,0]",
		"[\"01\",\"10\"]\n[\"11\",\"00\"]", "a = [[0,1],[1,0]]\nb = [[1,1],[0,0]]", `{"a":[[0,1]],"b":[[1,0]]}`,
		"{\"g\":[[0,1]]}\n{\"g\":[[1,0]]}",
		`[{"g":[0,1,1,0]},{"g":[0,1,1,0]}]`, "[(2,3),(2,4)]\n[(5,5),(6,6)]", "1\n5 5\n1\n6 6",
		"xs4_33\nxp2_7", "2\nxs4_33\nxp2_7", strings.Repeat("xq4_153\n", 999), "0,1,2\n0,1,0\n\n0,1,2\n0,1,0",
		",0,1\n0,0,1\n1,0,0\n,0,1\n0,0,1\n1,0,0",
	)
}

func rowsOf(w, h int, symbols string) string {
	return strings.Repeat(strings.Repeat(symbols[:1], w-1)+symbols[1:]+"\n", h)
}

func TestDoubtfulGridsWarn(t *testing.T) {
	for text, want := range map[string]string{
		rowsOf(100, 2, "01"): "use ReadEach", rowsOf(9, 2, "01"): "use ReadEach", rowsOf(9, 3, ".#"): "use ReadEach",
		rowsOf(25, 2, ".O"):  "use ReadEach",
		rowsOf(25, 10, "01"): "use ReadEach", rowsOf(16, 500, "01"): "use ReadEach",
		rowsOf(4, 50, "01"):         "use ReadEach",
		"0101,1010\n0101,1010":      "use ReadEach",
		`["010101010","000000000"]`: "use ReadEach", "[0,1,0,1,0,1,0,1,0]\n[0,1,0,1,0,1,0,1,0]": "use ReadEach",
		".O.\n.O.\n\nOOO\n...":     "use ReadEach",
		"!Name: a\nO\n!Name: b\nO": "use ReadEach", ",x,\nx,,x\n\n,x,\nx,,x": "use ReadEach",
		"???\n???\n???": "PowerShell", "?????????": "PowerShell", "? ?\n? ?": "PowerShell",
		".?.\n.?.": "PowerShell", "#?\n?#": "PowerShell",
		"O?\n?O": "PowerShell", `["??","??"]`: "PowerShell", "1,0,1\n2,1,0": "index", "1,2\n0,1\n1,0": "header",
		"id,a,b\n0,0,1\n1,1,0":         "index",
		`{"rule":"B36/S23","g":[[1]]}`: "WithRule",

		rowsOf(9, 9, "01"): "", rowsOf(16, 16, "01"): "", rowsOf(4, 9, "01"): "", rowsOf(9, 4, "01"): "",
		rowsOf(4, 3, "01"):  "",
		rowsOf(36, 9, ".O"): "", rowsOf(100, 100, "01"): "", rowsOf(10, 2, "01"): "",
		"2 9\n" + rowsOf(9, 2, "01"): "", "0?\n??": "",
		"0101,1010,\n0101,1010": "", "!Name: a\nOO\nOO\n\nOO\nOO": "", "OO\nO\n\n.O\nOO": "", "OOO\n\nOOO": "",
		"?": "",
	} {
		got, warnings := read(text, Options{Square: true})
		if strings.HasPrefix(got, "error") || !strings.Contains(warnings, want) || want == "" && warnings != "" {
			t.Errorf("%.80q: got %.80s, warned %q; want %q", text, got, warnings, want)
		}
		// The format that a warning names gives the same reading, in silence.
		if _, from, ok := strings.Cut(warnings, `(ReadOptions.Format "`); ok {
			from, _, _ = strings.Cut(from, `"`)
			if again, warnings := read(text, Options{Square: true, Format: from}); warnings != "" ||
				again != got && len(text) != 9 {
				t.Errorf("%.80q from %s: got %.80s, warned %q", text, from, again, warnings)
			}
		}
	}
}

func TestWrittenGrids(t *testing.T) {
	d, _ := Read(strings.NewReader("01?\n001"), Options{})
	for name, want := range map[string]string{
		Table: "2 3\n0 1 ?\n0 0 1\n", CSV: "0,1,?\n0,0,1\n", JSON: "[[0,1,\"?\"],[0,0,1]]\n",
	} {
		var text strings.Builder
		if err := Write(t.Context(), &text, d, name, 0); err != nil || text.String() != want {
			t.Errorf("%s: wrote %q, %v", name, text.String(), err)
		}
	}
	if err := Write(t.Context(), io.Discard, d, SizedList, 0); err == nil {
		t.Error("a format that is only read was written")
	}
}

func checkReadsBack(t *testing.T, d pattern.Data) {
	t.Helper()
	w, h := d.Cells.W, d.Cells.H
	for _, name := range []string{Table, CSV, JSON} {
		var text strings.Builder
		if err := Write(t.Context(), &text, d, name, 0); err != nil {
			t.Fatal(err)
		}
		for _, opts := range []Options{{}, {Square: true}, {Format: name, Square: true}} {
			got, warnings := read(text.String(), opts)
			allOpen := d.Specified() == 0 && w*h > 1 && opts.Format == ""
			folded := name == CSV && h == 1 && squareSide(w) > 0 && opts.Square && opts.Format == ""
			if got != show(d) && !folded || (warnings != "") != allOpen {
				t.Fatalf("%q with %+v: got %s, warned %q", text.String(), opts, got, warnings)
			}
		}
	}
}

func TestWrittenGridsReadBack(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 1}, {1, 2}, {3, 1}, {1, 3}, {4, 1}, {1, 4}, {2, 2}, {2, 3}, {3, 2}} {
		all := 1
		for range size[0] * size[1] {
			all *= 3
		}
		for number := range all {
			d, unknown := pattern.New(grid.New(size[0], size[1])), grid.New(size[0], size[1])
			for i := 0; number > 0; i, number = i+1, number/3 {
				d.Cells.Set(i%size[0], i/size[0], number%3 == 1)
				unknown.Set(i%size[0], i/size[0], number%3 == 2)
			}
			if unknown.Population() > 0 {
				d.Unknown = unknown
			}
			checkReadsBack(t, d)
		}
	}
	for _, w := range []int{1, 2, 9, 10, 11, 100, pieceCells + 1} {
		for _, h := range []int{1, 2, 10, 11} {
			for _, percent := range []int{0, 50, 100} {
				checkReadsBack(t, pattern.New(oracle.Soup(1, w, h, percent)))
			}
		}
	}
}

type brokenWriter struct{ calls int }

func (b *brokenWriter) Write([]byte) (int, error) {
	b.calls++
	return 0, io.ErrClosedPipe
}

func TestWritersStopAtAFailure(t *testing.T) {
	for _, name := range []string{Bits, Table, CSV, JSON} {
		var w brokenWriter
		err := Write(t.Context(), &w, pattern.New(grid.New(2000, 2000)), name, 0)
		if !errors.Is(err, io.ErrClosedPipe) || w.calls != 1 {
			t.Errorf("%s: %v after %d writes", name, err, w.calls)
		}
	}
}

func TestReadingTakesLittleMemory(t *testing.T) {
	for text, most := range map[string]uint64{
		"010101010": 12 << 10, // the text reader takes 8 KiB
		"[" + strings.Repeat("["+strings.Repeat("0,1,", 500)+"],", 1000) + "]": 1 << 20,
		strings.Repeat(". # ", 250_000):                                        10 << 20,
	} {
		var err error
		got := allocated(func() { _, err = Read(strings.NewReader(text), Options{Square: true}) })
		if err != nil || got > most {
			t.Errorf("%.20q: allocated %d bytes, and %v", text, got, err)
		}
	}
}

// A grid that is mostly dead goes into a quadtree when it outgrows the limit, and cannot come out again.
func TestGridBeyondTheLimit(t *testing.T) {
	text := strings.Repeat(strings.Repeat("0", 4000)+"\n", 1000) + strings.Repeat("0", 3999) + "1"
	if _, err := Read(strings.NewReader(text), Options{Memory: 400_000}); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSmallGrid(b *testing.B) {
	for _, text := range []string{"010101010", "010\n101\n010", "010,101,010", ".#.\n#.#\n.#.",
		"[[0,1,0],[1,0,1],[0,1,0]]"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for data := []byte(text); b.Loop(); {
				if _, err := Read(bytes.NewReader(data), Options{Square: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
