package answer

import (
	"math/big"

	"github.com/vida-life/vida/object"
)

// A Description is an Identity with the pattern's measures, and what comes of it. What does not apply is null.
type Description struct {
	Identity
	Bounds           *Rect     `json:"bounds"`
	Symmetry         *string   `json:"symmetry"`
	Mod              *string   `json:"mod"`
	Heat             *float64  `json:"heat"`
	Volatility       *float64  `json:"volatility"`
	Rotor            *string   `json:"rotor"`
	Stator           *string   `json:"stator"`
	MinRule          *string   `json:"min_rule"`
	MaxRule          *string   `json:"max_rule"`
	MinIsotropicRule *string   `json:"min_isotropic_rule"`
	MaxIsotropicRule *string   `json:"max_isotropic_rule"`
	Class            *string   `json:"class"`
	Emits            []Count   `json:"emits"`
	Objects          []Count   `json:"objects"`
	Becomes          *Identity `json:"becomes"`
}

// NewDescription describes the result of object.Describe.
func NewDescription(d object.Description) Description {
	shape := Description{
		Identity: NewIdentity(d.Info),
		Symmetry: orNull(d.Symmetry),
		Mod:      orNull(decimal(d.Mod)),
		Heat:     nearest(d.Heat), Volatility: nearest(d.Volatility),
		Rotor: orNull(decimal(d.Rotor)), Stator: orNull(decimal(d.Stator)),
		Class: orNull(string(d.Class)),
	}
	shape.MinRule, shape.MaxRule = ends(d.Rules)
	shape.MinIsotropicRule, shape.MaxIsotropicRule = ends(d.IsotropicRules)
	if d.Bounds != nil {
		shape.Bounds = new(NewRect(*d.Bounds))
	}
	if d.Kind == object.LinearGrowth {
		shape.Emits = newCounts(d.Emits)
	}
	if d.Objects != nil {
		shape.Objects = newCounts(d.Objects)
	}
	if d.Becomes != nil {
		shape.Becomes = new(NewIdentity(*d.Becomes))
	}
	return shape
}

// nearest returns a fraction as a JSON number, and nil as null.
func nearest(r *big.Rat) *float64 {
	if r == nil {
		return nil
	}
	f, _ := r.Float64()
	return &f
}

func ends(r *object.RuleRange) (least, most *string) {
	if r == nil {
		return nil, nil
	}
	return new(r.Min.String()), new(r.Max.String())
}
