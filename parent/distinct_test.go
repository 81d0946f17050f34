package parent_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// The six leanest parents of a block.
func ExampleDistinct() {
	listed := 0
	for result, err := range parent.Distinct(context.Background(), mustRead("2o$2o!"), &parent.Options{Minimal: true}) {
		if err != nil || result.Verdict != parent.Found {
			log.Fatal(result.Verdict, err)
		}
		fmt.Println(result.Parent.Population(), "cells, proved:", result.Optimal)
		listed++
		if listed == 6 {
			break
		}
	}
	// Output:
	// 3 cells, proved: true
	// 3 cells, proved: true
	// 3 cells, proved: true
	// 3 cells, proved: true
	// 4 cells, proved: true
	// 4 cells, proved: true
}

// irredundant returns those of some ancestors, given by their rows, that contain no other.
func irredundant(ancestors map[string]int) map[string]int {
	kept := maps.Clone(ancestors)
	for whole := range ancestors {
		for part := range ancestors {
			if part != whole && contains(whole, part) {
				delete(kept, whole)
				break
			}
		}
	}
	return kept
}

func contains(whole, part string) bool {
	for i := range part {
		if part[i] == '1' && whole[i] != '1' {
			return false
		}
	}
	return true
}

// firstDistinct returns up to n results, and the error that ended them.
func firstDistinct(ctx context.Context, target *life.Pattern, opts parent.Options, n int) ([]parent.Result, error) {
	var results []parent.Result
	for result, err := range parent.Distinct(ctx, target, &opts) {
		if err != nil {
			return results, err
		}
		results = append(results, result)
		if len(results) == n {
			break
		}
	}
	return results, nil
}

// checkDistinct compares the whole list of a puzzle with what brute force gives.
func checkDistinct(t rapid.TB, z *puzzle, all map[string]int) {
	t.Helper()
	results, err := firstDistinct(context.Background(), z.target, z.opts, len(all)+2)
	if err != nil || (results[0].Verdict == parent.Found) != (len(all) > 0) {
		t.Fatalf("%v, %v; there are %d", results, err, len(all))
	}
	if len(all) == 0 {
		return
	}
	first := z.rows(results[0].Parent)
	if z.opts.Threads == 1 {
		found, err := parent.Find(context.Background(), z.target, &z.opts)
		if err != nil || z.rows(found.Parent) != first {
			t.Fatalf("the first is not the parent of Find: %v, %v", found, err)
		}
	}
	want := irredundant(all)
	if population, isAncestor := all[first]; isAncestor && !z.opts.Minimal {
		maps.DeleteFunc(want, func(rows string, _ int) bool { return contains(first, rows) })
		want[first] = population
	}
	for i, result := range results {
		rows := z.rows(result.Parent)
		population, isWanted := want[rows]
		if !isWanted {
			t.Fatalf("parent %d is wrong, has cells to spare, or comes twice:\n%s", i, rows)
		}
		least := slices.Min(slices.Collect(maps.Values(want)))
		if z.opts.Minimal && (population != least || !result.Optimal || result.LowerBound.Int64() != int64(least)) {
			t.Fatalf("parent %d is %+v; the least of the rest has %d cells", i, result, least)
		}
		delete(want, rows)
	}
	if len(want) > 0 {
		t.Fatalf("these are missing: %v", want)
	}
}

func TestDistinctAgainstBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		z := drawPuzzle(t)
		z.opts.Minimal = rapid.Bool().Draw(t, "minimal")
		t.Logf("%+v\n%v", z.opts, z.target)
		checkDistinct(t, z, z.ancestors())
	})
}

// Random puzzles have short lists. This one goes on past the places that are chosen with care.
func TestALongDistinctListIsComplete(t *testing.T) {
	t.Parallel()
	z := &puzzle{target: read(t, "1?"), rule: rule.Life(), frame: image.Pt(2, 1), margin: 1}
	z.opts = parent.Options{World: life.Free, Back: 1, Threads: 1}
	all := z.ancestors()
	if n := len(irredundant(all)); n != 84 { // any three cells of the nine
		t.Fatalf("brute force gives %d", n)
	}
	for _, z.opts.Minimal = range []bool{false, true} {
		checkDistinct(t, z, all)
	}
}

// A list that ends with no error says that there are no more, so one that is cut short must not end so.
func TestADistinctListThatIsCutShortSaysSo(t *testing.T) {
	t.Parallel()
	target := read(t, "1")
	opts := parent.Options{World: life.Free, Symmetry: parent.C2, Threads: 1}
	for _, opts.Minimal = range []bool{false, true} {
		want, err := firstDistinct(t.Context(), target, opts, math.MaxInt)
		if err != nil {
			t.Fatal(err)
		}
		for looks, isCut := 0, true; isCut; looks += 1 + looks/4 {
			fuse := oracle.NewFuse(looks)
			got, err := firstDistinct(fuse, target, opts, math.MaxInt)
			if !errors.Is(err, context.Canceled) && (err != nil || len(got) != len(want)) {
				t.Errorf("after %d looks: %d parents of %d, %v", looks, len(got), len(want), err)
			}
			isCut = fuse.Blown()
		}
	}
}

