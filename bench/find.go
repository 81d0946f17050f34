package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A finding is a run of vida find.
type finding struct {
	seconds, megabytes float64
	Verdict, Count     string
	Population         string
}

// find returns the quickest of some runs of vida find, which must give a verdict.
func (b *bench) find(runs, threads int, flags, verdict string) (best finding, err error) {
	args := append([]string{b.vida, "find", "--json", "--threads", strconv.Itoa(threads)}, strings.Fields(flags)...)
	best.seconds = math.Inf(1)
	for range runs {
		began := time.Now()
		r, megabytes, err := peak([]int{0, 1}, args...)
		if err != nil {
			return best, err
		}
		best.seconds, best.megabytes = min(best.seconds, time.Since(began).Seconds()), max(best.megabytes, megabytes)
		if err := json.Unmarshal([]byte(r.output), &best); err != nil || best.Verdict != verdict {
			return best, fmt.Errorf("find %s: the verdict should be %s: %s", flags, verdict, r.output)
		}
	}
	return best, nil
}

// referenceSoupSeconds is what the first release takes for 10,000 soups on the core on which rlifesrc was timed.
const referenceSoupSeconds = 1.30

// boxes compares with rlifesrc 0.6.1, whose times are from another machine. With the first release as the earlier
// build, they are scaled to this one.
func (b *bench) boxes() error {
	scale := 1.0
	if b.earlier != "" {
		r, err := run([]int{0}, b.earlier, "soups", "-n", "10000", "--threads", "1")
		if err != nil {
			return err
		}
		scale = r.seconds / referenceSoupSeconds
	}
	row("rlifesrc's times are multiplied by", "%.2f", scale)

	var ratios []float64
	least := math.Inf(1)
	for _, c := range []struct {
		flags    string
		rlifesrc float64
	}{
		{"--period 3 --move 0,-1 --box 11x14", 1.4},
		{"--period 4 --move 0,-1 --box 8x12", 0.52},
		{"--period 5 --move 0,-2 --box 13x20 --symmetry D2|", 2.0},
		{"--period 5 --move 0,-1 --box 11x16 --symmetry D2|", 0.53},
		{"--period 5 --box 5x6", 0.50},
		{"--period 5 --box 6x6", 8.0},
		{"--period 5 --box 7x7 --symmetry D2|", 0.51},
	} {
		f, err := b.find(3, 1, c.flags, "none")
		if err != nil {
			return err
		}
		ratio := scale * c.rlifesrc / f.seconds
		row(c.flags, "none in %.3f s; rlifesrc %.2f s; %.1f times", f.seconds, scale*c.rlifesrc, ratio)
		ratios, least = append(ratios, ratio), min(least, ratio)
	}
	atLeast("times rlifesrc, geometric mean", geometricMean(ratios), 5)
	atLeast("times rlifesrc, least", least, 1)
	if err := b.secondThread("--period 5 --box 6x6"); err != nil {
		return err
	}
	return b.boxFinds()
}

func (b *bench) boxFinds() error {
	for _, flags := range []string{
		"--period 3 --move 0,-1 --box 16x5",
		"--period 4 --move 0,-1 --box 13x21 --symmetry D2|",
		"--period 5 --move 0,-2 --box 15x12 --symmetry D2|",
		"--period 6 --box 10x10 --symmetry D4+",
	} {
		f, err := b.find(1, 1, flags, "found")
		if err != nil {
			return err
		}
		row(flags, "%s cells in %.3f s", f.Population, f.seconds)
	}
	for _, flags := range []string{"--period 4 --box 12x12", "--period 3 --box 16x16"} {
		f, err := b.find(1, 1, flags, "found")
		if err != nil {
			return err
		}
		atMost(flags+", seconds", f.seconds, 1)
	}
	return nil
}

func (b *bench) secondThread(flags string) error {
	one, err := b.find(3, 1, flags, "none")
	if err != nil {
		return err
	}
	two, err := b.find(3, 2, flags, "none")
	atLeast("the speed of two threads, on the longest of those", one.seconds/two.seconds, 1.7)
	return err
}

// A strip is a search for a ship of any length. A symmetric one has an even width.
type strip struct {
	period, rise, width int
	isSymmetric         bool
}

