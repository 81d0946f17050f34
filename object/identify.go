package object

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/life"
)

// A Kind is what a pattern is.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	// Dies is a pattern that leaves nothing.
	Dies Kind = "dies"
	// Settles is one that becomes objects later, or whose objects move apart. Census lists them.
	Settles Kind = "settles"
	// LinearGrowth is a gun, a puffer or the like: an engine that recurs, and leaves the same behind each time.
	LinearGrowth Kind = "linear growth"
)

// Info describes a pattern. What does not apply to its kind is nil or empty.
type Info struct {
	Kind Kind
	// Period is that of an object or of an engine, which moves by (DX, DY) in that time.
	Period, DX, DY *big.Int
	// Speed is such as "c/4 diagonal" or "(2,1)c/6 oblique".
	Speed string
	// MinPopulation and MaxPopulation range over an object's phases.
	MinPopulation, MaxPopulation *big.Int
	// Apgcode is the canonical one. An object too large for one has only a prefix, such as ov_p960.
	Apgcode string
	// Name is the common name, if the object has one and the rule is Conway's.
	Name string
	// Lifespan is the generation at which the pattern dies or settles.
	Lifespan *big.Int
	// Growth is the cells that are added in a generation, on average.
	Growth *big.Rat
}

// Identify says what a pattern is, taken as a whole. Opts may be nil.
//
// If that is not clear within the budget, the error wraps [ErrUnsettled].
func Identify(ctx context.Context, p *life.Pattern, opts *Options) (Info, error) {
	var info Info
	err := study(ctx, p, opts, func(lab *ash.Lab, fate ash.Fate) error {
		info = describe(lab, fate, p)
		return nil
	})
	return info, err
}

func describe(lab *ash.Lab, s ash.Fate, p *life.Pattern) Info {
	if g := s.Growth; g != nil {
		info := moving(LinearGrowth, g.Period, g.Move)
		info.Growth = big.NewRat(int64(g.Gain), int64(g.Generations))
		return info
	}
	if len(s.Bodies) == 0 {
		return Info{Kind: Dies, Lifespan: number(s.Lifespan)}
	}
	whole, period, ok := lab.Together(s.Bodies)
	switch {
	case s.Lifespan > 0 || period == 0:
		return Info{Kind: Settles, Lifespan: number(s.Lifespan)}
	case !ok: // its phases are too many to hold
		first := s.Bodies[0]
		info := moving("", period, first.Move.Mul(period/first.Period()))
		info.Apgcode = fmt.Sprint(map[Kind]string{Oscillator: "ov_p", Spaceship: "ov_q"}[info.Kind], period)
		if period == 1 {
			info.Apgcode = "ov_s" + p.Population().String()
		}
		return info
	}
	info := moving("", period, whole.Move)
	least, most := len(whole.Phases[0]), 0
	for _, cells := range whole.Phases {
		least, most = min(least, len(cells)), max(most, len(cells))
	}
	info.MinPopulation, info.MaxPopulation, info.Apgcode = number(least), number(most), lab.Code(whole.Cycle)
	info.Name = nameOf(info.Apgcode, ruleOf(p))
	return info
}

// moving describes a motion. Without a kind, that follows from the motion.
func moving(kind Kind, period int, move image.Point) Info {
	info := Info{Kind: kind, Period: number(period), DX: number(move.X), DY: number(move.Y), Speed: speed(period, move)}
	switch {
	case kind != "":
	case info.Speed != "":
		info.Kind = Spaceship
	case period > 1:
		info.Kind = Oscillator
	default:
		info.Kind = StillLife
	}
	return info
}

func speed(period int, move image.Point) string {
	x, y := max(move.X, -move.X), max(move.Y, -move.Y)
	far, near := max(x, y), min(x, y)
	switch {
	case far == 0:
		return ""
	case near != 0 && near != far:
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, period)
	}
	text, ratio := "c", big.NewRat(int64(far), int64(period))
	if ratio.Num().Int64() > 1 {
		text = ratio.Num().String() + text
	}
	if !ratio.IsInt() {
		text += "/" + ratio.Denom().String()
	}
	if near == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}
