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

// appendRecords appends the codes for the records of a soup that has settled.
// It asks for the soup's cells only if it needs the lifespan, which is at most the generation of the fate.
func (r *Runner) appendRecords(codes []string, f fate, soup func() ash.Cells) []string {
	if r.recogniser.Rule != rule.Life() {
		return codes
	}
	population, most := populationRange(f.bodies)
	mayBeLong := f.generation >= methuselahLifespan || most == 0 && f.generation >= messlessLifespan
	if mayBeLong || most >= megasizedPopulation && population/100 != most/100 {
		lifespan := r.lifespan(soup(), f)
		population = ash.Population(f.bodies, lifespan-f.generation)
		if lifespan >= methuselahLifespan {
			codes = append(codes, fmt.Sprintf("methuselah_%dk", lifespan/1000))
		}
		if population == 0 && lifespan >= messlessLifespan {
			codes = append(codes, fmt.Sprintf("messless_%dh", lifespan/100))
		}
	}
	if population >= megasizedPopulation {
		codes = append(codes, fmt.Sprintf("megasized_%dh", population/100))
	}
	return codes
}

// populationRange returns bounds on the cells that some bodies have in any generation.
func populationRange(bodies []ash.Body) (least, most int) {
	for _, b := range bodies {
		smallest, largest := len(b.Phases[0]), len(b.Phases[0])
		for _, phase := range b.Phases[1:] {
			smallest, largest = min(smallest, len(phase)), max(largest, len(phase))
		}
		least += smallest
		most += largest
	}
	return least, most
}

// lifespan returns the first generation after 0 from which a soup is nothing but the bodies of its fate.
func (r *Runner) lifespan(soup ash.Cells, f fate) int {
	return ash.FirstSettled(0, f.generation, soup, r.tiles.After, func(generation int, cells ash.Cells) bool {
		return slices.Equal(cells, ash.CellsAt(r.recogniser.Meter, f.bodies, generation-f.generation))
	})
}
