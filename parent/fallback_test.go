package parent_test

import (
	"context"
	"math/big"
	"testing"
	"time"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func TestMinimalFallsBackOnTheObjectsThemselves(t *testing.T) {
	t.Parallel()
	const back = 500
	glider := read(t, "bo$2bo$3o!")
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	got, err := parent.Find(ctx, glider, &parent.Options{Back: back, Minimal: true, MaxMemory: 50_000_000, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	later, err := life.Advance(t.Context(), got.Parent, big.NewInt(back), nil)
	if err != nil || !later.Equal(glider) || got.Optimal || got.LowerBound.Sign() != 0 {
		t.Errorf("got %+v, which comes out as\n%v\nwith %v", got, later, err)
	}
}

func TestNearWithNoTimeGivesTheEmptyAncestor(t *testing.T) {
	t.Parallel()
	const back = 3
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	target := read(t, orphan)
	for world, side := range map[life.World]int64{life.Plane: 10, life.Torus: 10, life.Free: 10 + 2*back} {
		got, err := parent.Find(ctx, target, &parent.Options{World: world, Back: back, Near: true})
		if err != nil || got.Distance.Cmp(target.Population()) != 0 {
			t.Fatalf("in the world %v, the distance is %v, with %v", world, got.Distance, err)
		}
		p := got.Parent
		if p.Population().Sign() != 0 || p.Frame().Width.Int64() != side || p.Generation().Int64() != -back {
			t.Errorf("in the world %v, it is\n%v", world, p)
		}
	}
}
