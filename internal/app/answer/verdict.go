package answer

import "github.com/vida-life/vida/parent"

// A Verdict is the result of a search. What does not apply is left out.
type Verdict struct {
	// Word is "found", "none" or "unknown".
	Word string `json:"verdict"`
	// Population is that of the parent.
	Population string `json:"population,omitempty"`
	Optimal    *bool  `json:"optimal,omitempty"`
	LowerBound string `json:"lower_bound,omitempty"`
	Distance   string `json:"distance,omitempty"`
	// Margin comes with "unknown", if there is no parent within it.
	Margin *int `json:"margin,omitempty"`
	// Count is the parents that were counted or listed.
	Count string `json:"count,omitempty"`
	// CoreCells is the cells of the orphan that matter.
	CoreCells string `json:"core_cells,omitempty"`
}

// NewVerdict describes the result of parent.Find. Only a proof is "none": no parent within a margin is "unknown".
func NewVerdict(r parent.Result) Verdict {
	v := Verdict{Word: r.Verdict.String(), Distance: decimal(r.Distance)}
	if r.Verdict == parent.NoneWithinMargin {
		v.Word = parent.Unknown.String()
		v.Margin = &r.Margin
	}
	if r.Parent != nil {
		v.Population = r.Parent.Population().String()
	}
	if r.LowerBound != nil {
		v.Optimal = &r.Optimal
		v.LowerBound = r.LowerBound.String()
	}
	return v
}

// Undecided is the verdict of a search that was cut short.
func Undecided() Verdict { return NewVerdict(parent.Result{}) }

// A Check says whether a proof shows that there is no parent.
type Check struct {
	Verified bool `json:"verified"`
	// World is set if none was given, and the proof is not about the free world.
	World string `json:"world,omitempty"`
}
