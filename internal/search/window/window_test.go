package window

import (
	"image"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Package parent holds the whole search to brute force. The tests here are of the parts that only large targets reach.

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

func statement(world geom.Shape) *problem.Statement {
	return &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: world}, Back: 1}
}

func newDraft(t *testing.T, st *problem.Statement) *draft.Draft {
	t.Helper()
	d, err := draft.New(t.Context(), st, draft.Widest(st), budget.Room{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// With no first pass, all of a draft is annealed, whatever the solver could have done.
func TestAnnealingAndRepairFromNothing(t *testing.T) {
	for i, world := range []geom.Shape{geom.Plane, geom.Box, geom.Torus, geom.Free} {
		planted := oracle.Soup(uint64(i+1), 30, 22, 50)
		st := statement(world)
		switch world {
		case geom.Plane:
			planted = planted.Crop(planted.Rect().Inset(-1))
			st.Margin = 2
		case geom.Box:
			st.Known = problem.Cells{Alive: planted.Clone(), Open: oracle.Soup(9, planted.W, planted.H, 95)}
			st.Known.Alive.Remove(st.Known.Open)
		}
		st.Target.Alive = oracle.Step(planted, st.Rule, world == geom.Torus)
		st.Target.Open = oracle.Soup(8, planted.W, planted.H, 5)
		st.Target.Alive.Remove(st.Target.Open)

		d := newDraft(t, st)
		r := newRun(search.NewTask(st, search.Options{Threads: 2}), d)
		if err := r.annealSectors(t.Context()); err != nil {
			t.Fatal(err)
		}
		flaws, err := r.unmet(t.Context(), 1)
		if err != nil || len(flaws) > 6 && world != geom.Torus { // a torus keeps a seam for the solver
			t.Errorf("world %d: annealing left %d flaws, or %v", world, len(flaws), err)
		}
		if err := r.repairFlaws(t.Context(), sat.Forever); err != nil || !st.Solves(draft.Framed(st, d.Ancestor())) {
			t.Errorf("world %d: no parent, or %v", world, err)
		}
	}
}

func TestSymmetryAndDepth(t *testing.T) {
	half := oracle.Soup(1, 40, 40, 30)
	planted := grid.FromFunc(40, 40, func(x, y int) bool { return half.Get(min(x, 39-x), y) })
	for back, symmetry := range map[int]geom.Symmetry{1: geom.D2Vertical, 2: geom.C1} {
		st := statement(geom.Torus)
		st.Back = back
		st.Symmetry = symmetry
		st.Target.Alive = oracle.Run(planted, st.Rule, true, 300)
		d := newDraft(t, st)
		result, err := Solve(t.Context(), search.NewTask(st, search.Options{}), d, sat.Forever)
		if err != nil || result.Verdict != search.Found || !st.Solves(d.Ancestor()) {
			t.Errorf("back %d: %v, %v, or a wrong ancestor", back, result.Verdict, err)
		}
	}
}

func TestWindowsOverlapAcrossTheSeamsOfATorus(t *testing.T) {
	st := statement(geom.Torus)
	st.Target.Alive = grid.New(7, 5)
	d := newDraft(t, st)
	a := image.Rect(-2, 3, 1, 6)
	for corner := range rect.Points(image.Rect(-9, -9, 9, 9)) {
		b := image.Rect(0, 0, 2, 1).Add(corner)
		want := false
		for p := range rect.Points(a) {
			for q := range rect.Points(b) {
				want = want || d.Position(p) == d.Position(q)
			}
		}
		if overlap(d, a, b) != want {
			t.Errorf("%v and %v: want %v", a, b, want)
		}
	}
}

func TestAWindowTooLargeForItsWorkerTakesTheCommonRoom(t *testing.T) {
	st := statement(geom.Box)
	st.Target.Alive = oracle.Run(oracle.Soup(1, 60, 60, 40), st.Rule, false, 100)
	d := newDraft(t, st)
	r := newRun(search.NewTask(st, search.Options{Threads: 3}), d)
	r.ownRoom = budget.Memory(1).Room()
	r.anneals = false
	if err := r.firstPass(t.Context(), sat.Forever); err != nil || len(r.workers) != 3 || !st.Solves(d.Ancestor()) {
		t.Errorf("%d workers found no parent, or %v", len(r.workers), err)
	}
}

func TestRepairPutsASpoiltParentRight(t *testing.T) {
	st := statement(geom.Box)
	spoilt := oracle.Run(oracle.Soup(2, 30, 30, 40), st.Rule, false, 20)
	st.Target.Alive = oracle.Step(spoilt, st.Rule, false)
	for p := range rect.Points(image.Rect(14, 14, 17, 17)) {
		spoilt.Set(p.X, p.Y, !spoilt.Get(p.X, p.Y))
	}
	d := newDraft(t, st)
	if err := d.Adopt(t.Context(), spoilt); err != nil {
		t.Fatal(err)
	}
	d.MarkWrong()
	if flaws, wrong := len(d.Flaws(d.Area)), st.Distance(spoilt); flaws != wrong || flaws == 0 {
		t.Fatalf("there are %d flaws, and %d wrong cells", flaws, wrong)
	}
	repaired, err := Repair(t.Context(), search.NewTask(st, search.Options{}), d, sat.Forever)
	if !repaired || err != nil || !st.Solves(d.Ancestor()) {
		t.Errorf("%v, %v, or a wrong parent", repaired, err)
	}
}
