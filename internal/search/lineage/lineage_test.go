package lineage

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

// drawProblem draws any rule, world, depth, symmetry, open and known cells. The target need have no ancestor.
func drawProblem(t *rapid.T) *problem.Statement {
	const widest = 9
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "problem"), 0))
	st := &problem.Statement{Rule: oracle.DrawRule(t), Back: 1 + random.IntN(3)}
	size := image.Pt(1+random.IntN(widest), 1+random.IntN(widest))
	margin := 0
	switch random.IntN(5) {
	case 0:
		st.Topology = oracle.DrawTopology(t, widest, widest)
		size = image.Pt(st.Topology.Width, st.Topology.Height)
	case 1:
		st.Topology.Shape = geom.Torus
	case 2:
		st.Topology.Shape = geom.Box
	case 3:
		st.Topology.Shape, margin = geom.Free, st.Back
	default:
		phases := st.Rule.OnDeadBackground()
		st.Rule, st.Strobes = phases[0], phases.Alternate()
		st.Margin, st.Confined = random.IntN(4), true
	}
	if st.Topology.Width == 0 && st.Rule.Isotropic() && random.IntN(3) == 0 {
		symmetries := []geom.Symmetry{geom.C2, geom.C4, geom.D2Vertical, geom.D2Diagonal, geom.D8}
		st.Symmetry = symmetries[random.IntN(len(symmetries))]
		size.Y = size.X
	}

	soup := func(size image.Point, percent int) *grid.Grid {
		return oracle.Soup(random.Uint64(), size.X, size.Y, percent)
	}
	st.Target.Alive = oracle.Run(soup(size, 40), st.Rule, false, random.IntN(4))
	if random.IntN(3) == 0 {
		st.Target.Open = soup(size, 30)
		st.Target.Alive.Remove(st.Target.Open)
	}
	if random.IntN(3) == 0 {
		size = size.Add(image.Pt(2*margin, 2*margin))
		st.Known = problem.Cells{Alive: soup(size, 40), Open: soup(size, 92)}
		st.Known.Alive.Remove(st.Known.Open)
	}
	return st
}

// evolved returns the problem of going back from a soup that is some generations old.
func evolved(seed uint64, r rule.Rule, shape geom.Topology, side, age, back int) *problem.Statement {
	edges := shape
	if !shape.Shape.Wraps() {
		edges.Shape = geom.Box
	}
	edges.Width, edges.Height = side, side
	st := &problem.Statement{Rule: r, Topology: shape, Back: back, Margin: 20}
	st.Target.Alive = oracle.RunOn(oracle.Soup(seed, side, side, 35), r.Plain(), edges, age)
	return st
}

var torus = geom.Topology{Shape: geom.Torus}

// A failer is a test or a property.
type failer interface {
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

func start(t failer, st *problem.Statement, goal Goal, opts search.Options) *Search {
	s, err := New(context.Background(), search.NewTask(st, opts), goal)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// turn gives a search some work, and returns the true distance of its best ancestor, or -1 if it has none.
func turn(t failer, s *Search, work int64) int {
	if err := s.Run(context.Background(), work); err != nil {
		t.Fatal(err)
	}
	return checked(t, s)
}

// checked returns that distance, and fails if the search says otherwise.
func checked(t failer, s *Search) int {
	ancestor, wrong := s.Best()
	if ancestor == nil || s.goal == Exact && wrong > 0 {
		return -1
	}
	if distance := s.Problem.Distance(draft.Framed(s.Problem, ancestor)); distance != wrong {
		t.Fatalf("it counts %d wrong cells, but the distance is %d, from\n%v", wrong, distance, ancestor)
	}
	return wrong
}

func TestANearAncestorIsAsNearAsItSaysAndOnlyImproves(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		threads := rapid.IntRange(1, 2).Draw(t, "threads")
		s := start(t, drawProblem(t), Near, search.Options{Threads: threads})
		if s.Contradictory {
			return
		}
		last := checked(t, s)
		for range 2 {
			distance := turn(t, s, 8000)
			if distance < 0 || distance > last {
				t.Fatalf("the distance went from %d to %d", last, distance)
			}
			last = distance
		}
	})
}

func TestAnExactAncestorIsOne(t *testing.T) {
	t.Parallel()
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		st := drawProblem(t)
		s := start(t, st, Exact, search.Options{Threads: rapid.IntRange(1, 2).Draw(t, "threads")})
		if s.Contradictory {
			return
		}
		isFound := turn(t, s, 15_000) == 0
		if isFound {
			found++
		}
		if isFound != (s.Reached() == st.Back) || s.status.Reached.Load() != int64(s.Reached()) {
			t.Fatalf("found is %v, at %d of %d generations, and the status has %d",
				isFound, s.Reached(), st.Back, s.status.Reached.Load())
		}
	})
	if found == 0 {
		t.Error("it never found an ancestor")
	}
}

// A patch is rare in a short search, so here each kind is made to happen.
func TestPatchesKeepTheDistanceTrue(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, drawProblem(t), Near, search.Options{Threads: 1})
		if s.Contradictory {
			return
		}
		w := s.workers[0]
		last := checked(t, s)
		methods := []func(context.Context) int{w.redo, w.correct}
		if s.Layers == 1 {
			methods = append(methods, w.refill)
		}
		for _, patch := range methods {
			gain := patch(context.Background())
			distance := checked(t, s)
			if distance != last-gain {
				t.Fatalf("a patch that gains %d took the distance from %d to %d", gain, last, distance)
			}
			last = distance
		}
	})
}

