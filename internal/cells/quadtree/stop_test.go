package quadtree

import (
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

// crowdedStore returns a store that holds a small square among many others, some of which are busy.
func crowdedStore(crowd, g *grid.Grid) (s *Store, sq Square, busy []ID) {
	s = NewStore(budget.Unlimited)
	s.FromGrid(crowd.Crop(crowd.Rect().Inset(900)))
	busy = []ID{s.FromGrid(crowd).Root}
	return s, s.FromGrid(g), busy
}

// holds fails unless a square has the cells of g, and is the only one in its store that does.
func holds(t *testing.T, s *Store, sq Square, g *grid.Grid) {
	t.Helper()
	tree, err := s.Export(sq)
	if err != nil {
		t.Fatal(err)
	}
	got := grid.New(g.W, g.H)
	tree.Draw(got)
	var again Square
	err = s.Until(t.Context().Err, func() { again = s.FromGrid(g) })
	if err != nil || !got.Equal(g) || again.Root != sq.Root {
		t.Fatalf("the square has changed, or is stored twice, or %v", err)
	}
}

func TestACollectionMayStopAnywhere(t *testing.T) {
	crowd, g := oracle.Soup(1, 3700, 3700, 3), oracle.Soup(2, 100, 90, 40)
	for looks := 0; ; looks++ {
		s, sq, busy := crowdedStore(crowd, g)
		stopped := s.Until(oracle.NewFuse(looks).Err, func() { sq.Root, _ = s.Collect(sq.Root, busy) })
		holds(t, s, sq, g)
		s.Close()
		if stopped == nil {
			if looks < 6 {
				t.Errorf("the collection looked at its context only %d times", looks)
			}
			return
		}
	}
}

func TestAStoreThatHasShrunkGrowsAgain(t *testing.T) {
	crowd := oracle.Soup(1, 4400, 4400, 3)
	for _, g := range []*grid.Grid{oracle.Soup(2, 100, 90, 40), crowd.Crop(crowd.Rect().Inset(601))} {
		s, sq, _ := crowdedStore(crowd, g)
		before := s.Bytes()
		sq.Root = s.Shrink(sq.Root)
		if s.Bytes() > min(before/2, 2*s.ExportBytes(sq)) {
			t.Errorf("the store took %d bytes, and still takes %d", before, s.Bytes())
		}
		holds(t, s, s.FromGrid(crowd), crowd)
		holds(t, s, sq, g)
		s.Close()
	}
}
