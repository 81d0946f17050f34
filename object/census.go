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
	return studyPattern(ctx, p, opts, (*study).census)
}

func (s *study) census() (Ash, error) {
	if g := s.Growth; g != nil {
		const text = "%w: it grows steadily, with period %d, by %s cells a generation"
		return Ash{}, fmt.Errorf(text, ErrUnsettled, g.Period, g.Rate().RatString())
	}
	counts := map[string]int64{}
	bodies := s.Bodies
	population := ash.Population(bodies, s.Lifespan-s.Generation)
	if s.Oversized != nil {
		parts, oversized, err := s.classifier.Parts(s.Oversized, s.work)
		if err != nil {
			return Ash{}, err
		}
		for _, o := range oversized {
			counts[o.Code()]++
		}
		bodies = parts
		population = s.Oversized.Population
	}
	for _, b := range s.recogniser.Objects(nil, bodies) {
		counts[ash.Code(s.meter, b.Cycle)]++
	}

	left := Ash{Lifespan: number(s.Lifespan), Population: number(population)}
	for code, count := range counts {
		const namingWork = 1000 // in rough nanoseconds
		s.meter.Spend(namingWork + len(code))
		left.Objects = append(left.Objects, Count{code, nameOf(code, s.recogniser.Rule), count})
	}
	slices.SortFunc(left.Objects, commonestFirst)
	return left, nil
}
