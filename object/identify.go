package object

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/names"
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
	// Name is the usual one, if [Names] has the pattern and the rule runs it as Conway's does.
	Name string
	// Lifespan is the generation at which the pattern dies or settles.
	Lifespan *big.Int
	// Growth is the cells that are added in a generation, on average.
	Growth *big.Rat
}

// Identify says what a pattern is, taken as a whole. Opts may be nil. If the pattern's rule names a bounded grid, the
// answer is that of [Describe].
//
// If that is not clear within the budget, the error wraps [ErrUnsettled].
func Identify(ctx context.Context, p *life.Pattern, opts *Options) (Info, error) {
	if p.Rule().BoundedGrid() != "" {
		d, err := Describe(ctx, p, 0, opts)
		return d.Info, err
	}
	return studyPattern(ctx, p, opts, func(s *study) (Info, error) { return s.info(), nil })
}

func (s *study) info() Info {
	info := s.unnamedInfo()
	if info.Apgcode != "" {
		info.Name = names.OfObject(info.Apgcode, s.recogniser.Rule)
	} else {
		info.Name = names.OfReaction(s.meter, s.cells, s.recogniser.Rule)
	}
	return info
}

func (s *study) unnamedInfo() Info {
	switch {
	case s.Growth != nil:
		return s.growthInfo()
	case s.Oversized == nil && len(s.Bodies) == 0:
		return Info{Kind: Dies, Lifespan: number(s.Lifespan)}
	case s.Lifespan > 0:
		return Info{Kind: Settles, Lifespan: number(s.Lifespan)}
	case s.Oversized != nil:
		return s.oversizedInfo()
	}
	period := ash.CommonPeriod(s.meter, s.Bodies)
	if period == nil { // the objects move apart
		return Info{Kind: Settles, Lifespan: number(0)}
	}
	first := s.Bodies[0]
	info := periodicInfo(first.Period(), first.Move, period)
	if least, most, ok := ash.PopulationRange(s.meter, s.Bodies, period); ok {
		info.MinPopulation, info.MaxPopulation = number(least), number(most)
	}
	info.Apgcode = ash.WholeCode(s.meter, s.Bodies, period)
	return info
}

func (s *study) growthInfo() Info {
	g := s.Growth
	info := Info{Period: number(g.Period)}
	if !g.Parting {
		info = periodicInfo(g.Period, g.Move, number(g.Period))
	}
	info.Kind = LinearGrowth
	info.Growth = g.Rate()
	return info
}

func (s *study) oversizedInfo() Info {
	o := s.Oversized
	info := periodicInfo(o.Period, o.Move, number(o.Period))
	info.Apgcode = o.Code()
	if least, most, ok := s.classifier.PopulationRange(o); ok {
		info.MinPopulation, info.MaxPopulation = number(least), number(most)
	}
	return info
}

// periodicInfo describes what recurs after a period, and makes a move in the given generations, which divide it.
func periodicInfo(generations int, move image.Point, period *big.Int) Info {
	times := new(big.Int).Div(period, number(generations))
	info := Info{
		Period: period,
		DX:     new(big.Int).Mul(number(move.X), times),
		DY:     new(big.Int).Mul(number(move.Y), times),
	}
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

// speed returns a velocity as LifeWiki writes it, or nothing for what stays in place.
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
	ratio := new(big.Rat).SetFrac(far, period)
	text := "c"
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
