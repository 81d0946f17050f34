package stride

import (
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	// Length is the generations between two counts of the population. Most periods divide it, or five times it.
	// A shorter stride would hide more of them, and a longer one would run further past the end.
	Length = 48
	// MinSkip is the fewest generations that are skipped while bodies only fly. Fewer are quicker to step.
	MinSkip = 1000
	// maxPopulations bounds the strides whose populations are kept, to 4 MB.
	maxPopulations = 1 << 19
)

// A Run is one pattern on its way.
type Run struct {
	Recogniser *ash.Recogniser
	Tiles      *Tiles
	// SetsAside says that ships which escape are taken out of the tiles. FollowShips may then fail.
	SetsAside bool

	// Now is the present generation, and Skipped is how many of those before it were not stepped.
	Now, Skipped int
	// Escaped is the ships that are set aside, with their generations counted from Now.
	Escaped []ash.Body
	// Populations has that at the end of each stride.
	Populations []int
}

// Start makes cells the present generation, and puts them all into the tiles.
func (r *Run) Start(cells ash.Cells) {
	r.Tiles.load(cells, r.SetsAside)
	r.Escaped = nil
}

// Advance steps the tiles. After each Length generations, FollowShips and NotePopulation are due.
func (r *Run) Advance(generations int) {
	r.Tiles.Advance(generations)
	r.Now += generations
}

// Skip goes on from the cells of a later generation.
func (r *Run) Skip(generations int, cells ash.Cells) {
	if invariant.Checked {
		invariant.Assert(generations > 0 && generations < ash.Forever, "a run skips to no later generation")
	}
	r.Now += generations
	r.Skipped += generations
	r.Start(cells)
}

// Age returns the generations that have been run, without those that were skipped.
func (r *Run) Age() int { return r.Now - r.Skipped }

// Cells returns the present generation, in storage that the tiles use again.
func (r *Run) Cells() ash.Cells { return r.Tiles.Cells(r.Escaped...) }

// Population returns that of the present generation.
func (r *Run) Population() int { return r.Tiles.Population() + ash.Population(r.Escaped, 0) }

// NotePopulation adds the present population to Populations, and returns it.
func (r *Run) NotePopulation() int {
	switch len(r.Populations) {
	case 0:
		r.Populations = slices.Grow(r.Populations, 64) // enough for most soups
	case maxPopulations:
		r.Populations = slices.Delete(r.Populations, 0, maxPopulations/2)
	}
	population := r.Population()
	r.Populations = append(r.Populations, population)
	return population
}

// SeemsSettled says when the pattern is worth taking apart. It proves nothing.
func (r *Run) SeemsSettled() bool { return r.PopulationRepeats() || r.Tiles.engine.Asleep() }

// PopulationRepeats is SeemsSettled by the cells alone, whatever the layout of the tiles.
func (r *Run) PopulationRepeats() bool { return ash.Repeats(r.Populations) }

// SeemsPeriodic says when a long period is worth looking for: the latest populations have occurred before.
func (r *Run) SeemsPeriodic() bool {
	const samples = 16
	end := len(r.Populations)
	for lag := 1; lag+samples <= end; lag++ {
		if slices.Equal(r.Populations[end-samples:], r.Populations[end-samples-lag:end-lag]) {
			return true
		}
	}
	return false
}

// Wait returns the generation before which taking the pattern apart again is not worth while, after a try has left
// loose clusters. The wait grows with the age, so that the tries cost a fixed part of the run.
func (r *Run) Wait() int { return r.Now + r.Age()/8 }

// WaitForMeeting is Wait after a try has found only bodies, with the results of ash.NextMeeting.
func (r *Run) WaitForMeeting(next, over int) int { return r.Now + min(over, next+MinSkip) }
