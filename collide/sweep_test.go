package collide_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func sweep(t *testing.T, ship, target string, opts collide.SweepOptions) (collisions []collide.Collision) {
	t.Helper()
	plan, err := collide.PlanSweep(t.Context(), named(ship), named(target), &opts)
	if err != nil {
		t.Fatal(err)
	}
	for c, err := range plan.Run(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		collisions = append(collisions, c)
	}
	return collisions
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds, and far longer under the race detector")
	}
}

var conway = rule.Life()

// firstContact runs some parts together and apart. It returns the first generation that differs, or 0 if none does
// within a limit, and the scene of the generation before.
func firstContact(limit int, parts ...plane) (generation int, last plane) {
	parts = slices.Clone(parts)
	for now := 1; now <= limit; now++ {
		last = union(parts...)
		for i := range parts {
			parts[i] = parts[i].step(&conway)
		}
		if last.step(&conway) != union(parts...) {
			return now, last
		}
	}
	return 0, last
}

// comeFromAfar reports whether some objects, whose periods divide 4, have had no contact up to now.
func comeFromAfar(parts ...plane) bool {
	const periods = 12
	earlier := make([]plane, len(parts))
	for i, p := range parts {
		cells := p.cells()
		move := p.step(&conway).step(&conway).step(&conway).step(&conway).cells()[0].Sub(cells[0])
		earlier[i] = planeOf(cells, move.Mul(-periods))
	}
	generation, _ := firstContact(4*periods, earlier...)
	return generation == 0
}

// compareCollisions holds a sweep to the last generations before contact that brute force has found.
func compareCollisions(t *testing.T, collisions []collide.Collision, want map[plane]bool) {
	t.Helper()
	if len(want) == 0 {
		t.Fatal("brute force has found nothing")
	}
	for _, c := range collisions {
		size := c.Scene.Bounds()
		last := planeOf(cellsOf(c.Scene), image.Pt(int(-size.Width.Int64()/2), int(-size.Height.Int64()/2)))
		for range c.Contact.Generation.Int64() - 1 {
			last = last.step(&conway)
		}
		key := canonical(last)
		if isMissing, isWanted := want[key]; !isMissing {
			t.Fatalf("this should not be listed, or not twice (%v):\n%v", isWanted, c.Scene)
		}
		want[key] = false
	}
	for last, isMissing := range want {
		if isMissing {
			t.Fatalf("of %d, %d are listed, and not %v", len(want), len(collisions), last.cells())
		}
	}
}

// addThirds adds each collision of a pair, which is about to touch or has a neighbour in common, and one of some more
// objects. The first contact is in the next generation, and the third makes its own within by more.
func addThirds(want map[plane]bool, a, b plane, thirds []plane, by int) {
	// A third object must be near the pair's common neighbours, or else able to come near the pair in time.
	pair := union(a, b)
	reach := a.around().and(b.around()).around()
	if generation, _ := firstContact(1, a, b); generation == 1 {
		reach = pair.around().around()
		for now, i := pair, 0; i < by; i++ {
			now = now.step(&conway)
			reach = union(reach, now.around().around()).around()
		}
	}
	for i := range thirds {
		if c := &thirds[i]; !c.overlaps(&reach) || c.overlaps(&pair) {
			continue
		}
		if joins, _ := firstContact(1+by, pair, thirds[i]); joins == 0 {
			continue
		}
		if first, _ := firstContact(1, a, b, thirds[i]); first == 1 && comeFromAfar(a, b, thirds[i]) {
			want[canonical(union(pair, thirds[i]))] = true
		}
	}
}

