package step

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/oracle"
)

func TestSlicedMatchesItsTwinAndTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, random := oracle.DrawRule(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		area := image.Rect(0, 0, oracle.DrawSide(t, 20), oracle.DrawSide(t, 9)).Add(image.Pt(oracle.DrawSide(t, 3), 1))
		size := area.Max.Add(SlicedUnit)
		src := make([]uint64, size.X*size.Y)
		for i := range src {
			src[i] = random.Uint64()
		}
		keep, lane := random.Uint64(), random.IntN(64)
		one := grid.FromFunc(size.X, size.Y, func(x, y int) bool { return src[y*size.X+x]>>lane&1 != 0 })
		want := oracle.Step(one, r, false)

		all := steppers(r.Plain())
		twin := make([]uint64, len(src))
		all[len(all)-1].Sliced(twin, src, size.X, area, keep)
		for _, s := range all {
			dst := make([]uint64, len(src))
			s.Sliced(dst, src, size.X, area, keep)
			for i, got := range dst {
				p := image.Pt(i%size.X, i/size.X)
				isAlive := want.Get(p.X, p.Y) && keep>>lane&1 != 0
				switch {
				case p.In(area) && (got != twin[i] || (got>>lane&1 != 0) != isAlive):
					t.Fatalf("%v: %v is %x, the twin's %x; want %v in lane %d", s.set, p, got, twin[i], isAlive, lane)
				case got != 0 && !p.In(image.Rectangle{area.Min, size.Sub(image.Pt(1, 1))}):
					t.Fatalf("%v: cell %v is written, beyond %v", s.set, p, area)
				}
			}
		}
	})
}
