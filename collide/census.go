package collide

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/ash/outcome"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/object"
)

// A censusTaker says what scenes leave, on one goroutine.
type censusTaker struct {
	*outcome.Runner
	rule rule.Rule
	// names has those of the objects that were met. Under another rule than Conway's, finding one takes a run.
	names map[string]string
	memo  memo
}

func newCensusTaker(m *meter.Meter, r rule.Rule) *censusTaker {
	return &censusTaker{Runner: outcome.NewRunner(m, r), rule: r, names: map[string]string{}}
}

// count returns some objects as in an [object.Ash].
func (t *censusTaker) count(remains classify.Remains) (objects []object.Count) {
	const maxNames = 1 << 12 // more would mostly be of objects that never come again
	if len(t.names) > maxNames {
		clear(t.names)
	}
	for code, count := range remains.Counts(t.Meter) {
		name, isKnown := t.names[code]
		if !isKnown {
			name = names.OfObject(code, t.rule)
			t.names[code] = name
		}
		objects = append(objects, object.Count{Apgcode: code, Name: name, Count: count})
	}
	slices.SortFunc(objects, commonestFirst)
	return objects
}

func commonestFirst(a, b object.Count) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
}

// total returns the number of objects.
func total(objects []object.Count) (n int64) {
	for _, c := range objects {
		n += c.Count
	}
	return n
}

func number(n int) *big.Int { return big.NewInt(int64(n)) }
