package object

import (
	"context"
	"errors"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash/measure"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A Class is a kind of linear growth.
type Class string

// The classes.
const (
	// Gun stays in place.
	Gun Class = "gun"
	// Puffer moves. A rake is one that emits only ships.
	Puffer Class = "puffer"
	// Wickstretcher moves, and leaves nothing that stands by itself.
	Wickstretcher Class = "wickstretcher"
)

// A RuleRange is the rules that have each birth and survival of Min, and none that Max lacks.
type RuleRange struct {
	Min, Max life.Rule
}

// A Description is what a wiki's infobox says of a pattern. What does not apply to its kind is nil or empty,
// and so are the figures of a pattern whose phases would take over a few seconds to go through.
type Description struct {
	Info

	// Bounds holds every phase of an oscillator, and the given generation of any other pattern.
	Bounds *life.Rect
	// Symmetry is that of the given generation, as it is turned: C1, C2, C4, D2-, D2|, D2\, D2/, D4+, D4x or D8.
	Symmetry string

	// Mod is the first generation in which an object has its shape again, however moved, turned or mirrored.
	Mod *big.Int
	// Heat is the cells of an object that are born or die in a generation, on average.
	Heat *big.Rat
	// Rotor counts the cells of a still life or an oscillator that ever change, and Stator those that are always alive.
	Rotor, Stator *big.Int
	// Volatility is the rotor's share of those two.
	Volatility *big.Rat
	// IsotropicRules has the isotropic rules without B0 under which each generation of an object is the same.
	// Rules has the B/S rules among them, or all of them if the pattern's own rule is not a B/S rule.
	Rules, IsotropicRules *RuleRange

	// Class is empty for linear growth whose engines have different velocities.
	Class Class
	// Emits has the objects that linear growth adds in a period. A wick is not among them.
	Emits []Count

	// Objects is what a pattern settles into on the plane, as in its [Ash].
	Objects []Count
	// Becomes is what it settles into on a bounded grid, taken as a whole.
	Becomes *Info
}

// Describe is [Identify], with the pattern's measures and what comes of it. Opts may be nil.
//
// The world is Plane, Box or Torus, or zero for the bounded grid that the rule names, if any. On a bounded grid, the
// period is that after which the very same cells are alive, so a ship on a torus is an oscillator. Only an object that
// keeps clear of the edges has an apgcode there.
func Describe(ctx context.Context, p *life.Pattern, world life.World, opts *Options) (Description, error) {
	var memory budget.Memory
	if opts != nil {
		memory = budget.Memory(opts.MaxMemory)
	}
	d, shape, err := open(p).In(pattern.World(world), memory)
	switch {
	case err != nil:
		return Description{}, err
	case shape == geom.Free:
		return Description{}, errors.New("the free world has no future; use the plane, a box or a torus")
	case shape == geom.Plane:
		return studyPattern(ctx, hide(d), opts, (*study).describe)
	}
	grid, err := d.Surface(shape)
	if err != nil {
		return Description{}, err
	}
	return describeOnGrid(ctx, d, grid, opts)
}

func (s *study) describe() (Description, error) {
	d := Description{Info: s.info()}
	s.addShape(&d, geom.Topology{})
	switch d.Kind {
	case Dies:
	case LinearGrowth:
		s.addOutput(&d)
	case Settles:
		if left, err := s.census(); err == nil { // the rest stands without it
			d.Objects = left.Objects
		}
	default:
		if d.Period.IsInt64() {
			s.addFigures(&d, geom.Topology{})
		}
	}
	return d, nil
}

// addShape adds the bounds and the symmetry of the given generation.
func (s *study) addShape(d *Description, grid geom.Topology) {
	if len(s.cells) == 0 {
		return
	}
	d.Bounds = s.placed(s.cells.Bounds())
	if symmetry, ok := measure.Symmetry(s.recogniser, grid, s.cells); ok {
		d.Symmetry = symmetry.String()
	}
}

// placed returns a rectangle of the study's cells in the pattern's coordinates.
func (s *study) placed(r image.Rectangle) *life.Rect {
	x, y := pattern.Plus(s.pattern.X, r.Min.X), pattern.Plus(s.pattern.Y, r.Min.Y)
	return &life.Rect{X: x, Y: y, Width: number(r.Dx()), Height: number(r.Dy())}
}

func (s *study) addOutput(d *Description) {
	counts, isWhole := s.classifier.Output(s.Growth)
	d.Emits = s.named(counts)
	switch {
	case s.Growth.Parting:
	case s.Growth.Move == image.Point{}:
		d.Class = Gun
	case len(counts) == 0 && !isWhole:
		d.Class = Wickstretcher
	default:
		d.Class = Puffer
	}
}

// addFigures adds what comes of going through the phases of an object, if that is quick enough, and returns it.
func (s *study) addFigures(d *Description, grid geom.Topology) (measure.Figures, bool) {
	f, ok := measure.Period(s.recogniser, grid, s.cells, int(d.Period.Int64()))
	if !ok {
		if d.Kind == Oscillator {
			d.Bounds = nil
		}
		return f, false
	}
	d.MinPopulation, d.MaxPopulation = number(f.MinPopulation), number(f.MaxPopulation)
	d.Mod = number(f.Mod)
	d.Heat = new(big.Rat).SetFrac(number(f.Changes), d.Period)
	if d.Kind != Spaceship {
		d.Bounds = s.placed(f.Bounds)
		d.Rotor, d.Stator = number(f.Rotor), number(f.Stator)
		d.Volatility = big.NewRat(int64(f.Rotor), int64(f.Rotor+f.Stator))
	}

	own := s.recogniser.Rule
	d.IsotropicRules = s.ruleRange(own.IsotropicRange(f.Met))
	d.Rules = d.IsotropicRules
	if _, isCounts := own.Counts(); isCounts {
		d.Rules = s.ruleRange(own.CountsRange(f.Met))
	}
	return f, true
}

// ruleRange gives two rules the bounded grid that the pattern's own names, if any.
func (s *study) ruleRange(least, most rule.Rule) *RuleRange {
	onGrid := func(r rule.Rule) life.Rule {
		d := s.pattern
		d.Rule = r
		return hide(d).Rule()
	}
	return &RuleRange{Min: onGrid(least), Max: onGrid(most)}
}
