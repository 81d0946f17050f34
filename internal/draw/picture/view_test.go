package picture

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestViewsMatchTheCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := pattern.New(oracle.DrawGrid(t, 150, 70))
		v := View{Shift: rapid.IntRange(0, 8).Draw(t, "shift"), W: oracle.DrawSide(t, 40), H: oracle.DrawSide(t, 40)}
		corner := rapid.IntRange(-4<<v.Shift, 70)
		x, y := corner.Draw(t, "x"), corner.Draw(t, "y")
		v.X, v.Y = big.NewInt(int64(x)), big.NewInt(int64(y))
		want := make([]bool, v.W*v.H)
		for p := range d.Cells.Live() {
			if i, ok := v.pixel(big.NewInt(int64(p.X)), big.NewInt(int64(p.Y))); ok {
				want[i] = true
			}
		}
		// A cell far away makes the same cells a deep tree.
		far := pattern.New(oracle.Soup(1, 1, 1, 100))
		far.X = new(big.Int).Lsh(big.NewInt(1), 99)
		sparse, err := d.Union(t.Context(), far, 0)
		dense := Sample(d, v)
		isRight := func(s Shade, alive bool) bool { return s >= Faintest == alive }
		if err != nil || !slices.EqualFunc(dense, want, isRight) {
			t.Fatalf("the wrong pixels are lit, or %v", err)
		}
		if got := Sample(sparse, v); !slices.Equal(got, dense) {
			t.Fatalf("the tree gives %v, and the grid %v", got, dense)
		}
	})
}

// The pixels may be smaller than the tree or larger, and their edges may cross it anywhere.
func TestScatteredCellsLightTheirOwnPixelsAtAnyScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.IntRange(20, 120).Draw(t, "scale")
		place := func() *big.Int {
			n := big.NewInt(rapid.Int64Range(-99, 99).Draw(t, "far"))
			return pattern.Plus(n.Lsh(n, uint(scale)), rapid.IntRange(-20, 20).Draw(t, "near"))
		}
		v := View{X: place(), Y: place(), Shift: scale + rapid.IntRange(2, 12).Draw(t, "shift"), W: 30, H: 20}
		want := make([]bool, v.W*v.H)
		d := pattern.New(oracle.Soup(1, 0, 0, 0))
		for range 8 {
			cell := pattern.New(oracle.Soup(1, 1, 1, 100)).PlacedAt(place(), place())
			if i, ok := v.pixel(cell.X, cell.Y); ok {
				want[i] = true
			}
			var err error
			if d, err = d.Union(t.Context(), cell, 0); err != nil {
				t.Fatal(err)
			}
		}
		for i, shade := range Sample(d, v) {
			if shade >= Faintest != want[i] {
				t.Fatalf("pixel %d has the shade %d", i, shade)
			}
		}
	})
}
