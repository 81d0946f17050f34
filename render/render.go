// Package render draws patterns as PNG, SVG or an animated GIF.
package render

import (
	"cmp"
	"context"
	"fmt"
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
	// Generations is how far to run the pattern. A GIF shows the run, in at most 200 steps, and the other formats its end.
	Generations *big.Int
	// World is Plane, Box or Torus.
	World life.World
	// Scale is the side of a cell in pixels. By default it suits the pattern. Where a
	// pattern is too wide for a pixel a cell, pixels are shaded by the density of their cells.
	Scale int
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory.
	MaxMemory int64
}

// Write draws a pattern. The view holds its frame, or for a GIF the whole run. Opts may be nil.
func Write(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options) error {
	return WriteWithProgress(ctx, w, p, f, opts, func(*big.Int) {})
}

// WriteWithProgress is Write. It calls progress often, and on the caller's goroutine, with the number of
// generations run. A GIF goes through them twice: to find its view, and to draw.
func WriteWithProgress(ctx context.Context, w io.Writer, p *life.Pattern, f Format, opts *Options,
	progress func(generations *big.Int),
) error {
	if opts == nil {
		opts = &Options{}
	}
	d, n := pattern.Open((*pattern.Opaque)(p)), cmp.Or(opts.Generations, new(big.Int))
	run := forward.Options{World: pattern.World(opts.World), Threads: opts.Threads, Memory: budget.Memory(opts.MaxMemory)}
	run.Progress = func(left *big.Int) { progress(new(big.Int).Sub(n, left)) }
	switch {
	case f != PNG && f != SVG && f != GIF:
		return fmt.Errorf("picture format %q is not known; use png, svg or gif", f)
	case n.Sign() < 0 || opts.Scale < 0:
		return fmt.Errorf("cannot draw %v generations at a scale of %d", n, opts.Scale)
	case f == GIF:
		return film(ctx, w, d, n, run, opts.Scale)
	}
	if err := frames(ctx, d, n, n, run, func(later pattern.Data) error { d = later; return nil }); err != nil {
		return err
	}
	still := draw(d, picture.Fit(picture.Around(d.Frame(), margin(d, run)), picture.Usual), opts.Scale)
	if f == SVG {
		return still.WriteSVG(ctx, w)
	}
	return still.WritePNG(ctx, w, run.Memory)
}

// frames is picture.Film, but shows a pattern that is not run as it is, unknown cells and all.
func frames(ctx context.Context, d pattern.Data, n, step *big.Int, run forward.Options, frame func(pattern.Data) error) error {
	if n.Sign() > 0 {
		return picture.Film(ctx, d, n, step, run, frame)
	}
	d, _, err := d.In(run.World, run.Memory)
	if err != nil {
		return err
	}
	return frame(d)
}

// margin is the dead cells to show around a pattern. A bounded grid has none.
func margin(d pattern.Data, run forward.Options) int {
	if run.World == pattern.Box || run.World == pattern.Torus || d.Topology.Finite() {
		return 0
	}
	return 1
}

func draw(d pattern.Data, v picture.View, scale int) *picture.Picture {
	return &picture.Picture{View: v, Title: cmp.Or(d.Name, "A Life pattern"), Panels: []picture.Panel{{Shades: picture.Sample(d, v)}}, Scale: scale}
}