// With no margin, the bounds come from a relaxation. A margin that holds all lean parents must give the same.
func TestTheLeanestOnTheWholePlane(t *testing.T) {
	t.Parallel()
	margin := 3
	populations := func(opts parent.Options) (list []int64) {
		results, err := firstDistinct(t.Context(), read(t, "111"), opts, 30)
		for _, result := range results {
			if !result.Optimal {
				t.Errorf("%+v is not proved", result)
			}
			list = append(list, result.Parent.Population().Int64())
		}
		if err != nil {
			t.Error(err)
		}
		return list
	}
	got, want := populations(parent.Options{Minimal: true}), populations(parent.Options{Minimal: true, Margin: &margin})
	if !slices.Equal(got, want) {
		t.Errorf("the populations are %v, want %v", got, want)
	}
}

func TestTheFirstDistinctParentsShareFewCells(t *testing.T) {
	t.Parallel()
	ash := toPattern(oracle.Run(oracle.Soup(1, 30, 28, 50), rule.Life(), true, 200), nil, rule.Life())
	for world, target := range map[life.World]*life.Pattern{life.Plane: read(t, "010,001,111"), life.Torus: ash} {
		opts := parent.Options{World: world, Threads: 1}
		results, err := firstDistinct(t.Context(), target, opts, 4)
		if err != nil || len(results) != 4 {
			t.Fatalf("%v: %d parents, %v", world, len(results), err)
		}
		if !results[0].Parent.Equal(find(t, target, opts, parent.Found).Parent) {
			t.Errorf("%v: the first is not the parent of Find", world)
		}
		for i, later := range results {
			for j, earlier := range results[:i] {
				both, err := later.Parent.Intersection(t.Context(), earlier.Parent)
				if err != nil || 4*both.Population().Int64() > 3*later.Parent.Population().Int64() {
					t.Errorf("%v: parents %d and %d are alike, %v", world, j, i, err)
				}
			}
		}
	}
}

// However the list of the leanest is cut short, it is in order, has no parent twice, and claims nothing false.
func TestTheLeanestWhenCutShort(t *testing.T) {
	t.Parallel()
	const n = 8
	target := read(t, "010,001,111")
	opts := parent.Options{World: life.Free, Minimal: true, Threads: 1}
	want, err := firstDistinct(t.Context(), target, opts, n)
	if err != nil {
		t.Fatal(err)
	}
	check := func(ctx context.Context, opts parent.Options, cause error) {
		got, err := firstDistinct(ctx, target, opts, n)
		if len(got) < n && !errors.Is(err, cause) {
			t.Errorf("%d parents, and then %v", len(got), err)
		}
		for i, result := range got {
			population, least := result.Parent.Population(), want[i].LowerBound
			if result.LowerBound.Cmp(least) > 0 || result.Optimal && population.Cmp(least) != 0 {
				t.Errorf("parent %d is %+v, and the least there is %v", i, result, least)
			}
			for _, earlier := range got[:i] {
				if earlier.Parent.Equal(result.Parent) || earlier.Parent.Population().Cmp(population) > 0 {
					t.Errorf("parent %d comes twice, or too late", i)
				}
			}
		}
	}
	for looks, isCut := 0, true; isCut; looks += 1 + looks/2 {
		fuse := oracle.NewFuse(looks)
		check(fuse, opts, context.Canceled)
		isCut = fuse.Blown()
	}
	for _, opts.MaxMemory = range []int64{1000, 2_500_000, 6_000_000, 20_000_000} {
		check(t.Context(), opts, life.ErrMemory)
	}
}

func TestDistinctRefusesOtherGoals(t *testing.T) {
	if results, err := firstDistinct(t.Context(), read(t, "1"), parent.Options{Near: true}, 1); err == nil {
		t.Errorf("got %v", results)
	}
}

func TestAListGoesOnManyGenerationsBack(t *testing.T) {
	t.Parallel()
	const listed = 3
	target := read(t, "x = 9, y = 9, rule = B3/S23\n3$4bo$5bo$3b3o!")
	for _, world := range []life.World{life.Plane, life.Torus, life.Box, life.Free} {
		results, err := firstDistinct(t.Context(), target, parent.Options{World: world, Back: 9, Threads: 1}, listed)
		if err != nil || len(results) != listed {
			t.Fatalf("in the world %v there are %d, and then %v", world, len(results), err)
		}
		for i, whole := range results {
			for j, part := range results {
				beyond, err := part.Parent.Difference(t.Context(), whole.Parent)
				if err != nil || i != j && beyond.Population().Sign() == 0 {
					t.Errorf("in the world %v, ancestor %d contains %d, with %v", world, i, j, err)
				}
			}
		}
	}
}