func TestTwoShipsAgreeWithBruteForce(t *testing.T) {
	skipIfShort(t)
	gliders := variantsOf(named("glider"), &conway)
	for name, by := range map[string]int{"glider": 2, "blinker": 1} {
		variants := variantsOf(named(name), &conway)
		near, far := image.Rect(-4, -4, 5, 5), image.Rect(-9-by, -9-by, 10+by, 10+by)
		want := map[plane]bool{}
		for _, pairing := range [2][2][][]image.Point{{variants, gliders}, {gliders, variants}} {
			thirds := placementsOf(pairing[1], far)
			seen := map[plane]bool{}
			for _, a := range placementsOf(pairing[0], image.Rect(0, 0, 1, 1)) {
				for _, b := range placementsOf(gliders, near) {
					key := canonical(union(a, b))
					if !seen[key] && !a.overlaps(&b) && areAdjacent(a.around(), b) && comeFromAfar(a, b) {
						seen[key] = true
						addThirds(want, a, b, thirds, by)
					}
				}
			}
			if name == "glider" {
				break
			}
		}
		compareCollisions(t, sweep(t, "glider", name, collide.SweepOptions{Ships: 2, By: by}), want)
	}
}

func TestATargetThatDoesNotRecurAgreesWithBruteForce(t *testing.T) {
	skipIfShort(t)
	ships := placementsOf(variantsOf(named("glider"), &conway), image.Rect(-14, -14, 16, 16))
	for name, by := range map[string]int{"herschel": 14, "pi-heptomino": 9, "pre-block": 6} {
		target, want := planeOf(cellsOf(named(name)), image.Point{}), map[plane]bool{}
		for _, ship := range ships {
			if generation, last := firstContact(by, target, ship); generation > 0 && !areAdjacent(target, ship) {
				want[canonical(last)] = true
			}
		}
		compareCollisions(t, sweep(t, "glider", name, collide.SweepOptions{By: by}), want)
	}
}

// Each ship makes contact in the first step, and one of them would by itself with the target, or else the target
// changes what the two do.
func TestTwoShipsAtATargetThatDoesNotRecurAgreeWithBruteForce(t *testing.T) {
	skipIfShort(t)
	const name = "obo!"
	touch := func(parts ...plane) bool {
		generation, _ := firstContact(1, parts...)
		return generation == 1
	}
	target, want := planeOf(cellsOf(named(name)), image.Point{}), map[plane]bool{}
	ships := placementsOf(variantsOf(named("glider"), &conway), image.Rect(-9, -9, 10, 8))
	ships = slices.DeleteFunc(ships, func(ship plane) bool { return areAdjacent(target, ship) })
	for _, a := range ships {
		if !areAdjacent(target.around(), a) {
			continue
		}
		pair := union(target, a)
		near, taken, hits := pair.around().around(), pair.around(), touch(target, a)
		for i := range ships {
			if b := &ships[i]; b.overlaps(&near) && !b.overlaps(&taken) && touch(pair, *b) && touch(target, a, *b) &&
				(hits || touch(target, union(a, *b)) && touch(union(target, *b), a)) && comeFromAfar(a, *b) {
				want[canonical(union(pair, *b))] = true
			}
		}
	}
	compareCollisions(t, sweep(t, "glider", name, collide.SweepOptions{Ships: 2, By: 1}), want)
}

func TestCollisionsReproduceTheirFigures(t *testing.T) {
	by := 12 // so that many come to the same stage
	if testing.Short() {
		by = 1
	}
	for _, c := range []struct {
		ship, target string
		opts         collide.SweepOptions
	}{
		{"glider", "glider", collide.SweepOptions{Ships: 2, By: by}},
		{"glider", "boat", collide.SweepOptions{Ships: 2, By: 1}},
		{"lwss", "blinker", collide.SweepOptions{Ships: 2, By: 1}},
	} {
		if testing.Short() && c.target != "glider" {
			continue
		}
		collisions := sweep(t, c.ship, c.target, c.opts)
		for i := 0; i < len(collisions); i += len(collisions)/(100*c.opts.By) + 1 {
			got := collisions[i]
			contact, errContact := collide.FirstContact(t.Context(), got.Scene, nil)
			left, errLeft := object.Census(t.Context(), got.Scene, nil)
			isSame := fmt.Sprint(contact, left) == fmt.Sprint(&got.Contact, *got.Ash)
			if errors.Join(errContact, errLeft) != nil || !isSame {
				t.Fatalf("%v gives %v %v, and not %v %v", got.Scene, contact, left, got.Contact, got.Ash)
			}
		}
	}
}

