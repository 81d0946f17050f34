package object_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func ExampleIdentify() {
	p, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	info, err := object.Identify(context.Background(), p, nil)
	fmt.Println(info.Name, info.Apgcode, info.Speed, err)
	// Output: Glider xq4_153 c/4 diagonal <nil>
}

func ExampleCensus() {
	p, err := life.Read(strings.NewReader("b2o$2o$bo!"))
	if err != nil {
		log.Fatal(err)
	}
	ash, err := object.Census(context.Background(), p, nil)
	fmt.Println(ash.Lifespan, ash.Objects[:2], err)
	// Output: 1103 [{xs4_33 Block 8} {xq4_153 Glider 6}] <nil>
}

func ExampleSoups() {
	tally, err := object.Soups(context.Background(), "test", object.Range{To: 200}, nil)
	fmt.Println(tally.Soups(), tally.Objects[0].Name, err)
	// Output: 200 Block <nil>
}

// Three machines could each run one shard.
func ExampleRange_Shard() {
	var tallies []*object.Tally
	for i := range 3 {
		shard, err := object.Range{To: 100}.Shard(i+1, 3)
		if err != nil {
			log.Fatal(err)
		}
		tally, err := object.Soups(context.Background(), "test", shard, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(shard)
		tallies = append(tallies, tally)
	}
	total, err := object.Merge(tallies...)
	fmt.Println(total.Ranges, err)
	// Output:
	// soups 0 to 32
	// soups 33 to 65
	// soups 66 to 99
	// [soups 0 to 99] <nil>
}

// A search that resumes from a tally runs only the soups that are missing from it.
func ExampleTally_Missing() {
	ctx, all := context.Background(), object.Range{To: 100}
	part, err := object.Soups(ctx, "test", object.Range{From: 20, To: 50}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(part.Missing(all))
	whole, err := object.Soups(ctx, "test", all, &object.SoupOptions{Resume: part})
	fmt.Println(whole.Missing(all), err)
	// Output:
	// [soups 0 to 19 soups 50 to 99]
	// [] <nil>
}

func ExampleAsh_Contains() {
	p, err := life.Read(strings.NewReader("b2o$2o$bo!"))
	if err != nil {
		log.Fatal(err)
	}
	ash, err := object.Census(context.Background(), p, nil)
	if err != nil {
		log.Fatal(err)
	}
	const glider = "xq4_153"
	fmt.Println(ash.Contains(object.Count{Apgcode: glider, Count: 6}))
	fmt.Println(ash.Contains(object.Count{Apgcode: glider, Count: 7}))
	// Output:
	// true
	// false
}

// A tally keeps its rule in JSON.
func ExampleTally_json() {
	highLife := &object.SoupOptions{Rule: life.MustParseRule("B36/S23")}
	tally, err := object.Soups(context.Background(), "vida", object.Range{To: 20}, highLife)
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(tally)
	if err != nil {
		log.Fatal(err)
	}
	var back object.Tally
	err = json.Unmarshal(text, &back)
	fmt.Println(back.Rule, back.Soups(), back.Objects[0].Apgcode, err)
	// Output: B36/S23 20 xs4_33 <nil>
}

// Work is counted and not timed, so these answers are the same on any machine, and under any deadline.
func ExampleOptions_maxWork() {
	acorn, _ := life.Named("acorn")
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	_, err := object.Census(ctx, acorn, &object.Options{MaxWork: time.Microsecond})
	fmt.Println(errors.Is(err, object.ErrUnsettled))
	ash, err := object.Census(ctx, acorn, &object.Options{MaxWork: time.Second})
	fmt.Println(ash.Lifespan, err)
	// Output:
	// true
	// 5206 <nil>
}

func ExampleDescribe() {
	pulsar, _ := life.Named("pulsar")
	d, err := object.Describe(context.Background(), pulsar, life.Plane, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Name, d.Symmetry, d.Heat.FloatString(2), d.Volatility.FloatString(2), d.Rules.Max)
	// Output: Pulsar D8 42.67 0.73 B3578/S023678
}

func ExampleLocate() {
	herschel, _ := life.Named("herschel")
	left, err := object.Locate(context.Background(), herschel, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, block := range left.Places["xs4_33"] {
		fmt.Println(block.Bounds().X, block.Bounds().Y)
	}
	// Output:
	// 10 -10
	// 2 -6
}

func ExampleNames() {
	fmt.Println(object.Names("copperhead"), object.SimilarNames("coperhead"))
	// Output: [{Copperhead [] spaceship xq10_o5995ozes88sezw33}] [Copperhead]
}
