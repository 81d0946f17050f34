package object_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// A countdown is a context that is cancelled once it has been asked so often.
type countdown struct {
	context.Context
	left atomic.Int64
}

func cancelledAfter(t *testing.T, looks int64) *countdown {
	c := &countdown{Context: context.WithoutCancel(t.Context())}
	c.left.Store(looks)
	return c
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func blocks(columns, rows int) string {
	row := strings.Repeat("2o2b", columns)
	return strings.Repeat(row+"$"+row+"3$", rows) + "!"
}

// calls returns each kind of call, on an input that takes it many looks at its context.
func calls(t *testing.T) map[string]func(ctx context.Context, memory int64) (any, error) {
	field := with(t, relay(t, 2), blocks(30, 30), 300, -600)
	puffer := with(t, read(t, blinkerPuffer), blocks(15, 15), 300, 300)
	methuselah := with(t, read(t, "r-pentomino"), blocks(30, 30), 900, 0)
	wall := read(t, "3bo$bobo$2b2o3$"+blocks(50_000, 1))
	return map[string]func(context.Context, int64) (any, error){
		"Identify": func(ctx context.Context, memory int64) (any, error) {
			return object.Identify(ctx, puffer, &object.Options{MaxMemory: memory})
		},
		"Census": func(ctx context.Context, memory int64) (any, error) {
			return object.Census(ctx, methuselah, &object.Options{MaxMemory: memory})
		},
		"FirstContact": func(ctx context.Context, memory int64) (any, error) {
			return collide.FirstContact(ctx, field, &collide.Options{MaxMemory: memory})
		},
		"Arrowslit": func(ctx context.Context, memory int64) (any, error) {
			flight, err := collide.ArrowslitWith(ctx, wall, &collide.Options{MaxMemory: memory})
			return fmt.Sprint(flight.Passes, flight.Contact), err
		},
		"Sweep": func(ctx context.Context, memory int64) (any, error) {
			survey, err := collide.Sweep(ctx, read(t, "glider"), read(t, "eater"), &collide.Options{MaxMemory: memory})
			var outcomes []string
			for _, c := range survey.Collisions {
				outcomes = append(outcomes, fmt.Sprint(c.Ash))
			}
			return outcomes, err
		},
	}
}

func TestACancelledCallGivesNoAnswerFromPartOfItsWork(t *testing.T) {
	for name, call := range calls(t) {
		want, err := call(t.Context(), 0)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for looks := int64(0); ; looks += 2*looks + 1 {
			ctx := cancelledAfter(t, looks)
			got, err := call(ctx, 0)
			if ctx.left.Load() < 0 && errors.Is(err, context.Canceled) {
				continue
			}
			if err != nil || looks < 3 || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, cancelled at look %d: got %v, %v; want %v", name, looks, got, err, want)
			}
			break
		}
	}
}

func TestACallRefusesWhatOutgrowsItsMemory(t *testing.T) {
	for name, call := range calls(t) {
		if _, err := call(t.Context(), 100_000); !errors.Is(err, life.ErrMemory) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCancelledSoupsKeepWhatIsDone(t *testing.T) {
	highLife, _ := life.ParseRule("B36/S23")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range []life.Rule{{}, highLife} {
		tally, err := object.Soups(cancelled, "test", object.Range{To: 100}, &object.SoupOptions{Rule: r})
		if !errors.Is(err, context.Canceled) || tally == nil || tally.Soups() != 0 {
			t.Errorf("%v: got %v, %v", r, tally, err)
		}
	}

	part, err := object.Soups(cancelledAfter(t, 4), "test", object.Range{To: 1e6}, &object.SoupOptions{Threads: 1})
	if !errors.Is(err, context.Canceled) || part.Soups() == 0 || part.Soups() >= 128 {
		t.Fatalf("within its first block, a search has %d soups, and %v", part.Soups(), err)
	}
	if want := soups(t, 0, part.Soups(), object.SoupOptions{}); !reflect.DeepEqual(part, want) {
		t.Errorf("the %d soups of a cancelled search have another census", part.Soups())
	}
}
