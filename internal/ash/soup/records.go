package soup

import (
	"fmt"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/rule"
)

// Under Conway's rule, Catagolue records the soups that reach these.
const (
	methuselahLifespan  = 25_000 // generations
	messlessLifespan    = 500    // generations, for a soup that leaves nothing
	megasizedPopulation = 3000
)

// mayHaveRecord is a quick test of a soup that has settled. Its lifespan is at most the generation of its fate.
func (r *Runner) mayHaveRecord(f fate) bool {
	if r.recogniser.Rule != rule.Life() {
		return false
	}
	if len(f.bodies) == 0 {
		return f.generation >= messlessLifespan
	}
	most := 0 // cells in any generation
	for _, b := range f.bodies {
		cells := 0
		for _, phase := range b.Phases {
			cells = max(cells, len(phase))
		}
		most += cells
	}
	return f.generation >= methuselahLifespan || most >= megasizedPopulation
}

// records returns the codes for the records of a soup that has settled.
func (r *Runner) records(soup ash.Cells, f fate) (codes []string) {
	lifespan := r.lifespan(soup, f)
	population := ash.Population(f.bodies, lifespan-f.generation)
	if lifespan >= methuselahLifespan {
		codes = append(codes, fmt.Sprintf("methuselah_%dk", lifespan/1000))
	}
	if population == 0 && lifespan >= messlessLifespan {
		codes = append(codes, fmt.Sprintf("messless_%dh", lifespan/100))
	}
	if population >= megasizedPopulation {
		codes = append(codes, fmt.Sprintf("megasized_%dh", population/100))
	}
	return codes
}

// lifespan finds, by bisection, the first generation after 0 from which a soup is nothing but the bodies of its fate.
func (r *Runner) lifespan(cells ash.Cells, f fate) int {
	// The generation early has not settled, and has the cells. The generation late has.
	early, late := 0, f.generation
	for late-early > 1 {
		middle := early + (late-early)/2
		later := r.tiles.After(cells, middle-early)
		if slices.Equal(later, ash.CellsAt(r.recogniser.Meter, f.bodies, middle-f.generation)) {
			late = middle
		} else {
			early, cells = middle, later
		}
	}
	return late
}
