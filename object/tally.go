package object

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/ash/soup"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/life"
)

// A Tally is the census of many soups. [Tally.Write] gives the census file that the command reads.
// Encoding/json gives the fields as they are, and like the file it needs a seed that is UTF-8.
type Tally struct {
	Seed string
	Rule life.Rule
	// Ranges has the soups that were run, in order.
	Ranges []Range
	// Objects has the commonest first. As on Catagolue, it also has the engines of soups that grow, whose codes start
	// with yl or zz_, and under Conway's rule the soups that are a methuselah_, messless_ or megasized_.
	Objects []Sighting
	// Unsettled has the soups that neither settled nor were seen to grow, in order. Nothing in them is counted.
	Unsettled []Unsettled
	// Symmetry is one of [SoupSymmetries]. A tally that has none is of C1, and from before version 2 of the census
	// file, so all its unsettled soups are taken to be stale.
	Symmetry string
	// Samples has, by apgcode, up to ten soups that have each object, in order. They are the first,
	// unless some soups were counted by version 1 of the census file.
	Samples map[string][]int64
}

// A Sighting is how often an object was seen, and the first soup that has it.
type Sighting struct {
	Apgcode, Name string
	Count, Soup   int64
}

func (s Sighting) count() Count { return Count{s.Apgcode, s.Name, s.Count} }

// Unsettled is a soup of which nothing is counted.
type Unsettled struct {
	Soup int64
	// Period is that of its engine, if it is stale and grows steadily. Otherwise it is 0.
	Period int64
	// Stale says that it comes from version 1 of the census file, which left out every soup that grows.
	// A search that resumes the tally runs it again.
	Stale bool
}

// samplesOf returns the sample soups of one of the objects. A tally that was made by hand may have only the first.
func (t *Tally) samplesOf(s Sighting) []int64 {
	return addSamples([]int64{s.Soup}, t.Samples[s.Apgcode]...)
}

// unsettled returns a copy of Unsettled, in which each is stale if the tally has no symmetry.
func (t *Tally) unsettled() []Unsettled {
	list := slices.Clone(t.Unsettled)
	for i := range list {
		list[i].Stale = list[i].Stale || t.Symmetry == ""
	}
	return list
}

// maxSamples is how many soups are kept for each object, as on Catagolue.
const maxSamples = 10

// addSamples adds soups to a list that is in order, and keeps the first.
func addSamples(samples []int64, soups ...int64) []int64 {
	for _, number := range soups {
		if len(samples) == maxSamples && number >= samples[maxSamples-1] {
			continue
		}
		if at, found := slices.BinarySearch(samples, number); !found {
			samples = slices.Insert(samples[:min(len(samples), maxSamples-1)], at, number)
		}
	}
	return samples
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
// They must have the same seed, rule and symmetry, and no soup in common.
func Merge(tallies ...*Tally) (*Tally, error) {
	if len(tallies) == 0 {
		return nil, errors.New("there is nothing to merge")
	}
	if slices.Contains(tallies, nil) {
		return nil, errors.New("a tally to merge is nil")
	}
	symmetry, err := soup.ParseSymmetry(tallies[0].Symmetry)
	if err != nil {
		return nil, err
	}
	total := newLedger(tallies[0].Seed, tallies[0].Rule, symmetry)
	for _, t := range tallies {
		if err := total.merge(t); err != nil {
			return nil, err
		}
	}
	return total.tally(), nil
}

// A ledger is a tally that is being added to.
type ledger struct {
	seed     string
	rule     life.Rule
	table    rule.Rule // the same, as the engines take it
	symmetry *soup.Symmetry
	ranges   []Range
	entries
}

// entries is what some soups have left.
type entries struct {
	objects   map[string]*entry // by apgcode
	unsettled []Unsettled
}

type entry struct {
	count   int64
	samples []int64
}

func newEntries() entries { return entries{objects: map[string]*entry{}} }

func newLedger(seed string, r life.Rule, symmetry *soup.Symmetry) *ledger {
	return &ledger{seed: seed, rule: r, table: openRule(r).Rule, symmetry: symmetry, entries: newEntries()}
}

func (e *entries) add(code string, count int64, soups ...int64) {
	found := e.objects[code]
	if found == nil {
		found = &entry{}
		e.objects[code] = found
	}
	found.count += count
	found.samples = addSamples(found.samples, soups...)
}

func (l *ledger) merge(t *Tally) error {
	symmetry, err := soup.ParseSymmetry(t.Symmetry)
	switch {
	case err != nil:
		return err
	case t.Seed != l.seed:
		return fmt.Errorf("the seeds differ: %.60q and %.60q", l.seed, t.Seed)
	case t.Rule != l.rule:
		return fmt.Errorf("the rules differ: %v and %v", l.rule, t.Rule)
	case symmetry != l.symmetry:
		return fmt.Errorf("the symmetries differ: %s and %s", l.symmetry.Name, symmetry.Name)
	}
	ranges, err := joinRanges(slices.Concat(l.ranges, t.Ranges))
	if err != nil {
		return err
	}
	l.ranges = ranges
	l.unsettled = append(l.unsettled, t.unsettled()...)
	for _, s := range t.Objects {
		l.add(s.Apgcode, s.Count, t.samplesOf(s)...)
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

func (l *ledger) sighting(code string) Sighting {
	e := l.objects[code]
	return Sighting{code, names.OfObject(code, l.table), e.count, e.samples[0]}
}

func (l *ledger) tally() *Tally {
	t := &Tally{
		Seed: l.seed, Rule: l.rule, Symmetry: l.symmetry.Name, Samples: make(map[string][]int64, len(l.objects)),
		Ranges: slices.Clone(l.ranges), Unsettled: slices.Clone(l.unsettled),
	}
	for code, e := range l.objects {
		t.Objects = append(t.Objects, l.sighting(code))
		t.Samples[code] = slices.Clone(e.samples)
	}
	slices.SortFunc(t.Objects, func(a, b Sighting) int { return commonestFirst(a.count(), b.count()) })
	slices.SortFunc(t.Unsettled, func(a, b Unsettled) int { return cmp.Compare(a.Soup, b.Soup) })
	return t
}
