package forward

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestARunGoesOnRightlyFromAnyInterruption(t *testing.T) {
	d, total := pattern.New(oracle.Soup(1, 300, 300, 40)), big.NewInt(40)
	for _, world := range []pattern.World{pattern.Plane, pattern.Torus} {
		if world == pattern.Torus {
			total = big.NewInt(6) // each generation is a step with ghosts
		}
		want := run(t, d, Options{Engine: Dense, World: world}, total)
		collecting := Options{Engine: Hash, Memory: 600_000}
		for _, opts := range []Options{{}, {Engine: Dense}, {Engine: Tiles}, {Engine: Hash}, collecting} {
			opts.World = world
			u, err := New(d, opts)
			if err != nil {
				t.Fatal(err)
			}
			for looks := 0; u.Generation().Cmp(total) < 0; looks += 1 + looks/8 {
				err := u.Advance(oracle.NewFuse(looks), new(big.Int).Sub(total, u.Generation()))
				if err != nil && !errors.Is(err, context.Canceled) {
					t.Fatalf("%+v: %v", opts, err)
				}
			}
			checkMeasures(t, u, want)
			if got, err := u.Pattern(); err != nil || !got.SameCells(want) {
				t.Errorf("%+v: wrong cells, or %v", opts, err)
			}
			u.Close()
		}
	}
}

func TestTheInputAndTheResultCountAgainstTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a large pattern")
	}
	d := pattern.New(oracle.Soup(1, 4800, 4800, 40))
	const limit = 20_000_000
	u, err := New(d, Options{Engine: Hash, Memory: limit})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	if err := u.Advance(t.Context(), big.NewInt(24)); err != nil {
		t.Fatal(err)
	}
	full := u.plane.hash.Bytes()
	got, err := u.Pattern()
	if err != nil || !got.SameCells(run(t, d, Options{Engine: Dense}, big.NewInt(24))) {
		t.Fatalf("wrong cells, or %v", err)
	}
	copies := counted(patternBytes(d)) + counted(patternBytes(got))
	if full+copies <= limit || u.plane.hash.Bytes()+copies > limit {
		t.Errorf("the store took %d bytes and then %d, beside %d", full, u.plane.hash.Bytes(), copies)
	}
	// The store that has shrunk still runs, or says that it cannot.
	if err := u.Advance(t.Context(), big.NewInt(1)); err != nil && !errors.Is(err, budget.ErrMemory) {
		t.Error(err)
	}
}

func TestTheLevelsOfAHugeLeapCountAgainstTheLimit(t *testing.T) {
	far := glider()
	tree, err := far.Tree(0)
	if err != nil {
		t.Fatal(err)
	}
	store, way := quadtree.NewStore(0), new(big.Int).Lsh(big.NewInt(1), 9000)
	defer store.Close()
	both, err := store.Export(store.Union(store.Import(tree), store.Import(tree).Moved(way, way)))
	if err != nil {
		t.Fatal(err)
	}
	far = far.WithTree(both, both.Bounds())
	u, err := New(far, Options{Engine: Hash, Memory: 5_000_000})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	if err := u.Advance(t.Context(), big.NewInt(4)); !errors.Is(err, budget.ErrMemory) {
		t.Errorf("9000 levels in 5 MB gave %v", err)
	}
	if got := run(t, far, Options{Engine: Hash, Memory: 30_000_000}, big.NewInt(4)); !got.SameCells(far.Moved(1, 1)) {
		t.Error("wrong cells in 30 MB")
	}
}
