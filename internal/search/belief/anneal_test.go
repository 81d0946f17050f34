package belief

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/prior"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// jobFor asks for a parent of a target. Its outermost cells are left open, since their neighbours are not returned.
func jobFor(target *grid.Grid, r rule.Rule) Job {
	job := Job{Size: target.Rect().Size(), Schedule: Strict, Iterations: 100}
	job.Model = NewModel(r, prior.Independent(0.3), 1)
	inner := target.Rect().Inset(1)
	for y := range job.Size.Y {
		for x := range job.Size.X {
			var site Site
			if image.Pt(x, y).In(inner) {
				site.Child = StateOf(target.Get(x, y))
			}
			job.Sites = append(job.Sites, site)
		}
	}
	return job
}

// evolvedJob asks for a parent of a soup's child, so there is one. The soup's two outer rings are fixed.
func evolvedJob(seed uint64, w, h int, r rule.Rule) Job {
	soup := oracle.Soup(seed, w, h, 30)
	job := jobFor(oracle.Step(soup, r, false), r)
	for i := range job.Sites {
		if x, y := i%w, i/w; !image.Pt(x, y).In(soup.Rect().Inset(2)) {
			job.Sites[i].Parent = StateOf(soup.Get(x, y))
		}
	}
	return job
}

// wrongCells counts the demands on the child that a parent misses, by the naive oracle.
func wrongCells(parent *grid.Grid, job Job, r rule.Rule) (wrong int) {
	child := oracle.Step(parent, r, false)
	for i, site := range job.Sites {
		if site.Child != Open && site.Child != StateOf(child.Get(i%job.Size.X, i/job.Size.X)) {
			wrong++
		}
	}
	return wrong
}

func run(t rapid.TB, a *Annealer, job Job) *grid.Grid {
	t.Helper()
	parent, err := a.Run(context.Background(), job)
	if err != nil {
		t.Fatal(err)
	}
	return parent
}

// Annealing promises no parent, and rounding differs between processors. So most runs must be exact, and all close.
func TestMostResultsAreTrueParents(t *testing.T) {
	const runs = 6
	highLife := rule.Counts{Birth: 1<<3 | 1<<6, Survival: 1<<2 | 1<<3}.Rule()
	// Life, but four diagonal neighbours give birth too. It is isotropic, and not totalistic.
	diagonal := rule.FromFunc(func(cells int) bool { return cells == 0b101_000_101 || rule.Life().Next(cells) })
	for _, r := range []rule.Rule{rule.Life(), highLife, diagonal} {
		var a Annealer
		exact := 0
		for seed := range uint64(runs) {
			job := evolvedJob(seed, 13, 17, r)
			job.Seed = seed
			if seed == 0 {
				job.Threads = 2
			}
			wrong := wrongCells(run(t, &a, job), job, r)
			if wrong > 4 {
				t.Errorf("%v, seed %d: %d cells are wrong", r, seed, wrong)
			}
			if wrong == 0 {
				exact++
			}
		}
		if exact <= runs/2 {
			t.Errorf("%v: only %d of %d are true parents", r, exact, runs)
		}
	}
}

func TestFixedCellsAreKeptWhateverTheTarget(t *testing.T) {
	var a Annealer
	rapid.Check(t, func(t *rapid.T) {
		target := oracle.DrawGrid(t, 9, 18)
		w, h := target.Rect().Dx(), target.Rect().Dy()
		fixed, alive := oracle.DrawSoup(t, w, h), oracle.DrawSoup(t, w, h)
		job := jobFor(target, oracle.DrawCounts(t).Rule())
		job.Iterations = rapid.IntRange(1, 8).Draw(t, "iterations")
		job.Closed = rapid.Bool().Draw(t, "closed")
		job.WrapsX, job.WrapsY = rapid.Bool().Draw(t, "x"), rapid.Bool().Draw(t, "y")
		for i := range job.Sites {
			if fixed.Get(i%w, i/w) {
				job.Sites[i].Parent = StateOf(alive.Get(i%w, i/w))
			}
		}
		parent := run(t, &a, job)
		for i, site := range job.Sites {
			if site.Parent != Open && site.Parent != StateOf(parent.Get(i%w, i/w)) {
				t.Fatalf("site %d is not as it was fixed", i)
			}
			if m := a.Marginals[i]; !(m >= 0 && m < 1.001) || site.Parent == Dead && m != 0 {
				t.Fatalf("site %d, %v, has the marginal %v", i, site, m)
			}
		}
	})
}

// The free cells must fit the fixed ones, which copying those into the result would not achieve.
func TestFreeCellsCompleteAPartlyFixedParent(t *testing.T) {
	const side = 14
	planted := oracle.Soup(1, side, side, 35)
	fixed := oracle.Soup(2, side, side, 70)
	job := jobFor(oracle.Step(planted, rule.Life(), false), rule.Life())
	for i := range job.Sites {
		if fixed.Get(i%side, i/side) {
			job.Sites[i].Parent = StateOf(planted.Get(i%side, i/side))
		}
	}
	if wrong := wrongCells(run(t, new(Annealer), job), job, rule.Life()); wrong != 0 {
		t.Errorf("%d cells are wrong", wrong)
	}
}

