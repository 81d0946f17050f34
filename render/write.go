package render

import (
	"context"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/life"
)

// Write draws a pattern. Opts may be nil.
//
// Unless opts has a Viewport, a PNG or an SVG holds every cell; [Action] gives a closer view. A GIF holds the whole
// run, but for ships that escape, and it follows a spaceship. If its last frame would look like its first, that frame
// is left out and the film loops evenly. Any other film rests on its last frame.
func Write(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options) error {
	return WriteWithProgress(ctx, w, p, f, opts, func(*big.Int) {})
}

// WriteWithProgress is Write. It calls progress often, and on the caller's goroutine, with the number of
// generations run. A GIF goes through them more than once: to find its view, and to draw.
func WriteWithProgress(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options,
	progress func(generations *big.Int),
) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	if f == GIF {
		return o.writeFilm(ctx, w, contents(p), progress)
	}
	n := o.Generations
	run := o.run()
	run.Progress = func(left *big.Int) { progress(new(big.Int).Sub(n, left)) }
	var last pattern.Data
	err = picture.Frames(ctx, contents(p), n, n, run, func(later pattern.Data) error {
		last = later
		return nil
	})
	if err != nil {
		return err
	}
	room := o.whole(last)
	if o.Viewport != nil {
		room = rectOf(*o.Viewport)
	}
	still, err := picture.Of(last, picture.Fit(room, o.maxSide(picture.StillSide)), o.style(), o.memory())
	if err != nil {
		return err
	}
	return o.encode(ctx, w, still, f)
}
