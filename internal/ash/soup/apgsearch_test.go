package soup

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/ash"
)

func cellsOf(r *Runner, seed string, number int64) ash.Cells {
	points, _ := r.symmetry.Soup(seed, number)
	return ash.Sorted(r.recogniser.Meter, points)
}

// whereApgsearchStops returns the generation in which apgsearch takes a soup to have settled, and the cells then.
// It looks at the population every 12 or 8 generations, and stops one look after that has stayed the same for long.
func whereApgsearchStops(r *Runner, cells ash.Cells) (generation int, _ ash.Cells) {
	r.tiles.Load(cells)
	interval, last, same := 12, 0, 0
	for look := range 400 {
		r.tiles.Advance(interval)
		generation += interval
		same++
		if population := r.tiles.Population(); population != last {
			interval, last, same = 20-interval, population, 0
		}
		if same == min(max(15, 10+look/20*5), 30) {
			r.tiles.Advance(interval)
			return generation + interval, r.tiles.Cells()
		}
	}
	return 0, nil
}

// Apgsearch's logs must be Vida's census, but for the soups in which it stops while two objects have yet to meet.
// With -v, this lists those.
func TestEachDifferenceFromApgsearchIsALateCollision(t *testing.T) {
	for _, name := range SymmetryNames() {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile("../../../../shared/data/apgsearch/" + name + ".txt")
			if errors.Is(err, fs.ErrNotExist) || testing.Short() {
				t.Skip("it needs ../shared/data, and takes seconds")
			} else if err != nil {
				t.Fatal(err)
			}
			_, table, _ := strings.Cut(string(text), "@CENSUS TABLE\n")
			table, _, _ = strings.Cut(table, "\n\n")
			want := map[string]int{}
			for line := range strings.Lines(table) {
				words := strings.Fields(line)
				want[words[0]], _ = strconv.Atoi(words[1])
			}

			r, got := newRunner(t, "B3/S23", name), map[string]int{}
			for i := range int64(2000) {
				codes := sortedCodes(r.Run("vida", i))
				generation, cells := whereApgsearchStops(r, cellsOf(r, "vida", i))
				bodies, ok := r.recogniser.Resolve(cells, shortEffort())
				if next, _ := ash.NextMeeting(r.recogniser.Meter, bodies); ok && next != ash.Forever {
					if early := slices.Sorted(slices.Values(r.codesOf(bodies))); !slices.Equal(early, codes) {
						t.Logf("soup %d stops at %d, and its objects meet at %d", i, generation, generation+next)
						codes = early
					}
				}
				for _, code := range codes {
					got[code]++
				}
			}
			if !maps.Equal(got, want) {
				t.Errorf("got\n%v, want\n%v", got, want)
			}
		})
	}
}
