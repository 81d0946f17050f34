package backward

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
)

// How long a period is sought. All of it is lost where nothing recurs, so it follows what a search would cost:
// it grows with the size of a shape, and with the generations to go back.
const (
	// shortPeriod is always sought. It covers the common objects of Life, up to the pentadecathlon.
	shortPeriod = 16
	// Beyond that, a period may have one generation for each cellsPerGeneration cells in the shape's bounds, and
	// otherRulePeriod in any case under a rule that is not Life, where small objects often have long periods.
	cellsPerGeneration, otherRulePeriod = 4, 128
	// The long periods of one target get leastSteps, and stepsPerCell for each live cell. A step is one live cell in
	// one generation, about 25 ns. With fewer, large oscillators are missed. With more, each soup waits for its search.
	leastSteps, stepsPerCell = 1 << 16, 64
	// mostPatience bounds the factor by which all that grows with the generations to go back.
	mostPatience = 256
	// spread is the cells by which a shape may outgrow twice its side. What spreads further is taken not to come back.
	spread = 24
)

// patience returns the factor on the search for periods.
func patience(back int) int { return min(back, mostPatience) }

// A recogniser finds whether shapes recur. Unlike that of package ash, it takes any rule on a dead background, also
// one of two phases, and it keeps only the one phase of a cycle that is wanted.
type recogniser struct {
	m        *meter.Meter
	phases   rule.Phases
	steppers [2]ash.Recogniser
	back     int
	// steps is what is left for long periods.
	steps int
	cache map[string]cycle // by ash.Shape

	now, next, snapshot ash.Cells // scratch
}

// A cycle is what is known of a shape.
type cycle struct {
	// past is the shape's ancestor, counted from the shape's first cell. It is nil unless the shape recurs.
	past   ash.Cells
	period int
	move   image.Point
	// tried is the longest period that has been sought.
	tried int
}

func newRecogniser(m *meter.Meter, phases rule.Phases, back, population int) *recogniser {
	return &recogniser{
		m:        m,
		phases:   phases,
		steppers: [2]ash.Recogniser{{Meter: m, Rule: phases[0]}, {Meter: m, Rule: phases[1]}},
		back:     back,
		steps:    patience(back) * (leastSteps + stepsPerCell*population),
		cache:    map[string]cycle{},
	}
}

// rewind gives an island its past, and reports true, if it recurs within shortPeriod.
func (r *recogniser) rewind(i *island) bool { return r.rewindWithin(i, shortPeriod) }

// rewindPatiently is rewind for the longer periods too.
func (r *recogniser) rewindPatiently(i *island) bool {
	longest := int(min(areaOf(i.box)/cellsPerGeneration, leastSteps))
	if r.phases[0] != rule.Life() {
		longest = max(longest, otherRulePeriod)
	}
	return r.steps > 0 && r.rewindWithin(i, patience(r.back)*max(longest, shortPeriod))
}

func (r *recogniser) rewindWithin(i *island, longest int) bool {
	key := ash.Shape(r.m, i.cells)
	c := r.cache[key]
	if c.past == nil && c.tried < longest {
		c = r.find(i.cells, longest)
		r.cache[key] = c
	}
	if c.past == nil {
		return false
	}
	i.setPast(c.past.Moved(i.cells[0]))
	i.isRewound, i.period, i.move = true, c.period, c.move
	return true
}

// find steps a shape until it recurs. It gives up on one that has fallen into a cycle without its start, which it
// sees by Brent's method: it compares each generation with the last one whose number was a power of two.
func (r *recogniser) find(start ash.Cells, longest int) cycle {
	widest := 2*start.Side() + spread*min(r.back, 8)
	r.now = append(r.now[:0], start...)
	r.snapshot = r.snapshot[:0]
	for period := 1; period <= longest; period++ {
		if longest > shortPeriod {
			r.steps -= len(r.now)
			if r.steps < 0 {
				return cycle{tried: max(period-1, shortPeriod)}
			}
		}
		r.step(period - 1)
		if len(r.now) == 0 || period%shortPeriod == 0 && r.now.Side() > widest {
			return cycle{tried: ash.Forever}
		}
		if period%2 == 1 && r.phases.Alternate() {
			continue
		}
		if move, same := start.OffsetTo(r.now); same {
			return cycle{past: r.pastOf(start, period, move), period: period, move: move}
		}
		if _, same := r.snapshot.OffsetTo(r.now); same {
			return cycle{tried: ash.Forever}
		}
		if period&(period-1) == 0 {
			r.snapshot = append(r.snapshot[:0], r.now...)
		}
	}
	return cycle{tried: longest}
}

// pastOf returns the ancestor of a shape that recurs, counted from the shape's first cell.
func (r *recogniser) pastOf(start ash.Cells, period int, move image.Point) ash.Cells {
	periods, phase := ash.FloorDiv(-r.back, period)
	r.now = append(r.now[:0], start...)
	for generation := range phase {
		r.step(generation)
	}
	return r.now.Moved(move.Mul(periods).Sub(start[0]))
}

// phasesOf returns the first generations of some cells.
func (r *recogniser) phasesOf(start ash.Cells, count int) []ash.Cells {
	phases := []ash.Cells{start}
	for generation := range count - 1 {
		phases = append(phases, r.steppers[generation%2].Step(phases[generation], nil))
	}
	return phases
}

// step advances now, which is of the given generation.
func (r *recogniser) step(generation int) {
	ash.NeedCells(r.m, len(r.now))
	r.now, r.next = r.steppers[generation%2].Step(r.now, r.next[:0]), r.now
}
