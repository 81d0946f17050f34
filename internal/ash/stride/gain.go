package stride

import "github.com/vida-life/vida/internal/ash"

// A Steadiness tests a series of populations at one place: whether it rises over a lag as it did before.
type Steadiness struct {
	// Lags is how many lags beyond that place the test reads.
	Lags  int
	Holds func(populations []int, at, lag int) bool
}

// SteadyLag takes samples of the population in every other generation, and returns the fewest generations over which
// it rises steadily. They must fit four times into the samples. It returns 0 once none can, or Work has passed until.
func (t *Tiles) SteadyLag(cells ash.Cells, samples int, test Steadiness, until int64) (generations int) {
	t.Load(cells)
	counter := t.NewCounter()
	populations := make([]int, 0, samples)
	// Lag, in samples, is the least that is not ruled out. It holds at each place before at.
	for lag, at := 1, 0; 4*lag <= samples; {
		t.meter.Spend(2)
		switch last := at + test.Lags*lag; {
		case last == samples: // it holds everywhere
			return 2 * lag
		case last >= len(populations): // the test needs another sample
			population, err := counter.Step(t.meter.Context())
			t.meter.Must(err)
			populations = append(populations, population)
			if t.Work() > until {
				return 0
			}
		case test.Holds(populations, at, lag):
			at++
		default: // start again with the next lag
			lag++
			at = 0
		}
	}
	return 0
}

// Populations returns that of each of the first generations of some cells, from 0 on.
func (t *Tiles) Populations(cells ash.Cells, generations int) []int {
	populations := make([]int, generations)
	// Tiles sleep only in steps of two generations, so the even ones and the odd ones get a run each.
	for first := range 2 {
		t.Load(cells)
		t.Advance(first)
		populations[first] = t.Population()
		counter := t.NewCounter()
		for i := first + 2; i < generations; i += 2 {
			var err error
			populations[i], err = counter.Step(t.meter.Context())
			t.meter.Must(err)
		}
	}
	return populations
}
