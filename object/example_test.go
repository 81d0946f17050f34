package object_test

import (
	"context"
	"fmt"
	"log"
	"strings"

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
