package film

import (
	"context"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/picture"
)

// These bound the steps of a film, and so its size and the time that it takes to watch.
const (
	maxSteps = 200
	// maxLoopSteps is for a film of one period, which cannot be cut short.
	maxLoopSteps = 500
)

// leastStep returns the fewest generations to a step, from 1 up, that cover n within the given steps.
func leastStep(n *big.Int, steps int64) *big.Int {
	if n.Sign() == 0 {
		return number(1)
	}
	return picture.LeastStep(n, steps)
}

// unaliased returns the first step, from the given one up, that is no multiple of 2, of 3 or of the period.
// Nearly all oscillators have one of those in their period, and would seem to stand still.
func (f *film) unaliased(step *big.Int) *big.Int {
	divides := func(beat int) bool { return beat > 1 && new(big.Int).Mod(step, number(beat)).Sign() == 0 }
	for divides(2) || divides(3) || divides(f.period) {
		step = pattern.Plus(step, 1)
	}
	return step
}

// makeOutline chooses the step, and outlines the film.
func (f *film) makeOutline(ctx context.Context, s actionSearch) (err error) {
	steps := int64(maxSteps)
	if f.Generations.Cmp(number(f.period)) == 0 {
		steps = maxLoopSteps
	}
	step := f.unaliased(leastStep(f.Generations, steps))
	f.outline, err = f.outlineOf(ctx, f.Generations, step, s)
	if err != nil || f.outline.repeated == nil {
		return err
	}

	// The last whole step changed nothing. That is right for a still life, which one generation tells.
	repeated := *f.outline.repeated
	f.outline.repeated = nil
	isStill := true
	err = picture.Film(ctx, repeated, number(1), number(1), f.Run, func(next pattern.Data) error {
		isStill = next.SameCells(repeated)
		return nil
	})
	if err != nil || isStill {
		return err
	}
	// The next such step has no factor in common with this one, so no period divides both.
	f.outline, err = f.outlineOf(ctx, f.Generations, f.unaliased(pattern.Plus(step, 1)), s)
	return err
}

// The pace of a film, in hundredths of a second.
const (
	// usualLength is how long a film lasts, and usualPeriod how long a period of a loop does, if the delays allow that.
	usualLength = 400
	usualPeriod = 200
	// shortestDelay is the least time for a frame. With less, the eye cannot follow a glider.
	shortestDelay = 5
	// longestDelay keeps a film of few frames from looking like a still, and longestLoopDelay a ship from limping.
	longestDelay     = 60
	longestLoopDelay = 25
	// The rest on a last frame is at least enough to read a word. It is not so long that the film seems to have ended.
	shortestRest = 100
	longestRest  = 240
)

// delays returns the time for each frame.
func (f *film) delays(frames int, loops bool) []int {
	delay := f.Delay
	switch {
	case delay > 0:
	case loops && f.period > 0:
		delay = max(shortestDelay, min(longestLoopDelay, usualPeriod/f.period))
	default:
		delay = max(shortestDelay, min(longestDelay, usualLength/frames))
	}
	delays := slices.Repeat([]int{delay}, frames)
	if !loops {
		delays[0] = 2 * delay
		delays[frames-1] = max(2*delay, shortestRest, min(longestRest, 4*delay))
	}
	return delays
}
