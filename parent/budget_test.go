package parent_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A mode is a call of the library. Its answer is what must not depend on the budgets, or "" if it has settled for less.
type mode struct {
	name string
	call func(ctx context.Context, memory int64) (answer string, err error)
}

func modes(t *testing.T) []mode {
	ash := toPattern(oracle.Run(oracle.Soup(1, 30, 28, 50), rule.Life(), true, 200), nil, rule.Life())
	glider, boxed := read(t, "010,001,111"), read(t, "001101,100101,101011,111011,001011,011101")
	lone := read(t, "x = 4, y = 4, rule = B8/S8\n4o$ob2o$4o$4o!")
	proof := prove(t, boxed, parent.Options{World: life.Box, Threads: 1})
	with := func(opts parent.Options, memory int64) *parent.Options {
		opts.Threads, opts.MaxMemory = max(1, opts.Threads), memory
		return &opts
	}
	find := func(name string, target *life.Pattern, opts parent.Options) mode {
		return mode{name, func(ctx context.Context, memory int64) (string, error) {
			result, err := parent.Find(ctx, target, with(opts, memory))
			if opts.Minimal && !result.Optimal || opts.Near && err == nil && result.Distance.Sign() > 0 {
				return "", err
			}
			return fmt.Sprint(result.Verdict, result.LowerBound, result.Core), err
		}}
	}
	count := func(name string, target *life.Pattern, opts parent.Options) mode {
		return mode{name, func(ctx context.Context, memory int64) (string, error) {
			n, err := parent.Count(ctx, target, with(opts, memory))
			return n.String(), err
		}}
	}
	return []mode{
		find("an orphan", boxed, parent.Options{World: life.Box}),
		find("a sweep", ash, parent.Options{World: life.Torus}),
		find("a sweep on threads", ash, parent.Options{World: life.Torus, Threads: 3}),
		find("the plane", glider, parent.Options{Back: 2}),
		find("a symmetry", read(t, "11,11"), parent.Options{Symmetry: parent.D4Plus}),
		find("the least", glider, parent.Options{World: life.Free, Minimal: true}),
		find("a near one", glider, parent.Options{Near: true}),
		find("a core", lone, parent.Options{World: life.Free, Core: true}),
		count("a count", boxed, parent.Options{World: life.Free}),
		count("a count on a torus", read(t, "x = 5, y = 5\nbo$2bo$3o!"), parent.Options{World: life.Torus}),
		{"a list", func(ctx context.Context, memory int64) (string, error) {
			listed := 0
			for _, err := range parent.All(ctx, read(t, "1"), with(parent.Options{World: life.Free}, memory)) {
				if err != nil {
					return "", err
				}
				listed++
			}
			return fmt.Sprint(listed), nil
		}},
		{"a CNF", func(ctx context.Context, memory int64) (string, error) {
			return "written", parent.WriteCNF(ctx, io.Discard, glider, with(parent.Options{World: life.Free}, memory))
		}},
		{"a check", func(ctx context.Context, memory int64) (string, error) {
			opts := with(parent.Options{World: life.Box}, memory)
			return "verified", parent.Check(ctx, boxed, strings.NewReader(proof), opts)
		}},
	}
}

func TestAnInterruptionNeverChangesAnAnswer(t *testing.T) {
	t.Parallel()
	for _, m := range modes(t) {
		want, err := m.call(t.Context(), 0)
		if err != nil || want == "" {
			t.Fatalf("%s: %q, %v", m.name, want, err)
		}
		spacing := 6
		if testing.Short() {
			spacing = 1
		}
		for looks := 0; ; looks += 1 + looks/spacing {
			fuse := oracle.NewFuse(looks)
			got, err := m.call(fuse, 0)
			if err != nil && !errors.Is(err, context.Canceled) || err == nil && got != want && got != "" {
				t.Errorf("%s, after %d looks: %q, %v; want %q", m.name, looks, got, err, want)
			}
			if !fuse.Blown() {
				break
			}
		}
	}
}

func TestALackOfMemoryNeverChangesAnAnswer(t *testing.T) {
	t.Parallel()
	for _, m := range modes(t) {
		want, _ := m.call(t.Context(), 0)
		for _, memory := range []int64{1000, 100_000, 2_500_000, 6_000_000, 20_000_000} {
			got, err := m.call(t.Context(), memory)
			if err != nil && !errors.Is(err, life.ErrMemory) || err == nil && got != want && got != "" {
				t.Errorf("%s, in %d bytes: %q, %v; want %q", m.name, memory, got, err, want)
			}
			if memory == 20_000_000 && got != want {
				t.Errorf("%s needs over %d bytes: %v", m.name, memory, err)
			}
		}
	}
}

func TestTheCheckOfADistantAncestorIsSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("it goes through 20,000 generations")
	}
	opts := parent.Options{Back: 20_000, Threads: 1, MaxMemory: 20_000_000}
	result := find(t, read(t, "x = 3, y = 3\n!"), opts, parent.Found)
	if result.Parent.Generation().Int64() != -20_000 {
		t.Errorf("the ancestor is of generation %v", result.Parent.Generation())
	}
}
