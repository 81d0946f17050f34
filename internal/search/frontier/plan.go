// Package frontier counts and minimises the solutions of a circuit by dynamic programming.
//
// It brings in the variables one at a time, in the order of their numbers. The
// frontier is those that are in and that some unfinished constraint still
// needs. Partial solutions that agree on the frontier have the same futures, so
// they merge into one state: a word with a bit for each frontier variable.
//
// The states are kept as a sorted list. A new variable takes the top bit, so its
// dead states followed by its live ones are sorted, and dropping a bit merges
// neighbouring runs. Every step is a pass along the list, with no hashing, and
// states that break a constraint take no room.
//
// plan.go turns a circuit into stages, check.go tests a state against the constraints, and list.go holds the states.
// count.go and least.go run the stages, with a count and with a cost for each state. torus.go counts a narrow torus.
package frontier

import (
	"context"
	"errors"
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// A Circuit is variables 1 to Vars under cell constraints.
type Circuit struct {
	Rule  rule.Rule
	Vars  int
	Cells []sat.Cell
}

// ErrTooWide says that the frontier, or the list of its states, outgrew its limit.
var ErrTooWide = errors.New("the frontier is too wide")

const (
	// maxWidth is the most variables in the frontier: the bits of a state.
	maxWidth = 64

	// The context is looked at after pollStates states, or pollCells cells of a plan: about a millisecond's worth.
	pollStates = 1 << 14
	pollCells  = 1 << 12
)

// A stage brings in one variable: each state branches on its value, those that break a constraint go, and then the
// variables that no later constraint needs are dropped.
type stage struct {
	bit uint64 // the new variable's, above all others in use
	// The constraints whose last variable this is.
	countChecks []countCheck
	ruleChecks  []ruleCheck
	drops       []uint // the numbers of the bits to remove, from the highest down, so that none moves before its turn
}

// plan returns a stage for each variable. Unless ok, there is an error, or some constraint on constants fails.
func plan(ctx context.Context, c Circuit) (stages []stage, ok bool, err error) {
	completes := make([][]int, c.Vars+1) // by variable, the constraints in which it is the last
	lastUse := make([]int, c.Vars+1)     // by variable, the one that completes the last of its constraints
	for i := range c.Cells {
		if i%pollCells == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		last := slices.Max(c.Cells[i][:]).Var()
		completes[last] = append(completes[last], i)
		for _, l := range c.Cells[i] {
			lastUse[l.Var()] = max(lastUse[l.Var()], last)
		}
	}
	for _, i := range completes[0] {
		if check := newRuleCheck(&c.Rule, &c.Cells[i], nil); !check.passes(0) {
			return nil, false, nil
		}
	}

	stages = make([]stage, c.Vars)
	counts, totalistic := c.Rule.Counts()
	var frontier []int // the variable of each bit
	for v := 1; v <= c.Vars; v++ {
		if v%pollCells == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		if len(frontier) == maxWidth {
			return nil, false, ErrTooWide
		}
		st := &stages[v-1]
		st.bit = 1 << len(frontier)
		frontier = append(frontier, v)
		for _, i := range completes[v] {
			cell := &c.Cells[i]
			if totalistic && !slices.ContainsFunc(cell[:], negatesVariable) {
				st.countChecks = append(st.countChecks, newCountCheck(counts, cell, frontier))
			} else {
				st.ruleChecks = append(st.ruleChecks, newRuleCheck(&c.Rule, cell, frontier))
			}
		}
		for bit := len(frontier) - 1; bit >= 0; bit-- {
			if lastUse[frontier[bit]] <= v {
				st.drops = append(st.drops, uint(bit))
				frontier = slices.Delete(frontier, bit, bit+1)
			}
		}
	}
	return stages, true, nil
}

func negatesVariable(l sat.Lit) bool { return l.Negative() && l != sat.False }
