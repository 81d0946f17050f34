package collide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// A Course is a ship's way toward a target that keeps its orientation.
type Course struct {
	// Direction is a point of the compass such as "SE", with north at the top, or else the ship's move in a period.
	Direction string
	// Lane numbers the parallel courses. With the target's top-left cell at (0,0) and the ship's
	// at (x,y), it is x-y for SE and NW, x+y for NE and SW, x for N and S, and y for E and W.
	Lane int64
}

// A Collision is one way in which a ship hits a target.
type Collision struct {
	Course
	// Scene is the two, shortly before they touch.
	Scene   *life.Pattern
	Contact Contact
	// Ash is what is left, or nil if that does not settle.
	Ash *object.Ash
}

// A Survey is all that can come of a ship and a target.
type Survey struct {
	// Collisions has each collision once, however it is turned, mirrored or timed.
	Collisions []Collision
	// Passes has the courses that lead through a target that stays in place: they
	// lie between two that hit it, and the ship touches nothing, at some timing at least.
	Passes []Course
}

// Sweep sends a spaceship at a target from every direction, on every lane and in
// every phase. The target is any pattern that recurs. Opts may be nil.
func Sweep(ctx context.Context, ship, target *life.Pattern, opts *Options) (Survey, error) {
	return SweepWithProgress(ctx, ship, target, opts, func(_, _ int) {})
}

// SweepWithProgress is Sweep. It calls progress, on one goroutine at a time, with the
// number of collisions that it has found and the number whose outcome it knows.
func SweepWithProgress(ctx context.Context, ship, target *life.Pattern, opts *Options,
	progress func(found, followed int),
) (Survey, error) {
	if ship.Rule() != target.Rule() {
		return Survey{}, fmt.Errorf("the ship's rule is %v, but the target's is %v", ship.Rule(), target.Rule())
	}
	budgets := opts.orDefault()
	var survey Survey
	err := budgets.metered(ctx, func(m *meter.Meter) (err error) {
		survey, err = newSweep(m, open(ship).Rule, budgets, progress).list(ship, target)
		return err
	})
	if err != nil {
		return Survey{}, err
	}
	if err := takeCensuses(ctx, survey.Collisions, budgets, progress); err != nil {
		return Survey{}, err
	}
	return survey, nil
}

// takeCensuses fills in what each collision leaves.
func takeCensuses(ctx context.Context, collisions []Collision, opts Options, progress func(found, followed int)) error {
	// threadMemory is the bytes of the limit for which another thread is started. Less would not hold a large outcome.
	const threadMemory = 64 << 20
	memory := budget.Memory(opts.MaxMemory).Bytes() / 4 * 3 // the survey has the rest
	threads := min(int64(budget.Threads(opts.Threads)), memory/threadMemory+1)
	each := &object.Options{Threads: 1, MaxMemory: memory/threads + 1, MaxWork: classify.DefaultMaxWork}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(int(threads))
	var mutex sync.Mutex
	followed := 0
	for i := 0; i < len(collisions) && groupCtx.Err() == nil; i++ {
		group.Go(func() error {
			switch left, err := object.Census(groupCtx, collisions[i].Scene, each); {
			case err == nil:
				collisions[i].Ash = &left
			case !errors.Is(err, object.ErrUnsettled):
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			followed++
			progress(len(collisions), followed)
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
