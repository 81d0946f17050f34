package periodic

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
)

type tester interface {
	Fatalf(format string, args ...any)
}

// solve runs a task to its end. For the goal All, it returns the objects that were listed as those of the outcome.
func solve(t tester, task Task, p *problem.Periodic, goal Goal) Outcome {
	var listed []Object
	task.Problem, task.Goal, task.Identify = p, goal, identifier(p.Rule)
	task.Yield = func(o Object) bool {
		listed = append(listed, o)
		return true
	}
	outcome, err := Run(context.Background(), task)
	if err != nil || !outcome.IsComplete {
		t.Fatalf("%s: the search ends with %v", describe(p), err)
	}
	outcome.Objects = append(outcome.Objects, listed...)
	return outcome
}

func describe(p *problem.Periodic) string { return (&run{Task: Task{Problem: p}}).describe() }

func codes(objects []Object) (list []string) {
	for _, o := range objects {
		list = append(list, o.Code)
	}
	slices.Sort(list)
	return list
}

func populations(objects []Object) (list []int) {
	for _, o := range objects {
		list = append(list, o.Population)
	}
	return list
}

// drawTask draws the means of a search. Short trips make it hand back branches at every kind of node.
func drawTask(t *rapid.T, only method) Task {
	return Task{
		only:     only,
		Threads:  rapid.IntRange(1, 3).Draw(t, "threads"),
		tripWork: rapid.SampledFrom([]int{0, 1, 2000}).Draw(t, "work of a trip"),
		Keep:     rapid.SampledFrom([]int{1, 3}).Draw(t, "keep"),
	}
}

// checkGoals compares the outcome of some goals with brute force.
// All and Least show that no object is lost with the copies that are left out.
func checkGoals(t *rapid.T, task Task, want truth, goals ...Goal) {
	leanest := slices.Sorted(maps.Values(want.least))
	for _, goal := range goals {
		outcome := solve(t, task, &want.Periodic, goal)
		got, wanted := map[Goal]any{
			Any:   len(outcome.Objects) > 0,
			Least: populations(outcome.Objects),
			All:   codes(outcome.Objects),
			Count: outcome.Count,
		}[goal], map[Goal]any{
			Any:   want.count > 0,
			Least: leanest[:min(len(leanest), task.Keep)],
			All:   slices.Sorted(maps.Keys(want.least)),
			Count: want.count,
		}[goal]
		if fmt.Sprint(got) != fmt.Sprint(wanted) {
			t.Fatalf("%s\n%s gives %v, and brute force %v", describe(&want.Periodic), goalWords[goal], got, wanted)
		}
	}
}

func anySpeed(speed) bool       { return true }
func isShip(s speed) bool       { return s.dx != 0 || s.dy != 0 }
func isOrthogonal(s speed) bool { return (s.dx == 0) != (s.dy == 0) }

func TestBacktrackingIsBruteForce(t *testing.T) {
	for _, wants := range []func(speed) bool{anySpeed, isShip} {
		rapid.Check(t, func(t *rapid.T) {
			order := rapid.SampledFrom([]method{byCells, byCells, byGenerations}).Draw(t, "order")
			checkGoals(t, drawTask(t, order), drawTruth(t, wants), Any, Least, All, Count)
		})
	}
}

func TestTheSearchByRowsIsBruteForce(t *testing.T) {
	drifts := func(s speed) bool { return s.dx*s.dy != 0 && max(s.dx, -s.dx, s.dy, -s.dy) < s.period }
	for _, wants := range []func(speed) bool{isOrthogonal, drifts} {
		rapid.Check(t, func(t *rapid.T) {
			checkGoals(t, drawTask(t, byRows), drawTruth(t, wants), Any, Least, All)
		})
	}
}

func TestTheSolverIsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task := drawTask(t, byCDCL)
		task.Keep = 1
		checkGoals(t, task, drawTruth(t, anySpeed), Any, Least)
	})
}

func TestAllLanesTogetherAreBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkGoals(t, drawTask(t, ""), drawTruth(t, anySpeed), Any, Least, All, Count)
	})
}