func TestASoftJobMissesFewCellsWhereThereIsNoParent(t *testing.T) {
	// The fixed cells are dead, and yet a child among them is to be alive.
	const side = 14
	job := jobFor(oracle.Soup(3, side, side, 35), rule.Life())
	job.Schedule.FirstPenalty, job.Schedule.LastPenalty = 4.6, 6.9
	for i := range job.Sites {
		if image.Pt(i%side, i/side).In(image.Rect(5, 5, 8, 8)) {
			job.Sites[i] = Site{Parent: Dead}
		}
	}
	job.Sites[6*side+6].Child = Alive
	if wrong := wrongCells(run(t, new(Annealer), job), job, rule.Life()); wrong < 1 || wrong > 5 {
		t.Errorf("%d cells are wrong", wrong)
	}
}

func TestWithNoDemandsTheMarginalsFollowTheDensity(t *testing.T) {
	for _, density := range []float64{0.2, 0.8} {
		var a Annealer
		job := Job{Size: image.Pt(9, 9), Schedule: Strict, Iterations: 50}
		job.Generation = Generation{NewModel(rule.Life(), prior.Independent(density), 1), make([]Site, 81)}
		run(t, &a, job)
		if got := float64(a.Marginals[40]); math.Abs(got-density) > 0.1 {
			t.Errorf("at density %v the middle cell's marginal is %v", density, got)
		}
	}
}

// A window cuts through the soup at its edges, so only joined edges make sense of it there.
func TestJoinedEdgesGiveAParentOnTheTorus(t *testing.T) {
	const side = 12
	exact := 0
	for seed := range uint64(5) {
		target := oracle.Step(oracle.Soup(seed, side, side, 30), rule.Life(), true)
		job := jobFor(target, rule.Life())
		job.WrapsX, job.WrapsY = true, true
		for i := range job.Sites {
			job.Sites[i].Child = StateOf(target.Get(i%side, i/side))
		}
		if oracle.Step(run(t, new(Annealer), job), rule.Life(), true).Equal(target) {
			exact++
		}
	}
	if exact < 3 {
		t.Errorf("only %d of 5 are true parents", exact)
	}
}

// Nothing is asked of the parent itself, so all that it knows comes from the generation before.
func TestAnEarlierGenerationAdvisesTheParent(t *testing.T) {
	const side = 12
	model := NewModel(rule.Life(), prior.Independent(0.5), 1)
	grandparent := oracle.Soup(1, side, side, 35)
	earlier := Generation{model, make([]Site, side*side)}
	for i := range earlier.Sites {
		earlier.Sites[i].Child = Linked
		if i%side%3 != 1 || i/side%3 != 1 { // one open cell in each neighbourhood makes it a node
			earlier.Sites[i].Parent = StateOf(grandparent.Get(i%side, i/side))
		}
	}
	job := Job{Size: image.Pt(side, side), Closed: true, Schedule: Strict, Iterations: 40, Threads: 2}
	job.Generation = Generation{model, make([]Site, side*side)}
	job.Earlier = &earlier
	job.Schedule.Earlier = 1
	parent := run(t, new(Annealer), job)
	for i := range job.Sites {
		x, y := i%side, i/side
		var children [2]bool
		for state := range children {
			grandparent.Set(x/3*3+1, y/3*3+1, state == 1)
			if x%3 == 1 && y%3 == 1 {
				children[state] = oracle.Step(grandparent, rule.Life(), false).Get(x, y)
			}
		}
		if x%3 == 1 && y%3 == 1 && children[0] == children[1] && parent.Get(x, y) != children[0] {
			t.Errorf("the cell at (%d, %d) cannot follow from the generation before", x, y)
		}
	}
}

func TestTheSeedSettlesTheResult(t *testing.T) {
	for threads := 1; threads <= 3; threads++ {
		job := evolvedJob(1, 12, 25, rule.Life())
		job.Iterations = 20
		job.Threads = threads
		var fresh, used Annealer
		run(t, &used, evolvedJob(2, 20, 20, rule.Life()))
		first, second := run(t, &fresh, job), run(t, &used, job)
		if !first.Equal(second) || !slices.Equal(fresh.Marginals, used.Marginals) {
			t.Errorf("%d threads: one seed gave two results", threads)
		}
		job.Seed++
		run(t, &used, job)
		if slices.Equal(fresh.Marginals, used.Marginals) {
			t.Errorf("%d threads: two seeds gave the same marginals", threads)
		}
	}
}

func TestARunEndsWithItsContext(t *testing.T) {
	job := evolvedJob(1, 6, 16, rule.Life())
	job.Iterations = 2
	want := run(t, new(Annealer), job)
	var a Annealer
	for looks := 0; ; looks += 7 {
		fuse := oracle.NewFuse(looks)
		got, err := a.Run(fuse, job)
		if fuse.Blown() != errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks at the context the error is %v", looks, err)
		}
		if err == nil {
			if looks == 0 || !got.Equal(want) {
				t.Errorf("after %d looks, and runs that were cut short, the result differs", looks)
			}
			break
		}
	}

	job.Iterations = 1 << 29 // hours of work
	job.Threads = 2
	if _, err := a.Run(oracle.NewFuse(5000), job); !errors.Is(err, context.Canceled) {
		t.Errorf("a long run on two threads gave %v", err)
	}
}

func TestNoThreadRunsAheadInLockstep(t *testing.T) {
	const threads, steps = 3, 200
	var calls atomic.Int64
	err := inLockstep(t.Context(), threads, steps, func(_, step int) {
		if before := int(calls.Add(1)) - 1; before/threads != step {
			t.Errorf("step %d starts after %d calls", step, before)
		}
	})
	if err != nil || calls.Load() != threads*steps {
		t.Errorf("%d calls, and the error %v", calls.Load(), err)
	}
}
