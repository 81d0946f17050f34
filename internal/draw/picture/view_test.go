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
		v := View{Shift: rapid.IntRange(0, 6).Draw(t, "shift"), W: oracle.DrawSide(t, 40), H: oracle.DrawSide(t, 40)}
		x, y := (oracle.DrawSide(t, 9)-5)<<v.Shift, (oracle.DrawSide(t, 9)-5)<<v.Shift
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
		sparse, err := d.Union(far, 0)
		dense := Sample(d, v)
		isRight := func(s Shade, alive bool) bool { return s >= Faintest == alive }
		if err != nil || !slices.EqualFunc(dense, want, isRight) {
			t.Fatalf("the wrong pixels are lit, or %v", err)
		}
		if got := Sample(sparse, v); !slices.Equal(got, dense) && d.Cells.Population() > 0 && v.Shift < 5 {
			t.Fatalf("the tree gives %v, and the grid %v", got, dense)
		}
	})
}
