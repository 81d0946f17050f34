package proof

import (
	"github.com/vida-life/vida/internal/cells/rule"
)

// A cube is some cells of a 3 x 3 neighbourhood, each with a state. Bit i is cell i in reading order.
type cube struct{ cells, alive uint16 }

// forbidden returns the least cubes that rule out the given next state. Their
// negations are the prime implicates: for Life, 106 for a live cell and 224 for a dead one.
func forbidden(r rule.Rule, next bool) []cube {
	const all = rule.Full
	rulesOut := new([all + 1][all + 1]bool) // by a cube's cells, and then by those alive
	// A cube rules the state out if it does so with its first missing cell dead, and with it alive.
	for cells := all; cells >= 0; cells-- {
		c := cube{cells: uint16(cells)}
		missing := ^c.cells & (c.cells + 1)
		for {
			if cells == all && r.Next(int(c.alive)) != next ||
				cells != all && rulesOut[c.cells|missing][c.alive] && rulesOut[c.cells|missing][c.alive|missing] {
				rulesOut[c.cells][c.alive] = true
			}
			if c.alive = (c.alive - c.cells) & c.cells; c.alive == 0 {
				break
			}
		}
	}
	var least []cube
	for cells := range uint16(all + 1) {
		for c := (cube{cells: cells}); ; {
			prime := rulesOut[c.cells][c.alive]
			for bit := uint16(1); bit <= all && prime; bit <<= 1 {
				prime = cells&bit == 0 || !rulesOut[cells&^bit][c.alive&^bit]
			}
			if prime {
				least = append(least, c)
			}
			if c.alive = (c.alive - cells) & cells; c.alive == 0 {
				break
			}
		}
	}
	return least
}
