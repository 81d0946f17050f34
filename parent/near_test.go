package parent_test

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func TestNearCountsTheWrongCells(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		target := toPattern(oracle.DrawGrid(t, 5, 5), nil, oracle.DrawCounts(t).Rule())
		opts := parent.Options{
			World:   life.World(1 + rapid.IntRange(1, 2).Draw(t, "world")),
			Back:    rapid.IntRange(1, 2).Draw(t, "back"),
			Threads: 1,
		}
		exact, err := parent.Find(context.Background(), target, &opts)
		if err != nil {
			t.Fatal(err)
		}
		opts.Near = true
		near, err := parent.Find(context.Background(), target, &opts)
		if err != nil {
			t.Fatal(err)
		}
		back := big.NewInt(int64(opts.Back))
		end, err := life.Advance(context.Background(), near.Parent, back, &life.Options{World: opts.World})
		if err != nil {
			t.Fatal(err)
		}
		wrong, g := int64(0), cellsOf(target)
		for i := range g.W * g.H {
			if end.Cell(i%g.W, i/g.W) != target.Cell(i%g.W, i/g.W) {
				wrong++
			}
		}
		if near.Distance.Int64() != wrong || (wrong == 0) != (exact.Verdict == parent.Found) {
			t.Fatalf("%d cells are wrong, it says %v, and the exact verdict is %v", wrong, near.Distance, exact.Verdict)
		}
	})
}

func TestNearAnOrphan(t *testing.T) {
	for _, world := range []life.World{life.Plane, life.Free} {
		got, err := parent.Find(t.Context(), read(t, orphan), &parent.Options{World: world, Near: true})
		if err != nil || got.Distance.Int64() < 1 || got.Distance.Int64() > 3 {
			t.Errorf("in the world %v, %v cells are wrong, %v", world, got.Distance, err)
		}
	}
}
