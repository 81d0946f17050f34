package board

import (
	"flag"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	stepping "github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

var scenes = flag.Int("scenes", 300, "how many small soups to run under each mirror")

var mirrors = []Mirror{
	{},
	{geom.FlipY, image.Pt(0, 0)}, {geom.FlipY, image.Pt(0, -1)},
	{geom.Rotate180, image.Pt(0, 0)}, {geom.Rotate180, image.Pt(-1, 0)}, {geom.Rotate180, image.Pt(-1, -1)},
}

func segmentsOf(cells ash.Cells) (segments []Segment) {
	for _, p := range cells {
		segments = append(segments, Segment{p, 1})
	}
	return segments
}

func isEmpty(b *Board) bool {
	for id := range side * side {
		if b.tiles.Tile(0, id).Columns()|b.tiles.Tile(1, id).Columns() != 0 {
			return false
		}
	}
	return true
}

// settles reports whether a board settles some points and their image. If so, its bodies must have the cells that
// stepping every cell gives, both then and long afterwards.
func settles(t *testing.T, b *Board, m Mirror, points []image.Point) bool {
	t.Helper()
	for _, p := range slices.Clone(points) {
		points = append(points, m.Transform.Apply(p).Add(m.Shift))
	}
	rec := b.recogniser
	cells := ash.Sorted(rec.Meter, points)
	bodies, generation, ok := b.Settle(segmentsOf(cells), 8000)
	bodies = slices.Clone(bodies)
	b.clear()
	if !isEmpty(b) {
		t.Fatalf("%v: a cell is left on the board from %v", m, cells)
	}
	if !ok {
		return false
	}
	tiles := stepping.NewTiles(rec, 1)
	for _, later := range []int{0, 1001} {
		want := tiles.After(cells, generation+later)
		if got := ash.CellsAt(rec.Meter, bodies, later); !slices.Equal(got, want) {
			t.Fatalf("%v, %d generations after %d: got\n%v, want\n%v\nfrom %v", m, later, generation, got, want, cells)
		}
	}
	return true
}

// Ships fly among other objects and soups, so they are lifted, put back and hit.
func TestScenesSettleAsWhenEveryCellIsStepped(t *testing.T) {
	const count = 60
	random := rand.New(rand.NewPCG(1, 2))
	for _, m := range mirrors {
		rec := ashtest.NewRecogniser(t, rule.Life())
		b, settled := New(rec, m), 0
		for range count {
			side := 20 << random.IntN(5)
			points := ash.CellsAt(rec.Meter, ashtest.Scatter(rec, random, 1+random.IntN(12), side), 0)
			soup := image.Pt(random.IntN(side), random.IntN(side))
			for range 40 * random.IntN(2) {
				points = append(points, soup.Add(image.Pt(random.IntN(9), random.IntN(9))))
			}
			if settles(t, b, m, points.Moved(image.Pt(-side/2, -side/2))) {
				settled++
			}
		}
		if settled < count*3/4 {
			t.Errorf("%v: only %d scenes settled", m, settled)
		}
	}
}

// A spark may cross the axis and be gone before the next survey, and ash may come to rest against the border.
// Under the second rule, single cells are still lifes.
func TestSmallSoupsAtTheAxisAndTheEdges(t *testing.T) {
	const far = (side/2 - border - 1) * tileSide
	random := rand.New(rand.NewPCG(3, 4))
	dots := rule.Counts{Birth: 0b1000, Survival: 0b101}.Rule()
	for _, r := range []rule.Rule{rule.Life(), dots} {
		for _, m := range mirrors {
			b, settled := New(ashtest.NewRecogniser(t, r), m), 0
			for i := range *scenes {
				at := image.Pt(random.IntN(2*far)-far, -8-random.IntN(40))
				if i%3 == 0 {
					at.X = []int{-far, far - 50}[random.IntN(2)] + random.IntN(30)
				}
				var points []image.Point
				for range 24 {
					points = append(points, at.Add(image.Pt(random.IntN(7), random.IntN(7))))
				}
				if settles(t, b, m, points) {
					settled++
				}
			}
			if settled < *scenes/2 {
				t.Errorf("%v, %v: only %d soups settled", r, m, settled)
			}
		}
	}
}

func TestShipsCollideLongAfterTheyAreLifted(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	glider := ashtest.Glider // it flies south-east
	for lane := -12; lane <= 12; lane++ {
		from := image.Pt(-300+lane, -300)
		for name, other := range map[string]ash.Cells{
			"a block":  ashtest.Block.Moved(image.Pt(200, 200)),
			"a glider": ash.Transformed(rec.Meter, glider, geom.FlipX).Moved(image.Pt(300, -300)),
			"a LWSS":   ashtest.LWSS.Moved(image.Pt(450, -50)),
		} {
			if !settles(t, New(rec, Mirror{}), Mirror{}, append(glider.Moved(from), other...)) {
				t.Errorf("lane %d: the board gave up on %s", lane, name)
			}
		}
		for _, m := range mirrors[1:] { // it meets its own image
			if !settles(t, New(rec, m), m, glider.Moved(from)) {
				t.Errorf("lane %d: the board gave up on %v", lane, m)
			}
		}
	}
}

func TestABoardGivesUpAndThenGoesOn(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	b := New(rec, Mirror{})
	var chain ash.Cells // of blocks, each within 2 of the next
	for x := 0; x < 90; x += 3 {
		chain = ashtest.Block.AppendMoved(chain, image.Pt(x, 0))
	}
	for name, cells := range map[string]ash.Cells{
		"a far cell":      {{600, 0}},
		"a large cluster": chain,
		"a far collision": append(ashtest.Glider.Moved(image.Pt(-500, 400)),
			ash.Transformed(rec.Meter, ashtest.Glider, geom.FlipX).Moved(image.Pt(500, 400))...),
	} {
		if _, _, ok := b.Settle(segmentsOf(cells), 8000); ok {
			t.Errorf("it settled %s", name)
		}
		if !settles(t, b, Mirror{}, ashtest.Drawn(".oo", "oo.", ".o.")) {
			t.Errorf("after %s, it gave up on the R-pentomino", name)
		}
	}
}