func TestItGoesBackInEachWorldAndRule(t *testing.T) {
	t.Parallel()
	const side, age, back = 20, 12, 3
	cases := map[string]*problem.Statement{
		"the plane":      evolved(1, rule.Life(), geom.Topology{}, side, age, back),
		"the free world": evolved(2, rule.Life(), geom.Topology{Shape: geom.Free}, side, age, back),
		"a box":          evolved(3, rule.Life(), geom.Topology{Shape: geom.Box}, side, age, back),
	}
	names := []string{"B3/S23:T20,20", "B3/S23:K20*,20", "B36/S23:T20,20", "B2-a/S12:T20,20", "B3/S2-i34q:T20,20"}
	if testing.Short() {
		cases, names = map[string]*problem.Statement{}, names[:1]
	}
	for _, name := range names {
		r, shape, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		cases[name] = evolved(4, r, shape, side, age, back)
	}
	for name, st := range cases {
		s := start(t, st, Exact, search.Options{Threads: 1})
		if turn(t, s, 10_000_000) != 0 {
			t.Errorf("%s: it went back only %d generations", name, s.Reached())
			continue
		}
		ancestor, _ := s.Best()
		if got, target := ancestor.Population(), st.Target.Alive.Population(); target == 0 || got > 2*target+10 {
			t.Errorf("%s: a target of %d cells has an ancestor of %d", name, target, got)
		}
	}
}

func TestALargeTargetGoesBackInSectorsOnThreads(t *testing.T) {
	t.Parallel()
	st := evolved(5, rule.Life(), torus, 72, 60, 2)
	s := start(t, st, Exact, search.Options{Threads: 2})
	s.sectorSide = 40
	if !s.isLarge() || turn(t, s, 100_000_000) != 0 {
		t.Errorf("%d active cells went back only %d generations", s.Active, s.Reached())
	}
}

func TestACrowdedTargetIsNearlyReached(t *testing.T) {
	t.Parallel()
	const side = 48
	st := &problem.Statement{Rule: rule.Life(), Topology: torus, Back: 1}
	st.Target.Alive = oracle.Soup(6, side, side, 70)
	s := start(t, st, Near, search.Options{Threads: 2})
	if isCrowded, wrong := s.IsCrowded(), turn(t, s, 1_500_000); !isCrowded || wrong > side*side/20 {
		t.Errorf("crowded is %v, and %d cells are wrong", isCrowded, wrong)
	}
}

func TestOneThreadRepeatsItself(t *testing.T) {
	t.Parallel()
	st := evolved(7, rule.Life(), torus, 16, 5, 3)
	var ancestors [2]*grid.Grid
	for i := range ancestors {
		s := start(t, st, Near, search.Options{Threads: 1})
		turn(t, s, 150_000)
		ancestors[i], _ = s.Best()
	}
	if !ancestors[0].Equal(ancestors[1]) {
		t.Errorf("two runs gave\n%v\nand\n%v", ancestors[0], ancestors[1])
	}
}

func TestAnInterruptionLeavesATrueAnswer(t *testing.T) {
	t.Parallel()
	st := &problem.Statement{Rule: rule.Life(), Topology: torus, Back: 2}
	st.Target.Alive = oracle.Soup(8, 12, 12, 60)
	for _, goal := range []Goal{Exact, Near} {
		for looks := 0; looks < 1500; looks += 1 + looks/3 {
			fuse := oracle.NewFuse(looks)
			s, err := New(fuse, search.NewTask(st, search.Options{Threads: 1}), goal)
			if err == nil {
				// Run would wrap the fuse in a context of its own, which does not count the looks.
				for w := s.workers[0]; !fuse.Blown(); w.improve(fuse) {
					w.wholePass(fuse, 1)
				}
				checked(t, s)
				err = s.Run(fuse, sat.Forever)
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("after %d looks, the error is %v", looks, err)
			}
		}
	}
}

func TestTheHistoriesOfManyGenerationsAreCounted(t *testing.T) {
	t.Parallel()
	st := evolved(9, rule.Life(), torus, 4, 0, 10_000)
	_, err := New(t.Context(), search.NewTask(st, search.Options{Memory: 200_000_000}), Exact)
	if !errors.Is(err, budget.ErrMemory) {
		t.Errorf("the error is %v", err)
	}
}

func TestAnExactSearchThatCannotAnnealIsRefused(t *testing.T) {
	t.Parallel()
	st := evolved(9, rule.Life(), torus, 64, 30, 1)
	for memory := budget.Memory(4_000_000); memory < 12_000_000; memory += 250_000 {
		s, err := New(t.Context(), search.NewTask(st, search.Options{Threads: 1, Memory: memory}), Exact)
		if !errors.Is(err, budget.ErrMemory) && (err != nil || len(s.workers) == 0) {
			t.Fatalf("in %d bytes it has no worker, and the error is %v", memory, err)
		}
	}
}

func TestItKeepsWithinItsMemory(t *testing.T) {
	t.Parallel()
	st := evolved(9, rule.Life(), torus, 64, 30, 1)
	_, err := New(t.Context(), search.NewTask(st, search.Options{Memory: 100_000}), Near)
	if !errors.Is(err, budget.ErrMemory) {
		t.Errorf("in 100 kB, the error is %v", err)
	}
	for _, memory := range []budget.Memory{5_000_000, 10_000_000} {
		s := start(t, st, Near, search.Options{Threads: 2, Memory: memory})
		if wrong := turn(t, s, 50_000); s.Bytes() > float64(memory) || wrong >= st.Target.Alive.Population() {
			t.Errorf("in %d bytes it takes %.0f, and gets %d cells wrong", memory, s.Bytes(), wrong)
		}
	}
}
