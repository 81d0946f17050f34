package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vida-life/vida/object"
)

func (b *bench) soups() error {
	const count, compared = 100_000, 100
	seed := fmt.Sprint("bench", b.seed)
	r, err := run([]int{0}, b.vida, "soups", "-n", fmt.Sprint(count), "--seed", seed, "--threads", "1", "--json")
	if err != nil {
		return err
	}
	tally, err := object.ReadTally(strings.NewReader(r.output))
	if err != nil {
		return err
	}
	atLeast("soups a second, on one thread", count/r.seconds, 5000)
	row("objects seen, and soups that never settle", "%d, %d", len(tally.Objects), len(tally.Unsettled))
	if b.hasPeer { // bgolly takes no census, so it only runs each soup for as long as Vida says that it lives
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
	}
	return shares(tally)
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
