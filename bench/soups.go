package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/object"
)

// census times one search, and returns its tally and the soups that it ran in a second.
func (b *bench) census(program string, soups, threads int, flags ...string) (*object.Tally, float64, error) {
	args := []string{"soups", "-n", fmt.Sprint(soups), "--seed", b.soupSeed(), "--json"}
	args = append(args, "--threads", fmt.Sprint(threads))
	r, err := run([]int{0}, program, append(args, flags...)...)
	if err != nil {
		return nil, 0, err
	}
	tally, err := object.ReadTally(strings.NewReader(r.output))
	return tally, float64(soups) / r.seconds, err
}

func (b *bench) soupSeed() string { return fmt.Sprint("bench", b.seed) }

func (b *bench) soups() error {
	const count, rounds = 100_000, 5
	type search struct {
		program string
		threads int
		flags   []string
		rates   []float64
		tally   *object.Tally
	}
	one, two := &search{program: b.vida, threads: 1}, &search{program: b.vida, threads: 2}
	turned := &search{program: b.vida, threads: 1, flags: []string{"--symmetry", "C2_4"}}
	mirrored := &search{program: b.vida, threads: 1, flags: []string{"--symmetry", "D8_1"}}
	highLife := &search{program: b.vida, threads: 1, flags: []string{"--rule", "B36/S23"}}
	earlier := &search{program: b.earlier, threads: 1}
	for range rounds { // by turns, since a machine's speed drifts
		for _, s := range []*search{earlier, one, two, turned, mirrored, highLife} {
			if s.program == "" {
				continue
			}
			tally, rate, err := b.census(s.program, count, s.threads, s.flags...)
			if err != nil {
				return err
			}
			s.tally, s.rates = tally, append(s.rates, rate)
		}
	}
	// times returns the median of the ratios within a round.
	times := func(s, other *search) float64 {
		ratios := make([]float64, rounds)
		for i := range ratios {
			ratios[i] = s.rates[i] / other.rates[i]
		}
		return median(ratios)
	}

	row("soups a second, on one thread", "%.0f", median(one.rates))
	if b.earlier != "" {
		row("the earlier build", "%.0f", median(earlier.rates))
		atLeast("times the earlier build", times(one, earlier), withAVX512(2.6, 1.7))
		if err := b.checkAgainstEarlier(count, earlier.tally, one.tally); err != nil {
			return err
		}
	}
	if !reflect.DeepEqual(one.tally, two.tally) {
		return errors.New("one thread and two take different censuses")
	}
	atLeast("two threads, times one", times(two, one), 1.9)
	atLeast("C2_4, times C1", times(turned, one), 1)
	atLeast("D8_1, times C1", times(mirrored, one), 1)
	atLeast("B36/S23, soups a second", median(highLife.rates), 2000)
	return cmp.Or(b.soupsInGolly(), shares(one.tally))
}

// checkAgainstEarlier compares two censuses of the same soups, once those that the earlier left out are run again.
func (b *bench) checkAgainstEarlier(count int64, earlier, present *object.Tally) error {
	opts := &object.SoupOptions{Resume: earlier}
	resumed, err := object.Soups(context.Background(), b.soupSeed(), object.Range{To: count}, opts)
	if err != nil {
		return err
	}
	isRecord := func(s object.Sighting) bool { return s.Apgcode[0] == 'm' } // version 1 of the census has none
	got := slices.DeleteFunc(slices.Clone(present.Objects), isRecord)
	if !slices.Equal(got, slices.DeleteFunc(resumed.Objects, isRecord)) {
		return errors.New("the earlier build takes another census")
	}
	return nil
}

// longSoups measures the memory of a long search, and of a tenth of it.
func (b *bench) longSoups() error {
	var megabytes [2]float64
	for i, count := range []string{"1e6", "1e7"} {
		file := b.path(count + ".json")
		r, most, err := peak([]int{0}, b.vida, "soups", "-n", count, "--seed", b.soupSeed(), "-o", file)
		if err != nil {
			return err
		}
		row(count+" soups", "%.0f s, %.0f MB", r.seconds, most)
		megabytes[i] = most
	}
	atMost("MB, over ten million soups", megabytes[1], 100)
	return nil
}

// soupsInGolly has bgolly, which takes no census, run some soups for as long as Vida says that they live.
func (b *bench) soupsInGolly() (err error) {
	const compared = 100
	seed := b.soupSeed()
	if !b.hasPeer {
		return nil
	}
	seconds := 0.0
	for i := range int64(compared) {
		var path string
		if path, err = b.save("soup.rle", object.Soup(seed, i)); err != nil {
			return err
		}
		left, err := object.Census(context.Background(), object.Soup(seed, i), nil)
		if err != nil {
			return err
		}
		took, err := bgolly(path, b.path("end.rle"), int(left.Lifespan.Int64()))
		if err != nil {
			return err
		}
		end, err := load(b.path("end.rle"))
		if left.Population.Sign() > 0 && (err != nil || end.Population().Cmp(left.Population) != 0) {
			return fmt.Errorf("bgolly and Vida disagree about soup %d", i)
		}
		seconds += took
	}
	row("bgolly, the same soups, loading left out", "%.0f soups a second", compared/seconds)
	return nil
}

// shares compares the ten commonest objects with Catagolue's, if the public data is there.
func shares(tally *object.Tally) error {
	text, err := os.ReadFile(filepath.Join("..", "shared", "data", "facts", "catagolue.tsv"))
	if err != nil {
		return nil
	}
	counts, total, worst := map[string]float64{}, 0.0, 0.0
	for _, s := range tally.Objects {
		counts[s.Apgcode], total = float64(s.Count), total+float64(s.Count)
	}
	for _, line := range strings.Split(string(text), "\n")[1:11] {
		fields := strings.Split(line, "\t")
		share, err := strconv.ParseFloat(fields[1], 64)
		if err != nil {
			return err
		}
		worst = max(worst, 100*math.Abs(counts[fields[0]]/total/share-1))
	}
	atMost("the ten commonest, worst % off Catagolue", worst, 3)
	return nil
}
