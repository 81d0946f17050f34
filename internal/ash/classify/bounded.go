package classify

import (
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/forward"
)

// On a bounded grid every pattern comes to recur in place. Its cycle is found by baby steps and giant steps: a round
// notes n generations in a row, and then looks at every nth, n times. That finds any period up to n squared, and lets
// the engines run at their full speed in between.

// A Loop is the cycle that a pattern on a bounded grid falls into.
type Loop struct {
	// Lifespan is the first generation that recurs. Cells has it, and counts from the grid's top-left cell.
	Lifespan, Period int
	Cells            ash.Cells
}

// A boundedRun runs cells on one grid.
type boundedRun struct {
	*Classifier
	grid geom.Topology
}

// SettleOnGrid returns the loop of some cells on a finite grid. If that takes more than the given work to find,
// the error wraps ash.ErrUnsettled.
func (c *Classifier) SettleOnGrid(cells ash.Cells, grid geom.Topology, work int64) (Loop, error) {
	r := boundedRun{c, grid}
	until := c.meter.Work() + limitsFor(cells, work).work

	now, generation := cells, 0
	lag := 0
	for n := 4; lag == 0; n *= 2 {
		var ran int
		now, ran, lag = r.round(now, generation, n, until)
		generation += ran
		if lag == 0 && c.meter.Work() > until {
			return Loop{}, unsettledBy(generation, len(now))
		}
	}

	recurs := func(cells ash.Cells, period int) bool { return slices.Equal(cells, r.after(cells, period)) }
	loop := Loop{Cells: cells}
	loop.Period = leastDivisor(c.meter, lag, func(period int) bool { return recurs(now, period) })
	if !recurs(cells, loop.Period) {
		hasSettled := func(_ int, cells ash.Cells) bool { return recurs(cells, loop.Period) }
		loop.Lifespan = ash.FirstSettled(0, generation, cells, r.after, hasSettled)
		loop.Cells = r.after(cells, loop.Lifespan)
	}
	return loop, nil
}

// round runs a round from some generation, but no further than the work on the meter allows. It returns the last
// cells, and how far it has run. Lag is 0, or else some generations after which those cells recur.
func (r boundedRun) round(cells ash.Cells, generation, n int, until int64) (_ ash.Cells, ran, lag int) {
	u := r.open(cells)
	defer u.Close()
	seen := map[uint64]int{}
	for look := 0; look < 2*n && r.meter.Work() <= until; look++ {
		key := fingerprint(r.meter, cells)
		if len(cells) > 0 { // a fingerprint is the same in every place
			key += uint64(cells[0].X)<<32 + uint64(cells[0].Y)
		}
		if earlier, ok := seen[key]; ok && slices.Equal(cells, r.after(cells, ran-earlier)) {
			return cells, ran, ran - earlier
		}
		stride := n
		if look < n {
			seen[key] = ran
			stride = 1
		}
		cells = r.advance(u, stride, len(cells))
		ran += stride
		if r.Progress != nil {
			r.Progress(generation + ran)
		}
	}
	return cells, ran, 0
}

// after returns a later generation.
func (r boundedRun) after(cells ash.Cells, generations int) ash.Cells {
	u := r.open(cells)
	defer u.Close()
	return r.advance(u, generations, len(cells))
}

// open returns a universe that holds some cells. It must be closed.
func (r boundedRun) open(cells ash.Cells) *forward.Universe {
	d := ash.ToPattern(r.meter, cells, r.rec.Rule).Moved(-(r.grid.Width / 2), -(r.grid.Height / 2))
	d.Topology = r.grid
	u, err := forward.New(d, forward.Options{Threads: r.threads, Memory: r.meter.Share(hashShare, 0)})
	r.meter.Must(err)
	return u
}

// advance runs a universe of about the given population, and returns its cells.
func (r boundedRun) advance(u *forward.Universe, generations, population int) ash.Cells {
	// The engines do not count their work on a bounded grid. It is taken to be the less of these two: that of the dense
	// engine, and that of the tiles with the joining of the edges.
	const cellsPerWork, workPerLiveCell, workForEdges, workPerLook = 40, 4, 2000, 5000
	area := float64(r.grid.Width) * float64(r.grid.Height)
	perGeneration := min(10+area/cellsPerWork, float64(workForEdges+workPerLiveCell*population))
	r.meter.Spend(workPerLook + int(perGeneration)*generations)

	r.meter.Must(u.Advance(r.meter.Context(), big.NewInt(int64(generations))))
	d, err := u.Pattern()
	r.meter.Must(err)
	return ash.FromPattern(r.meter, d)
}
