package find_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
)

func ExampleAny() {
	// A ship that goes two cells to the left in four generations, within a strip five cells wide.
	r, err := find.Any(context.Background(), find.Problem{Period: 4, DX: -2, Strip: 5}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Verdict, r.Name, r.Apgcode)
	// Output: found Lightweight spaceship xq4_6frc
}

func ExampleLeast() {
	piece, err := life.Read(strings.NewReader("?????\n?111?\n?????\n?????"))
	if err != nil {
		log.Fatal(err)
	}
	results, err := find.Least(context.Background(), find.Problem{Partial: piece}, 1, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Name, results[0].Pattern.Population(), results[0].Optimal)
	// Output: Eater 1 7 true
}

func ExampleAll() {
	for r, err := range find.All(context.Background(), find.Problem{Period: 2, Width: 4, Height: 4}, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Name)
	}
	// Unordered output:
	// Blinker
	// Toad
	// Beacon
	// Clock
}

func ExampleCount() {
	fmt.Println(find.Count(context.Background(), find.Problem{Width: 5, Height: 5}, nil))
	// Output: 416 <nil>
}

func ExampleProve() {
	ctx, problem := context.Background(), find.Problem{Period: 3, Width: 4, Height: 4}
	var proof bytes.Buffer
	r, err := find.Prove(ctx, &proof, problem, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Verdict, find.Check(ctx, &proof, problem, nil))
	// Output: none <nil>
}
