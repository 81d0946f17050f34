package parent_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// forPuzzles checks a property on some hundreds of puzzles.
func forPuzzles(t *testing.T, property func(*rapid.T, *puzzle, map[string]int)) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			z := drawPuzzle(t)
			t.Logf("%+v\n%v", z.opts, z.target)
			property(t, z, z.ancestors())
		}
	})
}

func TestFindAndProofsAgainstBruteForce(t *testing.T) {
	forPuzzles(t, func(t *rapid.T, z *puzzle, want map[string]int) {
		var proof bytes.Buffer
		opts := z.opts
		opts.Proof = &proof
		result, err := parent.Find(context.Background(), z.target, &opts)
		if err != nil || (result.Verdict == parent.Found) != (len(want) > 0) {
			t.Fatalf("%v, %v; there are %d", result.Verdict, err, len(want))
		}
		if result.Verdict == parent.Found {
			if _, ok := want[z.rows(result.Parent)]; !ok {
				t.Fatalf("a wrong ancestor: %v", result.Parent)
			}
			proof.WriteString("0\n")
		}
		err = parent.Check(context.Background(), z.target, &proof, &z.opts)
		if (err == nil) != (result.Verdict == parent.None) {
			t.Fatalf("the verdict is %v, and the check gave %v", result.Verdict, err)
		}
	})
}

func TestCountAndAllAgainstBruteForce(t *testing.T) {
	forPuzzles(t, func(t *rapid.T, z *puzzle, want map[string]int) {
		n, err := parent.Count(context.Background(), z.target, &z.opts)
		if err != nil || n.Int64() != int64(len(want)) {
			t.Fatalf("counted %v, %v; want %d", n, err, len(want))
		}
		var listed []string
		for result, err := range parent.All(context.Background(), z.target, &z.opts) {
			if err != nil || (result.Verdict == parent.Found) != (len(want) > 0) {
				t.Fatalf("%v, %v", result.Verdict, err)
			}
			if result.Parent != nil {
				listed = append(listed, z.rows(result.Parent))
			}
		}
		if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("listed %d, want %d, or other ones", len(listed), len(want))
		}
	})
}

func TestMinimalAgainstBruteForce(t *testing.T) {
	forPuzzles(t, func(t *rapid.T, z *puzzle, want map[string]int) {
		z.opts.Minimal = true
		result, err := parent.Find(context.Background(), z.target, &z.opts)
		if err != nil || (result.Verdict == parent.Found) != (len(want) > 0) {
			t.Fatalf("%v, %v; there are %d", result.Verdict, err, len(want))
		}
		if len(want) == 0 {
			return
		}
		least := slices.Min(slices.Collect(maps.Values(want)))
		got, ok := want[z.rows(result.Parent)]
		if !ok || got != least || !result.Optimal || result.LowerBound.Int64() != int64(least) {
			t.Fatalf("got %+v; the least is %d", result, least)
		}
	})
}

// The solver here sees only the CNF's clauses, and none of its own constraints.
func TestCNFAgainstBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		z := drawPuzzle(t)
		var cnf strings.Builder
		if err := parent.WriteCNF(context.Background(), &cnf, z.target, &z.opts); err != nil {
			t.Fatal(err)
		}
		_, body, _ := strings.Cut(cnf.String(), "\np cnf ")
		header, body, _ := strings.Cut(body, "\n")
		var vars, clauses int
		if _, err := fmt.Sscan(header, &vars, &clauses); err != nil || clauses != strings.Count(body, "\n") {
			t.Fatalf("the header %q is wrong: %v", header, err)
		}
		s := sat.New(sat.NewTable(z.rule), vars)
		var clause []sat.Lit
		for field := range strings.FieldsSeq(body) {
			if n, _ := strconv.Atoi(field); n != 0 {
				clause = append(clause, sat.Var(max(n, -n)).Is(n > 0))
			} else {
				s.AddClause(clause...)
				clause = clause[:0]
			}
		}
		got, want := s.Solve(context.Background(), sat.Forever), len(z.ancestors())
		if (got == sat.Satisfiable) != (want > 0) {
			t.Fatalf("%+v\n%v\nthe answer is %v, and there are %d", z.opts, z.target, got, want)
		}
	})
}

// The larger sizes go through the sweep.
func TestEveryEvolvedGridHasAParent(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, world, most := oracle.DrawRule(t), life.World(1+rapid.IntRange(0, 3).Draw(t, "world")), 9
		generations := 1
		if r == rule.Life() {
			most, generations = 16, 1
			if rapid.IntRange(0, 2).Draw(t, "large") == 2 {
				most, generations = 70, 20
			}
		}
		g := oracle.DrawGrid(t, most, most)
		if world == life.Plane {
			g, r[0] = g.Crop(g.Rect().Inset(-generations/2-1)), r[0]&^1
		}
		if g = oracle.Run(g, r, world == life.Torus, generations); world == life.Free {
			g = g.Crop(g.Rect().Inset(min(1, g.W/3, g.H/3)))
		}
		z := &puzzle{target: toPattern(g, nil, r), rule: r, frame: g.Rect().Size()}
		z.opts = parent.Options{World: world, Back: 1, Threads: rapid.IntRange(1, 3).Draw(t, "threads")}
		result, err := parent.Find(context.Background(), z.target, &z.opts)
		if err != nil || result.Verdict != parent.Found || !z.evolves(cellsOf(result.Parent)) {
			t.Fatalf("%v in %v: %v, %v", z.target, world, result.Verdict, err)
		}
	})
}

func TestCoresAreMinimalOrphans(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		// Rules with few ways to be alive have small orphans.
		r := rule.Counts{
			Birth:    1 << rapid.IntRange(0, 8).Draw(t, "birth"),
			Survival: 1 << rapid.IntRange(0, 9).Draw(t, "survival") & 511,
		}.Rule()
		opts := parent.Options{World: life.Free, Back: rapid.IntRange(1, 2).Draw(t, "back")}
		checkCore(t, toPattern(oracle.DrawGrid(t, 5, 5), nil, r), r, opts)
	})
}

// checkCore returns the verdict.
func checkCore(t rapid.TB, target *life.Pattern, r rule.Rule, opts parent.Options) parent.Verdict {
	verdict := func(p *life.Pattern) parent.Verdict {
		result, err := parent.Find(context.Background(), p, &opts)
		if err != nil {
			t.Fatal(err)
		}
		return result.Verdict
	}
	withCore := opts
	withCore.Core = true
	result, err := parent.Find(context.Background(), target, &withCore)
	if err != nil || result.Verdict != verdict(target) || (result.Core != nil) != (result.Verdict == parent.None) {
		t.Fatalf("%+v, %v", result, err)
	}
	if result.Core == nil {
		return result.Verdict
	}
	g := cellsOf(target)
	if !agrees(g, result.Core) || verdict(result.Core) != parent.None {
		t.Fatalf("%v is no orphan within the target", result.Core)
	}
	kept := grid.FromFunc(g.W, g.H, func(x, y int) bool { return result.Core.Cell(x, y) != life.Unknown })
	for p := range kept.Live() {
		freed := grid.FromFunc(g.W, g.H, func(x, y int) bool { return !kept.Get(x, y) || image.Pt(x, y) == p })
		if verdict(toPattern(g, freed, r)) != parent.Found {
			t.Fatalf("%v does not need cell %v", result.Core, p)
		}
	}
	return result.Verdict
}
