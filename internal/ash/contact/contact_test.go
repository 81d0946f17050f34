package contact_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/cells/rule"
)

// The oracle steps the whole scene, and each of its parts.
func TestFirstContactOfManyObjects(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	random := rand.New(rand.NewPCG(11, 12))
	for scene := range 30 {
		bodies := ashtest.Scatter(rec, random, 30, 300+40*scene)
		var loose []ash.Cells
		if scene%3 == 0 {
			loose = append(loose, ashtest.Drawn("ooo", "o.o", "o.o").Moved(image.Pt(150, 150)))
		}
		got, err := contact.First(rec, bodies, loose, ash.Forever)
		if err != nil {
			t.Fatal(err)
		}
		apart, last := slices.Concat(loose...), 1000
		if got != nil {
			last = got.Generation
		}
		whole := ash.Sorted(rec.Meter, append(ash.CellsAt(rec.Meter, bodies, 0), apart...))
		for generation := 1; generation <= last; generation++ {
			whole, apart = rec.Step(whole, nil), rec.Step(apart, nil)
			parts := append(ash.CellsAt(rec.Meter, bodies, generation), apart...)
			same := slices.Equal(whole, ash.Sorted(rec.Meter, parts))
			if same == (got != nil && generation == last) {
				t.Fatalf("scene %d has the contact %v, which generation %d contradicts", scene, got, generation)
			}
		}
	}
}
