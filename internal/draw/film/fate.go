package film

import (
	"context"
	"errors"
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/action"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The limits of the search for a pattern's fate. With more, the film of a pattern that has no use for it waits longer.
const (
	maxFateCells = 5000
	// fateWork is in rough nanoseconds. It is enough for the puffer train, whose trail takes long to settle.
	fateWork = 400e6
)

// A subject is a part of a pattern that recurs while the whole does not: an engine, or the ships that are left.
type subject struct {
	// camera travels with it. For an engine, its generations are the period.
	camera camera
	// bounds holds it, as the first frame sees it. Room is the most that that frame should show.
	bounds, room quadtree.Rect
}

// fate returns what becomes of the start, or the zero Fate if that is not clear soon.
func (f *film) fate(ctx context.Context) (fate classify.Fate, err error) {
	if !f.isPlane || ash.Check(f.start) != nil || f.start.Population().Int64() > maxFateCells {
		return fate, nil
	}
	err = meter.Run(ctx, f.Run.Memory, func(m *meter.Meter) (err error) {
		classifier := classify.New(ash.NewRecogniser(m, f.start.Rule), f.Run.Threads)
		fate, err = classifier.Settle(ash.FromPattern(m, f.start), fateWork)
		return err
	})
	if errors.Is(err, ash.ErrUnsettled) || errors.Is(err, budget.ErrMemory) {
		return classify.Fate{}, nil
	}
	return fate, err
}

// The cells to show around a subject, where it has any output there.
const (
	// gunMargin holds a few gliders of a stream.
	gunMargin = 20
	// trailMargin holds enough of what a moving subject leaves behind for that to settle.
	trailMargin = 48
)

// engine returns the engine of a gun or a puffer. It is nil for any other fate, and if the engine only comes about
// later, since a film of it would miss that.
func (f *film) engine(ctx context.Context, growth *classify.Growth) (*subject, error) {
	if growth == nil || growth.Parting || growth.Period > maxPeriod {
		return nil, nil
	}
	c := cameraOf(growth.Move, growth.Period)
	const looks = 30 // in a period; the margin covers what happens between them
	o, err := f.outlineOf(ctx, c.generations, leastStep(c.generations, looks), everyAction)
	if err != nil || !recursIn(f.start, o.last.Moved(-growth.Move.X, -growth.Move.Y)) {
		return nil, err
	}
	bounds, _ := o.seenBy(c)
	margin := gunMargin
	if c.moves() {
		margin = trailMargin
	}
	return &subject{c, bounds, bounds.Grown(margin).Union(action.WithMargin(bounds))}, nil
}

// recursIn reports whether most live cells of a pattern are alive in a later one. The others may be sparks, or the
// start of a trail.
func recursIn(early, late pattern.Data) bool {
	cells, kept := 0, 0
	for x, y := range early.Points() {
		cells++
		if late.At(x, y) == pattern.Alive {
			kept++
		}
	}
	return 4*kept >= 3*cells
}

// fleet returns the ships that are left by the end of the film. It is nil unless they all have one velocity.
func (f *film) fleet(fate classify.Fate) *subject {
	if number(fate.Lifespan).Cmp(f.Generations) > 0 {
		return nil
	}
	var first ash.Body
	var box image.Rectangle
	for _, body := range fate.Bodies {
		if !body.Moves() {
			continue
		}
		if box.Empty() {
			first = body
		}
		if body.Move.Mul(first.Period()) != first.Move.Mul(body.Period()) {
			return nil
		}
		box = box.Union(body.Box())
	}
	if box.Empty() {
		return nil
	}
	c := cameraOf(first.Move, first.Period())
	bounds := c.sees(quadtree.RectOf(box).Moved(f.start.X, f.start.Y), number(fate.Generation))
	return &subject{c, bounds, action.WithMargin(bounds)}
}
