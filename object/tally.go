package object

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/vida-life/vida/life"
)

// A Tally is the census of many soups. [Tally.Write] gives the census file that the command reads.
// Encoding/json gives the fields as they are, and like the file it needs a seed that is UTF-8.
type Tally struct {
	Seed string
	Rule life.Rule
	// Ranges has the soups that were run, in order.
	Ranges []Range
	// Objects has the commonest first.
	Objects []Sighting
	// Unsettled has the soups that never settled, in order. Nothing in them is counted.
	Unsettled []Unsettled
}

// A Sighting is how often an object was seen, and the first soup that has it.
type Sighting struct {
	Apgcode, Name string
	Count, Soup   int64
}

func (s Sighting) count() Count { return Count{s.Apgcode, s.Name, s.Count} }

// Unsettled is a soup that never settled.
type Unsettled struct {
	Soup int64
	// Period is that of its engine, if it grows steadily as a switch engine does. Otherwise it is 0.
	Period int64
}

// Soups returns the number of soups that were run.
func (t *Tally) Soups() int64 { return soupsIn(t.Ranges) }

func soupsIn(ranges []Range) (n int64) {
	for _, r := range ranges {
		n += r.To - r.From
	}
	return n
}

// Merge returns the tally of the soups of all the given ones.
// They must have the same seed and rule, and no soup in common.
func Merge(tallies ...*Tally) (*Tally, error) {
	if len(tallies) == 0 {
		return nil, errors.New("there is nothing to merge")
	}
	if slices.Contains(tallies, nil) {
		return nil, errors.New("a tally to merge is nil")
	}
	total := newLedger(tallies[0].Seed, tallies[0].Rule)
	for _, t := range tallies {
		if err := total.merge(t); err != nil {
			return nil, err
		}
	}
	return total.tally(), nil
}

// A ledger is a tally that is being added to.
type ledger struct {
	seed      string
	rule      life.Rule
	ranges    []Range
	objects   map[string]*Sighting
	unsettled []Unsettled
}

func newLedger(seed string, r life.Rule) *ledger {
	return &ledger{seed: seed, rule: r, objects: map[string]*Sighting{}}
}

func (l *ledger) add(code string, count, soup int64) {
	s := l.objects[code]
	if s == nil {
		s = &Sighting{Apgcode: code, Soup: soup}
		l.objects[code] = s
	}
	s.Count += count
	s.Soup = min(s.Soup, soup)
}

func (l *ledger) merge(t *Tally) error {
	switch {
	case t.Seed != l.seed:
		return fmt.Errorf("the seeds differ: %.60q and %.60q", l.seed, t.Seed)
	case t.Rule != l.rule:
		return fmt.Errorf("the rules differ: %v and %v", l.rule, t.Rule)
	}
	ranges, err := joinRanges(slices.Concat(l.ranges, t.Ranges))
	if err != nil {
		return err
	}
	l.ranges = ranges
	l.unsettled = append(l.unsettled, t.Unsettled...)
	for _, s := range t.Objects {
		l.add(s.Apgcode, s.Count, s.Soup)
	}
	return nil
}

// joinRanges puts ranges in order, and makes one of those that follow each other. None may overlap.
func joinRanges(all []Range) (joined []Range, err error) {
	slices.SortFunc(all, func(a, b Range) int { return cmp.Compare(a.From, b.From) })
	for _, r := range all {
		switch last := len(joined) - 1; {
		case r.From < 0 || r.To <= r.From:
			return nil, fmt.Errorf("%v is no range", r)
		case last < 0 || r.From > joined[last].To:
			joined = append(joined, r)
		case r.From == joined[last].To:
			joined[last].To = r.To
		default:
			twice := Range{r.From, min(r.To, joined[last].To)}
			return nil, fmt.Errorf("the censuses overlap: %v would count twice", twice)
		}
	}
	return joined, nil
}

func (l *ledger) tally() *Tally {
	t := &Tally{Seed: l.seed, Rule: l.rule, Ranges: slices.Clone(l.ranges), Unsettled: slices.Clone(l.unsettled)}
	r := openRule(l.rule).Rule
	for code, s := range l.objects {
		t.Objects = append(t.Objects, Sighting{code, nameOf(code, r), s.Count, s.Soup})
	}
	slices.SortFunc(t.Objects, func(a, b Sighting) int { return commonestFirst(a.count(), b.count()) })
	slices.SortFunc(t.Unsettled, func(a, b Unsettled) int { return cmp.Compare(a.Soup, b.Soup) })
	return t
}
