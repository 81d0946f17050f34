package ash_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

func TestSortedIsReadingOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rec := ashtest.NewRecogniser(t, rule.Life())
	for i := range 2000 {
		spread := 1 << (1 + random.IntN(36))
		points := make([]image.Point, random.IntN(600))
		if i%250 == 0 {
			points = make([]image.Point, 3*ash.SortedAtOnce)
		}
		for i := range points {
			points[i] = image.Pt(random.IntN(spread)-spread/2, random.IntN(spread)-spread/2)
		}
		want := slices.Compact(slices.SortedFunc(slices.Values(points), geom.Compare))
		if got := ash.Sorted(rec.Meter, points); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
