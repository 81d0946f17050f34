package life_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/vida-life/vida/life"
)

func ExampleBoard_Delta() {
	table := strings.NewReader("id,delta,stop_0,stop_1,stop_2,stop_3\n50,2,1,0,0,1\n51,1,1,1,1,1\n")
	for c, err := range life.Cases(context.Background(), table, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("board", c.Board().ID(), "is at generation", c.Board().Delta())
	}
	// Output:
	// board 50 is at generation 2
	// board 51 is at generation 1
}

func ExampleReadAnswers() {
	table := strings.NewReader("id,start_0,start_1,start_2,start_3\n50,1,0,0,1\n51,?,?,?,?\n52,1,1")
	for row, err := range life.ReadAnswers(context.Background(), table, nil) {
		switch {
		case err != nil:
			fmt.Println(err)
		case row.Start == nil:
			fmt.Println("board", row.ID, "has no answer")
		default:
			fmt.Println("board", row.ID, "starts with", row.Start.Population(), "cells")
		}
	}
	// Output:
	// board 50 starts with 2 cells
	// board 51 has no answer
	// line 4: the row has 3 fields, and the header has 5
}

// Gather cases into a batch of a bounded size, before any is parsed.
func ExampleCase_Size() {
	const room = 100
	input := strings.NewReader("010\n001\n111\n\n11\n11\n\n" + strings.Repeat("0101010101\n", 20))
	var batch []*life.Case
	used := 0
	for c, err := range life.Cases(context.Background(), input, nil) {
		if err != nil {
			log.Fatal(err)
		}
		used += c.Size()
		if used > room {
			break
		}
		batch = append(batch, c)
	}
	fmt.Println(len(batch), "cases fit")
	// Output: 2 cases fit
}
