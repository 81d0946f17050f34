package collide_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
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
