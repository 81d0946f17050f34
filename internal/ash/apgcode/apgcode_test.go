package apgcode

import (
	"cmp"
	"image"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

// A picture is rows of equal length, in which o is alive. The oracle works on these, and not on points.
type picture []string

func (p picture) cells() (cells []image.Point) {
	for y, row := range p {
		for x, c := range row {
			if c == 'o' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// pictureOf draws some cells within their bounds.
func pictureOf(cells []image.Point) (p picture) {
	var bounds image.Rectangle
	for _, c := range cells {
		bounds = bounds.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	p = slices.Repeat(picture{strings.Repeat(".", bounds.Dx())}, bounds.Dy())
	for _, c := range cells {
		c = c.Sub(bounds.Min)
		p[c.Y] = p[c.Y][:c.X] + "o" + p[c.Y][c.X+1:]
	}
	return p
}

// orientations returns all eight: to transpose and to flip by turns goes through them.
func (p picture) orientations() (all []picture) {
	for range 4 {
		transposed := make(picture, len(p[0]))
		for _, row := range p {
			for x, c := range row {
				transposed[x] += string(c)
			}
		}
		p = slices.Clone(transposed)
		slices.Reverse(p)
		all = append(all, transposed, p)
	}
	return all
}

// naiveStrips writes every column of every strip, and then shortens the runs of zeros, longest first.
func (p picture) naiveStrips() string {
	var strips []string
	for rows := range slices.Chunk(p, 5) {
		strip := ""
		for x := range len(rows[0]) {
			column := int64(0)
			for y, row := range rows {
				if row[x] == 'o' {
					column += 1 << y
				}
			}
			strip += strconv.FormatInt(column, 32)
		}
		strips = append(strips, strings.TrimRight(strip, "0"))
	}
	var runs []string
	for n := int64(39); n >= 4; n-- {
		runs = append(runs, strings.Repeat("0", int(n)), "y"+strconv.FormatInt(n-4, 36))
	}
	return strings.NewReplacer(append(runs, "000", "x", "00", "w")...).Replace(strings.Join(strips, "z"))
}

// scatter returns a few cells, in a box that is wide enough for gaps of over two y's, and for empty strips.
func scatter(random *rand.Rand) (cells []image.Point) {
	width, height := 1+random.IntN(120), 1+random.IntN(24)
	for range 1 + random.IntN(30) {
		cells = append(cells, image.Pt(random.IntN(width)-50, random.IntN(height)-7))
	}
	return cells
}

func decode(t *testing.T, code string) []image.Point {
	t.Helper()
	g, ok := Decode(code)
	if !ok {
		t.Fatalf("%s cannot be read", code)
	}
	return slices.Collect(g.Live())
}

func TestStripsAreTheNaiveOnesAndReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cells := scatter(random)
		drawn := pictureOf(cells)
		got := Encode(cells, geom.Identity)
		if want := drawn.naiveStrips(); got != want {
			t.Fatalf("%v: got %s, want %s", cells, got, want)
		}
		if back := decode(t, "xs1_"+got); !slices.Equal(back, drawn.cells()) {
			t.Fatalf("%s reads as %v, want %v", got, back, drawn.cells())
		}
	}
}

func TestTheCanonicalCodeIsTheShortestAndThenTheFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var phases [][]image.Point
		var all []string
		for range 1 + random.IntN(3) {
			cells := scatter(random)
			phases = append(phases, cells)
			for _, oriented := range pictureOf(cells).orientations() {
				all = append(all, oriented.naiveStrips())
			}
		}
		least := slices.MinFunc(all, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
		work := 0
		if got := Canonical("p3", phases, func(n int) { work += n }); got != "xp3_"+least || work == 0 {
			t.Fatalf("%v: got %s after work of %d, want %s", phases, got, work, least)
		}
	}
}

// codeInLife returns the code of an object of Conway's Life, whose phases the naive oracle finds.
func codeInLife(t *testing.T, cells []image.Point) string {
	t.Helper()
	const margin, maxPeriod = 8, 30
	start := pictureOf(cells)
	g := grid.New(len(start[0])+2*margin, len(start)+2*margin)
	for _, p := range start.cells() {
		g.Set(p.X+margin, p.Y+margin, true)
	}
	phases := [][]image.Point{slices.Collect(g.Live())}
	for len(phases) <= maxPeriod {
		g = oracle.Step(g, rule.Life(), false)
		next := slices.Collect(g.Live())
		if slices.Equal(pictureOf(next), start) {
			prefix := Prefix(big.NewInt(int64(len(phases))), next[0] != phases[0][0], len(next))
			return Canonical(prefix, phases, func(int) {})
		}
		phases = append(phases, next)
	}
	t.Fatalf("%v does not recur", start)
	return ""
}

func TestWellKnownObjectsHaveTheirCatagolueCodes(t *testing.T) {
	for want, p := range map[string]picture{
		"xs4_33":       {"oo", "oo"},
		"xs6_696":      {".oo.", "o..o", ".oo."},
		"xs7_178c":     {"oo..", "o.o.", "..o.", "..oo"},
		"xp2_7":        {"ooo"},
		"xp2_318c":     {"oo..", "oo..", "..oo", "..oo"},
		"xp15_4r4z4r4": {"..o....o..", "oo.oooo.oo", "..o....o.."},
		"xq4_153":      {".o.", "..o", "ooo"},
		"xq4_6frc":     {".o..o", "o....", "o...o", "oooo."},
	} {
		for _, oriented := range p.orientations() {
			if got := codeInLife(t, oriented.cells()); got != want {
				t.Errorf("%v: got %s, want %s", oriented, got, want)
			}
		}
	}
}

func TestCatagoluesCommonestCodesAreCanonical(t *testing.T) {
	table, err := os.ReadFile(oracle.Data(t, "facts/catagolue.tsv")[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range slices.Collect(strings.Lines(string(table)))[1:] {
		code, _, _ := strings.Cut(line, "\t")
		if strings.HasPrefix(code, "yl") { // the code of linear growth holds no cells
			continue
		}
		if got := codeInLife(t, decode(t, code)); got != code {
			t.Errorf("%s: got %s", code, got)
		}
	}
}

func TestAnOversizedObjectHasOnlyItsPrefix(t *testing.T) {
	if got := Oversized(Prefix(big.NewInt(960), false, 7)); got != "ov_p960" {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNoCodeIsRefused(t *testing.T) {
	vast := "xs2_" + strings.Repeat("yz", 1000) + "1" + strings.Repeat("z", 5000) + "1"
	for _, text := range []string{
		"", "33", "xs4", "xs4_", "xs_33", "xt4_33", "xs4a_33", "ov_p960", "yl144_1",
		"xs4_3_3", "xs4_3A", "xs4_33y", vast,
	} {
		if _, ok := Decode(text); ok {
			t.Errorf("%.30q was read", text)
		}
	}
}
