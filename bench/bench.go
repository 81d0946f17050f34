package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/life"
)

// A bench is one run of the benchmarks.
type bench struct {
	dir     string // for scratch files
	vida    string
	golly   string // the folder of its patterns
	seed    uint64
	boards  int  // how many to make by Kaggle's recipe
	hasPeer bool // the present suite's

	// earlier is the program that -earlier names, if any. If that is a commit, earlierSource has its files.
	earlierFlag, earlier, earlierSource string
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// program returns the path for a program that is to be built.
func (b *bench) program(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return b.path(name)
}

func (b *bench) build(name, source string) (string, error) {
	_, err := run([]int{0}, "go", "build", "-o", b.program(name), source)
	return b.program(name), err
}

// soup returns a grid in which each cell is alive with the given chance in 100.
func (b *bench) soup(stream, w, h, percent int) *grid.Grid {
	random := rand.New(rand.NewPCG(b.seed, uint64(stream)))
	return grid.FromFunc(w, h, func(_, _ int) bool { return random.IntN(100) < percent })
}

func toPattern(g *grid.Grid) *life.Pattern { return (*life.Pattern)(pattern.Hide(pattern.New(g))) }

func toGrid(p *life.Pattern) *grid.Grid { return pattern.Open((*pattern.Opaque)(p)).Cells }

// save writes a pattern as RLE, and returns its path.
func (b *bench) save(name string, p *life.Pattern) (string, error) {
	file, err := os.Create(b.path(name))
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(life.Write(file, p, life.RLE), file.Close())
}

func load(path string) (*life.Pattern, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	p, err := life.Read(file)
	return p, errors.Join(err, file.Close())
}

// A result is what a process did.
type result struct {
	output  string
	code    int
	seconds float64
}

// run times a whole process, which must end with one of the given exit codes.
func run(codes []int, program string, args ...string) (result, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	began := time.Now()
	err := cmd.Run()
	r := result{strings.TrimSpace(stdout.String()), cmd.ProcessState.ExitCode(), time.Since(began).Seconds()}
	if !slices.Contains(codes, r.code) {
		return r, errors.Join(fmt.Errorf("%s: exit code %d: %s", cmd, r.code, stderr.Bytes()), err)
	}
	return r, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func row(label, format string, args ...any) {
	fmt.Printf("  %-52s%s\n", label, fmt.Sprintf(format, args...))
}

// atLeast and atMost print a figure beside its goal.
func atLeast(label string, got, goal float64) { judge(label, got, "at least", goal, got >= goal) }
func atMost(label string, got, goal float64)  { judge(label, got, "at most", goal, got <= goal) }

func judge(label string, got float64, bound string, goal float64, met bool) {
	row(label, "%-10.2f goal: %s %.4g, %s", got, bound, goal, map[bool]string{true: "met", false: "MISSED"}[met])
}

// quickest returns the quickest of some runs of a process that must succeed.
func quickest(runs int, program string, args ...string) (best result, err error) {
	best.seconds = math.Inf(1)
	for range runs {
		r, err := run([]int{0}, program, args...)
		if err != nil {
			return r, err
		}
		if r.seconds < best.seconds {
			best = r
		}
	}
	return best, nil
}
