// Package render draws patterns as PNG, SVG or an animated GIF.
//
// [Write] draws a pattern or its run. [WriteParent], [WriteOrphan] and [WriteFlight] draw the answers of the packages
// parent and collide. [WriteSheet] draws many patterns, each with its captions, and [WritePlot] the figures of a run.
// [Sample] gives the pixels of any [View] of a pattern, for a program that shows it by itself.
// [Action] finds the part of a pattern that is left when its escaped ships are set aside.
package render

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A Format is a kind of picture file.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
	// GIF is a film that loops.
	GIF Format = "gif"
)

// Options says what to draw. The zero value is the default.
//
// Scale, Theme, the two colours and Grid are the look of a picture, and count in every call that writes one.
type Options struct {
	// Generations is how far to run the pattern.
	// A GIF shows the run, in at most 200 steps or 500 for one period, and the other formats its end.
	Generations *big.Int
	// World is Plane, Box or Torus.
	World life.World
	// Viewport, if not nil, is the cells that [Write] shows, with no margin.
	Viewport *life.Rect

	// Loop has a GIF show one period, in place of Generations, if the pattern is an oscillator, a spaceship, a gun or
	// a puffer. The last two are first run until their output reaches the edge of the view.
	Loop bool
	// Follow has the view of a GIF travel with the pattern, from Viewport if that is set. It needs the plane.
	// Without a Viewport, a spaceship is followed anyway.
	Follow bool
	// FPS is the frames of a GIF in a second, from 0.01 to 50. The time for a frame is rounded to hundredths of a
	// second. By default it suits the film.
	FPS float64

	// Scale is the side of a cell in pixels. By default it suits the pattern. Where a
	// pattern is too wide for a pixel a cell, pixels are shaded by the density of their cells.
	Scale int
	// Theme is Light by default.
	Theme Theme
	// LiveColour and DeadColour, if not nil, take the place of the theme's. They must be opaque, and differ.
	LiveColour, DeadColour color.Color
	// Grid says whether lines part the cells. By default they do from 6 pixels a cell up.
	Grid Grid

	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
}

// checked returns the options with Generations set, unless they or the format are bad.
func checked(f Format, opts *Options) (Options, error) {
	o := *cmp.Or(opts, &Options{})
	o.Generations = cmp.Or(o.Generations, new(big.Int))
	if f != PNG && f != SVG && f != GIF {
		return o, fmt.Errorf("picture format %q is not known; use png, svg or gif", f)
	}
	if o.Generations.Sign() < 0 || o.Scale < 0 {
		return o, fmt.Errorf("cannot draw %v generations at a scale of %d", o.Generations, o.Scale)
	}
	return o, cmp.Or(o.checkLook(), o.checkViewport(), o.checkFPS())
}

func (o Options) memory() budget.Memory { return budget.Memory(o.MaxMemory) }

func (o Options) run() forward.Options {
	return forward.Options{World: pattern.World(o.World), Threads: o.Threads, Memory: o.memory()}
}

// writeStill writes a picture of one frame.
func (o Options) writeStill(ctx context.Context, w io.Writer, still *picture.Picture, f Format) error {
	still.Style = o.style()
	return o.encode(ctx, w, still, f)
}

// encode writes one frame in a format.
func (o Options) encode(ctx context.Context, w io.Writer, still picture.Still, f Format) error {
	switch f {
	case SVG:
		return still.WriteSVG(ctx, w)
	case PNG:
		return picture.WritePNG(ctx, w, still, o.memory())
	}
	return picture.WriteGIF(ctx, w, still, o.memory())
}

func contents(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }
