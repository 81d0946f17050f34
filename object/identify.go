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
	// DX and DY are nil for several engines that have different velocities.
	Period, DX, DY *big.Int
	// Speed is such as "c/4 diagonal" or "(2,1)c/6 oblique".
	Speed string
	// MinPopulation and MaxPopulation range over an object's phases. They are nil if those are too many to go through.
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

func describe(lab *ash.Lab, fate ash.Fate, p *life.Pattern) Info {
	switch {
	case fate.Growth != nil:
		return describeGrowth(fate.Growth)
	case fate.Giant == nil && len(fate.Bodies) == 0:
		return Info{Kind: Dies, Lifespan: number(fate.Lifespan)}
	case fate.Lifespan > 0:
		return Info{Kind: Settles, Lifespan: number(fate.Lifespan)}
	case fate.Giant != nil:
		return describeGiant(lab, fate.Giant)
	}
	period := lab.CommonPeriod(fate.Bodies)
	if period == nil {
		return Info{Kind: Settles, Lifespan: number(0)}
	}
	first := fate.Bodies[0]
	info := moving(first.Period(), first.Move, period)
	if least, most, ok := lab.PopulationRange(fate.Bodies, period); ok {
		info.MinPopulation, info.MaxPopulation = number(least), number(most)
	}
	info.Apgcode = lab.WholeCode(fate.Bodies, period)
	info.Name = nameOf(info.Apgcode, ruleOf(p))
	return info
}

func describeGrowth(g *ash.Growth) Info {
	info := Info{Period: number(g.Period)}
	if !g.Parting {
		info = moving(g.Period, g.Move, number(g.Period))
	}
	info.Kind, info.Growth = LinearGrowth, big.NewRat(int64(g.Gain), int64(g.Generations))
	return info
}

func describeGiant(lab *ash.Lab, g *ash.Giant) Info {
	info := moving(g.Period, g.Move, number(g.Period))
	info.Apgcode = g.Code()
	if least, most, ok := lab.GiantRange(g); ok {
		info.MinPopulation, info.MaxPopulation = number(least), number(most)
	}
	return info
}

// moving describes what recurs after a period, and makes a move in so many generations. Those divide the period.
func moving(generations int, move image.Point, period *big.Int) Info {
	times := new(big.Int).Div(period, number(generations))
	info := Info{Period: period, DX: new(big.Int).Mul(number(move.X), times), DY: times.Mul(number(move.Y), times)}
	info.Speed = speed(period, info.DX, info.DY)
	switch {
	case info.Speed != "":
		info.Kind = Spaceship
	case period.Cmp(number(1)) > 0:
		info.Kind = Oscillator
	default:
		info.Kind = StillLife
	}
	return info
}

func speed(period, dx, dy *big.Int) string {
	far, near := new(big.Int).Abs(dx), new(big.Int).Abs(dy)
	if far.Cmp(near) < 0 {
		far, near = near, far
	}
	switch {
	case far.Sign() == 0:
		return ""
	case near.Sign() != 0 && near.Cmp(far) != 0:
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, period)
	}
	text, ratio := "c", new(big.Rat).SetFrac(far, period)
	if ratio.Num().Int64() > 1 {
		text = ratio.Num().String() + text
	}
	if !ratio.IsInt() {
		text += "/" + ratio.Denom().String()
	}
	if near.Sign() == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}
