package ash

import (
	"math"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/ash/meter"
)

// Bodies of one velocity recur as a whole, after the least common multiple of their periods.

// CommonPeriod returns the period of some bodies as a whole, or nil unless they all have the same velocity.
func CommonPeriod(m *meter.Meter, bodies []Body) *big.Int {
	common := big.NewInt(1)
	seen := map[int]bool{}
	for _, b := range bodies {
		m.Spend(20)
		if !sameVelocity(b.Cycle, bodies[0].Cycle) {
			return nil
		}
		if !seen[b.Period()] {
			seen[b.Period()] = true
			period := big.NewInt(int64(b.Period()))
			common.Mul(common, period.Div(period, new(big.Int).GCD(nil, nil, common, period)))
		}
	}
	return common
}

// exceeds reports whether a period is longer than a limit.
func exceeds(period *big.Int, limit int) bool { return period.Cmp(big.NewInt(int64(limit))) > 0 }

// WholeCode returns the apgcode of some bodies of one velocity, taken as one object. Period is their common one.
func WholeCode(m *meter.Meter, bodies []Body, period *big.Int) string {
	population := Population(bodies, 0)
	if exceeds(period, maxCodeCells/population) {
		return apgcode.Oversized(apgcode.Prefix(period, bodies[0].Moves(), population))
	}
	whole, _ := Together(m, bodies) // MaxCycleCells is above maxCodeCells
	return Code(m, whole.Cycle)
}

// PopulationRange returns the least and greatest population of some bodies over
// their common period, unless that takes over a second or so.
func PopulationRange(m *meter.Meter, bodies []Body, period *big.Int) (least, most int, ok bool) {
	// sums has, for each period, the cells of all its bodies in each phase.
	var sums [][]int
	for _, b := range bodies {
		m.Spend(len(sums) + 2*b.Period())
		at := slices.IndexFunc(sums, func(s []int) bool { return len(s) == b.Period() })
		if at < 0 {
			at = len(sums)
			sums = append(sums, make([]int, b.Period()))
		}
		for phase, cells := range b.Phases {
			sums[at][phase] += len(cells)
		}
	}
	const maxAdditions = 100_000_000
	if exceeds(period, maxAdditions/len(sums)) {
		return 0, 0, false
	}
	least = math.MaxInt
	for t := range int(period.Int64()) {
		m.Spend(5 * len(sums))
		population := 0
		for _, s := range sums {
			population += s[t%len(s)]
		}
		least, most = min(least, population), max(most, population)
	}
	return least, most, true
}

// Together returns some bodies as one, if they all have the same velocity and the whole is within MaxCycleCells.
func Together(m *meter.Meter, bodies []Body) (whole Body, ok bool) {
	common := CommonPeriod(m, bodies)
	population := Population(bodies, 0)
	switch {
	case len(bodies) == 1:
		return bodies[0], true
	case len(bodies) == 0 || common == nil || exceeds(common, MaxCycleCells/population):
		return whole, false
	}
	period := int(common.Int64())
	m.Need(bytesPerPhaseCell*period*population, "holding the phases of the pattern")
	phases := make([]Cells, period)
	for t := range phases {
		phases[t] = CellsAt(m, bodies, t)
		if t == 0 {
			whole.At = phases[0][0]
		}
		for i, p := range phases[t] {
			phases[t][i] = p.Sub(whole.At)
		}
	}
	whole.Cycle = NewCycle(m, phases, bodies[0].Move.Mul(period/bodies[0].Period()))
	return whole, true
}
