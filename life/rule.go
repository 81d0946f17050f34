package life

import (
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Rule says how cells change, and may name a bounded grid. The zero Rule is
// Conway's, B3/S23. Rules can be compared with ==.
type Rule struct {
	// change has the neighbourhoods at which the rule differs from Conway's, which makes that the zero value.
	change   rule.Rule
	topology geom.Topology
}

func newRule(table rule.Rule, topology geom.Topology) Rule {
	return Rule{change: xorLife(table), topology: topology}
}

func (r Rule) table() rule.Rule { return xorLife(r.change) }

// xorLife takes a truth table to its differences from Conway's, and back.
func xorLife(r rule.Rule) rule.Rule {
	for i, conway := range rule.Life() {
		r[i] ^= conway
	}
	return r
}

// ParseRule reads a two-state rule by a well-known name, such as HighLife, or in
// any of Golly's notations: B36/S23, 23/36, hexagonal (B2/S34H), von Neumann
// (B2/S013V), isotropic (B3/S2-i34q), Wolfram's (W110) or MAP. The suffix History
// or Super changes nothing. The rule may end in a bounded grid, such as :P30,20 for
// a box, :T30,20 for a torus, :K30*,20, :C30,20 or :S30.
func ParseRule(s string) (Rule, error) {
	table, topology, err := rule.Parse(s)
	if err != nil {
		return Rule{}, err
	}
	return newRule(table, topology), nil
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
func (r Rule) String() string { return r.table().String() + r.topology.String() }

// BoundedGrid returns the bounded grid that the rule names, such as "T30,20", or else "".
func (r Rule) BoundedGrid() string { return strings.TrimPrefix(r.topology.String(), ":") }

// GridSize returns the size of the bounded grid that the rule names. A side of 0 has no end, as both have on the plane.
func (r Rule) GridSize() (width, height int) { return r.topology.Width, r.topology.Height }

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
