package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/life"
)

// buildEarlier makes the program that -earlier names: it is one already, or else a commit of this repository.
func (b *bench) buildEarlier() error {
	if _, err := os.Stat(b.earlierFlag); err == nil || b.earlierFlag == "" {
		b.earlier = b.earlierFlag
		return nil
	}
	root, err := run([]int{0}, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	_, err = run([]int{0}, "git", "-C", root.output, "archive", "-o", b.path("earlier.zip"), b.earlierFlag)
	if err != nil {
		return fmt.Errorf("-earlier is no program and no commit: %w", err)
	}
	archive, err := zip.OpenReader(b.path("earlier.zip"))
	if err != nil {
		return err
	}
	b.earlierSource = b.path("source")
	if err := errors.Join(os.CopyFS(b.earlierSource, archive), archive.Close()); err != nil {
		return err
	}
	b.earlier = b.program("earlier")
	_, err = run([]int{0}, "go", "build", "-C", b.earlierSource, "-o", b.earlier, "./cmd/vida")
	return err
}

// onEarlier returns a command of Vida's for the earlier build.
func (b *bench) onEarlier(command []string) []string {
	return append([]string{b.earlier}, command[1:]...)
}

// withAVX512 returns a goal that is set for AVX-512, or else the one for other instruction sets.
func withAVX512(goal, otherwise float64) float64 {
	if set, _ := life.InstructionSet(); set == "avx512" {
		return goal
	}
	return otherwise
}

// belief times one update of belief propagation. No command does only that, so it runs the kernel's own benchmark.
func (b *bench) belief() error {
	programs := []string{b.program("belief")}
	if _, err := run([]int{0}, "go", "test", "-c", "-o", programs[0], module+"/internal/simd/messages"); err != nil {
		return err
	}
	if b.earlierSource != "" {
		const benchmark = "^func BenchmarkBelieve"
		found, err := run([]int{0}, "git", "grep", "-l", "--full-name", benchmark, b.earlierFlag, "--", ":/")
		if err != nil {
			return err
		}
		folder := "./" + path.Dir(strings.TrimPrefix(found.output, b.earlierFlag+":"))
		programs = append(programs, b.program("earlier-belief"))
		if _, err := run([]int{0}, "go", "test", "-C", b.earlierSource, "-c", "-o", programs[1], folder); err != nil {
			return err
		}
	}

	times := make([][]float64, len(programs))
	for range 9 {
		for i, program := range programs {
			r, err := run([]int{0}, program, "-test.run=^$", "-test.bench=^BenchmarkBelieve$", "-test.benchtime=0.2s")
			if err != nil {
				return err
			}
			figure := regexp.MustCompile(`[\d.]+ ns/op`).FindString(r.output)
			nanoseconds, err := strconv.ParseFloat(strings.TrimSuffix(figure, " ns/op"), 64)
			if err != nil {
				return fmt.Errorf("the benchmark printed no time: %.200q", r.output)
			}
			times[i] = append(times[i], nanoseconds)
		}
	}
	row("one update", "%.0f ns", slices.Min(times[0]))
	if len(programs) > 1 {
		row("the earlier build", "%.0f ns", slices.Min(times[1]))
		atLeast("times the earlier build", slices.Min(times[1])/slices.Min(times[0]), withAVX512(1.6, 1))
	}
	return nil
}
