package ash

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// pairs returns gliders that are each aimed at, or just past, a block of their own.
func pairs(lab *Lab, count int, place func(i int) (at image.Point, distance int)) Cells {
	var points []image.Point
	for i := range count {
		at, distance := place(i)
		points = glider.appendMoved(points, at)
		points = block.appendMoved(points, at.Add(image.Pt(distance+i%7-3, distance)))
	}
	return lab.Sorted(points)
}

func TestAForecastIsWhatTilesGive(t *testing.T) {
	lab, random := newLab(t), rand.New(rand.NewPCG(7, 8))
	scenes, reactions := 40, 0
	if testing.Short() {
		scenes = 8
	}
	for scene := range scenes {
		cells := lab.At(scatter(lab, random, 40, 100+40*scene), 0)
		bodies, loose := lab.gather(cells, shortPeriod)
		f := lab.newForecast(bodies, loose, 2e7)
		reactions += len(f.known)
		last := min(f.horizon, 8000)
		for _, generation := range []int{last, random.IntN(last + 1), f.destination()} {
			if !slices.Equal(f.at(generation), lab.after(cells, generation, false)) {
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
			lab := newLab(t)
			cells := pairs(lab, count, place)
			if _, err := lab.Settle(cells, lab.Usual(cells, usualWork)); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			bodies, loose := lab.Split(cells)
			if c, err := lab.FirstContact(bodies, loose, forever); c == nil || err != nil {
				t.Fatalf("%s: the contact is %v, %v", name, c, err)
			}
			return lab.work + lab.engineWork()
		}
		if few, many := work(300), work(3000); many > 16*few {
			t.Errorf("%s: the counted work rises from %d to %d", name, few, many)
		}
	}
}

func TestAForecastChangesNoFate(t *testing.T) {
	lab, random := newLab(t), rand.New(rand.NewPCG(9, 10))
	cells := pairs(lab, 400, func(i int) (image.Point, int) { return image.Pt(120*i, 0), 10 + random.IntN(1500) })
	plain := &run{Lab: lab, Budget: lab.Usual(cells, usualWork), forecastAt: forever}
	want, errWant := plain.settle(cells)
	quick := &run{Lab: lab, Budget: lab.Usual(cells, usualWork)}
	got, errGot := quick.settle(cells)
	if errWant != nil || errGot != nil || quick.skipped <= plain.skipped {
		t.Fatalf("%d and %d generations were skipped: %v, %v", plain.skipped, quick.skipped, errWant, errGot)
	}
	same := slices.Equal(lab.At(got.Bodies, want.Generation-got.Generation), lab.At(want.Bodies, 0))
	if got.Lifespan != want.Lifespan || !same {
		t.Errorf("lifespans %d and %d, or other cells", got.Lifespan, want.Lifespan)
	}
}

// The oracle steps the whole scene, and each of its parts.
func TestFirstContactOfManyObjects(t *testing.T) {
	lab, random := newLab(t), rand.New(rand.NewPCG(11, 12))
	for scene := range 30 {
		bodies := scatter(lab, random, 30, 300+40*scene)
		var loose []Cells
		if scene%3 == 0 {
			loose = append(loose, drawn("ooo", "o.o", "o.o").Moved(image.Pt(150, 150)))
		}
		got, err := lab.FirstContact(bodies, loose, forever)
		if err != nil {
			t.Fatal(err)
		}
		apart, last := slices.Concat(loose...), 1000
		if got != nil {
			last = got.Generation
		}
		whole := lab.Sorted(append(lab.At(bodies, 0), apart...))
		for generation := 1; generation <= last; generation++ {
			whole, apart = lab.step(whole, nil), lab.step(apart, nil)
			same := slices.Equal(whole, lab.Sorted(append(lab.At(bodies, generation), apart...)))
			if same == (got != nil && generation == last) {
				t.Fatalf("scene %d has the contact %v, which generation %d contradicts", scene, got, generation)
			}
		}
	}
}
