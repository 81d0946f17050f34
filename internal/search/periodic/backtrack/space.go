// Package backtrack searches a box cell by cell, for any move, symmetry and given cells.
//
// It decides the variables of a model in their order, dead before alive, and after each decision assigns all that the
// rule forces (unit propagation). Three things shorten the search:
//
//   - Of the copies of an object, it looks only for the lex-leader.
//   - At each cut between two rows, all that bears on the rest is the frontier: the assigned variables that share a
//     constraint with a later one. A memo says what was found below the same frontier before: nothing, or a count.
//   - For the least population, it gives up on a path that has as many live cells as the best pattern.
//
// A stem has the value of each variable up to a node, whether decided or forced: '0' for dead, and '1' for alive.
//
//	space.go      what is worked out before the search
//	walk.go       the search
//	leader.go     the comparison with copies
//	recall.go     the memo's keys and values
//	propagate.go  assigning variables, and undoing that
//	table.go      what each state of a constraint forces
package backtrack

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/search/periodic/model"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// tripWork is the work of a trip, in rough nanoseconds. With less, too much goes into setting up each.
	// With more, a thread waits longer for the others at the end of a run.
	tripWork = 2_000_000
	// mostKeyWords is the longest key that is remembered. A longer frontier is hardly ever met twice.
	mostKeyWords = 4
	// mostCopyEntries bounds the variables of all copies together. More copies prune more, but each takes memory and
	// is looked at in each node.
	mostCopyEntries = 1 << 18
	// mostMemoBytes is the most memory for the memo. Few frontiers are met again after long, so more gains little.
	mostMemoBytes = 512 << 20
	// stateBytes is the memory of a walker's states.
	stateBytes = 2 * MostConstraints
	// BytesPerCell is the most that a space, or a walker with its stack, takes for a cell of a generation.
	BytesPerCell = 600
)

// A Space is the tree of a model's assignments.
type Space struct {
	model   *model.Model
	goal    tree.Goal
	network network
	demands []model.Demand
	cuts    []cut
	copies  []model.Copy
	// population has, by variable, how many cells of generation 0 it stands for.
	population []int
	// touchesTop says that some variable before the first cut must be alive.
	touchesTop bool
	traits     tree.Traits
}

// A cut is a place in the order of the variables: the end of a row. The last is the end of all.
type cut struct {
	last int // the variable before it
	// frontiers has first the variables up to last that share a constraint or a pair with a later one. Then it has the
	// same in each copy that counts as the same state. It is nil at the last cut, and if they are too many for a key.
	frontiers [][]sat.Lit
	// pairs has, by demand, those whose later variable lies between the cut before and this one.
	pairs []model.Demand
}

// New returns the space of a model's patterns.
func New(m *model.Model, table *Table, goal tree.Goal) *Space {
	s := &Space{
		model:   m,
		goal:    goal,
		network: newNetwork(table, m.Vars(), m.Constraints),
		demands: m.Demands(),
	}
	if goal != tree.Count && goal != tree.Each {
		// Another phase has another population.
		s.copies = m.Copies(goal != tree.Least, mostCopyEntries/(m.Vars()+1))
		s.touchesTop = m.TouchesTop()
	}
	s.weighVariables()
	s.makeCuts()
	return s
}

// weighVariables sets population. Variable 0 has the cells that are given as alive.
func (s *Space) weighVariables() {
	s.population = make([]int, s.model.Vars()+1)
	for _, l := range s.model.FirstCells() {
		s.population[l.Var()]++
	}
}

func (s *Space) makeCuts() {
	lastNeighbour := s.lastNeighbours()
	ends := slices.Compact(slices.Clone(s.model.RowEnds))
	var equivalents []model.Copy
	if s.goal == tree.Count {
		equivalents = s.model.Copies(true, mostCopyEntries/(s.model.Vars()+1))
	}
	left := slices.Clone(s.demands)
	var frontier []sat.Lit
	keyBits, next := 0, 1
	for _, last := range ends {
		for ; next <= last; next++ {
			frontier = append(frontier, sat.Var(next))
		}
		frontier = slices.DeleteFunc(frontier, func(l sat.Lit) bool { return lastNeighbour[l.Var()] <= last })

		c := cut{last: last}
		for i, pairs := range left {
			within, _ := slices.BinarySearchFunc(pairs, last+1, func(p model.Pair, v int) int { return p[1].Var() - v })
			c.pairs = append(c.pairs, pairs[:within])
			left[i] = pairs[within:]
		}
		needed := bits.Len(uint(len(ends))) + len(s.demands) + len(frontier)
		if last < s.model.Vars() && needed <= 64*mostKeyWords {
			c.frontiers = withCopies(frontier, last, equivalents)
			keyBits = max(keyBits, needed)
		}
		s.cuts = append(s.cuts, c)
	}
	s.makeTraits(keyBits)
}

func (s *Space) makeTraits(keyBits int) {
	cells := s.model.Vars() + len(s.model.Constraints)
	countBytes := 8 * len(s.cuts) * s.valueWords()
	s.traits = tree.Traits{
		Goal:          s.goal,
		KeyWords:      keyBits/64 + 1,
		ValueWords:    s.valueWords(),
		MostMemoBytes: mostMemoBytes,
		WalkerBytes:   float64(stateBytes + BytesPerCell*cells + countBytes),
		TripWork:      tripWork,
	}
	if s.goal == tree.Count { // there a state that is forgotten costs far more
		s.traits.MostMemoBytes = math.Inf(1)
	}
}

// withCopies returns a frontier, and its image in each copy that takes the variables up to last to one another.
// Such a copy has as many patterns below it.
//
// A copy in another phase may not meet the same demands before the cut, and yet the key keeps them. For if one is not
// met, the patterns that are left out below are those with a shorter period, and a pattern has that in all its phases.
func withCopies(frontier []sat.Lit, last int, copies []model.Copy) [][]sat.Lit {
	frontiers := [][]sat.Lit{slices.Clone(frontier)}
	for _, c := range copies {
		if slices.Max(c[:last+1]).Var() > last {
			continue
		}
		image := make([]sat.Lit, len(frontier))
		for i, l := range frontier {
			image[i] = c[l.Var()]
		}
		frontiers = append(frontiers, image)
	}
	return frontiers
}

// lastNeighbours returns, by variable, the last one with which it shares a constraint or a pair.
func (s *Space) lastNeighbours() []int {
	lastNeighbour := make([]int, s.model.Vars()+1)
	join := func(lits []sat.Lit) {
		last := slices.Max(lits).Var()
		for _, l := range lits {
			lastNeighbour[l.Var()] = max(lastNeighbour[l.Var()], last)
		}
	}
	for _, constraint := range s.model.Constraints {
		join(constraint[:])
	}
	for _, demand := range s.demands {
		for _, pair := range demand {
			join(pair[:])
		}
	}
	return lastNeighbour
}

// valueWords returns the size of a value of the memo. Generation 0 settles all others, and so bounds a count.
func (s *Space) valueWords() int {
	if s.goal != tree.Count {
		return 1
	}
	open := 0
	for _, cells := range s.population[1:] {
		open += min(cells, 1)
	}
	return open/64 + 1
}

// Traits implements tree.Space.
func (s *Space) Traits() tree.Traits { return s.traits }

// Has implements tree.Space.
func (s *Space) Has(b tree.Branch) bool {
	isRoot := b.Stem == "" && b.From == 0
	return isRoot || len(b.Stem) < s.model.Vars() && strings.Trim(b.Stem, "01") == "" && b.From <= 1
}
