package render

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/film"
	"github.com/vida-life/vida/internal/draw/picture"
)

// The limits of Options.FPS. A GIF has 16 bits for the hundredths of a second that a frame lasts, and browsers take
// fewer than 2 for 10.
const (
	leastFPS = 0.01
	mostFPS  = 50
)

func (o Options) checkFPS() error {
	if o.FPS == 0 || o.FPS >= leastFPS && o.FPS <= mostFPS {
		return nil
	}
	return fmt.Errorf("a GIF can have from %v to %v frames a second, and not %v", leastFPS, mostFPS, o.FPS)
}

// writeFilm writes the run of a pattern as a GIF.
func (o Options) writeFilm(ctx context.Context, w io.Writer, d pattern.Data, progress func(*big.Int)) error {
	opts := film.Options{
		Generations: o.Generations, Loop: o.Loop, Follow: o.Follow,
		MaxSide: o.maxSide(picture.FilmSide), Style: o.style(),
		Run: o.run(), Progress: progress,
	}
	if o.Viewport != nil {
		opts.Viewport = new(rectOf(*o.Viewport))
	}
	if o.FPS > 0 {
		opts.Delay = int(math.Round(100 / o.FPS))
	}
	return film.Write(ctx, w, d, opts)
}
