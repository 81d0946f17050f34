package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// findPeer reports whether a peer is on PATH. It prints its version, or how to install it.
func findPeer(name string) bool {
	peer := map[string]struct{ version, install string }{
		"cadical": {"3.0.1", "conda install -c conda-forge cadical=3.0.1, or brew install cadical; " +
			"Debian's 1.5.3 is too old"},
		"qemu-aarch64": {"", "apt-get install qemu-user"},
		"drat-trim":    {"", "see github.com/marijnheule/drat-trim"},
		"qfind":        {"", "see github.com/Matthias-Merzenich/qfind"},
		"gfind":        {"", "see github.com/conwaylife/gfind"},
		"CatForce":     {"", "see github.com/mvr/CatForce"},
		"bgolly":       {"3.3", "apt-get install golly, or the download at golly.sourceforge.io"},
	}[name]
	if _, err := exec.LookPath(name); err != nil {
		fmt.Printf("  %s is not on PATH, so Vida runs alone. To install it: %s\n", name, peer.install)
		return false
	}
	if peer.version == "" {
		return true
	}
	// bgolly has no such flag, but gives its version before it complains.
	output, _ := exec.Command(name, "--version").CombinedOutput()
	version := regexp.MustCompile(`\d+(\.\d+)+`).Find(output)
	if string(version) != peer.version {
		fmt.Printf("  The goals are set against %s %s (%s)\n", name, peer.version, peer.install)
	}
	row("peer", "%s %s", name, version)
	return true
}

// CaDiCaL's exit codes.
const (
	outOfTime     = 0
	satisfiable   = 10
	unsatisfiable = 20
)

// cadical solves a CNF that is already written. A limit of 0 seconds is none.
func cadical(cnf string, limit int, args ...string) (result, error) {
	if limit > 0 {
		args = append(args, "-t", strconv.Itoa(limit))
	}
	return run([]int{outOfTime, satisfiable, unsatisfiable}, "cadical", append(args, "-q", cnf)...)
}

// bgolly runs a pattern, and returns the seconds between its first and last generations by its own clock.
func bgolly(in, out string, generations int) (float64, error) {
	r, err := run([]int{0}, "bgolly", "-b", "-q", "-m", strconv.Itoa(generations), "-o", out, in)
	if err != nil {
		return 0, err
	}
	stamps := map[string]float64{}
	for line := range strings.Lines(r.output) {
		var seconds float64
		var generation string
		if n, _ := fmt.Sscan(line, &seconds, &generation); n == 2 {
			stamps[strings.ReplaceAll(generation, ",", "")] = seconds
		}
	}
	first, last := stamps["0"], stamps[strconv.Itoa(generations)]
	if first == 0 || last <= first {
		return 0, fmt.Errorf("bgolly printed no times: %.200q", r.output)
	}
	return last - first, nil
}
