// Package rule holds two-state rules and the bounded grids that their names can carry.
package rule

import (
	"fmt"
	"strings"
)

// A Rule says which neighbour counts give a live cell. Bit n of Birth is set
// if a dead cell with n live neighbours is born, and bit n of Survival if a
// live one stays alive.
type Rule struct {
	Birth, Survival uint16
}

// Life returns Conway's rule, B3/S23.
func Life() Rule { return Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3} }

// Next returns the next state of a cell that has the given number of live neighbours.
func (r Rule) Next(alive bool, neighbours int) bool {
	if alive {
		return r.Survival>>neighbours&1 != 0
	}
	return r.Birth>>neighbours&1 != 0
}

// HasB0 reports whether empty space comes alive.
func (r Rule) HasB0() bool { return r.Birth&1 != 0 }

// String returns the rule in B/S form.
func (r Rule) String() string { return "B" + digits(r.Birth) + "/S" + digits(r.Survival) }

func digits(counts uint16) string {
	var b strings.Builder
	for n := range byte(9) {
		if counts>>n&1 != 0 {
			b.WriteByte('0' + n)
		}
	}
	return b.String()
}

// Bounds is the bounded grid named after a rule's colon. The zero value names none.
type Bounds struct {
	Width, Height int
	Torus         bool
}

// String returns the suffix, colon included, or nothing for the zero value.
func (b Bounds) String() string {
	switch {
	case b == Bounds{}:
		return ""
	case b.Torus:
		return fmt.Sprintf(":T%d,%d", b.Width, b.Height)
	default:
		return fmt.Sprintf(":P%d,%d", b.Width, b.Height)
	}
}
