package collide

import (
	"context"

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
	// That is in a generation in which the ship has the phase that was given.
	Lane int64
}

// A Collision is one way in which a ship hits a target.
type Collision struct {
	Course
	// Scene is the ships and the target, shortly before they touch. A target that does not recur is in generation 0.
	Scene   *life.Pattern
	Contact Contact
	// Ash is what is left, or nil if that does not settle.
	Ash *object.Ash
	// Second is the course of the second ship, if two are sent.
	Second *Course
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
// every phase. The target is any pattern that recurs. Opts may be nil. For more, see [PlanSweep].
func Sweep(ctx context.Context, ship, target *life.Pattern, opts *Options) (Survey, error) {
	return SweepWithProgress(ctx, ship, target, opts, func(_, _ int) {})
}

// SweepWithProgress is Sweep. It calls progress, on one goroutine at a time, with the
// number of collisions that it has found and the number whose outcome it knows.
func SweepWithProgress(ctx context.Context, ship, target *life.Pattern, opts *Options,
	progress func(found, followed int),
) (Survey, error) {
	budgets := opts.orDefault()
	var plan *SweepPlan
	report := func(p Progress) {
		if plan == nil {
			progress(int(p.Scenes), 0)
		} else {
			progress(int(plan.size.Scenes), int(p.Scenes))
		}
	}
	plan, err := PlanSweep(ctx, ship, target, &SweepOptions{Options: budgets, Progress: report})
	if err != nil {
		return Survey{}, err
	}

	const bytesPerCollision = 1500
	survey, held := Survey{Passes: plan.Passes()}, int64(0)
	for c, err := range plan.Run(ctx) {
		held += bytesPerCollision + c.Scene.MemoryUse()
		if limit := budget.Memory(budgets.MaxMemory); err == nil && !limit.Fits(float64(callerShare*held)) {
			err = limit.Exceeded("the list of collisions")
		}
		if err != nil {
			return Survey{}, err
		}
		survey.Collisions = append(survey.Collisions, c)
	}
	return survey, nil
}
