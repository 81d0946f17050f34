package collide_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func catalyse(
	t *testing.T, reaction *life.Pattern, kinds []*life.Pattern, opts collide.CatalystOptions,
) []collide.Catalysis {
	t.Helper()
	plan, err := collide.PlanCatalysts(t.Context(), reaction, kinds, &opts)
	if err != nil {
		t.Fatal(err)
	}
	var results []collide.Catalysis
	for c, err := range plan.Run(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, c)
	}
	slices.SortFunc(results, collide.CompareCatalyses)
	return results
}

// A bruteCatalysis tries sets of catalysts by the definition: it runs the scene, and the scene without each of them.
type bruteCatalysis struct {
	collide.CatalystOptions
	rule     rule.Rule
	reaction plane
	// verdicts has the contacts and the recovery of each scene that is a result.
	verdicts map[plane]string
}

// canStand reports whether some catalysts are intact at the start, and have no effect on each other.
func (b *bruteCatalysis) canStand(set []plane) bool {
	set = slices.Clone(set)
	for generation := range 4 {
		all := union(set...)
		for i, c := range set {
			others := union(slices.Delete(slices.Clone(set), i, i+1)...)
			if areAdjacent(c, others) || generation == 0 && areAdjacent(c, b.reaction) {
				return false
			}
		}
		for i := range set {
			set[i] = set[i].step(&b.rule)
		}
		if all.step(&b.rule) != union(set...) {
			return false
		}
	}
	return true
}

func (b *bruteCatalysis) try(set []plane) {
	start := union(b.reaction, union(set...))
	scene, alone := start, slices.Clone(set)
	without, contacts, absent := make([]plane, len(set)), make([]int, len(set)), make([]int, len(set))
	for i := range set {
		without[i] = union(b.reaction, union(slices.Delete(slices.Clone(set), i, i+1)...))
	}
	stable := 0
	for now := 1; ; now++ {
		scene = scene.step(&b.rule)
		stable++
		for i := range set {
			alone[i] = alone[i].step(&b.rule)
			if contacts[i] == 0 {
				without[i] = without[i].step(&b.rule)
				if scene != union(without[i], alone[i]) || without[i].overlaps(&alone[i]) {
					contacts[i] = now
				}
			}
			absent[i]++
			if scene.and(alone[i].around()) == alone[i] {
				absent[i] = 0
			}
			if absent[i] > max(0, b.MaxAbsent) || contacts[i] == 0 && now == b.By || now > b.By+500+b.MinStable {
				return
			}
			if absent[i] > 0 || contacts[i] == 0 {
				stable = 0
			}
		}
		if stable == b.MinStable {
			if slices.Sort(contacts); contacts[0] <= b.FirstBy {
				b.verdicts[start] = fmt.Sprint(contacts, now-stable+1)
			}
			return
		}
	}
}

// extend tries each set that has some catalysts and more of the rest.
func (b *bruteCatalysis) extend(set, rest []plane) {
	for i := 0; i < len(rest) && len(set) < b.MaxCatalysts; i++ {
		if larger := append(slices.Clip(set), rest[i]); b.canStand(larger) {
			b.try(larger)
			b.extend(larger, rest[i+1:])
		}
	}
}

// compareWithBruteForce returns the number of results.
func compareWithBruteForce(t *testing.T, reaction *life.Pattern, names []string, opts collide.CatalystOptions) int {
	t.Helper()
	b := &bruteCatalysis{opts, tableOf(reaction), planeOf(cellsOf(reaction), image.Point{}), map[plane]string{}}
	// Nothing that is further away at the speed of light can be touched in time.
	reach := b.reaction
	for range opts.By {
		reach = reach.around()
	}
	var kinds []*life.Pattern
	var placements []plane
	for _, name := range names {
		kinds = append(kinds, named(name))
		placements = append(placements, placementsOf(variantsOf(named(name), &b.rule), image.Rect(-18, -18, 18, 18))...)
	}
	b.extend(nil, slices.DeleteFunc(placements, func(p plane) bool {
		return !areAdjacent(union(p, p.step(&b.rule)), reach) || !b.canStand([]plane{p})
	}))

	results := catalyse(t, reaction, kinds, opts)
	for _, c := range results {
		var contacts []int
		whole := b.reaction
		for _, one := range c.Catalysts {
			contacts = append(contacts, one.TouchedAt)
			whole = union(whole, planeOf(cellsOf(one.Pattern), image.Point{}))
		}
		scene := planeOf(cellsOf(c.Scene), image.Point{})
		if got := fmt.Sprint(contacts, c.Recovered); got != b.verdicts[scene] || whole != scene {
			t.Fatalf("%+v: got %s, want %q, for\n%v", opts, got, b.verdicts[scene], c.Scene)
		}
		delete(b.verdicts, scene)
	}
	for scene, verdict := range b.verdicts {
		t.Fatalf("%+v around\n%vmisses %d, such as %v: %s", opts, reaction, len(b.verdicts), scene.cells(), verdict)
	}
	return len(results)
}

func TestCatalystsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	cases := []struct {
		rule     string
		kinds    []string
		most, by int
	}{
		{"B3/S23", []string{"block", "eater-1", "blinker", "toad"}, 1, 9},
		{"B36/S23", []string{"boat", "beacon"}, 1, 7},
		{"B3/S2-i34q", []string{"block", "eater-1"}, 1, 7},
		{"B3/S23", []string{"block"}, 2, 4},
		{"B3/S23", []string{"tub", "blinker"}, 2, 2},
		{"B38/S238", []string{"block"}, 3, 1},
	}
	rounds := 4
	if testing.Short() {
		rounds, cases = 1, cases[1:3]
	}
	for _, c := range cases {
		found := 0
		for range rounds {
			reaction, _ := life.New(4, 3, func(x, y int) life.State { return life.State(max(random.IntN(2), 1-x-y)) })
			opts := collide.CatalystOptions{
				MaxCatalysts: c.most, By: c.by, FirstBy: c.by - random.IntN(c.by)/2,
				MaxAbsent: []int{-1, 3, 8, 12}[random.IntN(4)], MinStable: 1 + random.IntN(4),
			}
			opts.Threads = 1 + random.IntN(2)
			found += compareWithBruteForce(t, reaction.WithRule(life.MustParseRule(c.rule)), c.kinds, opts)
		}
		if found == 0 && rounds > 1 {
			t.Errorf("%v has no results to compare", c)
		}
	}
}

func TestCatalystsThatAreTouchedOnlyTogether(t *testing.T) {
	// A lone cell has no effect on a blinker that it has one neighbour in common with. With two, it gives birth there.
	opts := collide.CatalystOptions{MaxCatalysts: 2, By: 1, FirstBy: 1, MaxAbsent: 10, MinStable: 1}
	if compareWithBruteForce(t, named("o!"), []string{"blinker"}, opts) == 0 {
		t.Error("there are no results")
	}
}

func TestEaterEatsGlider(t *testing.T) {
	glider := named("glider").Translate(big.NewInt(1e15), big.NewInt(-7))
	opts := collide.CatalystOptions{By: 8, Filter: collide.Filter{Only: true, Survives: true}}
	results := catalyse(t, glider, []*life.Pattern{named("eater-1"), named("xs7_178c")}, opts)
	if len(results) != 4 {
		t.Fatalf("there are %d results, and not one for each two generations", len(results))
	}
	for _, c := range results {
		later, err := life.Advance(t.Context(), c.Scene, big.NewInt(30), nil)
		if eater := c.Catalysts[0]; err != nil || !later.Equal(eater.Pattern) || eater.Name != "Eater 1" {
			t.Errorf("%v leaves %v, %v", c.Scene, later, err)
		}
	}
}

func TestOutcomesOfCatalysts(t *testing.T) {
	kinds := []*life.Pattern{named("block"), named("eater-1")}
	results := catalyse(t, named("herschel"), kinds, collide.CatalystOptions{By: 40})
	var outcomes []string
	survivors := 0
	for _, c := range results {
		outcomes = append(outcomes, c.GroupKey())
		left, err := object.Census(t.Context(), c.Scene, nil)
		want := c.Objects
		if c.Survives {
			want = append(slices.Clone(want), object.Count{Apgcode: c.Catalysts[0].Apgcode, Count: 1})
			survivors++
		}
		if err != nil || !left.Contains(want...) || !(&object.Ash{Objects: want}).Contains(left.Objects...) {
			t.Errorf("%v leaves %v, and not %v: %v", c.Scene, left.Objects, want, err)
		}
	}
	groups := slices.Compact(outcomes)
	if len(slices.Compact(slices.Sorted(slices.Values(groups)))) != len(groups) {
		t.Errorf("the groups are not together: %q", groups)
	}
	filter := collide.Filter{Survives: true}
	kept := catalyse(t, named("herschel"), kinds, collide.CatalystOptions{By: 40, Filter: filter})
	if len(kept) != survivors || survivors == 0 || survivors == len(results) {
		t.Errorf("%d of %d survive, and the filter keeps %d", survivors, len(results), len(kept))
	}
}

func TestALargeSearchForCatalystsKnowsItsSizeAndStops(t *testing.T) {
	opts := &collide.CatalystOptions{MaxCatalysts: 3}
	plan, err := collide.PlanCatalysts(t.Context(), named("herschel"), []*life.Pattern{named("eater-1")}, opts)
	if err != nil || plan.Size().Scenes < 1e8 {
		t.Fatalf("the plan is %v, %v", plan, err)
	}
	for first, err := range plan.Run(t.Context()) {
		if err != nil || len(first.Catalysts) > 2 {
			t.Errorf("the first result is %v, %v", first.Scene, err)
		}
		break
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	for _, err = range plan.Run(ctx) {
		continue
	}
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the search ends with %v", err)
	}
}

func TestBadCatalystProblemsAreRefused(t *testing.T) {
	far, _ := named("glider").Union(named("block").Translate(big.NewInt(1e6), big.NewInt(1e6)))
	for want, c := range map[string]struct {
		reaction *life.Pattern
		kind     string
		opts     collide.CatalystOptions
	}{
		"it moves":         {named("herschel"), "glider", collide.CatalystOptions{}},
		"does not recur":   {named("herschel"), "r-pentomino", collide.CatalystOptions{}},
		"has no live cell": {nil, "block", collide.CatalystOptions{}},
		"1 to 3 catalysts": {named("herschel"), "block", collide.CatalystOptions{MaxCatalysts: 4}},
		"5000 generations": {named("herschel"), "block", collide.CatalystOptions{By: 5001}},
		"scene may reach":  {far, "block", collide.CatalystOptions{}},
	} {
		_, err := collide.PlanCatalysts(t.Context(), c.reaction, []*life.Pattern{named(c.kind)}, &c.opts)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
