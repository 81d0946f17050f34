package forward

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/oracle"
)

// The other tests hold Advance to the oracle.
func TestSamplesAreThoseOfAdvance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := placed(oracle.DrawGrid(t, 40, 40), -7, 3)
		d.Rule = oracle.DrawRule(t)
		worlds := []pattern.World{pattern.Plane, pattern.Plane, pattern.Box, pattern.Torus}
		opts := Options{World: rapid.SampledFrom(worlds).Draw(t, "world")}
		opts.Engine = rapid.SampledFrom(engines).Draw(t, "engine")
		n, every := int64(oracle.DrawSide(t, 70)-1), int64(rapid.SampledFrom([]int{1, 2, 3, 7, 33}).Draw(t, "every"))
		u, err := New(d, opts)
		if err != nil {
			t.Fatal(err)
		}
		defer u.Close()

		want, next := run(t, d, opts, new(big.Int)), int64(0)
		err = u.Sample(context.Background(), big.NewInt(n), big.NewInt(every), func(s Sample) bool {
			want = run(t, want, opts, big.NewInt(min(next, n)-want.Generation.Int64()))
			next += every
			figures := Sample{want.Generation, want.Population(), want.Live()}
			if fmt.Sprint(s) != fmt.Sprint(figures) {
				t.Fatalf("got %v, want %v", s, figures)
			}
			return true
		})
		last, errLast := u.Pattern()
		isAtEnd := last.Generation.Int64() == n && want.Generation.Int64() == n
		if errors.Join(err, errLast) != nil || !isAtEnd || !last.SameCells(want) {
			t.Fatalf("it ends in generation %v of %d: %v, %v", last.Generation, n, err, errLast)
		}
	})
}

// Tiles are made and dropped, and the engine may change.
func TestSamplesOfALongRun(t *testing.T) {
	d := placed(oracle.Soup(5, 60, 60, 40), 0, 0)
	for _, every := range []int64{1, 6, 1001} {
		u, errU := New(d, Options{Threads: 1})
		other, errOther := New(d, Options{Engine: Hash})
		if err := errors.Join(errU, errOther); err != nil {
			t.Fatal(err)
		}
		samples := 0
		err := u.Sample(t.Context(), big.NewInt(9000), big.NewInt(every), func(s Sample) bool {
			if samples++; every < 1000 && samples%97 != 0 {
				return true
			}
			if err := other.Advance(t.Context(), new(big.Int).Sub(s.Generation, other.Generation())); err != nil {
				t.Fatal(err)
			}
			if s.Population.Cmp(other.Population()) != 0 || !s.Bounds.Equal(other.Bounds()) {
				t.Fatalf("every %d: got %v, and not %v in %v", every, s, other.Population(), other.Bounds())
			}
			return true
		})
		if err != nil {
			t.Error(err)
		}
		u.Close()
		other.Close()
	}
}

func TestSamplingThatStopsLeavesTheLastSample(t *testing.T) {
	d := placed(oracle.Soup(1, 20, 20, 40), 0, 0)
	for stop := range int64(4) {
		u, err := New(d, Options{})
		if err != nil {
			t.Fatal(err)
		}
		goesOn := func(s Sample) bool { return s.Generation.Int64() < stop }
		err = u.Sample(t.Context(), big.NewInt(99), big.NewInt(1), goesOn)
		got, errGot := u.Pattern()
		if errors.Join(err, errGot) != nil || !got.SameCells(run(t, d, Options{}, big.NewInt(stop))) {
			t.Errorf("stopped at %d, it is in generation %v: %v, %v", stop, got.Generation, err, errGot)
		}
		u.Close()
	}
}
