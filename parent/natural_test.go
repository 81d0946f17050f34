package parent_test

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func word(t *testing.T, text string) *life.Pattern {
	t.Helper()
	p, err := life.FromWords(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnEvolvedTargetHasALeanParent(t *testing.T) {
	t.Parallel()
	pentomino := read(t, "b2o$2o$bo!")
	for _, generation := range []int64{50, 200, 500, 1103} {
		target, err := life.Advance(t.Context(), pentomino, big.NewInt(generation), nil)
		if err != nil {
			t.Fatal(err)
		}
		got := find(t, target, parent.Options{Threads: 1}, parent.Found).Parent.Population()
		if 2*got.Int64() > 3*target.Population().Int64() {
			t.Errorf("generation %d has %d cells, and its parent %d", generation, target.Population(), got)
		}
	}
}

func TestAWordGoesFarBack(t *testing.T) {
	t.Parallel()
	const back = 7
	target := word(t, "Hi")
	ancestor := find(t, target, parent.Options{Back: back, Threads: 1}, parent.Found).Parent
	later, err := life.Advance(t.Context(), ancestor, big.NewInt(back), nil)
	if err != nil || !later.Equal(target) {
		t.Errorf("it comes out as\n%v\nwith %v", later, err)
	}
}

func TestProgressShowsTheGenerationReached(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := parent.Options{Back: 40, Threads: 1}
	opts.Progress = func(p parent.Progress) {
		if p.Reached >= 2 {
			cancel()
		}
	}
	got, err := parent.Find(ctx, word(t, "Vida"), &opts)
	if !errors.Is(err, context.Canceled) || got.Verdict != parent.Unknown {
		t.Errorf("got %v, %v", got.Verdict, err)
	}
}