func TestTheOrderOfASweepDoesNotDependOnThreads(t *testing.T) {
	var lists [2][]string
	for i := range lists {
		opts := collide.SweepOptions{Options: collide.Options{Threads: 1 + 2*i}, By: 8}
		for _, c := range sweep(t, "glider", "herschel", opts) {
			lists[i] = append(lists[i], fmt.Sprint(c.Course, c.Scene, c.Ash.Objects))
		}
	}
	if !slices.Equal(lists[0], lists[1]) || len(lists[0]) < 100 {
		t.Errorf("the lists differ, or are short: %d and %d", len(lists[0]), len(lists[1]))
	}
}

func TestShipsThatFlySideBySideWithTheirSparksAdjacent(t *testing.T) {
	skipIfShort(t)
	const scene = "8b3o$7b5o$6b2ob3o$7b2o$2o$2o2$6b5o$6bo4bo$6bo$7bo3bo$9bo!"
	last := func(p *life.Pattern, contact int64) plane {
		before, err := life.Advance(t.Context(), p, big.NewInt(contact-1), nil)
		if err != nil {
			t.Fatal(err)
		}
		return canonical(shapeOf(cellsOf(before), 0))
	}
	want := last(named(scene), 8)
	isWanted := func(c collide.Collision) bool { return last(c.Scene, c.Contact.Generation.Int64()) == want }
	if !slices.ContainsFunc(sweep(t, "mwss", "block", collide.SweepOptions{Ships: 2, By: 3}), isWanted) {
		t.Error("the collision is missing")
	}
}

func TestFilters(t *testing.T) {
	block := []object.Count{{Apgcode: "xs4_33", Count: 1}}
	for _, c := range []struct {
		target string
		filter collide.Filter
		want   int
	}{
		{"glider", collide.Filter{Only: true}, 28},
		{"glider", collide.Filter{Want: block, Only: true}, 6},
		{"eater-1", collide.Filter{Only: true, Survives: true}, 1},
		{"block", collide.Filter{Want: block, Only: true}, 1},
		{"block", collide.Filter{Survives: true}, 0}, // it is only ever moved
	} {
		if got := len(sweep(t, "glider", c.target, collide.SweepOptions{Filter: c.filter})); got != c.want {
			t.Errorf("%s, %+v: %d are kept, and not %d", c.target, c.filter, got, c.want)
		}
	}
}

func TestThreeGlidersMakeAPentadecathlon(t *testing.T) {
	skipIfShort(t)
	filter := collide.Filter{Want: []object.Count{{Apgcode: "xp15_4r4z4r4", Count: 1}}, Only: true}
	if found := sweep(t, "glider", "glider", collide.SweepOptions{Ships: 2, By: 4, Filter: filter}); len(found) != 1 {
		t.Errorf("there are %d syntheses", len(found))
	}
}

func TestASweepStops(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		opts := &collide.SweepOptions{Options: collide.Options{Threads: threads}, Ships: 2}
		plan, err := collide.PlanSweep(t.Context(), named("glider"), named("glider"), opts)
		if err != nil || plan.Size().Scenes < 1e5 || plan.Size().Scenes > 1e6 {
			t.Fatalf("the plan is %v, %v", plan, err)
		}
		for _, err := range plan.Run(t.Context()) {
			if err == nil {
				break
			}
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		for _, err = range plan.Run(ctx) {
			cancel()
		}
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("the sweep ends with %v", err)
		}
	}
}

func TestBadSweepsAreRefused(t *testing.T) {
	for want, opts := range map[string]collide.SweepOptions{
		"SweepOptions.By": {},
		"cannot survive":  {By: 5, Filter: collide.Filter{Survives: true}},
		"1 or 2 ships":    {By: 5, Ships: 3},
		"and not -1":      {By: -1},
	} {
		_, err := collide.PlanSweep(t.Context(), named("glider"), named("herschel"), &opts)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := collide.Sweep(t.Context(), named("glider"), new(life.Pattern), nil); err == nil {
		t.Error("an empty target is swept")
	}
}
