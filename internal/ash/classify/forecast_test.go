package classify

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/ashtest"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/cells/rule"
)

// pairs returns gliders that are each aimed at, or just past, a block of their own.
func pairs(rec *ash.Recogniser, count int, place func(i int) (at image.Point, distance int)) ash.Cells {
	var points []image.Point
	for i := range count {
		at, distance := place(i)
		points = ashtest.Glider.AppendMoved(points, at)
		points = ashtest.Block.AppendMoved(points, at.Add(image.Pt(distance+i%7-3, distance)))
	}
	return ash.Sorted(rec.Meter, points)
}

func TestAForecastIsWhatTilesGive(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	random := rand.New(rand.NewPCG(7, 8))
	c := New(rec, 1)
	scenes, reactions := 40, 0
	if testing.Short() {
		scenes = 8
	}
	for scene := range scenes {
		cells := ash.CellsAt(rec.Meter, ashtest.Scatter(rec, random, 40, 100+40*scene), 0)
		bodies, loose := rec.Gather(cells, ash.Short())
		f := newForecast(rec, bodies, loose, 2e7)
		reactions += len(f.reactions)
		last := min(f.horizon, 8000)
		for _, generation := range []int{last, random.IntN(last + 1), f.destination()} {
			if !slices.Equal(f.cellsAt(generation), c.tiles.After(cells, generation)) {
				t.Fatalf("scene %d differs in generation %d, within a horizon of %d", scene, generation, f.horizon)
			}
		}
	}
	if reactions < scenes {
		t.Errorf("only %d reactions were followed", reactions)
	}
}

func TestTenTimesThePairsTakeTenTimesTheWork(t *testing.T) {
	layouts := map[string]func(i int) (image.Point, int){
		"row":       func(i int) (image.Point, int) { return image.Pt(150*i, 0), 20 },
		"column":    func(i int) (image.Point, int) { return image.Pt(0, 150*i), 20 },
		"diagonal":  func(i int) (image.Point, int) { return image.Pt(200*i, 200*i), 10 + i%50 },
		"grid":      func(i int) (image.Point, int) { return image.Pt(200*(i%40), 200*(i/40)), 10 + i%90 },
		"staggered": func(i int) (image.Point, int) { return image.Pt(200*i, 0), 20 + 100*i },
	}
	for name, place := range layouts {
		work := func(count int) int64 {
			rec := ashtest.NewRecogniser(t, rule.Life())
			cells := pairs(rec, count, place)
			c := New(rec, 1)
			if _, err := c.Settle(cells, defaultWork); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			bodies, loose := contact.Split(rec, cells)
			if c, err := contact.First(rec, bodies, loose, ash.Forever); c == nil || err != nil {
				t.Fatalf("%s: the contact is %v, %v", name, c, err)
			}
			return rec.Meter.Work() + c.steppingWork()
		}
		if few, many := work(300), work(3000); many > 16*few {
			t.Errorf("%s: the counted work rises from %d to %d", name, few, many)
		}
	}
}

func TestAForecastChangesNoFate(t *testing.T) {
	rec := ashtest.NewRecogniser(t, rule.Life())
	random := rand.New(rand.NewPCG(9, 10))
	cells := pairs(rec, 400, func(i int) (image.Point, int) { return image.Pt(120*i, 0), 10 + random.IntN(1500) })
	c := New(rec, 1)
	plain := c.newRun(limitsFor(cells, defaultWork))
	plain.forecastAt = ash.Forever
	want, errWant := plain.settle(cells)
	quick := c.newRun(limitsFor(cells, defaultWork))
	got, errGot := quick.settle(cells)
	if errWant != nil || errGot != nil || quick.Skipped <= plain.Skipped {
		t.Fatalf("%d and %d generations were skipped: %v, %v", plain.Skipped, quick.Skipped, errWant, errGot)
	}
	left := ash.CellsAt(rec.Meter, got.Bodies, want.Generation-got.Generation)
	same := slices.Equal(left, ash.CellsAt(rec.Meter, want.Bodies, 0))
	if got.Lifespan != want.Lifespan || !same {
		t.Errorf("lifespans %d and %d, or other cells", got.Lifespan, want.Lifespan)
	}
}
