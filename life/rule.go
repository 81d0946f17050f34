package life

import (
	"fmt"

	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/rule"
)

// A Rule says how cells change, and may name a bounded grid. The zero Rule is
// Conway's, B3/S23. Rules can be compared with ==.
type Rule struct {
	change rule.Rule // the counts at which it differs from Conway's
	bounds rule.Bounds
}

func newRule(r rule.Rule, b rule.Bounds) Rule { return Rule{Rule{change: r}.counts(), b} }

func (r Rule) counts() rule.Rule {
	return rule.Rule{Birth: r.change.Birth ^ rule.Life().Birth, Survival: r.change.Survival ^ rule.Life().Survival}
}

// ParseRule reads a rule such as B36/S23, b36s23, S23/B36, 23/36 or Life. It may
// end in one of Golly's bounded grids: :P30,20 for a box or :T30,20 for a torus.
func ParseRule(s string) (Rule, error) {
	r, b, err := rule.Parse(s)
	if err != nil {
		return Rule{}, err
	}
	return newRule(r, b), nil
}

// String returns the rule in B/S form.
func (r Rule) String() string { return r.counts().String() + r.bounds.String() }

// A World says what lies beyond a pattern's frame. The zero World is the
// bounded grid that the pattern's rule names, or else Plane.
type World int

// The worlds.
const (
	// Plane is infinite, with nothing else alive.
	Plane = World(pattern.Plane)
	// Box is the frame alone. Outside it, cells are dead in every generation.
	Box = World(pattern.Box)
	// Torus is the frame with its opposite edges joined.
	Torus = World(pattern.Torus)
	// Free leaves the cells outside the frame open, in every generation. It serves only to look for parents.
	Free = World(pattern.Free)
)

// String returns the world's name in lower case.
func (w World) String() string {
	names := [...]string{0: "default", Plane: "plane", Box: "box", Torus: "torus", Free: "free"}
	if w < 0 || int(w) >= len(names) {
		return fmt.Sprintf("World(%d)", int(w))
	}
	return names[w]
}
