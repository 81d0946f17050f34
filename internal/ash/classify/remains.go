package classify

import (
	"fmt"
	"maps"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
)

// Remains is the objects that a pattern has settled into. They count their generations as the bodies of its fate do.
type Remains struct {
	Objects   []ash.Body
	Oversized []*Oversized
	// Population is that of the generation of the lifespan.
	Population int
}

// Remains cuts a fate into objects. For steady growth, or if that takes more than the given work, the error wraps
// ash.ErrUnsettled.
func (c *Classifier) Remains(f Fate, work int64) (Remains, error) {
	if g := f.Growth; g != nil {
		const text = "%w: it grows steadily, with period %d, by %s cells a generation"
		return Remains{}, fmt.Errorf(text, ash.ErrUnsettled, g.Period, g.Rate().RatString())
	}
	if f.Oversized == nil {
		population := ash.Population(f.Bodies, f.Lifespan-f.Generation)
		return Remains{Objects: c.rec.Objects(nil, f.Bodies), Population: population}, nil
	}
	bodies, oversized, err := c.parts(f.Oversized, work)
	return Remains{c.rec.Objects(nil, bodies), oversized, f.Oversized.Population}, err
}

// Counts returns how many objects have each apgcode.
func (r Remains) Counts(m *meter.Meter) map[string]int64 {
	counts := map[string]int64{}
	for _, b := range r.Objects {
		counts[ash.Code(m, b.Cycle)]++
	}
	for _, o := range r.Oversized {
		counts[o.Code()]++
	}
	return counts
}

// Output returns, by apgcode, the objects that steady growth adds in a period. The engines are the same after it, so
// that is the difference between two censuses. IsWhole is false if it adds cells that are no such objects, as of a
// wick.
func (c *Classifier) Output(g *Growth) (counts map[string]int64, isWhole bool) {
	census := func(cells ash.Cells) (counts map[string]int64, looseCells int) {
		bodies, loose := c.rec.Gather(cells, ash.Short())
		for _, cluster := range loose {
			looseCells += len(cluster)
		}
		return Remains{Objects: c.rec.Objects(nil, bodies)}.Counts(c.meter), looseCells
	}
	before, looseBefore := census(g.cells)
	counts, looseAfter := census(c.tiles.After(g.cells, g.Generations))
	for code, count := range before {
		counts[code] -= count
	}
	maps.DeleteFunc(counts, func(_ string, count int64) bool { return count == 0 })

	periods := int64(g.Generations / g.Period)
	for code, count := range counts {
		if count < 0 || count%periods != 0 { // an object has grown, so no list of them is the same in each period
			return nil, false
		}
		counts[code] = count / periods
	}
	return counts, looseAfter == looseBefore
}