func (s strip) flags() string {
	flags := fmt.Sprintf("--period %d --move 0,-%d --width %d", s.period, s.rise, s.width)
	if s.isSymmetric {
		flags += " --symmetry D2|"
	}
	return flags
}

// peerCommands returns the command line of qfind and of gfind, which are told the width of half a symmetric ship.
func (s strip) peerCommands() (qfind, gfind []string) {
	width, qfindKind, gfindKind := s.width, "asymmetric", "a"
	if s.isSymmetric {
		width, qfindKind, gfindKind = s.width/2, "even", "v"
	}
	const qfindLine = "qfind -t 1 -f 1 --dump-mode disabled -v %dc/%d -w %d -s %s"
	qfind = strings.Fields(fmt.Sprintf(qfindLine, s.rise, s.period, width, qfindKind))
	gfind = []string{"gfind", fmt.Sprintf("B3/S23/o%d/n%d/%s/l%d", s.period, s.rise, gfindKind, 2*s.period*width)}
	return qfind, gfind
}

// peerSeconds times a peer, whose output must hold some words. It returns infinity if the peer is missing or passes
// a time limit.
func peerSeconds(command []string, words string, limit time.Duration) (float64, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		return math.Inf(1), nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	began := time.Now()
	output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return math.Inf(1), nil
	case !strings.Contains(string(output), words):
		return 0, fmt.Errorf("%s does not say %q (%w): %.300s", command, words, err, output)
	}
	return time.Since(began).Seconds(), nil
}

// strips compares with qfind and gfind.
func (b *bench) strips() error {
	findPeer("gfind")
	var ratios []float64
	megabytes := 0.0
	for _, s := range []strip{
		{3, 1, 10, false}, {4, 1, 8, false}, {5, 2, 9, false}, {5, 1, 16, true}, {6, 1, 12, true}, {7, 2, 14, true},
	} {
		f, err := b.find(3, 1, s.flags(), "none")
		if err != nil {
			return err
		}
		qfindCommand, gfindCommand := s.peerCommands()
		qfind, err := peerSeconds(qfindCommand, "0 spaceships found", time.Minute)
		if err != nil {
			return err
		}
		gfind, err := peerSeconds(gfindCommand, "Search complete", 10*time.Second)
		if err != nil {
			return err
		}
		row(s.flags(), "none in %.3f s, %.0f MB; qfind %.2f s, gfind %.2f s", f.seconds, f.megabytes, qfind, gfind)
		ratios, megabytes = append(ratios, min(qfind, gfind)/f.seconds), max(megabytes, f.megabytes)
	}
	if b.hasPeer {
		atLeast("times the better peer, geometric mean", geometricMean(ratios), 2)
	}
	atMost("memory, MB", megabytes, 300)
	if err := b.secondThread(strip{7, 2, 14, true}.flags()); err != nil {
		return err
	}
	return b.copperhead()
}

func (b *bench) copperhead() error {
	s := strip{10, 1, 10, true}
	f, err := b.find(1, 1, s.flags(), "found")
	if err != nil {
		return err
	}
	command, _ := s.peerCommands()
	qfind, err := peerSeconds(command, "1 spaceship found", 5*time.Minute)
	row("the copperhead", "%s cells in %.1f s, %.0f MB; qfind %.1f s", f.Population, f.seconds, f.megabytes, qfind)
	if b.hasPeer {
		atMost("the copperhead, as a share of qfind's time", f.seconds/qfind, 0.5)
	}
	return err
}

// boxCounts checks the largest published counts, on all cores.
func (b *bench) boxCounts() error {
	for _, c := range []struct{ flags, want string }{
		{"--box 11x11", "5078448221964"},     // OEIS A136278, less the empty pattern
		{"--period 2 --box 9x9", "80584148"}, // OEIS A136280
	} {
		f, err := b.find(1, 0, "--count "+c.flags, "found")
		if err != nil {
			return err
		}
		if f.Count != c.want {
			return fmt.Errorf("%s: counted %s, and should be %s", c.flags, f.Count, c.want)
		}
		row(c.flags, "%s in %.1f s, %.0f MB", f.Count, f.seconds, f.megabytes)
	}
	return nil
}
