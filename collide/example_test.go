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
