package render

import (
	"context"
	"image"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/sys/budget"
)

// maxSteps bounds the steps of a film, and so its size and the time that it takes to watch.
const maxSteps = 200

// The pace of a film, in hundredths of a second.
const (
	// usualLength is how long a film lasts, if its delays allow that.
	usualLength = 400
	// shortestDelay is the least time for a frame. Browsers slow down a GIF that asks for much less.
	shortestDelay = 5
	// longestDelay keeps a film of few frames from looking like a still.
	longestDelay = 60
)

// An outline is what a first run shows of a film.
type outline struct {
	step   *big.Int
	frames int
	room   quadtree.Rect // it holds every frame
	// isFrozen says that the last whole step changes nothing, though the pattern does change.
	// So its period divides the step.
	isFrozen bool
}

// film runs the pattern twice: to find the view, and to draw.
func film(ctx context.Context, w io.Writer, d pattern.Data, n *big.Int, run forward.Options, style picture.Style) error {
	// The engine and the picture are in memory together.
	run.Memory = budget.Memory(run.Memory.Bytes()/2 + 1)

	o, err := outlineOf(ctx, d, n, offBeat(picture.LeastStep(n, maxSteps)), run)
	if err == nil && o.isFrozen {
		// The next such step has no factor in common with this one, so no period divides both.
		o, err = outlineOf(ctx, d, n, offBeat(pattern.Plus(o.step, 1)), run)
	}
	if err != nil {
		return err
	}
	v := picture.Fit(o.room.Grown(margin(d, run)), picture.FilmSide)
	delay := max(shortestDelay, min(longestDelay, usualLength/o.frames))
	reel := picture.Reel{Out: w, Frames: o.frames, Delay: delay, Memory: run.Memory}
	return frames(ctx, d, n, o.step, run, func(d pattern.Data) error { return reel.Add(ctx, draw(d, v, style)) })
}

// offBeat returns the first step, from the given one up, that neither 2 nor 3 divides.
// Nearly all oscillators have one of those in their period, and would seem to stand still.
func offBeat(step *big.Int) *big.Int {
	for {
		if rest := new(big.Int).Mod(step, big.NewInt(6)).Int64(); rest == 1 || rest == 5 {
			return step
		}
		step = pattern.Plus(step, 1)
	}
}

// outlineOf runs a film without drawing it.
func outlineOf(ctx context.Context, d pattern.Data, n, step *big.Int, run forward.Options) (outline, error) {
	o := outline{step: step, room: quadtree.RectOf(image.Rectangle{})}
	wholeSteps := int(new(big.Int).Div(n, step).Int64())
	var before pattern.Data
	isAlike := false
	err := frames(ctx, d, n, step, run, func(d pattern.Data) error {
		switch {
		case step.Cmp(big.NewInt(1)) == 0: // every generation is shown
		case o.frames == wholeSteps-1:
			before = d
		case o.frames == wholeSteps:
			isAlike = d.SameCells(before)
		}
		o.room = o.room.Union(d.Frame())
		o.frames++
		return nil
	})
	if err != nil || !isAlike {
		return o, err
	}

	// The last whole step changed nothing. That is right for a still life, which one generation tells.
	one := big.NewInt(1)
	run.Progress = nil
	err = frames(ctx, before, one, one, run, func(next pattern.Data) error {
		o.isFrozen = !next.SameCells(before)
		return nil
	})
	return o, err
}
