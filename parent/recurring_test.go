package parent_test

import (
	"context"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

const (
	gliderRLE = "bo$2bo$3o!"
	lwssRLE   = "bo2bo$o$o3bo$4o!"
	pulsarRLE = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"
)

func advance(t *testing.T, p *life.Pattern, generations int, world life.World) *life.Pattern {
	t.Helper()
	later, err := life.Advance(t.Context(), p, big.NewInt(int64(generations)), &life.Options{World: world})
	if err != nil {
		t.Fatal(err)
	}
	return later
}

// goBack returns an ancestor, which it has run forward. The memory is too little for a search of many generations.
func goBack(t *testing.T, target *life.Pattern, back int, world life.World) *life.Pattern {
	t.Helper()
	opts := parent.Options{World: world, Back: back, Threads: 1, MaxMemory: 50_000_000}
	ancestor := find(t, target, opts, parent.Found).Parent
	if !sameCells(t, advance(t, ancestor, back, world), target) {
		t.Fatalf("%v does not evolve into %v", ancestor, target)
	}
	return ancestor
}

func sameCells(t *testing.T, p, q *life.Pattern) bool {
	t.Helper()
	extra, err := p.Difference(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return extra.Population().Sign() == 0 && p.Population().Cmp(q.Population()) == 0
}

func TestObjectsGoBackAsThemselvesInEveryWorld(t *testing.T) {
	t.Parallel()
	var objects []*grid.Grid
	for _, text := range []string{
		"2o$2o!", "3o!", "2o$o$3bo$2b2o!", "2bo4bo$2ob4ob2o$2bo4bo!", gliderRLE, lwssRLE, pulsarRLE,
	} {
		objects = append(objects, cellsOf(read(t, text)))
	}
	rapid.Check(t, func(t *rapid.T) {
		const plot, inset = 32, 9 // cells: no object leaves its plot within 12 generations
		world := rapid.SampledFrom([]life.World{life.Plane, life.Free, life.Box, life.Torus}).Draw(t, "world")
		back := rapid.IntRange(1, 12).Draw(t, "back")
		start := grid.New(2*plot, plot)
		var shift image.Point
		if world == life.Torus {
			shift = image.Pt(oracle.DrawSide(t, start.W), oracle.DrawSide(t, start.H))
		}
		for x := range 2 {
			turn := geom.Transform(rapid.IntRange(0, 7).Draw(t, "turn"))
			object := objects[oracle.DrawSide(t, len(objects))-1]
			for p := range object.Live() {
				p = turn.InFrame(p, object.Rect().Size()).Add(image.Pt(x*plot+inset, inset))
				p = p.Add(shift).Mod(start.Rect())
				start.Set(p.X, p.Y, true)
			}
		}
		target := toPattern(oracle.Run(start, rule.Life(), world == life.Torus, back), nil, rule.Life())
		result, err := parent.Find(context.Background(), target, &parent.Options{World: world, Back: back})
		if err != nil || result.Verdict != parent.Found {
			t.Fatal(result.Verdict, err)
		}
		got := cellsOf(result.Parent)
		if margin := (got.W - start.W) / 2; !got.Equal(start.Crop(start.Rect().Inset(-margin))) {
			t.Fatalf("%v went back to %v", target, result.Parent)
		}
	})
}

func TestWhatRecursGoesBackAThousandGenerations(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		text  string
		world life.World
	}{
		"gliders about to collide":      {text: "bo$2bo$3o3$2o$obo$o!"},
		"close gliders":                 {text: "2bo$obo$b2o$4b2o$4bobo$4bo!"},
		"lanes that cross":              {text: "bo$2bo$3o18$3o$2bo$bo7$40b3o$40bo$41bo!"},
		"a shuttle with its blocks":     {text: "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},
		"a glider around a torus":       {"x = 9, y = 7\n" + gliderRLE, life.Torus},
		"a glider on a Klein bottle":    {text: "x = 3, y = 3, rule = B3/S23:K12*,10\n" + gliderRLE},
		"an agar":                       {"x = 4, y = 4\n4o2$4o!", life.Torus},
		"a blinker at a wall":           {"x = 3, y = 3\n$3o!", life.Box},
		"another rule":                  {text: "x = 3, y = 3, rule = B36/S23\n" + gliderRLE},
		"a rule that is not totalistic": {text: "x = 3, y = 3, rule = B3/S2-i34q\n" + gliderRLE},
	} {
		t.Run(name, func(t *testing.T) {
			target := read(t, c.text)
			ancestor := goBack(t, target, 1000, c.world)
			if most := 2 * target.Population().Int64(); ancestor.Population().Int64() > most {
				t.Errorf("%v has %v cells", ancestor, ancestor.Population())
			}
		})
	}
}

// Each of the gliders in this ash has come from among the rest of it.
func TestTheAshOfTheRPentominoGoesBack(t *testing.T) {
	t.Parallel()
	ash := advance(t, read(t, "b2o$2o$bo!"), 1103, life.Plane)
	for _, back := range []int{2, 100, 1000} {
		got, want := goBack(t, ash, back, life.Plane).Population().Int64(), ash.Population().Int64()
		if back < 1000 && got != want || got > want*3/2 {
			t.Errorf("%d generations back, %d cells have become %d", back, want, got)
		}
	}
}

func TestAGliderThatWouldHaveMetABlockComesFromAKickback(t *testing.T) {
	t.Parallel()
	for phase := range 4 {
		scene := advance(t, read(t, "2o$2o29$31bo$32bo$30b3o!"), phase, life.Plane)
		for turn := range life.Transform(8) {
			target, err := scene.Transform(turn)
			if err != nil {
				t.Fatal(err)
			}
			if ancestor := goBack(t, target, 500, life.Plane); ancestor.Population().Int64() != 4+5+5 {
				t.Errorf("%v is not a block and two gliders", ancestor)
			}
		}
	}
}

func TestAShipKeepsWithinAGivenMargin(t *testing.T) {
	t.Parallel()
	margin := 10
	result := find(t, read(t, gliderRLE), parent.Options{Back: 40, Margin: &margin}, parent.Found)
	if result.Margin != margin || cellsOf(result.Parent).W != 3+2*margin {
		t.Errorf("the margin is %d, and the ancestor %v", result.Margin, result.Parent)
	}
	margin = 0
	result, err := parent.Find(t.Context(), read(t, lwssRLE), &parent.Options{Back: 2, Margin: &margin})
	if err != nil || result.Verdict != parent.NoneWithinMargin {
		t.Errorf("with no margin: %v, %v", result.Verdict, err)
	}
}
