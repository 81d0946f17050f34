package main

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
)

// outOfBudget is Vida's exit code when time has run out.
const outOfBudget = 3

// A found is what vida parent --json prints, and how long it took.
type found struct {
	Population float64 `json:"population,string"`
	Distance   float64 `json:"distance,string"`
	// If time ran out, all three are infinite.
	seconds float64
}

// parent times a search, which must find an ancestor or run out of time.
func (b *bench) parent(path string, threads, back int, flags ...string) (f found, err error) {
	args := []string{"parent", "--json", "--threads", strconv.Itoa(threads), "--back", strconv.Itoa(back), path}
	r, err := run([]int{0, outOfBudget}, b.vida, append(args, flags...)...)
	if err != nil || r.code == outOfBudget {
		return found{math.Inf(1), math.Inf(1), math.Inf(1)}, err
	}
	f.seconds = r.seconds
	return f, json.Unmarshal([]byte(r.output), &f)
}

// lean shows that parents are about as small as their targets, and that empty space and what recurs cost nothing.
func (b *bench) lean() error {
	for _, known := range []struct{ generation, population float64 }{{200, 120}, {1103, 116}} {
		path := b.path("pentomino.rle")
		_, err := run([]int{0}, b.vida, "run", "-n", fmt.Sprint(known.generation), "r-pentomino", "-o", path)
		if err != nil {
			return err
		}
		f, err := b.parent(path, 1, 1)
		if err != nil {
			return err
		}
		label := fmt.Sprintf("the R-pentomino at %v: ", known.generation)
		atMost(label+"times its cells", f.Population/known.population, 1.5)
		atMost(label+"seconds", f.seconds, 1)
	}

	for _, c := range []struct {
		name, rle string
		back      int
	}{
		{"two R-pentominoes, 30 cells apart", "b2o$2o$bo30$30b2o$29b2o$30bo!", 1},
		{"the same, 10^6 apart", "b2o$2o$bo1000000$1000000b2o$999999b2o$1000000bo!", 1},
		{"two gliders about to collide, 1,000 back", "bo$2bo$3o2$7b3o$7bo$8bo!", 1000},
	} {
		if err := os.WriteFile(b.path("objects.rle"), []byte(c.rle), 0o600); err != nil {
			return err
		}
		f, err := b.parent(b.path("objects.rle"), 1, c.back)
		if err != nil {
			return err
		}
		atMost(c.name+": seconds", f.seconds, 1)
	}
	return nil
}

// words takes words back on the plane, on two threads.
func (b *bench) words() error {
	for _, goal := range []struct {
		back    int
		seconds float64
	}{{8, 5}, {10, 60}} {
		var seconds []float64
		for _, word := range []string{"HELLO", "WORLD", "GHOST", "QUICK", "Plant", "river", "MAGIC"} {
			if _, err := run([]int{0}, b.vida, "text", word, "-o", b.path("word")); err != nil {
				return err
			}
			f, err := b.parent(b.path("word"), 2, goal.back, "--timeout", fmt.Sprint(2*goal.seconds, "s"))
			if err != nil {
				return err
			}
			row(fmt.Sprintf("%s, %d back", word, goal.back), "%v cells in %.1f s", f.Population, f.seconds)
			seconds = append(seconds, f.seconds)
		}
		atMost(fmt.Sprintf("%d back, median seconds", goal.back), median(seconds), goal.seconds)
		atMost(fmt.Sprintf("%d back, most seconds", goal.back), slices.Max(seconds), goal.seconds)
	}
	return nil
}

// furthest takes a word back ever more generations on two threads, each time afresh, for ten minutes in all.
func (b *bench) furthest() error {
	if _, err := run([]int{0}, b.vida, "text", "HELLO", "-o", b.path("word")); err != nil {
		return err
	}
	for back, left := 10, 600.0; left > 0; back++ {
		f, err := b.parent(b.path("word"), 2, back, "--timeout", fmt.Sprintf("%.3fs", left))
		if err != nil {
			return err
		}
		if label := fmt.Sprintf("HELLO, %d back", back); f.seconds > left {
			row(label, "no answer in %.0f s", left)
		} else {
			row(label, "%v cells in %.1f s", f.Population, f.seconds)
		}
		left -= f.seconds
	}
	return nil
}

// windows takes parts of soups that are 30 generations old back by three, on one thread.
func (b *bench) windows() error {
	const soups, soupSide = 5, 256
	var totals [2]float64
	for i, side := range []int{96, 192} {
		var seconds []float64
		for stream := range soups {
			window := b.evolved(stream, soupSide, 50, 30).Crop(image.Rect(0, 0, side, side))
			path, err := b.save("window.rle", toPattern(window))
			if err != nil {
				return err
			}
			f, err := b.parent(path, 1, 3, "--world", "free", "--timeout", "2m")
			if err != nil {
				return err
			}
			seconds = append(seconds, f.seconds)
			totals[i] += f.seconds
		}
		row(fmt.Sprintf("%d x %d, seconds", side, side), "%.1f", seconds)
		if i == 0 {
			atMost("most seconds", slices.Max(seconds), 20)
		}
	}
	if math.IsInf(totals[0], 1) {
		return nil
	}
	atMost("four times the area, times as long", totals[1]/totals[0], 6)
	return nil
}
