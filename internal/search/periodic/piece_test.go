package periodic

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/search/proof"
)

// A search that is cut into pieces at every chance finds a pattern just if brute force does.
func TestPiecesAreBruteForce(t *testing.T) {
	cuts := 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, rapid.SampledFrom([]func(speed) bool{anySpeed, isOrthogonal}).Draw(t, "speeds"))
		task := drawTask(t, "")
		task.Problem, task.Goal, task.Identify, task.Keep = &want.Periodic, Any, identifier(want.Rule), 1
		task.tripWork, task.sliceWork = 500, 1
		ways := rapid.IntRange(1, 4).Draw(t, "ways")

		hasFound := false
		for left := []Piece{{}}; len(left) > 0 && !hasFound; left = left[1:] {
			outcome, rest, err := Explore(context.Background(), task, left[0], func() int { return ways })
			if err != nil || outcome.IsComplete != (len(rest) == 0) {
				t.Fatalf("%v: %v, with %d pieces left", left[0], err, len(rest))
			}
			hasFound = len(outcome.Objects) > 0
			for _, piece := range rest {
				if math.IsNaN(piece.Share) || piece.Share < 0 || piece.Share > 1 {
					t.Fatalf("a piece is %v", piece)
				}
				cuts++
				task := task
				task.Resume = strings.NewReader(piece.Text)
				if _, err := Run(context.Background(), task); !errors.Is(err, ErrCheckpoint) {
					t.Fatalf("a piece was taken for a checkpoint: %v", err)
				}
			}
			left = append(left, rest...)
		}
		if hasFound != (want.count > 0) {
			t.Fatalf("%s has %d answers, and the pieces found one: %v", describe(task.Problem), want.count, hasFound)
		}
	})
	if cuts == 0 {
		t.Error("no search was cut")
	}
}

func TestProofsOfCubesJoin(t *testing.T) {
	joined := 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, anySpeed)
		task := drawTask(t, "")
		task.Problem = &want.Periodic
		variables, err := CellsToFix(context.Background(), task, nil, rapid.IntRange(1, 3).Draw(t, "cells"))
		if err != nil {
			t.Fatal(err)
		}
		var drat bytes.Buffer
		cubes := proof.Cube{}.Cut(variables)
		for _, cube := range cubes {
			err = errors.Join(err, Prove(context.Background(), task, cube, &drat))
		}
		if (err == nil) != (want.count == 0) {
			t.Fatalf("%s has %d answers, and the cubes end with %v", describe(task.Problem), want.count, err)
		}
		if err != nil {
			return
		}
		lemmas := proof.NewLemmas(&drat, nil, func() {})
		proof.Join(cubes, lemmas)
		cnf := proof.NewPeriodic(task.Problem)
		if err := errors.Join(lemmas.Flush(), cnf.Check(context.Background(), &drat, 0, func() {})); err != nil {
			t.Fatalf("%s, by %v: %v", describe(task.Problem), cubes, err)
		}
		joined += min(1, len(variables))
	})
	if joined == 0 {
		t.Error("no proof was joined")
	}
}
