package life_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"strings"

	"github.com/vida-life/vida/life"
)

// The OBI task: a bounded grid after Q generations, here 10^18 + 1.
func ExampleAdvance_box() {
	p, err := life.Read(strings.NewReader("000\n111\n000\n"))
	if err != nil {
		log.Fatal(err)
	}
	q, err := life.Advance(context.Background(), p, big.NewInt(1e18+1), &life.Options{World: life.Box})
	if err != nil {
		log.Fatal(err)
	}
	if err := life.Write(os.Stdout, q, life.Bits); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 010
	// 010
	// 010
}

func ExampleAdvance() {
	glider, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	later, err := life.Advance(context.Background(), glider, big.NewInt(4_000_000), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(later)
	// Output:
	// #CXRLE Pos=1000000,1000000 Gen=4000000
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

func ExampleNew() {
	diagonal, err := life.New(3, 3, func(x, y int) life.State {
		if x == y {
			return life.Alive
		}
		return life.Dead
	})
	if err != nil {
		log.Fatal(err)
	}
	highLife, err := life.ParseRule("23/36")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(diagonal.WithRule(highLife))
	// Output:
	// x = 3, y = 3, rule = B36/S23
	// o$bo$2bo!
}

func ExampleReadWith() {
	p, err := life.ReadWith(strings.NewReader("-+-+-+-+-"), &life.ReadOptions{Alive: '+', Square: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Frame().Width, p.Population(), p.Cell(1, 0) == life.Alive)
	// Output: 3 4 true
}

func ExampleUniverse() {
	glider, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	u, err := life.NewUniverse(glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	for range 3 {
		if err := u.Advance(context.Background(), big.NewInt(4e15)); err != nil {
			fmt.Println(err)
		}
	}
	later, err := u.Pattern()
	fmt.Println(later.Equal(glider.Translate(big.NewInt(3e15), big.NewInt(3e15))), err)
	// Output: true <nil>
}

func ExampleReadEach() {
	for p, err := range life.ReadEach(strings.NewReader("010,101,010\n01,1\nglider\n"), nil) {
		if err != nil {
			fmt.Println("bad")
			continue
		}
		fmt.Println(p.Population())
	}
	// Output:
	// 4
	// bad
	// 5
}

func ExampleUniverse_Samples() {
	gun, _ := life.Named("gosper-gun")
	u, err := life.NewUniverse(gun, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	for s, err := range u.Samples(context.Background(), big.NewInt(60), big.NewInt(30)) {
		fmt.Println(s.Generation, s.Population, s.Bounds.Height, err)
	}
	// Output:
	// 0 36 9 <nil>
	// 30 41 12 <nil>
	// 60 46 20 <nil>
}
