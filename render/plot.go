package render

import (
	"context"
	"io"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/life"
)

// A Plot gathers the samples of a run, for [WritePlot]. It keeps only what a picture can show, so any number of samples
// take little memory. The zero Plot is empty.
type Plot struct {
	inner picture.Plot
}

// Add adds a sample, which must be of a later generation than the last.
func (p *Plot) Add(s life.Sample) {
	p.inner.Add(copyOf(s.Generation), copyOf(s.Population), copyOf(s.Bounds.Width), copyOf(s.Bounds.Height))
}

// WritePlot draws the population against the generation, and below it the width and the height of the bounds.
// A GIF has one frame. Of opts, which may be nil, only the look and MaxMemory count, but not Scale.
// The grid is the lines across each panel.
func WritePlot(ctx context.Context, w io.Writer, p *Plot, f Format, opts *Options) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	plot := p.inner
	plot.Style = o.style()
	return o.encode(ctx, w, &plot, f)
}
