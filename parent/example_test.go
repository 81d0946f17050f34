package parent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func mustRead(text string) *life.Pattern {
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	return p
}

// Is this grid a Garden of Eden?
func ExampleFind() {
	result, err := parent.Find(context.Background(), mustRead("010,101,010"), &parent.Options{World: life.Free})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.Parent.Frame().Width)
	// Output: found 5
}

func ExampleFind_minimal() {
	block := mustRead("2o$2o!")
	result, err := parent.Find(context.Background(), block, &parent.Options{Minimal: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Parent.Population(), result.Optimal)
	// Output: 3 true
}

func ExampleCheck() {
	ctx, grid := context.Background(), mustRead(`
		0101110100
		0010101001
		1011100110
		0101111101
		1001001111
		1111001001
		1011111010
		0110011101
		1001010100
		0010111010`)
	var proof bytes.Buffer
	result, err := parent.Find(ctx, grid, &parent.Options{World: life.Free, Proof: &proof})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, parent.Check(ctx, grid, &proof, &parent.Options{World: life.Free}))
	// Output: none <nil>
}

func ExampleCount() {
	n, err := parent.Count(context.Background(), mustRead("o!"), &parent.Options{World: life.Free})
	fmt.Println(n, err)
	// Output: 140 <nil>
}

func ExampleAll() {
	n := 0
	for result, err := range parent.All(context.Background(), mustRead("2o$2o!"), &parent.Options{World: life.Box}) {
		if err != nil || result.Verdict != parent.Found {
			log.Fatal(result.Verdict, err)
		}
		n++
	}
	fmt.Println(n, "parents")
	// Output: 5 parents
}

// In this rule a live cell makes all of its neighbours live. So a lone cell has no parent, but
// only because of the dead cells around it, which the plane has and the free world leaves open.
func ExampleOrphan() {
	cell := mustRead("x = 1, y = 1, rule = B12345678/S012345678\no!")
	for _, world := range []life.World{life.Free, life.Plane} {
		orphan, err := parent.Orphan(context.Background(), cell, &parent.Options{World: world})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(world, orphan != nil)
	}
	// Output:
	// free false
	// plane true
}

// A result goes through encoding/json whole. Its patterns are strings there, and its verdict is a number.
func ExampleResult_json() {
	blinker := mustRead("o$o$o!")
	result, err := parent.Find(context.Background(), blinker, &parent.Options{Minimal: true})
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(result)
	if err != nil {
		log.Fatal(err)
	}

	var stored parent.Result
	if err := json.Unmarshal(data, &stored); err != nil {
		log.Fatal(err)
	}
	fmt.Println(stored.Verdict, stored.Parent.Population(), stored.Parent.Generation(), stored.Optimal)
	// Output: found 3 -1 true
}
