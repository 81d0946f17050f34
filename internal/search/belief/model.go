package belief

import (
	"math"
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/prior"
	"github.com/vida-life/vida/internal/simd/messages"
)

// A Model is a rule and a prior, as a weight for each of the 512 states of a cell's neighbourhood.
type Model struct {
	alone *messages.Weights  // apart from the model, so that Go aligns it to a cache line
	given []messages.Weights // by the nine children, or nil
}

// ModelBytes is the most memory that a model takes.
const ModelBytes = float64((rule.Full + 2) * unsafe.Sizeof(messages.Weights{}))

// deepest is how far a weight's logarithm may lie below the largest in its table.
// Any further, and products become subnormal, which is slow. Much less would hide what the prior knows.
const deepest = 16

// NewModel returns the model of a rule, with a prior raised to a power. At 0, all parents are alike.
func NewModel(r rule.Rule, p *prior.Prior, power float64) *Model {
	m := &Model{alone: new(messages.Weights)}
	weigh(m.alone, r, &p.Alone, power)
	if p.Given != nil {
		m.given = make([]messages.Weights, len(p.Given))
		for children := range m.given {
			weigh(&m.given[children], r, &p.Given[children], power)
		}
	}
	return m
}

func weigh(w *messages.Weights, r rule.Rule, table *prior.Table, power float64) {
	largest := slices.Max(table[:])
	for cells, logarithm := range table {
		weight := float32(math.Exp(max(power*float64(logarithm-largest), -deepest)))
		if r.Next(cells) {
			weight = -weight
		}
		*w.Of(cells) = weight
	}
}
