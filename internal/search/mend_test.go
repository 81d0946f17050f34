package search

import (
	"image"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Package parent holds this one to brute force. The tests here are of the parts that only large targets reach.

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

// Mending a space in which nothing is done anneals all of it, whatever the solver could have done.
func TestAnnealingAndMendingFromNothing(t *testing.T) {
	for i, world := range []geom.Shape{geom.Plane, geom.Box, geom.Torus, geom.Free} {
		planted, b := oracle.Soup(uint64(i+1), 30, 22, 50), border{}
		st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: world}, Back: 1}
		switch world {
		case geom.Plane:
			planted, st.Margin, b = planted.Crop(planted.Rect().Inset(-1)), 2, border{2, true}
		case geom.Box:
			st.Known = problem.Cells{Alive: planted.Clone(), Open: oracle.Soup(9, planted.W, planted.H, 95)}
			st.Known.Alive.Remove(st.Known.Open)
		}
		st.Target = problem.Cells{Alive: oracle.Step(planted, st.Rule, world == geom.Torus), Open: oracle.Soup(8, planted.W, planted.H, 5)}
		st.Target.Alive.Remove(st.Target.Open)

		sp, err := newSpace(t.Context(), st, b, budget.Room{})
		if err != nil {
			t.Fatal(err)
		}
		w := newSearcher(st, Options{Threads: 2}).newSweep(sp)
		if err := w.annealTiles(t.Context()); err != nil {
			t.Fatal(err)
		}
		flaws, err := w.unfinished(t.Context(), 1)
		if err != nil || len(flaws) > 6 && world != geom.Torus { // a torus keeps a seam for the solver
			t.Errorf("world %d: annealing left %d flaws, or %v", world, len(flaws), err)
		}
		if err := w.mendFlaws(t.Context(), sat.Forever); err != nil || !st.Solves(w.framed(sp.ancestor())) {
			t.Errorf("world %d: no parent, or %v", world, err)
		}
	}
}

func TestSweepsWithSymmetryAndDepth(t *testing.T) {
	half := oracle.Soup(1, 40, 40, 30)
	planted := grid.FromFunc(40, 40, func(x, y int) bool { return half.Get(min(x, 39-x), y) })
	for back, symmetry := range map[int]geom.Symmetry{1: geom.D2Vertical, 2: 0} {
		st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Torus}, Back: back, Symmetry: symmetry}
		st.Target.Alive = oracle.Run(planted, st.Rule, true, 300)
		sp, result, err := newSearcher(st, Options{}).try(t.Context(), border{}, sat.Forever)
		if err != nil || result.Verdict != Found || !st.Solves(sp.ancestor()) {
			t.Errorf("back %d: %v, %v, or a wrong ancestor", back, result.Verdict, err)
		}
	}
}

func TestWindowsOverlapAcrossTheSeamsOfATorus(t *testing.T) {
	sp := &space{Statement: &problem.Statement{Topology: geom.Topology{Shape: geom.Torus}}, area: image.Rect(0, 0, 7, 5)}
	a := image.Rect(-2, 3, 1, 6)
	for corner := range points(image.Rect(-9, -9, 9, 9)) {
		b, want := image.Rect(0, 0, 2, 1).Add(corner), false
		for p := range points(a) {
			for q := range points(b) {
				want = want || sp.index(p) == sp.index(q)
			}
		}
		if sp.overlap(a, b) != want {
			t.Errorf("%v and %v: want %v", a, b, want)
		}
	}
}

// The solver's way to a bound is the last resort, which small problems never need.
func TestEachWayToABoundAgrees(t *testing.T) {
	for seed := range uint64(6) {
		st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: []geom.Shape{geom.Box, geom.Free}[seed%2]}, Back: 1}
		st.Target.Alive = oracle.Step(oracle.Soup(seed, 7, 6, 45), st.Rule, false)
		want, err := Least(t.Context(), st, Options{})
		if err != nil {
			t.Fatal(err)
		}
		s := newSearcher(st, Options{})
		first, err := s.find(t.Context())
		r := &record{status: s.Status}
		if err != nil || r.note(first.Ancestor, 0) != nil {
			t.Fatal(err)
		}
		p := newProver(s, r)
		if err := p.prepare(t.Context()); err != nil {
			t.Fatal(err)
		}
		if _ = p.byStrips(t.Context(), 1<<24); r.lower == 0 || r.lower > want.Least {
			t.Errorf("seed %d: strips gave the bound %d, and the least is %d", seed, r.lower, want.Least)
		}
		if _ = p.bySolver(t.Context(), 1<<29); r.lower != want.Least || r.upper != want.Least || !st.Solves(r.best) {
			t.Errorf("seed %d: the solver gave %d to %d, and the least is %d", seed, r.lower, r.upper, want.Least)
		}
	}
}

// This target has a parent, which takes far longer to find.
func TestABriefSearchGivesUp(t *testing.T) {
	target := oracle.Step(oracle.Soup(1, 150, 150, 37), rule.Life(), false)
	s := newSearcher(&problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Box}, Back: 1, Target: problem.Cells{Alive: target}}, Options{Threads: 1})
	if got := s.findBriefly(t.Context(), 2000); got.Verdict != Unknown || s.allowance.left.Load() >= 0 {
		t.Errorf("the verdict is %v, with %d conflicts left", got.Verdict, s.allowance.left.Load())
	}
}
