package ash

import (
	"image"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Recogniser finds the bodies among cells under one rule, and caches the cycle of each shape that it has met.
type Recogniser struct {
	Meter *meter.Meter
	Rule  rule.Rule
	// MaxCached is the cells at which the cache is emptied.
	MaxCached int

	cache  map[string]finding // by Shape
	cached int                // the cells in the cache
	key    []byte             // scratch
	// inUse counts the cells in the cycles that were made for the present generation. See NextGeneration.
	inUse int
	// watch is set during StepAndWatch.
	watch func(p image.Point, neighbourhood int)
}

// A finding is a shape's cycle, or else the longest period that it is known not to have.
type finding struct {
	cycle *Cycle
	tried int
}

// MaxCycleCells bounds the cells of one cycle, in all its phases, and by default those of the whole cache.
// More would take gigabytes. What has more is oversized, and is stepped whenever its phases are needed.
const MaxCycleCells = 8 << 20

const (
	// bytesPerCachedCell is the memory for a cell in the cache.
	bytesPerCachedCell = 24
	// bytesPerPhaseCell is that for a cell in one phase of a cycle, while the cycle is made or cut into objects.
	bytesPerPhaseCell = 128
)

// NewRecogniser returns a recogniser for a rule that CheckRule accepts.
func NewRecogniser(m *meter.Meter, r rule.Rule) *Recogniser {
	return &Recogniser{Meter: m, Rule: r, MaxCached: MaxCycleCells, cache: map[string]finding{}}
}

// NextGeneration says that the cycles made until now count against the memory limit only as part of the cache.
func (r *Recogniser) NextGeneration() { r.inUse = 0 }

// A StepBudget is how many more cells may be stepped in search of periods. A nil one has no end.
type StepBudget struct{ Left int }

// spend reports whether the budget has the given cells.
func (b *StepBudget) spend(cells int) bool {
	if b == nil {
		return true
	}
	b.Left -= cells
	return b.Left >= 0
}

// Body returns the cells as a body, if they recur within maxPeriod when they are alone. There must be some.
func (r *Recogniser) Body(cells Cells, maxPeriod int) (Body, bool) {
	return r.body(cells, maxPeriod, nil)
}

func (r *Recogniser) body(cells Cells, maxPeriod int, steps *StepBudget) (Body, bool) {
	r.key = appendShape(r.Meter, r.key[:0], cells)
	found := r.cache[string(r.key)]
	if found.cycle == nil && found.tried < maxPeriod {
		const entryCells = 16 // an entry takes as much memory as these would
		r.cached += len(cells) + entryCells
		if r.cached > r.MaxCached || !r.Meter.CanKeep(bytesPerCachedCell*r.cached) {
			r.cache = map[string]finding{}
			r.cached = 0
		}
		found = r.findCycle(atOrigin(r.Meter, cells), maxPeriod, steps)
		r.cache[string(r.key)] = found
	}
	// A cycle that is known but too long does not count, or the answer would depend on what was met before.
	return Body{found.cycle, cells[0]}, found.cycle != nil && found.cycle.Period() <= maxPeriod
}

// findCycle steps a shape until it recurs.
func (r *Recogniser) findCycle(start Cells, maxPeriod int, steps *StepBudget) finding {
	const anyPeriod = 1 << 40
	maxSide := 4*start.Side() + 200 // cells: what has spread this far does not come back
	now := Clone(r.Meter, start)
	var spare Cells
	total := 0
	for period := 1; period <= maxPeriod; period++ {
		if !steps.spend(len(now)) {
			return finding{tried: period - 1}
		}
		now, spare = r.Step(now, spare[:0]), now
		total += len(now)
		if move, same := start.OffsetTo(now); same {
			return finding{cycle: r.cycleOf(start, period, move)}
		}
		NeedCells(r.Meter, len(now))
		if len(now) == 0 || now.Side() > maxSide || total > MaxCycleCells {
			return finding{tried: anyPeriod}
		}
	}
	return finding{tried: maxPeriod}
}

// KnownBody returns the body of cells that are known to recur, with the given move, after a least period.
func (r *Recogniser) KnownBody(cells Cells, period int, move image.Point) Body {
	return Body{r.cycleOf(atOrigin(r.Meter, cells), period, move), cells[0]}
}

// cycleOf steps through the phases of a shape that recurs. Its first cell is at the origin.
func (r *Recogniser) cycleOf(start Cells, period int, move image.Point) *Cycle {
	var phases []Cells
	var next Cells
	for now := start; ; now = Clone(r.Meter, next) {
		phases = append(phases, now)
		r.cached += len(now)
		r.inUse += len(now)
		r.Meter.Need(bytesPerPhaseCell*r.inUse, "holding the phases of the objects")
		if len(phases) == period {
			return NewCycle(r.Meter, phases, move)
		}
		next = r.Step(now, next[:0])
	}
}

// Since returns the body that is in generation t as the given one is in generation 0.
func (r *Recogniser) Since(b Body, t int) Body {
	if t%b.Period() == 0 {
		return b.Later(-t)
	}
	past, ok := r.Body(b.AppendAt(nil, -t), b.Period())
	if invariant.Checked {
		invariant.Assert(ok, "another phase of a body does not recur")
	}
	return past
}
