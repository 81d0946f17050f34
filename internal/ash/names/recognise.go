package names

import (
	"context"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A pattern keeps its name under any isotropic rule in which each of its generations is as under Conway's.

// byCode is made once, since a census asks for the name of each of its objects.
var byCode = sync.OnceValue(func() map[string]*Entry {
	entries := All()
	index := make(map[string]*Entry, len(entries))
	for i := range entries {
		index[entries[i].Code] = &entries[i]
	}
	return index
})

// OfObject returns the name of what has an apgcode under a rule, or nothing.
func OfObject(code string, r rule.Rule) (name string) {
	e := byCode()[code]
	switch {
	case e == nil:
		return engineName(code, r)
	case r == rule.Life():
		return e.Name()
	}
	// No object in the table takes more than some milliseconds, so the run needs no limits and cannot fail.
	_ = meter.Run(context.Background(), budget.Unlimited, func(m *meter.Meter) error {
		name = e.nameUnder(m, r, e.Generations)
		return nil
	})
	return name
}

// engineName returns the name that goes with Catagolue's code for linear growth. Such a code holds no cells.
func engineName(code string, r rule.Rule) string {
	switch {
	case r != rule.Life():
	case code == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac":
		return "Block-laying switch engine"
	case code == "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326":
		return "Glider-producing switch engine"
	}
	return ""
}

// maxReactionCells is more than any reaction in the table has. It saves encoding large patterns.
const maxReactionCells = 500

// OfReaction returns the name of some cells that do not recur, however they are turned, or nothing.
func OfReaction(m *meter.Meter, cells ash.Cells, r rule.Rule) string {
	if len(cells) == 0 || len(cells) > maxReactionCells || cells.Side() > maxReactionCells {
		return ""
	}
	for t := range geom.Transforms {
		if e := byCode()[apgcode.Encode(cells, t)]; e != nil {
			// The run covers a period of the ash, or the start of an engine and some of its periods.
			const periods = 4
			return e.nameUnder(m, r, periods*e.Generations+ash.ShortPeriod)
		}
	}
	return ""
}

// nameUnder returns the name, unless the entry differs from itself under Conway's rule within some generations.
func (e *Entry) nameUnder(m *meter.Meter, r rule.Rule, generations int) string {
	if r == rule.Life() {
		return e.Name()
	}
	if ash.CheckRule(r, geom.Topology{}) != nil {
		return ""
	}
	conway, other := ash.NewRecogniser(m, rule.Life()), ash.NewRecogniser(m, r)
	cells := ash.Cells(slices.Collect(e.Cells().Live()))
	for range generations {
		next := conway.Step(cells, nil)
		if !slices.Equal(next, other.Step(cells, nil)) {
			return ""
		}
		cells = next
	}
	return e.Name()
}
