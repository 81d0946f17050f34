package ash_test

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/cells/rule"
)

func TestTheIndexFindsThePairsThatAPlainSearchDoes(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	random := rand.New(rand.NewPCG(5, 6))
	for _, side := range []int{200, 3000, 30_000} {
		tracks := ash.TracksOf(rec.Meter, ashtest.Scatter(rec, random, 1200, side), ash.Always())
		for i := range tracks {
			tracks[i].At = tracks[i].At.Add(image.Pt(1<<40, -1<<40))
			if i%2 == 0 {
				tracks[i].From = random.IntN(2 * side)
				tracks[i].To = tracks[i].From + random.IntN(2*side)
			}
		}
		want, got := map[[2]int]int{}, map[[2]int]int{}
		for i := range tracks {
			for j := range tracks {
				generation := ash.FirstTouch(rec.Meter, &tracks[i], &tracks[j])
				if i != j && generation != ash.Forever {
					want[[2]int{i, j}] = generation
				}
			}
		}
		latest := func(int) int { return ash.Forever }
		ash.Meetings(rec.Meter, tracks, latest, func(i, j int, s ash.Span) { got[[2]int{i, j}] = s.From })
		ash.AdjoiningTracks(rec.Meter, tracks, func(i, j int) {
			generation := max(tracks[i].From, tracks[j].From)
			got[[2]int{i, j}], got[[2]int{j, i}] = generation, generation
		})
		if len(want) == 0 || !maps.Equal(got, want) {
			t.Errorf("in a square of %d, the index gives %d pairs; want %d", side, len(got), len(want))
		}
	}
}
