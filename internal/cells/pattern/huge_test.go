package pattern_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

// tiled returns a square of 2^level cells a side, which repeats a tile of 32 x 32.
func tiled(t *testing.T, level int, alive func(x, y int) bool) pattern.Data {
	s := quadtree.NewStore(0)
	defer s.Close()
	sq := s.FromGrid(grid.FromFunc(32, 32, alive))
	for ; sq.Level < level; sq.Level++ {
		sq.Root = s.Join(quadtree.Kids{sq.Root, sq.Root, sq.Root, sq.Root})
	}
	tree, err := s.Export(sq)
	if err != nil {
		t.Fatal(err)
	}
	return pattern.New(nil).WithTree(tree, tree.Bounds())
}

func power(bits uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), bits) }

// Each of these would never end if it went through the cells.
func TestAHugePatternIsNeverExpanded(t *testing.T) {
	const level = 200
	rows := tiled(t, level, func(_, y int) bool { return y%4 == 3 })
	columns := tiled(t, level, func(x, _ int) bool { return x%2 == 0 }).Moved(1, 0)

	both, err := rows.Intersection(t.Context(), columns, 0)
	if err != nil || both.Population().Cmp(power(2*level-3)) != 0 {
		t.Errorf("the intersection has %v cells, or %v", both.Population(), err)
	}
	rest, err := rows.Difference(t.Context(), columns, 0)
	if err != nil || rest.Population().Cmp(power(2*level-3)) != 0 || rest.SameCells(both) {
		t.Errorf("the difference has %v cells, or %v", rest.Population(), err)
	}
	part, err := both.Cropped(quadtree.RectOf(image.Rect(0, 0, 4, 4)).Moved(power(150), power(100)), 0)
	if err != nil || part.Cells.String() != "0000\n0000\n0000\n0101\n" {
		t.Errorf("a part is %v, or %v", part.Cells, err)
	}

	// The one cell of row 1 is at the far end of a band in which no square is empty.
	end := pattern.Plus(power(level), -1)
	rows, err = rows.Painted(func(yield func(x, y *big.Int) bool) { yield(end, big.NewInt(1)) }, pattern.Alive, 0)
	if err != nil {
		t.Fatal(err)
	}
	var first []string
	for x, y := range rows.Points() {
		first = append(first, fmt.Sprint(x, y))
		if len(first) == 3 {
			break
		}
	}
	if got, want := fmt.Sprint(first), fmt.Sprintf("[%v 1 0 3 1 3]", end); got != want {
		t.Errorf("the first cells are %s, and not %s", got, want)
	}
}

func TestLongOperationsStopWithTheirContext(t *testing.T) {
	a := asTree(t, pattern.New(oracle.Soup(1, 2500, 2500, 2)))
	b := asTree(t, pattern.New(oracle.Soup(2, 2500, 2500, 2))).Moved(3, 5)
	want, err := a.Difference(t.Context(), b, 0)
	if err != nil {
		t.Fatal(err)
	}
	for looks := 0; ; looks += 3 {
		got, err := a.Difference(oracle.NewFuse(looks), b, 0)
		if err == nil {
			if looks < 9 || !got.SameCells(want) {
				t.Errorf("it ended after %d looks at its context, with %v cells", looks, got.Population())
			}
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks: %v", looks, err)
		}
	}
}

func TestWhatWouldNotFitIsRefused(t *testing.T) {
	const limit = 1 << 20
	soup := pattern.New(oracle.Soup(1, 4000, 4000, 2))
	unknown := pattern.New(grid.New(1, 1))
	unknown.Unknown = oracle.Soup(1, 1, 1, 100)
	endless := func(yield func(x, y *big.Int) bool) {
		for n := int64(0); yield(big.NewInt(n*n), big.NewInt(n)); {
			n++
		}
	}
	failure := func(_ pattern.Data, err error) error { return err }
	for what, err := range map[string]error{
		"an intersection":           failure(soup.Intersection(t.Context(), soup.Moved(1, 1), limit)),
		"endless cells":             failure(pattern.FromPoints(endless, limit)),
		"an unknown cell far away":  failure(unknown.Union(t.Context(), unknown.Moved(1<<30, 1<<30), limit)),
		"a wide frame for that one": failure(unknown.Cropped(quadtree.RectOf(image.Rect(0, 0, 1<<50, 1)), limit)),
	} {
		if !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s gave %v", what, err)
		}
	}
}
