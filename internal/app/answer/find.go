package answer

import (
	"math/big"

	"github.com/vida-life/vida/find"
)

// A Find is the result of a search for a pattern that recurs. What does not apply is left out.
type Find struct {
	// Word is "found", "none" or "unknown".
	Word       string `json:"verdict"`
	Population string `json:"population,omitempty"`
	Apgcode    string `json:"apgcode,omitempty"`
	Name       string `json:"name,omitempty"`
	Optimal    *bool  `json:"optimal,omitempty"`
	// Count is the patterns that were counted, or the objects that were listed.
	Count string `json:"count,omitempty"`
	// Partial is the longest partial ship, as RLE.
	Partial string `json:"partial,omitempty"`
}

// NewFind describes a result, which may be that of a search for the least population.
func NewFind(r find.Result, isLeast bool) Find {
	f := Find{Word: r.Verdict.String(), Apgcode: r.Apgcode, Name: r.Name}
	if r.Pattern != nil {
		f.Population = r.Pattern.Population().String()
	}
	if isLeast && r.Verdict == find.Found {
		f.Optimal = &r.Optimal
	}
	if r.Longest != nil {
		f.Partial = r.Longest.String()
	}
	return f
}

// NewFindCount describes the result of find.Count.
func NewFindCount(n *big.Int) Find {
	verdict := find.Found
	if n.Sign() == 0 {
		verdict = find.None
	}
	return Find{Word: verdict.String(), Count: n.String()}
}
