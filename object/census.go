package object

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/life"
)

// A Count is how many there are of one object.
type Count struct {
	Apgcode string
	// Name is the usual one, if [Names] has the object and the rule runs it as Conway's does.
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
	remains, err := s.classifier.Remains(s.Fate, s.work)
	if err != nil {
		return Ash{}, err
	}
	return s.ashOf(remains), nil
}

func (s *study) ashOf(remains classify.Remains) Ash {
	objects := s.named(remains.Counts(s.meter))
	return Ash{Lifespan: number(s.Lifespan), Population: number(remains.Population), Objects: objects}
}

// named returns the counts of some apgcodes with their names, the commonest first.
func (s *study) named(counts map[string]int64) (objects []Count) {
	for code, count := range counts {
		const namingWork = 1000 // in rough nanoseconds
		s.meter.Spend(namingWork + len(code))
		objects = append(objects, Count{code, names.OfObject(code, s.recogniser.Rule), count})
	}
	slices.SortFunc(objects, commonestFirst)
	return objects
}

// Located is what a pattern leaves, and where.
type Located struct {
	Ash
	// Places has, by apgcode, each copy of an object as it is in the generation of the lifespan. Its frame is its
	// bounds, in the pattern's coordinates. The copies are in reading order.
	Places map[string][]*life.Pattern
}

// Locate is [Census], and also says where each object is.
func Locate(ctx context.Context, p *life.Pattern, opts *Options) (Located, error) {
	return studyPattern(ctx, p, opts, func(s *study) (Located, error) {
		remains, err := s.classifier.Remains(s.Fate, s.work)
		if err != nil {
			return Located{}, err
		}
		return Located{s.ashOf(remains), s.places(remains)}, nil
	})
}

func (s *study) places(remains classify.Remains) map[string][]*life.Pattern {
	// bytesPerPlace is for a small pattern, and for what a caller makes of it.
	const bytesPerPlace, placingWork = 600, 1000
	t := s.Lifespan - s.Generation
	copies := map[string][]ash.Cells{}
	for _, b := range remains.Objects {
		code := ash.Code(s.meter, b.Cycle)
		copies[code] = append(copies[code], ash.AppendBody(s.meter, nil, b, t))
	}
	for _, o := range remains.Oversized {
		copies[o.Code()] = append(copies[o.Code()], s.classifier.CellsOf(o, t))
	}

	places := map[string][]*life.Pattern{}
	bytes := ash.BytesPerCell * remains.Population
	for code, list := range copies {
		slices.SortFunc(list, func(a, b ash.Cells) int {
			s.meter.Spend(len(a) + len(b))
			return geom.Compare(a.Bounds().Min, b.Bounds().Min)
		})
		for _, cells := range list {
			s.meter.Spend(placingWork)
			d := ash.ToPattern(s.meter, cells, s.recogniser.Rule)
			d = d.PlacedAt(new(big.Int).Add(d.X, s.pattern.X), new(big.Int).Add(d.Y, s.pattern.Y))
			places[code] = append(places[code], hide(d))
			bytes += bytesPerPlace + int(d.Bytes())
			s.meter.Need(bytes, "the list of places")
		}
	}
	return places
}
