package proof

import (
	"iter"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A cube is some cells of a 3 x 3 neighbourhood, each with a state. Bit i is cell i in reading order.
type cube struct{ cells, alive uint16 }

// A cubeSet says of each cube whether it is a member: by the cube's cells, and then by those of them that are alive.
type cubeSet [rule.Full + 1][rule.Full + 1]bool

// forbidden returns the least cubes that rule out the given next state. Their
// negations are the prime implicates: for Life, 106 for a live cell and 224 for a dead one.
func forbidden(r rule.Rule, next bool) (least []cube) {
	set := rulingOut(r, next)
	for cells := range uint16(rule.Full + 1) {
		for alive := range subsets(cells) {
			if c := (cube{cells, alive}); set.hasAsLeast(c) {
				least = append(least, c)
			}
		}
	}
	return least
}

// rulingOut returns all cubes that rule out the given next state, whatever their other cells are.
func rulingOut(r rule.Rule, next bool) *cubeSet {
	set := new(cubeSet)
	for alive := range rule.Full + 1 {
		set[rule.Full][alive] = r.Next(alive) != next
	}
	// A smaller cube rules the state out if it does so with its first missing cell dead, and with that cell alive.
	for cells := rule.Full - 1; cells >= 0; cells-- {
		missing := uint16(^cells & (cells + 1))
		larger := &set[uint16(cells)|missing]
		for alive := range subsets(uint16(cells)) {
			set[cells][alive] = larger[alive] && larger[alive|missing]
		}
	}
	return set
}

// hasAsLeast reports whether a cube is a member, and would not be without any one of its cells.
func (s *cubeSet) hasAsLeast(c cube) bool {
	if !s[c.cells][c.alive] {
		return false
	}
	for cell := uint16(1); cell <= rule.Full; cell <<= 1 {
		if c.cells&cell != 0 && s[c.cells&^cell][c.alive&^cell] {
			return false
		}
	}
	return true
}

// subsets yields each subset of some bits, in rising order.
func subsets(mask uint16) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		subset := uint16(0)
		for yield(subset) && subset != mask {
			subset = (subset - mask) & mask // this adds one, and the carry runs through the bits outside the mask
		}
	}
}
