package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"time"

	"github.com/vida-life/vida/life"
)

const torusGenerations = 500

// torusSoup returns a 50% soup whose rule names its torus.
func (b *bench) torusSoup(side int, rule string) (*life.Pattern, error) {
	r, err := life.ParseRule(fmt.Sprintf("%s:T%d,%d", rule, side, side))
	return toPattern(b.soup(side, side, side, 50)).WithRule(r), err
}

func (b *bench) torus() error {
	cases := []struct {
		side, threads int
		rule          string
		soup, end     *life.Pattern
		rates         []float64
	}{
		{side: 4096, threads: 1, rule: "B3/S23"},
		{side: 4096, threads: 2, rule: "B3/S23"},
		{side: 16384, threads: 1, rule: "B3/S23"},
		{side: 4096, threads: 1, rule: "B3678/S34678"},
	}
	// The cases take turns, so that a busy moment slows them alike.
	for range 9 {
		for i := range cases {
			c := &cases[i]
			var err error
			if c.soup == nil {
				if c.soup, err = b.torusSoup(c.side, c.rule); err != nil {
					return err
				}
			}
			runtime.GC()
			options := &life.Options{Threads: c.threads}
			began := time.Now()
			c.end, err = life.Advance(context.Background(), c.soup, big.NewInt(torusGenerations), options)
			if err != nil {
				return err
			}
			c.rates = append(c.rates, rate(c.side, time.Since(began).Seconds()))
		}
	}
	for _, c := range cases {
		label := fmt.Sprintf("Vida, %d x %d, %s, threads: %d", c.side, c.side, c.rule, c.threads)
		row(label, "%.1f G cells/s", median(c.rates))
	}
	base, two, large, other := cases[0], cases[1], cases[2], cases[3]
	if !toGrid(base.end).Equal(toGrid(two.end)) {
		return errors.New("one thread and two disagree")
	}
	if b.hasPeer {
		peer, err := b.torusPeer(base.soup, base.end)
		if err != nil {
			return err
		}
		if _, err := b.torusPeer(other.soup, other.end); err != nil {
			return err
		}
		atLeast("one thread, times bgolly", median(base.rates)/peer, 60)
	}
	atLeast("two threads, times one", median(two.rates)/median(base.rates), 1.7)
	atLeast("16384 x 16384, times 4096 x 4096", median(large.rates)/median(base.rates), 0.75)
	atLeast("another rule, times Life", median(other.rates)/median(base.rates), 0.5)
	if b.earlier != "" {
		err := errors.Join(b.torusEarlier(base.soup, withAVX512(2.3, 1)), b.torusEarlier(other.soup, 1))
		if err != nil {
			return err
		}
	}
	return b.torusMemory(large.soup)
}

func rate(side int, seconds float64) float64 {
	return float64(side) * float64(side) * torusGenerations / seconds / 1e9
}

// torusPeer returns bgolly's rate, if it ends with the same cells.
func (b *bench) torusPeer(soup, want *life.Pattern) (float64, error) {
	in, err := b.save("soup.rle", soup)
	if err != nil {
		return 0, err
	}
	seconds, err := bgolly(in, b.path("end.rle"), torusGenerations)
	if err != nil {
		return 0, err
	}
	got, err := load(b.path("end.rle"))
	if err != nil {
		return 0, err
	}
	if g, w := toGrid(got), toGrid(want); !g.Crop(g.Bounds()).Equal(w.Crop(w.Bounds())) {
		return 0, fmt.Errorf("bgolly and Vida disagree under %v", soup.Rule())
	}
	row(fmt.Sprintf("bgolly, %v, the same cells", soup.Rule()), "%.2f G cells/s", rate(toGrid(soup).W, seconds))
	return rate(toGrid(soup).W, seconds), nil
}

// torusEarlier compares two builds as processes, less the time that each takes with no generations to run.
func (b *bench) torusEarlier(soup *life.Pattern, goal float64) error {
	in, err := b.save("soup.rle", soup)
	if err != nil {
		return err
	}
	var seconds [2][2]float64 // by whether generations are run, and then by build
	for i, generations := range []int64{0, torusGenerations} {
		command := b.vidaRun(workload{path: in, generations: generations}, "dense", 1)
		// These runs are short, so each gets three times the usual laps.
		both := [][]string{command, b.onEarlier(command)}
		got, err := race(slices.Concat(both, both, both)...)
		if err != nil {
			return err
		}
		for build := range both {
			seconds[i][build] = min(got[build].seconds, got[build+2].seconds, got[build+4].seconds)
		}
	}
	ours, theirs := seconds[1][0]-seconds[0][0], seconds[1][1]-seconds[0][1]
	side := toGrid(soup).W
	label := fmt.Sprintf("the earlier build, %v", soup.Rule())
	row(label, "%.1f G cells/s, against %.1f", rate(side, theirs), rate(side, ours))
	atLeast("times the earlier build", theirs/ours, goal)
	return nil
}

func (b *bench) torusMemory(soup *life.Pattern) error {
	in, err := b.save("soup.rle", soup)
	if err != nil {
		return err
	}
	_, megabytes, err := peak([]int{0}, b.vida, "run", "-n", fmt.Sprint(torusGenerations), in, "-o", b.path("end.rle"))
	if cells := toGrid(soup); megabytes > 0 {
		atMost("peak MB of vida run at 16384 x 16384", megabytes, float64(cells.W*cells.H)/2e6+30)
	}
	return err
}
