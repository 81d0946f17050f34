package life_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/vida-life/vida/life"
)

func ExampleNamed() {
	for _, name := range []string{"Gosper gun", "xq4_153", "unicorn"} {
		if p, ok := life.Named(name); ok {
			fmt.Println(name, "has", p.Population(), "cells")
		}
	}
	// Output:
	// Gosper gun has 36 cells
	// xq4_153 has 5 cells
}

func ExampleFromWords() {
	p, err := life.FromWords("Hi")
	if err != nil {
		log.Fatal(err)
	}
	if err := life.Write(os.Stdout, p, life.Bits); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 10010111
	// 10010010
	// 11110010
	// 10010010
	// 10010111
}

func ExampleFromCells() {
	cells := []life.Point{life.Pt(-1, 7), life.Pt(0, 7), life.Pt(1, 7)}
	blinker, err := life.FromCells(slices.Values(cells))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(blinker)
	// Output:
	// #CXRLE Pos=-1,7
	// x = 3, y = 1, rule = B3/S23
	// 3o!
}

// The R-pentomino sends out six gliders. Listing its cells takes no longer for their being far away.
func ExamplePattern_LiveCells() {
	seed, _ := life.Named("r-pentomino")
	later, err := life.Advance(context.Background(), seed, new(big.Int).Lsh(big.NewInt(1), 70), nil)
	if err != nil {
		log.Fatal(err)
	}
	cells := slices.Collect(later.LiveCells())
	fmt.Println(len(cells), "cells, of which the first is", cells[0])
	// Output: 116 cells, of which the first is (295147905179352825819,-295147905179352825838)
}

func ExamplePattern_At() {
	block, _ := life.Named("block")
	moved := block.Translate(big.NewInt(100), big.NewInt(-50))
	fmt.Println(moved.At(life.Pt(101, -49)) == life.Alive, moved.At(life.Pt(1, 1)) == life.Alive)
	fmt.Println(moved.Cell(1, 1) == life.Alive) // Cell counts from the frame
	// Output:
	// true false
	// true
}

func ExamplePattern_WithCells() {
	blinker, _ := life.Named("blinker")
	glider, err := blinker.WithCells(life.Alive, life.Pt(2, -1), life.Pt(1, -2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(glider)
	// Output:
	// #CXRLE Pos=0,-2
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

func ExamplePattern_Unknowns() {
	p, err := life.Read(strings.NewReader("1?0\n?11\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(p.Unknowns().LiveCells()))
	// Output: [(1,0) (0,1)]
}

// After 10^12 periods, the gun is as it was.
func ExamplePattern_Crop() {
	gun, _ := life.Named("Gosper glider gun")
	later, err := life.Advance(context.Background(), gun, big.NewInt(30e12), nil)
	if err != nil {
		log.Fatal(err)
	}
	part, err := later.Crop(gun.Frame())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Population(), part.Population(), part.Equal(gun))
	// Output: 5000000000036 36 true
}

// An oscillator's stator is the cells that are alive in every phase.
func ExamplePattern_Intersection() {
	ctx := context.Background()
	blinker, _ := life.Named("blinker")
	next, err := life.Advance(ctx, blinker, big.NewInt(1), nil)
	if err != nil {
		log.Fatal(err)
	}
	stator, err := blinker.Intersection(ctx, next)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(stator.LiveCells()))
	// Output: [(1,0)]
}

func ExamplePattern_Difference() {
	ctx := context.Background()
	blinker, _ := life.Named("blinker")
	next, err := life.Advance(ctx, blinker, big.NewInt(1), nil)
	if err != nil {
		log.Fatal(err)
	}
	born, err := next.Difference(ctx, blinker)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(born.LiveCells()))
	// Output: [(1,-1) (1,1)]
}

func ExamplePattern_Name() {
	p, err := life.Read(strings.NewReader("#N Glider\n#O Richard Guy\n#C The smallest spaceship.\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name(), "by", p.Author(), p.Comments())
	// Output: Glider by Richard Guy [The smallest spaceship.]
}

func ExamplePattern_WithName() {
	p, _ := life.Named("blinker")
	fmt.Print(p.WithName("Blinker").WithAuthor("John Conway").WithComments("Its period is 2."))
	// Output:
	// #N Blinker
	// #O John Conway
	// #C Its period is 2.
	// x = 3, y = 1, rule = B3/S23
	// 3o!
}

func ExamplePattern_MemoryUse() {
	gun, _ := life.Named("gosper-gun")
	later, err := life.Advance(context.Background(), gun, big.NewInt(30e12), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Population(), "cells take under 100 kB:", later.MemoryUse() < 100_000)
	// Output: 5000000000036 cells take under 100 kB: true
}

func ExamplePattern_InWorld() {
	glider, _ := life.Named("glider")
	onTorus, err := glider.WithRule(life.MustParseRule("B3/S23:T8,6")).InWorld(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(onTorus.Frame())
	// Output: {-4 -3 8 6}
}

func ExamplePattern_CheckGrid() {
	gun, _ := life.Named("gosper-gun")
	for _, rule := range []string{"Life:P40,40", "Life:P20,20"} {
		fmt.Println(rule, gun.WithRule(life.MustParseRule(rule)).CheckGrid() == nil)
	}
	// Output:
	// Life:P40,40 true
	// Life:P20,20 false
}

func ExampleRule_BoundedGrid() {
	tube := life.MustParseRule("HighLife:T30,0")
	width, height := tube.GridSize()
	fmt.Printf("%q %d %d %q\n", tube.BoundedGrid(), width, height, life.Rule{}.BoundedGrid())
	// Output: "T30,0" 30 0 ""
}
