package life

import (
	"fmt"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Rule says how cells change, and may name a bounded grid. The zero Rule is
// Conway's, B3/S23. Rules can be compared with ==.
type Rule struct {
	change rule.Rule // the neighbourhoods at which it differs from Conway's
	bounds geom.Topology
}

func newRule(r rule.Rule, b geom.Topology) Rule { return Rule{Rule{change: r}.table(), b} }

func (r Rule) table() rule.Rule {
	for i, conway := range rule.Life() {
		r.change[i] ^= conway
	}
	return r.change
}

// ParseRule reads a two-state rule by a well-known name, such as HighLife, or in
// any of Golly's notations: B36/S23, 23/36, hexagonal (B2/S34H), von Neumann
// (B2/S013V), isotropic (B3/S2-i34q), Wolfram's (W110) or MAP. The suffix History
// or Super changes nothing. The rule may end in a bounded grid, such as :P30,20 for
// a box, :T30,20 for a torus, :K30*,20, :C30,20 or :S30.
func ParseRule(s string) (Rule, error) {
	r, b, err := rule.Parse(s)
	if err != nil {
		return Rule{}, err
	}
	return newRule(r, b), nil
}

// MustParseRule is like [ParseRule], but panics if s is not a rule. It serves for rules that a program spells out.
func MustParseRule(s string) Rule {
	r, err := ParseRule(s)
	if err != nil {
		panic("life: MustParseRule: " + err.Error())
	}
	return r
}

// String returns the rule in its shortest form.
func (r Rule) String() string { return r.table().String() + r.bounds.String() }

// MarshalText implements [encoding.TextMarshaler]. The text is that of String.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. It takes any text that [ParseRule] does.
func (r *Rule) UnmarshalText(text []byte) error {
	parsed, err := ParseRule(string(text))
	if err != nil {
		return err
	}
	*r = parsed
	return nil
}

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
