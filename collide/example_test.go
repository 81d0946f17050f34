package collide_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func ExampleArrowslit() {
	scene, err := life.Read(strings.NewReader(`
		....#......................
		..#.#......................
		...##......................
		...........................
		...........................
		...........................
		.##.##............##.##.##.
		.##.##............##.##.##.`))
	if err != nil {
		log.Fatal(err)
	}
	flight, err := collide.Arrowslit(context.Background(), scene)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(flight.Passes)
	fmt.Printf("generation %d, cell (%d,%d)\n", flight.Contact.Generation, flight.Contact.X, flight.Contact.Y)
	// Output:
	// false
	// generation 8, cell (4,5)
}

func ExampleSweep() {
	glider, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	survey, err := collide.Sweep(context.Background(), glider, glider, nil)
	fmt.Println(len(survey.Collisions), err)
	// Output: 71 <nil>
}

// A search that tries many patterns as targets can give up early on those that do not recur.
func ExampleOptions_maxWork() {
	glider, _ := life.Named("glider")
	opts := &collide.Options{MaxWork: time.Microsecond}
	for _, name := range []string{"acorn", "block"} {
		target, _ := life.Named(name)
		survey, err := collide.Sweep(context.Background(), glider, target, opts)
		fmt.Println(name, len(survey.Collisions), errors.Is(err, object.ErrUnsettled))
	}
	// Output:
	// acorn 0 true
	// block 6 false
}

func ExamplePlanSweep() {
	ctx := context.Background()
	glider, _ := life.Named("glider")
	eater, _ := life.Named("eater-1")
	opts := &collide.SweepOptions{Filter: collide.Filter{Survives: true, Only: true}}
	plan, err := collide.PlanSweep(ctx, glider, eater, opts)
	if err != nil {
		log.Fatal(err)
	}
	for c, err := range plan.Run(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("of", plan.Size().Scenes, "collisions, the clean eat is going", c.Direction, "on lane", c.Lane)
	}
	// Output: of 56 collisions, the clean eat is going NW on lane 0
}

func ExamplePlanCatalysts() {
	ctx := context.Background()
	glider, _ := life.Named("glider")
	eater, _ := life.Named("eater-1")
	opts := &collide.CatalystOptions{By: 3, Filter: collide.Filter{Only: true}}
	plan, err := collide.PlanCatalysts(ctx, glider, []*life.Pattern{eater}, opts)
	if err != nil {
		log.Fatal(err)
	}
	for c, err := range plan.Run(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		at := c.Catalysts[0].Pattern.Bounds()
		fmt.Printf("an eater at (%v,%v) has recovered in generation %d\n", at.X, at.Y, c.Recovered)
	}
	// Unordered output:
	// an eater at (3,4) has recovered in generation 3
	// an eater at (4,4) has recovered in generation 5
}