// The main lane ends small problems before a scout has begun, so here the scouts run alone.
func TestScoutsFindOnlyAnswers(t *testing.T) {
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, anySpeed)
		r := &run{Task: Task{Problem: &want.Periodic, Goal: All, Threads: 1}, listed: map[Identity]bool{}}
		r.Identify = identifier(want.Rule)
		r.Yield = func(o Object) bool {
			found++
			return want.least[o.Code] > 0
		}
		r.begin(seekingGoal, plan{})
		for !r.scouts.isOver() {
			if _, err := r.scouts.advance(context.Background(), mostSlice); err != nil || r.isStopped {
				t.Fatalf("%s: a scout finds what is no answer: %v", describe(r.Problem), err)
			}
		}
	})
	if found == 0 {
		t.Error("no scout found anything")
	}
}

func TestAStripHoldsTheShipsOfItsBoxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, func(s speed) bool { return isOrthogonal(s) && s.period <= 3 })
		strip := want.Periodic
		strip.Given = problem.Cells{}
		if strip.Move.X == 0 {
			strip.Size.Y = 0
		} else {
			strip.Size.X = 0
		}
		task := drawTask(t, byRows)
		task.Keep = 1
		// Only a narrow strip is soon exhausted under every rule.
		isNarrow := freeCells(&strip)*float64(strip.Period) <= 6
		if want.count == 0 && !isNarrow {
			return
		}
		goal := map[bool]Goal{true: Least, false: Any}[isNarrow]
		got := solve(t, task, &strip, goal).Objects
		for _, least := range want.least {
			if len(got) == 0 || goal == Least && got[0].Population > least {
				t.Fatalf("%s gives %v cells, and a box in it %d", describe(&strip), populations(got), least)
			}
		}
	})
}

// These boxes are too large for brute force. The wide ones have rows of several chunks, and layers without links.
func TestTheMethodsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom([]speed{
			{2, 0, -1}, {3, 0, 1}, {3, 0, -2}, {4, 0, -1}, {4, 0, 2}, {5, 0, -2}, {6, 0, -3}, {3, 1, 1}, {4, -1, 2},
			{2, 0, 2}, {4, 0, -4},
		}).Draw(t, "speed")
		p := &problem.Periodic{Rule: drawRule(t), Period: s.period, Move: image.Pt(s.dx, s.dy)}
		p.Size.X = oracle.DrawSide(t, 24/max(s.period, 2*s.dy))
		p.Size.Y = min(12, 4+36/s.period/p.Size.X-p.Size.X/8*2)
		if p.Rule.Keeps(geom.FlipX) && s.dx == 0 {
			switch rapid.IntRange(0, 2).Draw(t, "kind") {
			case 1:
				p.Symmetry = geom.D2Vertical
				p.Size.X += p.Size.X / 2
			case 2:
				p.Glide = s.period%2 == 0 && s.dy%2 == 0
			}
		}
		task := Task{Threads: 1, Keep: 1, only: byRows}
		least := populations(solve(t, task, p, Least).Objects)
		task.only = byCDCL
		if other := populations(solve(t, task, p, Least).Objects); !slices.Equal(least, other) {
			t.Fatalf("%s: the least by rows is %v, and by the solver %v", describe(p), least, other)
		}
		if least == nil || freeCells(p) > 24 { // a larger box may hold millions
			return
		}
		all := codes(solve(t, Task{only: byRows}, p, All).Objects)
		if other := codes(solve(t, Task{only: byCells}, p, All).Objects); !slices.Equal(all, other) {
			t.Fatalf("%s: rows list %d objects, and backtracking %d", describe(p), len(all), len(other))
		}
	})
}

// A proof is accepted just if brute force finds nothing: the CNF must say what the problem does.
func TestProofsAreThoseOfBruteForce(t *testing.T) {
	proved := 0
	rapid.Check(t, func(t *rapid.T) {
		want := drawTruth(t, anySpeed)
		task := drawTask(t, "")
		task.Problem = &want.Periodic
		var drat bytes.Buffer
		err := Prove(context.Background(), task, nil, &drat)
		if (err == nil) != (want.count == 0) {
			t.Fatalf("%s has %d answers, and the proof ends with %v", describe(task.Problem), want.count, err)
		}
		drat.WriteString("0\n")
		err = proof.NewPeriodic(task.Problem).Check(context.Background(), &drat, 0, func() {})
		if (err == nil) != (want.count == 0) {
			t.Fatalf("%s has %d answers, and the check ends with %v", describe(task.Problem), want.count, err)
		}
		if err == nil {
			proved++
		}
	})
	if proved == 0 {
		t.Error("nothing was proved")
	}
}
