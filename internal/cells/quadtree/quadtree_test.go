package quadtree_test

import (
	"errors"
	"image"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) { oracle.Main(m) }

type cells map[image.Point]bool

func number(n int) *big.Int { return big.NewInt(int64(n)) }

// draw makes a few soups and runs, near one another or far apart.
func draw(t *rapid.T, s *quadtree.Store) (quadtree.Square, cells) {
	var b quadtree.Builder
	want, reach := cells{}, rapid.SampledFrom([]int{40, 3000, 1 << 40}).Draw(t, "reach")
	for range rapid.IntRange(0, 3).Draw(t, "parts") {
		at := image.Pt(oracle.DrawSide(t, reach)-reach/2, oracle.DrawSide(t, reach)-reach/2)
		for p := range oracle.DrawGrid(t, 40, 40).Live() {
			b.Or(int64(at.X+p.X-5), int64(at.Y+p.Y), 1<<5)
			want[at.Add(p)] = true
		}
		n := rapid.SampledFrom([]int{0, 3, 100, 1500}).Draw(t, "run")
		b.Fill(int64(at.X), int64(at.Y), int64(n))
		for x := range n {
			want[at.Add(image.Pt(x, 0))] = true
		}
	}
	return b.Build(s), want
}

func check(t *rapid.T, s *quadtree.Store, sq quadtree.Square, want cells, what string) {
	tree, err := s.Export(sq)
	if err != nil {
		t.Fatal(err)
	}
	got, bounds := cells{}, image.Rectangle{}
	for x, y := range tree.Cells(tree.Square) {
		p := image.Pt(int(x+tree.X.Int64()), int(y+tree.Y.Int64()))
		got[p], bounds = true, bounds.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		if len(got) < 20 && !tree.Cell(tree.Square, number(p.X), number(p.Y)) {
			t.Fatalf("%s: cell %v is listed, but dead", what, p)
		}
	}
	if !maps.Equal(got, want) || tree.Population().Int64() != int64(len(want)) {
		t.Fatalf("%s: %d cells, counted as %v; want %d", what, len(got), tree.Population(), len(want))
	}
	if !tree.Bounds().Equal(quadtree.RectOf(bounds)) {
		t.Fatalf("%s: the bounds are %v; want %v", what, tree.Bounds(), bounds)
	}
}

func TestOperationsMatchSets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := quadtree.NewStore(0)
		defer s.Close()
		a, aCells := draw(t, s)
		b, bCells := draw(t, s)
		check(t, s, a, aCells, "building")

		shift := image.Pt(oracle.DrawSide(t, 99)-50, oracle.DrawSide(t, 99)-50)
		turn := geom.Transform(rapid.IntRange(0, 7).Draw(t, "transform"))
		level := rapid.IntRange(5, 12).Draw(t, "level")
		window := image.Rect(0, 0, 1<<level, 1<<level).Add(shift)
		clip := image.Rect(shift.X, shift.Y, oracle.DrawSide(t, 2000), oracle.DrawSide(t, 2000))
		union, turned, seen, clipped := maps.Clone(aCells), cells{}, cells{}, cells{}
		for p := range bCells {
			union[p.Add(shift)] = true
		}
		for p := range aCells {
			if p.In(window) {
				seen[p] = true
			}
			if p.In(clip) {
				clipped[p] = true
			}
			turned[turn.InFrame(p, image.Point{})] = true // a frame of no size turns about its corner
		}
		check(t, s, s.Union(a, b.Moved(number(shift.X), number(shift.Y))), union, "union")
		check(t, s, s.Turn(a, turn), turned, "turning")
		check(t, s, s.Window(a, number(shift.X), number(shift.Y), level), seen, "a window")
		check(t, s, s.Clip(a, quadtree.RectOf(clip)), clipped, "clipping")
		a.Root = s.Forget(a.Root)
		check(t, s, s.Pad(a, 100), aCells, "collecting and padding")
	})
}

func TestPopulationsOutgrowAWord(t *testing.T) {
	s := quadtree.NewStore(0)
	defer s.Close()
	sq := s.FromGrid(oracle.Soup(1, 32, 32, 100))
	want := big.NewInt(1024)
	for range 200 {
		sq.Root, sq.Level = s.Join(quadtree.Kids{sq.Root, sq.Root, 0, sq.Root}), sq.Level+1
		want.Mul(want, big.NewInt(3))
	}
	if tree, err := s.Export(sq); err != nil || tree.Population().Cmp(want) != 0 || tree.Bounds().W.BitLen() != 206 {
		t.Errorf("got %v, %v; want %v", tree.Population(), err, want)
	}
}

func TestAFullStoreSaysSo(t *testing.T) {
	s := quadtree.NewStore(20_000)
	defer s.Close()
	_, err := s.Export(s.FromGrid(oracle.Soup(1, 1024, 1024, 50)))
	if !errors.Is(err, budget.ErrMemory) || s.Bytes() > 20_000 {
		t.Errorf("it took %d bytes, and gave %v", s.Bytes(), err)
	}
}
