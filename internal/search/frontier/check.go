package frontier

import (
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// A constraint is checked when its last variable comes in. All of its variables are then in the frontier, so it is a
// test on the bits of a state, and can be worked out once for the whole list.

// passes returns 1 if a state meets the stage's constraints, and 0 if not.
// Which it is cannot be predicted, so callers add the result to an index, in place of a branch.
func (st *stage) passes(state uint64) int {
	ok := uint64(1)
	for i := range st.countChecks {
		c := &st.countChecks[i]
		index := bits.OnesCount64(state & c.neighbours)
		index += bits.OnesCount64(state&c.centre) << centreShift
		index += bits.OnesCount64(state&c.output) << outputShift
		for _, bit := range c.repeats {
			index += bits.OnesCount64(state & bit)
		}
		ok &= c.allowed >> (index & 63) // the mask spares a test for a long shift
	}
	for i := 0; i < len(st.ruleChecks) && ok != 0; i++ {
		if !st.ruleChecks[i].passes(state) {
			return 0
		}
	}
	return int(ok)
}

// bitOf returns the bit of a literal's variable in a state, or 0 for a constant.
func bitOf(l sat.Lit, frontier []int) uint64 {
	if l.Var() == 0 {
		return 0
	}
	return 1 << slices.Index(frontier, l.Var())
}

// A countCheck is the quick form of a cell constraint, for a B/S rule and no negated variable.
type countCheck struct {
	neighbours     uint64   // their bits
	repeats        []uint64 // the bit of a neighbour again, for each further place that it stands in
	centre, output uint64
	// allowed has a bit for each index that meets the rule, with the constants taken into account.
	allowed uint64
}

// An index into allowed is the number of live neighbours that are variables, with a bit for the centre and the output.
const (
	centreShift = 4
	outputShift = 5
)

func newCountCheck(r rule.Counts, cell *sat.Cell, frontier []int) countCheck {
	c := countCheck{centre: bitOf(cell[sat.Centre], frontier), output: bitOf(cell[sat.Output], frontier)}
	liveConstants := 0
	for _, l := range cell[:sat.Centre] {
		switch bit := bitOf(l, frontier); {
		case l == sat.True:
			liveConstants++
		case c.neighbours&bit != 0:
			c.repeats = append(c.repeats, bit)
		default:
			c.neighbours |= bit
		}
	}
	for index := range 64 {
		live := index&(1<<centreShift-1) + liveConstants
		centre := index&(1<<centreShift) != 0 || cell[sat.Centre] == sat.True
		output := index&(1<<outputShift) != 0 || cell[sat.Output] == sat.True
		if live <= 8 && r.Next(centre, live) == output {
			c.allowed |= 1 << index
		}
	}
	return c
}

// A ruleCheck is a cell constraint under any rule, whose variables may be negated. It looks the neighbourhood up.
type ruleCheck struct {
	rule *rule.Rule
	// bits has the state's bit for each cell of the neighbourhood, and then for the output. It is 0 for a constant.
	bits [10]uint64
	// flip has a bit for each of those that is negated, or is the constant true.
	flip int
}

func newRuleCheck(r *rule.Rule, cell *sat.Cell, frontier []int) ruleCheck {
	c := ruleCheck{rule: r}
	for place, l := range cell {
		i := place
		if place != sat.Output {
			i = bits.TrailingZeros(uint(sat.Neighbourhood(place)))
		}
		c.bits[i] = bitOf(l, frontier)
		if l == sat.True || negatesVariable(l) {
			c.flip |= 1 << i
		}
	}
	return c
}

func (c *ruleCheck) passes(state uint64) bool {
	cells := c.flip // the neighbourhood, with the output above it
	for i, bit := range &c.bits {
		cells ^= bits.OnesCount64(state&bit) << i
	}
	return c.rule.Next(cells&rule.Full) == (cells > rule.Full)
}
