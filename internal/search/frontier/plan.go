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
package frontier

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// ErrTooWide says that the frontier, or the list of its states, outgrew its limit.
var ErrTooWide = errors.New("the frontier is too wide")

// The context is looked at after pollStates states, or pollCells cells of a plan: about a millisecond's worth.
const pollStates, pollCells = 1 << 14, 1 << 12

// A stage brings in one variable.
type stage struct {
	bit    uint64  // the new variable's
	checks []check // the constraints that it completes
	shapes []shape // those of them that a check cannot hold
	drops  []uint  // the bits to remove afterward, from the highest down
}

// A check is a cell constraint on a state, under a B/S rule.
type check struct {
	// The neighbours are the bits of near, and for variables that stand in several places, those of again too.
	near           uint64
	again          []uint64
	centre, output uint64
	// allowed has bit n + 16*centre + 32*output set if that meets the rule, with n counting variables only.
	allowed uint64
}

// A shape is a cell constraint under any rule, whose variables may be negated.
type shape struct {
	rule *rule.Rule
	// bits has the state's bit for each cell of the neighbourhood, and then for the output. It is 0 for a constant.
	bits [10]uint64
	// flip has a bit for each of those that is negated, or is the constant true.
	flip int
}

func newShape(r *rule.Rule, cell *sat.Cell, frontier []int) shape {
	s := shape{rule: r}
	for place, l := range cell {
		i := place
		if place != sat.Output {
			i = bits.TrailingZeros(uint(sat.Neighbourhood(place)))
		}
		if s.bits[i] = bitOf(l, frontier); l.Negative() != (l.Var() == 0) {
			s.flip |= 1 << i
		}
	}
	return s
}

func (s *shape) passes(state uint64) bool {
	cells := s.flip
	for i, bit := range &s.bits {
		cells ^= bits.OnesCount64(state&bit) << i
	}
	return s.rule.Next(cells&rule.Full) == (cells > rule.Full)
}

func bitOf(l sat.Lit, frontier []int) uint64 {
	if l.Var() == 0 {
		return 0
	}
	return 1 << slices.Index(frontier, l.Var())
}

// plan returns a stage for each variable. Unless ok, some constraint on constants fails.
func plan(ctx context.Context, r rule.Rule, vars int, cells []sat.Cell) (stages []stage, ok bool, err error) {
	completes, lastUse := make([][]int, vars+1), make([]int, vars+1)
	for i := range cells {
		if i%pollCells == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		last := slices.Max(cells[i][:]).Var()
		completes[last] = append(completes[last], i)
		for _, l := range cells[i] {
			lastUse[l.Var()] = max(lastUse[l.Var()], last)
		}
	}
	for _, i := range completes[0] {
		if s := newShape(&r, &cells[i], nil); !s.passes(0) {
			return nil, false, nil
		}
	}
	stages = make([]stage, vars)
	counts, countable := r.Counts()
	negated := func(l sat.Lit) bool { return l.Negative() && l != sat.False }
	var frontier []int // the variable of each bit
	for v := 1; v <= vars; v++ {
		if v%pollCells == 0 && ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		if len(frontier) == 64 {
			return nil, false, ErrTooWide
		}
		st := &stages[v-1]
		st.bit, frontier = 1<<len(frontier), append(frontier, v)
		for _, i := range completes[v] {
			if countable && !slices.ContainsFunc(cells[i][:], negated) {
				st.checks = append(st.checks, newCheck(counts, &cells[i], frontier))
			} else {
				st.shapes = append(st.shapes, newShape(&r, &cells[i], frontier))
			}
		}
		for bit := len(frontier) - 1; bit >= 0; bit-- {
			if lastUse[frontier[bit]] <= v {
				st.drops, frontier = append(st.drops, uint(bit)), slices.Delete(frontier, bit, bit+1)
			}
		}
	}
	return stages, true, nil
}

func newCheck(r rule.Counts, cell *sat.Cell, frontier []int) check {
	bit := func(l sat.Lit) uint64 { return bitOf(l, frontier) }
	c := check{centre: bit(cell[sat.Centre]), output: bit(cell[sat.Output])}
	constant := 0
	for _, l := range cell[:sat.Centre] {
		switch {
		case l == sat.True:
			constant++
		case c.near&bit(l) != 0:
			c.again = append(c.again, bit(l))
		default:
			c.near |= bit(l)
		}
	}
	for index := range 64 {
		n := index&15 + constant
		centre := index&16 != 0 || cell[sat.Centre] == sat.True
		output := index&32 != 0 || cell[sat.Output] == sat.True
		if n <= 8 && r.Next(centre, n) == output {
			c.allowed |= 1 << index
		}
	}
	return c
}

// passes returns 1 if a state meets the stage's constraints, and 0 if not.
func (st *stage) passes(state uint64) int {
	ok := uint64(1)
	for i := range st.checks {
		c := &st.checks[i]
		index := bits.OnesCount64(state&c.near) + bits.OnesCount64(state&c.centre)<<4 + bits.OnesCount64(state&c.output)<<5
		for _, bit := range c.again {
			index += bits.OnesCount64(state & bit)
		}
		ok &= c.allowed >> (index & 63)
	}
	for i := 0; i < len(st.shapes) && ok != 0; i++ {
		if !st.shapes[i].passes(state) {
			return 0
		}
	}
	return int(ok)
}

// A list is sorted states, each with a value of so many words.
type list struct {
	states, values []uint64
}

// resize makes room for n states, and keeps nothing.
func (l *list) resize(n, words int) {
	if cap(l.states) < n {
		l.states = make([]uint64, n+n/4)
	}
	if cap(l.values) < n*words {
		l.values = make([]uint64, (n+n/4)*words)
	}
	l.states, l.values = l.states[:n], l.values[:n*words]
}

// merge walks sorted states in the order that they have without one of their bits. It calls
// visit with each new state and the one or two old states that it comes from: j is -1 if there is no second.
// It stops early if ctx ends.
func merge(ctx context.Context, states []uint64, bit uint, visit func(state uint64, i, j int)) {
	low := uint64(1)<<bit - 1
	for i, visits := 0, 1; i < len(states); {
		high := states[i] >> bit &^ 1
		middle := i
		for middle < len(states) && states[middle]>>bit == high {
			middle++
		}
		end := middle
		for end < len(states) && states[end]>>bit == high|1 {
			end++
		}
		top := high >> 1 << bit
		for j := middle; i < middle || j < end; visits++ {
			if visits%pollStates == 0 && ctx.Err() != nil {
				return
			}
			switch {
			case j == end || i < middle && states[i]&low < states[j]&low:
				visit(top|states[i]&low, i, -1)
				i++
			case i == middle || states[j]&low < states[i]&low:
				visit(top|states[j]&low, j, -1)
				j++
			default:
				visit(top|states[i]&low, i, j)
				i, j = i+1, j+1
			}
		}
		i = end
	}
}
