package format

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func mustRead(t *testing.T, text string) pattern.Data {
	t.Helper()
	d, err := Read(strings.NewReader(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// allocated returns the bytes that work takes from the heap, whether or not it keeps them.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

var errFull = errors.New("the disk is full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

// One row of 2^29 cells, every other one alive, takes a few lines as a macrocell file.
func longRow() string {
	text := "[M2]\n*.*.*.*$\n"
	for level := 4; level <= 29; level++ {
		text += fmt.Sprintf("%d %d %[2]d 0 0\n", level, level-3)
	}
	return text
}

func TestWritersStopWithoutExpandingThePattern(t *testing.T) {
	row, soup := mustRead(t, longRow()), pattern.New(oracle.Soup(1, 2000, 2000, 50))
	for _, c := range []struct {
		d    pattern.Data
		name string
	}{{row, RLE}, {row, Life105}, {row, Life106}, {soup, RLE}, {soup, Macrocell}} {
		var err error
		took := allocated(func() { err = Write(t.Context(), fullDisk{}, c.d, c.name, 0) })
		if took > 2*alwaysListed*16*30 {
			t.Errorf("%s took %d bytes", c.name, took)
		} else if c.name == Macrocell && took > 1<<20 {
			t.Errorf("the macrocell writer went on, and took %d bytes", took)
		}
		if !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestBandsTooWideToList(t *testing.T) {
	g := oracle.Soup(2, 16*alwaysListed*3, 40, 1)
	tree, err := pattern.New(g).Tree(0)
	if err != nil {
		t.Fatal(err)
	}
	type placed struct {
		x, y int64
		leaf quadtree.Leaf
	}
	list := func(bands func(func(int64, band) bool)) (all []placed) {
		for y, leaves := range bands {
			for x, leaf := range leaves {
				all = append(all, placed{x, y, *leaf})
			}
		}
		return all
	}
	if want := list(gridBands(g)); len(want) < 3*alwaysListed || !slices.Equal(list(treeBands(tree)), want) {
		t.Error("the tree's leaves are not the grid's")
	}
}

func TestMacrocellWriterForgetsWhenShortOfMemory(t *testing.T) {
	const side = 1200
	half := oracle.Soup(3, side, side, 50)
	twice := half.Crop(half.Rect().Union(half.Rect().Add(half.Rect().Max)))
	for cell := range half.Live() {
		twice.Set(cell.X+side, cell.Y+side, true)
	}
	var sizes []int
	for _, memory := range []budget.Memory{0, 1 << 20} {
		var text bytes.Buffer
		if err := Write(t.Context(), &text, pattern.New(twice), Macrocell, memory); err != nil {
			t.Fatal(err)
		}
		if !mustRead(t, text.String()).SameCells(pattern.New(twice)) {
			t.Errorf("wrong cells under a limit of %d", memory)
		}
		sizes = append(sizes, text.Len())
	}
	if sizes[0] >= sizes[1] {
		t.Errorf("the file has %d bytes with memory to spare, and %d without", sizes[0], sizes[1])
	}
}

func TestLayersShareTheLimit(t *testing.T) {
	const header = "x = 2000, y = 2000, rule = LifeHistory\n" // a layer takes 512 kB
	for row, fits := range map[string]bool{"2000A$": true, "1000A1000B$": false} {
		_, err := Read(strings.NewReader(header+strings.Repeat(row, 2000)+"!"), Options{Memory: 600_000})
		if fits && err != nil || !fits && !errors.Is(err, budget.ErrMemory) {
			t.Errorf("rows of %s: got %v", row, err)
		}
	}
}

func TestReadersRefuseWhatOutgrowsTheLimit(t *testing.T) {
	scattered := func(line string) string {
		var text strings.Builder
		for i := range 20_000 {
			fmt.Fprintf(&text, line, i*i, i)
		}
		return text.String()
	}
	for _, text := range []string{
		"#Life 1.06\n" + scattered("%d %d\n"), "x = 0, y = 0\n" + scattered("1%dbo1%d$"),
		"#MCell 4.20\n" + scattered("#L 1%d.A1%d$\n"), "[M2]\n" + strings.Repeat("*$\n", 100_000),
		strings.Repeat("#C a comment\n", 100_000),
	} {
		_, err := Read(strings.NewReader(text), Options{Memory: 1e6})
		if !errors.Is(err, budget.ErrMemory) || !strings.Contains(err.Error(), "1 MB") {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

func TestRLEKeepsItsPlaceOnABoundedGrid(t *testing.T) {
	const grid = ", rule = B3/S23:P6,6\n"
	for text, want := range map[string]string{
		"x = 3, y = 1" + grid + "3o!":                      "x = 3, y = 1" + grid + "3o!\n",
		"x = 7, y = 1" + grid + "o!":                       "x = 7, y = 1" + grid + "o!\n",
		"x = 0, y = 0" + grid + "o!":                       "#CXRLE Pos=-3,-3\nx = 1, y = 1" + grid + "o!\n",
		"#CXRLE Pos=-9,-9\nx = 0, y = 0" + grid + "9$9bo!": "#CXRLE Pos=-3,-3\nx = 4, y = 4" + grid + "3$3bo!\n",
	} {
		var got strings.Builder
		if err := Write(t.Context(), &got, mustRead(t, text), RLE, 0); err != nil || got.String() != want {
			t.Errorf("%q became %q, %v", text, got.String(), err)
		}
	}
}
