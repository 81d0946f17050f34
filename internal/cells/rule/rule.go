// Package rule holds two-state rules of range 1, as truth tables, and reads and writes their notations.
//
// To add a name, add a row to commonNames. To add a notation, add a case to parseName.
package rule

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/geom"
)

// A Rule gives a cell's next state for each of the 512 neighbourhoods. In a
// neighbourhood, bit i is cell i of the 3 x 3 in reading order.
type Rule [8]uint64

// The cells of a neighbourhood.
const (
	nw = 1 << iota
	north
	ne
	west
	// Centre is the cell itself.
	Centre
	east
	sw
	south
	se

	// Full is the neighbourhood with all nine cells alive.
	Full = 1<<9 - 1

	moore      = Full &^ Centre
	hexagonal  = moore &^ (ne | sw)
	vonNeumann = north | west | east | south
)

// FromFunc returns the rule that gives next(cells) for each neighbourhood.
func FromFunc(next func(cells int) bool) (r Rule) {
	for cells := range Full + 1 {
		if next(cells) {
			r[cells>>6] |= 1 << (cells & 63)
		}
	}
	return r
}

// Next returns the next state of the cell at the centre of a neighbourhood.
func (r Rule) Next(cells int) bool { return r[cells>>6&7]>>(cells&63)&1 != 0 }

// Set gives a neighbourhood its next state.
func (r *Rule) Set(cells int, alive bool) {
	r[cells>>6] &^= 1 << (cells & 63)
	if alive {
		r[cells>>6] |= 1 << (cells & 63)
	}
}

// HasB0 reports whether empty space comes alive.
func (r Rule) HasB0() bool { return r.Next(0) }

// Counts is a rule that looks only at the number of live neighbours. Bit n of
// Birth is set if a dead cell with n of them is born, and bit n of Survival if a live one stays alive.
type Counts struct {
	Birth, Survival uint16
}

// Next returns the next state of a cell that has the given number of live neighbours.
func (c Counts) Next(alive bool, neighbours int) bool {
	if alive {
		return c.Survival>>neighbours&1 != 0
	}
	return c.Birth>>neighbours&1 != 0
}

// Rule returns the rule that counts all eight neighbours.
func (c Counts) Rule() Rule { return c.over(moore) }

// over returns the rule that counts some of the neighbours.
func (c Counts) over(neighbours int) Rule {
	return FromFunc(func(cells int) bool {
		return c.Next(cells&Centre != 0, bits.OnesCount(uint(cells&neighbours)))
	})
}

// Counts returns the rule as counts of all eight neighbours, if it is a B/S rule.
func (r Rule) Counts() (c Counts, ok bool) { return r.countsOver(moore) }

// countsOver is the inverse of over. It tries one neighbourhood for each count, and then checks the whole table.
func (r Rule) countsOver(neighbours int) (c Counts, ok bool) {
	for cells := neighbours; ; cells &= cells - 1 {
		bit := uint16(1) << bits.OnesCount(uint(cells))
		if r.Next(cells) {
			c.Birth |= bit
		}
		if r.Next(cells | Centre) {
			c.Survival |= bit
		}
		if cells == 0 {
			return c, c.over(neighbours) == r
		}
	}
}

var life = Counts{Birth: 1 << 3, Survival: 1<<2 | 1<<3}.Rule()

// Life returns Conway's rule, B3/S23.
func Life() Rule { return life }

// Turned returns a neighbourhood after a transform.
func Turned(cells int, t geom.Transform) (turned int) {
	for from, to := range &turnedBit[t] {
		turned |= cells >> from & 1 << to
	}
	return turned
}

// turnedBit is where each transform takes each bit of a neighbourhood.
var turnedBit = func() (table [geom.Transforms][9]uint8) {
	for t := range geom.Transforms {
		for from := range 9 {
			p := t.InFrame(image.Pt(from%3, from/3), image.Pt(3, 3))
			table[t][from] = uint8(3*p.Y + p.X)
		}
	}
	return table
}()

// Keeps reports whether the rule is the same after a transform.
func (r Rule) Keeps(t geom.Transform) bool {
	return r == FromFunc(func(cells int) bool { return r.Next(Turned(cells, t)) })
}

// Isotropic reports whether the rule is the same after every transform. These two generate them all.
func (r Rule) Isotropic() bool { return r.Keeps(geom.FlipX) && r.Keeps(geom.FlipDiagonal) }

// Dual returns the rule with dead and alive swapped.
func (r Rule) Dual() Rule { return FromFunc(func(cells int) bool { return !r.Next(cells ^ Full) }) }

// Phases is the rules that an even and an odd generation follow.
type Phases [2]Rule

// Plain returns the rule as it stands, in both phases.
func (r Rule) Plain() Phases { return Phases{r, r} }

// OnDeadBackground returns the phases that show the rule as Golly does. With
// B0, cells are complemented in each generation in which the background would be
// alive: in all of them if a full neighbourhood survives, and else in the odd ones.
func (r Rule) OnDeadBackground() Phases {
	switch {
	case !r.HasB0():
		return r.Plain()
	case r.Next(Full):
		return r.Dual().Plain()
	}
	even := FromFunc(func(cells int) bool { return !r.Next(cells) })
	return Phases{even, even.Dual()}
}

// Alternate reports whether the two phases differ.
func (p Phases) Alternate() bool { return p[0] != p[1] }

// From returns the phases as counted from a generation of the given parity.
func (p Phases) From(parity uint) Phases { return Phases{p[parity&1], p[^parity&1]} }
