package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func (a *app) identify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "identify [PATTERN]",
		Short: "Say what a pattern is",
		Long: `Say what a pattern is: a still life, an oscillator or a spaceship, with its period, speed,
apgcode, name, heat, symmetry and the rules that it works in; a gun or a puffer, with what
it emits; or that it dies, or settles later, and into what.

On a torus or in a box, each pattern dies or comes to recur in place.

Exit code 3 means that this was not clear after some seconds of work. --timeout gives it more.`,
		Example: "  vida identify glider\n  vida identify --json gosper-gun\n  vida identify --rule B3/S23:T8,8 glider",
	}
	world := addWorld(cmd, theRulesWorld)
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	solve := func(ctx context.Context, a *app, p *life.Pattern) error {
		d, err := object.Describe(ctx, p, world.get(), a.objectOptions())
		if err != nil {
			return err
		}
		var t table
		t.addIdentity(d)
		t.addFigures(d)
		return a.answer(t.String(), answer.NewDescription(d))
	}
	return a.taskCommand(cmd, task{solve: onPattern(solve)})
}

// addIdentity adds what a pattern is, and what comes of it.
func (t *table) addIdentity(d object.Description) {
	t.fact("kind", string(d.Kind))
	t.fact("class", string(d.Class))
	t.fact("name", d.Name)
	t.fact("apgcode", d.Apgcode)
	t.fact("period", decimal(d.Period))
	if d.Speed != "" {
		t.fact("moves", fmt.Sprintf("(%v,%v)", d.DX, d.DY))
		t.fact("speed", d.Speed)
	}
	t.fact("population", populationRange(d.Info))
	t.fact("lifespan", decimal(d.Lifespan))
	if d.Growth != nil {
		t.fact("growth", d.Growth.RatString()+" cells a generation")
	}
	if len(d.Emits) > 0 {
		t.fact("emits", describeObjects(d.Emits)+" in a period")
	}
	switch b := d.Becomes; {
	case len(d.Objects) > 0:
		t.fact("into", describeObjects(d.Objects))
	case b != nil && b.MinPopulation != nil:
		t.fact("into", fmt.Sprintf("%s of period %v, with %s cells", b.Kind, b.Period, populationRange(*b)))
	case b != nil:
		t.fact("into", fmt.Sprintf("%s of period %v", b.Kind, b.Period))
	}
}

// addFigures adds the measures of a pattern.
func (t *table) addFigures(d object.Description) {
	if b := d.Bounds; b != nil {
		t.fact("bounds", fmt.Sprintf("%v x %v at (%v,%v)", b.Width, b.Height, b.X, b.Y))
	}
	t.fact("symmetry", d.Symmetry)
	t.fact("mod", decimal(d.Mod))
	t.fact("heat", twoPlaces(d.Heat))
	t.fact("volatility", twoPlaces(d.Volatility))
	t.fact("rotor", decimal(d.Rotor))
	t.fact("stator", decimal(d.Stator))
	if d.Rules != nil {
		t.fact("rules", fmt.Sprintf("%v to %v", d.Rules.Min, d.Rules.Max))
		if *d.IsotropicRules != *d.Rules {
			t.fact("isotropic", fmt.Sprintf("%v to %v", d.IsotropicRules.Min, d.IsotropicRules.Max))
		}
	}
}

func populationRange(info object.Info) string {
	population := decimal(info.MinPopulation)
	if population != decimal(info.MaxPopulation) {
		population += " to " + decimal(info.MaxPopulation)
	}
	return population
}

// describeObjects returns a list such as "2 Block, 1 Glider", or "nothing".
func describeObjects(objects []object.Count) string {
	var names []string
	for _, o := range objects {
		names = append(names, strconv.FormatInt(o.Count, 10)+" "+cmp.Or(o.Name, o.Apgcode))
	}
	return cmp.Or(strings.Join(names, ", "), "nothing")
}

// twoPlaces returns a fraction to two decimal places, and nil as nothing.
func twoPlaces(r *big.Rat) string {
	if r == nil {
		return ""
	}
	return r.FloatString(2)
}

// decimal returns a number as text, and nil as nothing.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}
