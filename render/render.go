// Package render draws patterns as PNG, SVG or an animated GIF.
//
// [Write] draws a pattern or its run. [WriteParent], [WriteOrphan] and [WriteFlight] draw the answers of the packages
// parent and collide. [WriteSheet] draws many patterns, each with its captions, and [WritePlot] the figures of a run.
// [Sample] gives the pixels of any [View] of a pattern, for a program that shows it by itself.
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
type Options struct {
	// Generations is how far to run the pattern.
	// A GIF shows the run, in at most 200 steps, and the other formats its end.
	Generations *big.Int
	// World is Plane, Box or Torus.
	World life.World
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
	return o, o.checkLook()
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

// Write draws a pattern. The view holds its frame, or for a GIF the whole run. Opts may be nil.
func Write(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options) error {
	return WriteWithProgress(ctx, w, p, f, opts, func(*big.Int) {})
}

// WriteWithProgress is Write. It calls progress often, and on the caller's goroutine, with the number of
// generations run. A GIF goes through them twice: to find its view, and to draw.
func WriteWithProgress(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options,
	progress func(generations *big.Int),
) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	d := contents(p)
	n := o.Generations
	run := o.run()
	run.Progress = func(left *big.Int) { progress(new(big.Int).Sub(n, left)) }
	if f == GIF {
		return film(ctx, w, d, n, run, o.style())
	}
	var last pattern.Data
	err = frames(ctx, d, n, n, run, func(later pattern.Data) error {
		last = later
		return nil
	})
	if err != nil {
		return err
	}
	v := picture.Fit(last.Frame().Grown(margin(last, run)), picture.StillSide)
	return o.writeStill(ctx, w, draw(last, v, o.style()), f)
}

// frames is picture.Film, but shows a pattern that is not run as it is, unknown cells and all.
func frames(
	ctx context.Context, d pattern.Data, n, step *big.Int, run forward.Options, show func(pattern.Data) error,
) error {
	if n.Sign() > 0 {
		return picture.Film(ctx, d, n, step, run, show)
	}
	d, _, err := d.In(run.World, run.Memory)
	if err != nil {
		return err
	}
	return show(d)
}

// margin is the dead cells to show around a pattern. A bounded grid has none.
func margin(d pattern.Data, run forward.Options) int {
	if run.World == pattern.Box || run.World == pattern.Torus || d.Topology.Finite() {
		return 0
	}
	return 1
}

func draw(d pattern.Data, v picture.View, style picture.Style) *picture.Picture {
	panel := picture.Panel{Shades: picture.Sample(d, v)}
	title := cmp.Or(d.Name, "A Life pattern")
	return &picture.Picture{View: v, Title: title, Panels: []picture.Panel{panel}, Style: style}
}
