package life_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/vida-life/vida/life"
)

// A read ends with its context, even if the input has stalled.
func ExampleReadContext() {
	stalled, _ := io.Pipe()
	defer func() { _ = stalled.Close() }()
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()

	_, err := life.ReadContext(ctx, stalled, nil)
	fmt.Println(err)
	// Output: context deadline exceeded
}

func ExampleParseError() {
	_, err := life.Read(strings.NewReader("0100\n0010\n111\n0000\n"))
	if bad, ok := errors.AsType[*life.ParseError](err); ok {
		fmt.Println("look at line", bad.Line)
	}
	// Output: look at line 3
}

func ExampleReadOptions_onWarning() {
	opts := &life.ReadOptions{OnWarning: func(warning error) {
		if doubt, ok := errors.AsType[*life.ParseError](warning); ok {
			fmt.Println("a doubt about line", doubt.Line)
		}
	}}
	// The header promises three rows, and the body ends after two, without its "!".
	p, err := life.ReadWith(strings.NewReader("x = 3, y = 3\nbo$2bo"), opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Population(), "live cells")
	// Output:
	// a doubt about line 2
	// 2 live cells
}

func ExampleReadOptions_mostlyDead() {
	p, err := life.ReadWith(strings.NewReader("aaba\naaab\nabbb\n"), &life.ReadOptions{MostlyDead: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Population(), "live cells")
	// Output: 5 live cells
}

// The cells of a file are of use even if its rule is not one that can be run.
func ExampleReadOptions_anyRule() {
	p, err := life.ReadWith(strings.NewReader("x = 3, y = 1, rule = MyRule\n3o!"), &life.ReadOptions{AnyRule: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Population(), "live cells under", p.Rule())
	// Output: 3 live cells under B3/S23
}

func ExampleReadOBI() {
	ctx := context.Background()
	p, generations, err := life.ReadOBI(ctx, strings.NewReader("3 1\n000\n111\n000\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	later, err := life.Advance(ctx, p, generations, &life.Options{World: life.Box})
	if err != nil {
		log.Fatal(err)
	}
	if err := life.Write(os.Stdout, later, life.Bits); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 010
	// 010
	// 010
}

func ExampleMayBePattern() {
	for _, argument := range []string{"010,101,010", "3o!", "glider.rle"} {
		fmt.Println(argument, life.MayBePattern(argument, nil))
	}
	// Output:
	// 010,101,010 true
	// 3o! true
	// glider.rle false
}

// A pattern that one format cannot hold is written in another.
func ExampleWriteContext() {
	ctx := context.Background()
	p, err := life.Read(strings.NewReader("01?\n110\n"))
	if err != nil {
		log.Fatal(err)
	}
	opts := &life.WriteOptions{MaxMemory: 64 << 20}
	err = life.WriteContext(ctx, os.Stdout, p, life.Life106, opts)
	if errors.Is(err, life.ErrCannotHold) {
		err = life.WriteContext(ctx, os.Stdout, p, life.Plaintext, opts)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// .O?
	// OO.
}

// This finds the formats that a file's extension can stand for.
func ExampleFormats() {
	for _, f := range life.Formats() {
		if f.CanWrite() && slices.Contains(f.Extensions(), ".lif") {
			fmt.Println(f, f.Extensions(), "has rows:", f.HasRows())
		}
	}
	// Output:
	// life105 [.lif .life] has rows: false
	// life106 [.lif .life] has rows: false
}

// A bad case spoils no other.
func ExampleCases() {
	ctx := context.Background()
	input := strings.NewReader("010\n001\n111\n\n0110\n101\n0110\n\nblock\n")
	for c, err := range life.Cases(ctx, input, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("line %d: ", c.Line())
		p, err := c.Read(ctx, nil)
		if err != nil {
			fmt.Println("bad")
			continue
		}
		fmt.Println(p.Population(), "live cells")
	}
	// Output:
	// line 1: 5 live cells
	// line 5: bad
	// line 9: 4 live cells
}

func ExampleCase_ReadOBI() {
	ctx := context.Background()
	input := strings.NewReader("2 7\n11\n11\n3 1\n000\n111\n000\n")
	for c, err := range life.Cases(ctx, input, &life.CaseOptions{OBI: true}) {
		if err != nil {
			log.Fatal(err)
		}
		p, generations, err := c.ReadOBI(ctx, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("N = %v, Q = %v\n", p.Frame().Width, generations)
	}
	// Output:
	// N = 2, Q = 7
	// N = 3, Q = 1
}

// This answers each row of a board table with the simplest guess: that the board has not changed.
func ExampleBoard() {
	ctx := context.Background()
	table := strings.NewReader("id,delta,stop_0,stop_1,stop_2,stop_3\n50,2,1,0,0,1\n51,1,1,1,1,1\n")
	first := true
	for c, err := range life.Cases(ctx, table, nil) {
		if err != nil {
			log.Fatal(err)
		}
		stop, err := c.Read(ctx, nil)
		if err != nil {
			log.Fatal(err)
		}
		if first {
			_ = c.Board().WriteHeader(os.Stdout)
			first = false
		}
		if err := c.Board().WriteAnswer(os.Stdout, stop); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// id,start_0,start_1,start_2,start_3
	// 50,1,0,0,1
	// 51,1,1,1,1
}
