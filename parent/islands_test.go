package parent_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math/big"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// stamp makes the cells of a part alive in a grid, around its edges if they reach that far.
func stamp(g, part *grid.Grid, at image.Point) {
	for p := range part.Live() {
		p = p.Add(at).Mod(g.Rect())
		g.Set(p.X, p.Y, true)
	}
}

// apart returns two patterns as one, with the second moved by (dx, dy).
func apart(t *testing.T, first, second string, dx, dy *big.Int) *life.Pattern {
	t.Helper()
	both, err := read(t, first).Union(read(t, second).Translate(dx, dy))
	if err != nil {
		t.Fatal(err)
	}
	return both
}

// drawIslands draws a few small blots anywhere in a frame that is mostly empty.
func drawIslands(t *rapid.T) *puzzle {
	// In the later rules few neighbourhoods give a live cell, so there are small orphans.
	name := rapid.SampledFrom([]string{"B3/S23", "B3/S", "B4/S1", "B2/S"}).Draw(t, "rule")
	z := &puzzle{frame: image.Pt(rapid.SampledFrom([]int{36, 150}).Draw(t, "width"), 28)}
	var err error
	z.rule, _, err = rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	z.opts = parent.Options{
		World:   rapid.SampledFrom([]life.World{life.Plane, life.Free, life.Box, life.Torus}).Draw(t, "world"),
		Back:    1,
		Threads: rapid.IntRange(1, 2).Draw(t, "threads"),
	}
	g := grid.New(z.frame.X, z.frame.Y)
	for range rapid.IntRange(1, 3).Draw(t, "blots") {
		stamp(g, oracle.DrawGrid(t, 3, 3), image.Pt(oracle.DrawSide(t, g.W), oracle.DrawSide(t, g.H)))
	}
	z.target = toPattern(g, nil, z.rule)
	return z
}

// Each verdict is checked apart from the search: an ancestor by the oracle, and "none" by its proof.
func TestTheVerdictsOfIslandsHold(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		z := drawIslands(t)
		var proof bytes.Buffer
		opts := z.opts
		opts.Proof = &proof
		result, err := parent.Find(context.Background(), z.target, &opts)
		switch {
		case err != nil:
			t.Fatal(err)
		case result.Verdict == parent.None:
			if err := parent.Check(context.Background(), z.target, &proof, &z.opts); err != nil {
				t.Fatalf("%v: %v", z.target, err)
			}
		case result.Verdict != parent.Found || !z.evolves(cellsOf(result.Parent)):
			t.Fatalf("%v: %v, %v", z.target, result.Verdict, result.Parent)
		}
	})
}

func TestEvolvedIslandsAreNeverRefused(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		z := &puzzle{rule: rule.Life(), frame: image.Pt(110, 40)}
		z.opts = parent.Options{
			World:   rapid.SampledFrom([]life.World{life.Free, life.Box, life.Torus}).Draw(t, "world"),
			Back:    rapid.IntRange(1, 2).Draw(t, "back"),
			Threads: 1,
		}
		g := grid.New(z.frame.X, z.frame.Y)
		at := image.Pt(oracle.DrawSide(t, g.W), oracle.DrawSide(t, g.H))
		for range 2 {
			stamp(g, oracle.DrawSoup(t, 3, 3), at)
			at = at.Add(image.Pt(oracle.DrawSide(t, 14), oracle.DrawSide(t, 8)))
		}
		shape := geom.Topology{Shape: geom.Box}
		if z.opts.World == life.Torus {
			shape.Shape = geom.Torus
		}
		z.target = toPattern(oracle.RunOn(g, z.rule.Plain(), shape, z.opts.Back), nil, z.rule)
		result, err := parent.Find(context.Background(), z.target, &z.opts)
		if err != nil || result.Verdict != parent.Found || !z.evolves(cellsOf(result.Parent)) {
			t.Fatalf("%v: %v, %v", z.target, result.Verdict, err)
		}
	})
}

func TestEmptySpaceCostsNothing(t *testing.T) {
	t.Parallel()
	for _, digits := range []int64{6, 40} {
		gap := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
		goBack(t, apart(t, "b2o$2o$bo!", "3o$obo$obo!", gap, gap), 2, life.Plane)
		goBack(t, apart(t, gliderRLE, lwssRLE, gap, gap), 1000, life.Plane)
	}
}

func TestOnlyWhatDoesNotRecurIsSearched(t *testing.T) {
	t.Parallel()
	ancestor := goBack(t, apart(t, "b2o$2o$bo!", pulsarRLE, big.NewInt(16), big.NewInt(0)), 3, life.Plane)
	pulsar := read(t, pulsarRLE).Translate(big.NewInt(16), big.NewInt(0))
	around, err := ancestor.Crop(pulsar.Frame())
	if err != nil || !sameCells(t, around, pulsar) {
		t.Errorf("the pulsar is not itself in %v: %v", ancestor, err)
	}
}

func TestAnOrphanFarFromTheRest(t *testing.T) {
	t.Parallel()
	const header = "x = 4, y = 4, rule = B8/S8\n"
	const lone, cell = header + "4o$ob2o$4o$4o!", header + "o!"
	million := big.NewInt(1_000_000)
	prove(t, apart(t, cell, lone, big.NewInt(700), big.NewInt(3)), parent.Options{})

	opts := parent.Options{MaxMemory: 50_000_000}
	vast := apart(t, cell, lone, million, million)
	find(t, vast, opts, parent.None)
	opts.Proof = new(bytes.Buffer)
	_, err := parent.Find(t.Context(), vast, &opts)
	if !errors.Is(err, life.ErrMemory) || !strings.Contains(err.Error(), "a proof covers all") {
		t.Errorf("a proof for 10^12 cells gave %v", err)
	}
}

func TestNearAddsUpTheIslands(t *testing.T) {
	t.Parallel()
	const header = "x = 3, y = 3, rule = B3/S\n"
	million := big.NewInt(1_000_000)
	target := apart(t, header+"3o$3o$3o!", header+"o!", million, million)
	for _, hasDeadline := range []bool{false, true} {
		ctx := t.Context()
		if hasDeadline {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, 300*time.Millisecond)
			defer cancel()
		}
		result, err := parent.Find(ctx, target, &parent.Options{Near: true, Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		if hasDeadline && ctx.Err() == nil {
			t.Error("it has left time unused")
		}
		outcome := advance(t, result.Parent, 1, life.Plane)
		common, err := outcome.Intersection(t.Context(), target)
		if err != nil {
			t.Fatal(err)
		}
		wrong := outcome.Population().Int64() + target.Population().Int64() - 2*common.Population().Int64()
		if wrong == 0 || result.Distance.Int64() != wrong {
			t.Errorf("%d cells are wrong, and it says %v", wrong, result.Distance)
		}
	}
}

func TestAnOrphanDoesNotWaitForAHardIsland(t *testing.T) {
	t.Parallel()
	const maze = "111111111,100010001,101010101,100010001,111111111,101000101,101111101,100000001,111111111"
	find(t, apart(t, maze, orphan, big.NewInt(600), big.NewInt(0)), parent.Options{Back: 12, Threads: 1}, parent.None)
}
