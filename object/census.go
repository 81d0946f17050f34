package object

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/life"
)

// A Count is how many there are of one object.
type Count struct {
	Apgcode string
	// Name is the common name, if the object has one and the rule is Conway's.
	Name  string
	Count int64
}

func commonestFirst(a, b Count) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
}

// Ash is what a pattern leaves once it has settled.
type Ash struct {
	// Lifespan is the first generation, counted from the pattern as it was given,
	// from which there is nothing but the objects, and no two of them ever meet.
	Lifespan *big.Int
	// Population is that of the same generation.
	Population *big.Int
	// Objects has the commonest first. Ships that escape are among them.
	Objects []Count
}

// Contains reports whether the ash has all the wanted objects, each at least as often as its Count says.
// Objects are told by their apgcodes. A nil Ash, as of a collision that does not settle, contains nothing.
func (a *Ash) Contains(wanted ...Count) bool {
	if a == nil {
		return false
	}
	lacking := map[string]int64{}
	for _, c := range wanted {
		lacking[c.Apgcode] += c.Count
	}
	for _, c := range a.Objects {
		lacking[c.Apgcode] -= c.Count
	}
	return !slices.ContainsFunc(wanted, func(c Count) bool { return lacking[c.Apgcode] > 0 })
}

// Census runs a pattern until it has settled, and counts what is left. Objects that merely stand
// close, as in a bi-block or a traffic light, count apart. Opts may be nil.
//
// For a pattern that grows for ever, the error wraps [ErrUnsettled].
func Census(ctx context.Context, p *life.Pattern, opts *Options) (Ash, error) {
	var left Ash
	err := study(ctx, p, opts, func(lab *ash.Lab, fate ash.Fate) error {
		if fate.Growth != nil {
			return growsForEver(fate.Growth)
		}
		counts := map[string]int64{}
		population := ash.Population(fate.Bodies, fate.Lifespan-fate.Generation)
		if fate.Giant != nil {
			bodies, giants, err := lab.Parts(fate.Giant, opts.work(ctx))
			if err != nil {
				return err
			}
			for _, giant := range giants {
				counts[giant.Code()]++
			}
			fate.Bodies, population = bodies, fate.Giant.Population
		}
		for _, b := range lab.Objects(nil, fate.Bodies) {
			counts[lab.Code(b.Cycle)]++
		}
		for code, count := range counts {
			const namingWork = 1000 // in rough nanoseconds
			lab.Spend(namingWork + len(code))
			left.Objects = append(left.Objects, Count{code, nameOf(code, ruleOf(p)), count})
		}
		slices.SortFunc(left.Objects, commonestFirst)
		left.Lifespan, left.Population = number(fate.Lifespan), number(population)
		return nil
	})
	if err != nil {
		return Ash{}, err
	}
	return left, nil
}

func growsForEver(g *ash.Growth) error {
	gain := big.NewRat(int64(g.Gain), int64(g.Generations)).RatString()
	return fmt.Errorf("%w: it grows steadily, with period %d, by %s cells a generation", ErrUnsettled, g.Period, gain)
}
