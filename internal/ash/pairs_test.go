package ash

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
)

// drawn returns the cells of rows of text, in which o is alive.
func drawn(rows ...string) (cells Cells) {
	for y, row := range rows {
		for x, c := range row {
			if c == 'o' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

var (
	glider  = drawn(".o.", "..o", "ooo")
	lwss    = drawn(".o..o", "o....", "o...o", "oooo.")
	block   = drawn("oo", "oo")
	blinker = drawn("ooo")
)

// scatter returns small objects in any orientation, somewhere in a square.
func scatter(lab *Lab, random *rand.Rand, count, side int) (bodies []Body) {
	kinds := []Cells{glider, glider, lwss, block, block, blinker}
	for range count {
		cells := lab.Turned(kinds[random.IntN(len(kinds))], geom.Transform(random.IntN(8)))
		b, _ := lab.Body(cells.Moved(image.Pt(random.IntN(side), random.IntN(side))), 4)
		bodies = append(bodies, b)
	}
	return bodies
}

func TestTheIndexFindsThePairsThatAPlainSearchDoes(t *testing.T) {
	lab, random := newLab(t), rand.New(rand.NewPCG(5, 6))
	for _, side := range []int{200, 3000, 30_000} {
		tracks := lab.tracksOf(scatter(lab, random, 1200, side), always)
		for i := range tracks {
			tracks[i].At = tracks[i].At.Add(image.Pt(1<<40, -1<<40))
			if i%2 == 0 {
				tracks[i].from = random.IntN(2 * side)
				tracks[i].to = tracks[i].from + random.IntN(2*side)
			}
		}
		want, got := map[[2]int]int{}, map[[2]int]int{}
		for i := range tracks {
			for j := range tracks {
				if generation := lab.touch(&tracks[i], &tracks[j]); i != j && generation != forever {
					want[[2]int{i, j}] = generation
				}
			}
		}
		lab.meetings(tracks, func(int) int { return forever }, func(i, j int, s span) { got[[2]int{i, j}] = s.from })
		lab.neighbours(tracks, func(i, j int) {
			generation := max(tracks[i].from, tracks[j].from)
			got[[2]int{i, j}], got[[2]int{j, i}] = generation, generation
		})
		if len(want) == 0 || !maps.Equal(got, want) {
			t.Errorf("in a square of %d, the index gives %d pairs; want %d", side, len(got), len(want))
		}
	}
}
