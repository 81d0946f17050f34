package picture

import (
	"math/big"

	"github.com/vida-life/vida/internal/sys/brief"
)

// An axis takes whole numbers of any size to pixels.
type axis struct {
	from, length *big.Int
	// first and last are the pixels of its two ends.
	first, last int
	// step is from one tick to the next: 1, 2 or 5 times a power of ten.
	step *big.Int
	// origin is the number that the ticks count from. It is 0, unless their labels would then all look the same.
	origin *big.Int
}

const (
	// maxSteps is the most steps along an axis. With more, the labels of generations would run into each other.
	maxSteps = 8
	// maxTickDigits is the most digits of a label. A longer number is rounded.
	maxTickDigits = 9
)

// newAxis returns an axis from one number to another, or to the next if they are the same.
func newAxis(from, to *big.Int, first, last int) axis {
	a := axis{from: from, length: new(big.Int).Sub(to, from), first: first, last: last, origin: new(big.Int)}
	if a.length.Sign() <= 0 {
		a.length.SetInt64(1)
	}
	digits := len(a.length.String())
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(0, digits-2))), nil)
	for _, times := range []int64{1, 2, 5, 10, 20} {
		a.step = new(big.Int).Mul(power, big.NewInt(times))
		if new(big.Int).Mul(a.step, big.NewInt(maxSteps)).Cmp(a.length) >= 0 {
			break
		}
	}
	if len(from.String()) > max(maxTickDigits, digits) {
		a.origin = from
	}
	return a
}

// widenedToTick returns an axis from 0 that ends on a tick.
func (a axis) widenedToTick() axis {
	short := new(big.Int).Neg(a.length)
	a.length = short.Mod(short, a.step).Add(short, a.length)
	return a
}

func (a axis) pixel(n *big.Int) int {
	offset := new(big.Int).Sub(n, a.from)
	offset.Mul(offset, big.NewInt(int64(a.last-a.first)))
	return a.first + int(offset.Quo(offset, a.length).Int64())
}

func (a axis) ticks() (ticks []*big.Int) {
	end := new(big.Int).Add(a.from, a.length)
	tick := new(big.Int).Sub(a.origin, a.from)
	tick.Mod(tick, a.step).Add(tick, a.from)
	for ; tick.Cmp(end) <= 0; tick = new(big.Int).Add(tick, a.step) {
		ticks = append(ticks, tick)
	}
	return ticks
}

// text returns the label of a tick.
func (a axis) text(tick *big.Int) string {
	n := new(big.Int).Sub(tick, a.origin)
	if text := n.String(); len(text) <= maxTickDigits {
		return text
	}
	return new(big.Float).SetInt(n).Text('g', 3)
}

// title returns the name of the axis, with its origin unless that is 0.
func (a axis) title(name string) string {
	if a.origin.Sign() == 0 {
		return name
	}
	return name + ", counted from " + brief.Number(a.origin)
}
