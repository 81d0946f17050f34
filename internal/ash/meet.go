package ash

import (
	"image"
	"math"
)

// A span is the generations from one to another, both included.
type span struct{ from, to int }

// forever lies beyond every generation that is ever reached.
const forever = 1 << 60

// abreast reports whether two cycles have the same velocity.
func abreast(a, b *Cycle) bool { return a.Move.Mul(b.Period()) == b.Move.Mul(a.Period()) }

// Box returns a rectangle that holds the body in generation 0, and for ever if it travels along with it.
func (b Body) Box() image.Rectangle { return b.box.Add(b.At) }

// meeting returns the generations, past ones too, in which two bodies may come
// within 2 cells of each other. That is as near as they must be to have any effect.
func meeting(a, b Body) (s span, ok bool) {
	ra, rb := a.Box(), b.Box()
	speed := a.Move.Mul(b.Period()).Sub(b.Move.Mul(a.Period())) // of a, seen from b, in both periods
	from, to := math.Inf(-1), math.Inf(1)
	for _, axis := range [2][3]int{{speed.X, rb.Min.X - ra.Max.X - 1, rb.Max.X - ra.Min.X + 1}, {speed.Y, rb.Min.Y - ra.Max.Y - 1, rb.Max.Y - ra.Min.Y + 1}} {
		if axis[0] == 0 {
			if axis[1] > 0 || axis[2] < 0 {
				return s, false
			}
			continue
		}
		perCell := float64(a.Period()*b.Period()) / float64(axis[0])
		first, last := float64(axis[1])*perCell, float64(axis[2])*perCell
		from, to = max(from, min(first, last)), min(to, max(first, last))
	}
	// The slack covers rounding.
	from, to = math.Ceil(from-0.1), math.Floor(to+0.1)
	return span{int(max(-forever, min(from, forever))), int(max(-forever, min(to, forever)))}, from <= to
}

// parting is a quick test for most pairs: along some axis they are out of reach, and get no nearer.
func parting(a, b Body) bool {
	speed := a.Move.Mul(len(b.Phases)).Sub(b.Move.Mul(len(a.Phases)))
	ahead, behind := a.box.Min.Add(a.At).Sub(b.box.Max.Add(b.At)), b.box.Min.Add(b.At).Sub(a.box.Max.Add(a.At))
	return speed.X >= 0 && ahead.X > 1 || speed.Y >= 0 && ahead.Y > 1 || speed.X <= 0 && behind.X > 1 || speed.Y <= 0 && behind.Y > 1
}

// Approach returns a generation before which two bodies of different velocities are out of each other's reach, and whether they ever are not.
func Approach(a, b Body) (generation int, ok bool) {
	s, ok := meeting(a, b)
	return s.from, ok
}
