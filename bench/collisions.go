package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A search is a run of vida catalysts or vida sweep.
type search struct {
	seconds             float64
	Results, Collisions []json.RawMessage
	Tried               int `json:",string"`
}

// search returns the quickest of some runs.
func (b *bench) search(runs, threads int, command string) (s search, err error) {
	r, err := quickest(runs, b.vida, append(strings.Fields(command), "--json", "--threads", strconv.Itoa(threads))...)
	if err != nil {
		return s, err
	}
	s.seconds = r.seconds
	err = json.Unmarshal([]byte(r.output), &s)
	return s, err
}

// catForceProblem is two blocks or eaters around a Herschel, of which the first is touched by some generation.
// Both must have been stable for 15 generations by generation 100, so the second is touched by 85.
const catForceProblem = `max-gen 100
last-gen %d
num-catalyst 2
stable-interval 15
search-area -20 -20 40 40
pat o$3o$obo$2bo! -1 -2
cat 2o$2o! 20 0 0 .
cat 2o$o$b3o$3bo! 20 -1 -1 *
output found.rle
`

// catForce returns its time for that problem, and the number of its results.
func (b *bench) catForce(firstBy int) (seconds float64, results string, err error) {
	if err := os.WriteFile(b.path("herschel.in"), fmt.Appendf(nil, catForceProblem, firstBy), 0o600); err != nil {
		return 0, "", err
	}
	cmd := exec.Command("CatForce", "herschel.in")
	cmd.Dir = b.dir // it writes files there
	began := time.Now()
	output, err := cmd.Output()
	counts := regexp.MustCompile(`results: \d+/(\d+)`).FindAllSubmatch(output, -1)
	if err != nil || counts == nil {
		return 0, "", errors.Join(fmt.Errorf("CatForce gave no count: %.200q", output), err)
	}
	return time.Since(began).Seconds(), string(counts[len(counts)-1][1]), nil
}

// catalysts has Vida solve two forms of each problem: with both catalysts touched by CatForce's limit for the first,
// and with the second touched as late as CatForce allows. The counts differ, since that runs on a torus and wants two.
func (b *bench) catalysts() error {
	const herschel = "catalysts herschel --with block --with eater-1 --most 2 "
	for _, by := range []int{15, 60} {
		peer := 0.0
		if b.hasPeer {
			seconds, results, err := b.catForce(by)
			if err != nil {
				return err
			}
			peer = seconds
			row(fmt.Sprint("CatForce, the first by ", by), "%.2f s, %s results", seconds, results)
		}
		for _, flags := range []string{fmt.Sprint("--by ", by), fmt.Sprint("--by 85 --first-by ", by)} {
			s, err := b.search(3, 1, herschel+flags)
			if err != nil {
				return err
			}
			row(flags, "%.2f s, %d results of %d scenes", s.seconds, len(s.Results), s.Tried)
			if b.hasPeer {
				atLeast("times CatForce", peer/s.seconds, 3)
			}
		}
	}
	one, errOne := b.search(3, 1, herschel)
	two, errTwo := b.search(3, 2, herschel)
	row("--by 60, the speed of two threads", "%.2f", one.seconds/two.seconds)
	return errors.Join(errOne, errTwo)
}

func (b *bench) threeGliders() error {
	const sweep = "sweep glider glider --ships 2 "
	all, err := b.search(2, 1, sweep)
	if err != nil {
		return err
	}
	row("all, with lifespans, printed as JSON", "%d in %.1f s", len(all.Collisions), all.seconds)
	atLeast("thousands a second", float64(all.Tried)/all.seconds/1000, 20)
	for _, c := range []struct {
		want    string
		threads int
	}{{"lwss", 1}, {"pentadecathlon", 1}, {"pentadecathlon", 2}} {
		s, err := b.search(1, c.threads, sweep+"--only --want "+c.want)
		if err != nil || len(s.Collisions) == 0 {
			return errors.Join(fmt.Errorf("no %s is found", c.want), err)
		}
		row(fmt.Sprint(c.want, ", --threads ", c.threads), "%d syntheses; %.0f collisions a second",
			len(s.Collisions), float64(s.Tried)/s.seconds)
		atMost("seconds", s.seconds, 60)
	}
	return nil
}
