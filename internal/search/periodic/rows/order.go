package rows

import "github.com/vida-life/vida/internal/cells/geom"

// An order puts the rows of all generations into one sequence, from the ship's front to its back.
//
// A ship that moves up by k rows in p generations has row y of generation t at the height y*p + t*k, as seen by someone
// who moves with it. The sequence goes by that height. Where p and k have a common factor, that many rows share a
// height, and go by their generation. So the row below any row is p places later, and what it becomes about k places.
//
// Checkpoints hold rows in this order.
type order struct {
	// period and rise are p and k: those of the ship, or half of them if it glides.
	period, rise int
	// ties is how many rows share a height.
	ties int
	// glides says that generation p is the mirror image of generation 0.
	glides bool
	// slots describes each place, by its remainder after division by the period.
	slots []slot
}

// A slot is what a place has in common with all those of the same generation.
type slot struct {
	generation int
	// toNext is how many places later the row is that this one becomes, and toPrevious how many earlier it came from.
	toNext, toPrevious int
}

func newOrder(period, rise int, glides bool) order {
	if glides {
		period, rise = period/2, rise/2
	}
	o := order{period: period, rise: rise, ties: geom.GCD(period, rise), glides: glides}
	o.slots = make([]slot, period)
	for t := range period {
		here, next := o.place(t, 0), o.place(t+1, 0)
		if t == period-1 {
			next = o.place(0, rise)
		}
		o.slot(here).generation = t
		o.slot(here).toNext = next - here
		o.slot(next).toPrevious = next - here
	}
	return o
}

// place returns the place of row y of a generation before the period.
func (o *order) place(t, y int) int { return y*o.period + t*o.rise + t/(o.period/o.ties) }

func (o *order) slot(place int) *slot { return &o.slots[(place%o.period+o.period)%o.period] }

// stateRows returns how many rows before a place have a bearing on it, and on all later ones.
func (o *order) stateRows() int { return 2 * o.period }

// A twin is a row that another would equal, if the ship had a shorter period. The two have the same height.
type twin struct {
	before     int // in places
	isMirrored bool
}

// twin returns the twin in a ship whose whole period is shorter by a prime factor.
//
// For a ship that glides, half the period means that each row is its own mirror image. An odd part of the period means
// that the same part of the glide is a glide too.
func (o *order) twin(factor int) twin {
	if o.glides && factor == 2 {
		return twin{0, true}
	}
	return twin{o.ties / factor, o.glides}
}
