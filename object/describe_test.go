package object_test

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func describe(t *testing.T, text string, world life.World) object.Description {
	t.Helper()
	d, err := object.Describe(t.Context(), read(t, text), world, nil)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func TestTheFiguresOfWellKnownObjects(t *testing.T) {
	// The bounds, the symmetry, mod, heat, volatility, rotor and stator.
	for name, want := range map[string]string{
		"block":          "2x2 D8 1 0/1 0/1 0 4",
		"blinker":        "3x3 D4+ 1 4/1 4/5 4 1",
		"beacon":         `4x4 D4x 2 2/1 1/4 2 6`,
		"toad":           "4x4 C2 2 8/1 4/5 8 2",
		"pulsar":         "15x15 D8 3 128/3 8/11 64 24",
		"pentadecathlon": "9x16 D4+ 15 112/5 1/1 80 0",
		"glider":         "3x3 C1 2 4/1 <nil> <nil> <nil>",
		"lwss":           "5x4 C1 2 11/1 <nil> <nil> <nil>",
		"pi-heptomino":   "3x3 D2| <nil> <nil> <nil> <nil> <nil>",
	} {
		d := describe(t, name, 0)
		fraction := func(r *big.Rat) any {
			if r == nil {
				return nil
			}
			return r
		}
		got := fmt.Sprintf("%vx%v %s %v %v %v %v %v", d.Bounds.Width, d.Bounds.Height, d.Symmetry,
			d.Mod, fraction(d.Heat), fraction(d.Volatility), d.Rotor, d.Stator)
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// A rule that differs from Life in one shape of neighbourhood runs an object the same just if it is within the range.
func TestRuleRangesAreExact(t *testing.T) {
	table := func(r life.Rule) rule.Rule {
		return pattern.Open((*pattern.Opaque)(new(life.Pattern).WithRule(r))).Rule
	}
	for _, name := range []string{"glider", "toad", "eater-1"} {
		d := describe(t, name, 0)
		cells := pattern.Open((*pattern.Opaque)(read(t, name))).Cells
		cells = cells.Crop(cells.Rect().Inset(-4))
		behavesTheSame := func(r rule.Rule) bool {
			for n := 1; n <= int(d.Period.Int64()); n++ {
				if !oracle.Run(cells, r, false, n).Equal(oracle.Run(cells, rule.Life(), false, n)) {
					return false
				}
			}
			return true
		}
		least, most := table(d.IsotropicRules.Min), table(d.IsotropicRules.Max)
		for shape := 1; shape <= rule.Full; shape++ {
			other := rule.Life()
			for turn := range geom.Transforms {
				other.Set(rule.Turned(shape, turn), !rule.Life().Next(shape))
			}
			if isFree := least.Next(shape) != most.Next(shape); isFree != behavesTheSame(other) {
				t.Fatalf("%s: %v is wrong about %v", name, *d.IsotropicRules, other)
			}
		}
		if !behavesTheSame(table(d.Rules.Min)) || !behavesTheSame(table(d.Rules.Max)) {
			t.Errorf("%s does not work in %v", name, *d.Rules)
		}
	}
	if got := fmt.Sprint(*describe(t, "glider", 0).Rules); got != "{B3/S23 B3678/S0235678}" {
		t.Errorf("the glider works in %s", got)
	}
}

func TestWhatComesOfAPattern(t *testing.T) {
	for name, want := range map[string]string{
		"gosper-gun":              "gun [{xq4_153 Glider 1}] []",
		"space-rake":              "puffer [{xq4_153 Glider 1}] []",
		"blinker-puffer-1":        "puffer [{xp2_7 Blinker 1}] []",
		"10-cell-infinite-growth": "puffer [{xs4_33 Block 8}] []",
		"tubstretcher":            "wickstretcher [] []",
		"t-tetromino":             " [] [{xp2_7 Blinker 4}]",
	} {
		d := describe(t, name, 0)
		if got := fmt.Sprintf("%s %v %v", d.Class, d.Emits, d.Objects); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// loopOf runs a grid until it recurs. It returns its generations, and the first of them that recurs.
func loopOf(g *grid.Grid, r rule.Rule, shape geom.Topology) (generations []*grid.Grid, lifespan int) {
	seen := map[string]int{}
	for ; ; g = oracle.StepOn(g, r, shape) {
		if lifespan, ok := seen[g.String()]; ok {
			return generations, lifespan
		}
		seen[g.String()] = len(generations)
		generations = append(generations, g)
	}
}

func TestBoundedGridsMatchTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := oracle.DrawTopology(t, 7, 7)
		r := rapid.SampledFrom([]string{"B3/S23", "B36/S125", "B3/S2-i34q"}).Draw(t, "rule")
		d := pattern.New(oracle.DrawSoup(t, shape.Width, shape.Height))
		d.Rule, _, _ = rule.Parse(r)
		loop, lifespan := loopOf(d.Cells, d.Rule, shape)
		loop = loop[lifespan:]

		d.Topology = shape
		d.X, d.Y = d.DefaultPlace()
		describe := func(d pattern.Data) object.Description {
			got, err := object.Describe(context.Background(), (*life.Pattern)(pattern.Hide(d)), 0, nil)
			if err != nil {
				t.Fatal(err)
			}
			return got
		}
		switch got := describe(d); {
		case loop[0].Population() == 0:
			if got.Kind != object.Dies || got.Lifespan.Int64() != int64(lifespan) {
				t.Fatalf("got %v, but it dies at %d", got.Info, lifespan)
			}
			return
		case lifespan > 0 && fmt.Sprint(got.Lifespan, got.Becomes.Period) != fmt.Sprint(lifespan, len(loop)):
			t.Fatalf("got %v and %v, but it has period %d from %d", got.Info, got.Becomes, len(loop), lifespan)
		}

		changes, rotor := 0, map[image.Point]bool{}
		for i, g := range loop {
			next := loop[(i+1)%len(loop)]
			differs := func(x, y int) bool { return g.Get(x, y) != next.Get(x, y) }
			for p := range grid.FromFunc(g.W, g.H, differs).Live() {
				changes++
				rotor[p] = true
			}
		}
		d.Cells = loop[0]
		got, want := describe(d), fmt.Sprint(len(loop), big.NewRat(int64(changes), int64(len(loop))), len(rotor))
		if fmt.Sprint(got.Period, got.Heat, got.Rotor) != want {
			t.Fatalf("got period %v, heat %v and rotor %v; want %s", got.Period, got.Heat, got.Rotor, want)
		}
		for _, end := range []life.Rule{got.IsotropicRules.Min, got.IsotropicRules.Max, got.Rules.Max} {
			other, _, _ := rule.Parse(end.String())
			for i, g := range loop {
				if !oracle.StepOn(g, other, shape).Equal(loop[(i+1)%len(loop)]) {
					t.Fatalf("it does not behave the same under %v", end)
				}
			}
		}
	})
}

func TestWorlds(t *testing.T) {
	const glider = "x = 8, y = 8\nbo$2bo$3o!"
	for want, d := range map[string]object.Description{
		"oscillator 32  2":     describe(t, glider, life.Torus),
		"settles <nil>  <nil>": describe(t, glider, life.Box),
		"spaceship 4 Glider 2": describe(t, "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", life.Plane),
		"oscillator 2 Toad 2":  describe(t, "x = 4, y = 2, rule = B3/S23:T100000,100000\nb3o$3o!", 0),
		"oscillator 2  1":      describe(t, "1111\n1111\n0000\n0000", life.Torus),
		"oscillator 40400  2":  describe(t, "x = 3, y = 3, rule = B3/S23:T100,101\nbo$2bo$3o!", 0),
		"still life 1 Block 1": describe(t, "0000\n0110\n0110\n0000", life.Box),
	} {
		if got := fmt.Sprintf("%s %v %s %v", d.Kind, d.Period, d.Name, d.Mod); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	_, err := object.Identify(t.Context(), read(t, "x = 3, y = 1, rule = B3/S23:T0,9\n3o!"), nil)
	if err == nil || !strings.Contains(err.Error(), "a side with no end") {
		t.Errorf("an endless tube gives %v", err)
	}
}

func TestPlacesMakeUpTheSettledPattern(t *testing.T) {
	const herschel = "#CXRLE Pos=-70,900\nx = 3, y = 4\no$3o$obo$2bo!"
	for _, text := range []string{"r-pentomino", "bi-block", "diehard", herschel} {
		p := read(t, text)
		left, err := object.Locate(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		var all []life.Change
		for _, c := range left.Objects {
			if int64(len(left.Places[c.Apgcode])) != c.Count {
				t.Errorf("%s has %d places for %v", text, len(left.Places[c.Apgcode]), c)
			}
			for _, cells := range left.Places[c.Apgcode] {
				all = append(all, life.Change{Add: cells})
				if info, err := object.Identify(t.Context(), cells, nil); err != nil || info.Apgcode != c.Apgcode {
					t.Errorf("%v is no %s: %v", cells, c.Apgcode, err)
				}
			}
		}
		joined, err := life.Edit(t.Context(), nil, all, nil)
		if err != nil || !joined.Equal(later(t, p, left.Lifespan.Int64())) {
			t.Errorf("the places of %s make %v, %v", text, joined, err)
		}
	}
}
