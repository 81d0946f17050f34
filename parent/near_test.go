package parent_test

import (
	"context"
	"math/big"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/rule"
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

func TestNearUsesItsDeadline(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	got, err := parent.Find(ctx, read(t, orphan), &parent.Options{World: life.Free, Near: true, Threads: 1})
	if err != nil || got.Verdict != parent.Found || ctx.Err() == nil {
		t.Errorf("got %v, %v, when the context had %v", got.Verdict, err, ctx.Err())
	}
}

func TestProgressShowsTheBestDistance(t *testing.T) {
	t.Parallel()
	const side, gains = 64, 2
	cells := oracle.Soup(1, side, side, 70)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	best, seen := int64(cells.Population()), 0
	opts := parent.Options{World: life.Torus, Back: 2, Near: true, Threads: 1}
	opts.Progress = func(p parent.Progress) {
		if p.Distance == nil || p.Distance.Int64() == best {
			return
		}
		if p.Distance.Int64() > best {
			t.Errorf("the best distance rose from %d to %d", best, p.Distance)
		}
		best = p.Distance.Int64()
		seen++
		if seen == gains {
			cancel()
		}
	}
	got, err := parent.Find(ctx, toPattern(cells, nil, rule.Life()), &opts)
	if err != nil || seen < gains || got.Distance.Int64() > best {
		t.Errorf("after %d gains to %d, the distance is %v, with %v", seen, best, got.Distance, err)
	}
}

func TestNearIsExactManyGenerationsBack(t *testing.T) {
	t.Parallel()
	got := find(t, word(t, "Vi"), parent.Options{Back: 9, Near: true, Threads: 1}, parent.Found)
	if got.Distance.Sign() != 0 {
		t.Errorf("%v cells are wrong", got.Distance)
	}
}
