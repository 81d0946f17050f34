package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/life"
)

// every compares run --every with bgolly -i, which prints no bounds.
func (b *bench) every() error {
	named := func(name string) *life.Pattern {
		p, _ := life.Named(name)
		return p
	}
	soup := toPattern(b.soup(0, 512, 512, 50))
	least := math.Inf(1)
	for _, c := range []struct {
		name      string
		pattern   *life.Pattern
		n, every  int
		algorithm string
	}{
		{"the acorn", named("acorn"), 100_000, 1, "QuickLife"},
		{"the Gosper gun", named("gosper-gun"), 42_000, 7, "QuickLife"},
		{"a 512 x 512 soup", soup, 5000, 1, "QuickLife"},
		{"the same", soup, 20_000, 100, "QuickLife"},
		{"the same on a torus", soup.WithRule(life.MustParseRule("B3/S23:T512,512")), 500, 1, "QuickLife"},
		{"the Gosper gun", named("gosper-gun"), 1 << 30, 1 << 16, "HashLife"},
	} {
		path, err := b.save("every.rle", c.pattern)
		if err != nil {
			return err
		}
		n, every := strconv.Itoa(c.n), strconv.Itoa(c.every)
		label := fmt.Sprintf("%s, -n %s --every %s", c.name, n, every)
		own, err := quickest(3, b.vida, "run", "--threads", "1", "-n", n, "--every", every, path)
		if err != nil {
			return err
		}
		if !b.hasPeer {
			row(label, "%.3f s", own.seconds)
			continue
		}
		peer, err := quickest(3, "bgolly", "-a", c.algorithm, "-m", n, "-i", every, path)
		if err != nil {
			return err
		}
		const ownRow, peerRow = `(?m)^\d+,(\d+),`, `(?m)^[\d,]+: ([\d,]+)$`
		if !slices.Equal(populations(own.output, ownRow), populations(peer.output, peerRow)) {
			return fmt.Errorf("%s: bgolly has other populations", label)
		}
		row(label, "%.3f s; bgolly %.3f s; %.1f times", own.seconds, peer.seconds, peer.seconds/own.seconds)
		least = min(least, peer.seconds/own.seconds)
	}
	if b.hasPeer {
		atLeast("times bgolly, least", least, 1)
	}
	return nil
}

// populations returns what a regular expression's group matches in each row, without commas.
func populations(output, inRow string) (numbers []string) {
	for _, match := range regexp.MustCompile(inRow).FindAllStringSubmatch(output, -1) {
		numbers = append(numbers, strings.ReplaceAll(match[1], ",", ""))
	}
	return numbers
}
