package picture

import (
	"context"
	"image"
	"io"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/sys/budget"
)

// The curves of a plot.
const (
	populationCurve = iota
	widthCurve
	heightCurve
	curves
)

// A Plot is the population and the size of a pattern over time.
type Plot struct {
	// Scale does not count, and the grid is the lines across the panels.
	Style

	spans []span
	// Each span but the last has 2^shift samples, and that has inLast.
	shift, inLast int
}

// A span is some samples in a row: their first and last generations, and the least and greatest value of each curve.
type span struct {
	from, to    *big.Int
	least, most [curves]*big.Int
}

// maxSpans is twice the pixels along a plot, or more. With fewer, curves would look coarser than they need to.
const maxSpans = 2048

// Add adds a sample, and keeps its numbers.
func (p *Plot) Add(generation, population, width, height *big.Int) {
	values := [curves]*big.Int{population, width, height}
	sample := span{generation, generation, values, values}
	if len(p.spans) > 0 && p.inLast < 1<<p.shift {
		p.spans[len(p.spans)-1].join(sample)
		p.inLast++
		return
	}
	if len(p.spans) == maxSpans {
		for i := range maxSpans / 2 {
			p.spans[i] = p.spans[2*i]
			p.spans[i].join(p.spans[2*i+1])
		}
		p.spans = p.spans[:maxSpans/2]
		p.shift++
	}
	p.spans = append(p.spans, sample)
	p.inLast = 1
}

func (s *span) join(later span) {
	s.to = later.to
	for c := range curves {
		if later.least[c].Cmp(s.least[c]) < 0 {
			s.least[c] = later.least[c]
		}
		if later.most[c].Cmp(s.most[c]) > 0 {
			s.most[c] = later.most[c]
		}
	}
}

// The measures of a plot, in pixels.
const (
	plotWidth, plotHeight = 900, 620
	plotLeft, plotRight   = 100, plotWidth - 50
	tickLength            = 5
)

// A drawing is lines and labels, which come out the same in each format.
type drawing struct {
	lines  []polyline
	labels []label
}

type polyline struct {
	shade  Shade
	points []image.Point
}

// A label is a line of ASCII, from the left end of its baseline.
type label struct {
	start image.Point
	text  string
}

func (d *drawing) line(shade Shade, points ...image.Point) {
	d.lines = append(d.lines, polyline{shade, points})
}

// label adds a text. Halves says how many halves of it lie left of x: 0, 1 or 2.
func (d *drawing) label(x, y, halves int, text string) {
	d.labels = append(d.labels, label{image.Pt(x-halves*len(text)*letterWidth/2, y), text})
}

// drawing returns the plot's two panels.
func (p *Plot) drawing() (d drawing) {
	from, to := new(big.Int), new(big.Int)
	if len(p.spans) > 0 {
		from, to = p.spans[0].from, p.spans[len(p.spans)-1].to
	}
	time := newAxis(from, to, plotLeft, plotRight)
	p.drawPanel(&d, time, 35, 320, "population", populationCurve)
	p.drawPanel(&d, time, 395, 570, "bounds, in cells", widthCurve, heightCurve)

	const keyTop, keyLength = 380, 20
	for i, name := range []string{"width", "height"} {
		x := plotRight - 170 + 90*i
		d.line(shadeOfCurve(widthCurve+i), image.Pt(x, keyTop), image.Pt(x+keyLength, keyTop))
		d.label(x+keyLength+tickLength, keyTop+4, 0, name)
	}
	return d
}

func shadeOfCurve(c int) Shade { return [curves]Shade{Alive, Alive, MarkedAlive}[c] }

// drawPanel draws some curves between two heights, with their axes.
func (p *Plot) drawPanel(d *drawing, time axis, top, bottom int, title string, shown ...int) {
	highest := new(big.Int)
	for _, s := range p.spans {
		for _, c := range shown {
			highest = slices.MaxFunc([]*big.Int{highest, s.most[c]}, (*big.Int).Cmp)
		}
	}
	values := newAxis(new(big.Int), highest, bottom, top).widenedToTick()
	for _, tick := range values.ticks() {
		y := values.pixel(tick)
		if !p.GridOff {
			d.line(gridLine, image.Pt(plotLeft, y), image.Pt(plotRight, y))
		}
		d.label(plotLeft-2*tickLength, y+4, 2, values.text(tick))
	}
	for _, tick := range time.ticks() {
		x := time.pixel(tick)
		d.line(lettering, image.Pt(x, bottom), image.Pt(x, bottom+tickLength))
		d.label(x, bottom+tickLength+lineHeight, 1, time.text(tick))
	}
	d.line(lettering, image.Pt(plotLeft, top), image.Pt(plotLeft, bottom), image.Pt(plotRight, bottom))
	d.label(plotLeft, top-gap+4, 0, title)
	d.label((plotLeft+plotRight)/2, bottom+tickLength+2*lineHeight+captionGap, 1, time.title("generation"))

	for _, c := range shown {
		var points []image.Point
		for _, s := range p.spans {
			points = append(points, image.Pt(time.pixel(s.from), values.pixel(s.least[c])))
			points = append(points, image.Pt(time.pixel(s.to), values.pixel(s.most[c])))
		}
		d.line(shadeOfCurve(c), slices.Compact(points)...)
	}
}

// image draws the plot.
func (p *Plot) image(_ context.Context, memory budget.Memory) (*image.Paletted, error) {
	img, err := newImage(image.Pt(plotWidth, plotHeight), p.Theme, memory)
	if err != nil {
		return nil, err
	}
	d := p.drawing()
	for _, line := range d.lines {
		for i, to := range line.points {
			from := line.points[max(0, i-1)]
			way := to.Sub(from)
			steps := max(1, way.X, -way.X, way.Y, -way.Y)
			for step := range steps + 1 {
				at := from.Add(way.Mul(step).Div(steps))
				img.SetColorIndex(at.X, at.Y, line.shade)
			}
		}
	}
	for _, l := range d.labels {
		drawText(img, l.start, l.text)
	}
	return img, nil
}

// WriteSVG writes the plot as SVG.
func (p *Plot) WriteSVG(_ context.Context, w io.Writer) error {
	d := p.drawing()
	out := startSVG(w, image.Pt(plotWidth, plotHeight), p.Theme, "Population and bounds by generation")
	for _, line := range d.lines {
		out.printf(`<polyline fill="none" stroke="%s" points="`, out.hex(line.shade))
		for _, at := range line.points {
			out.printf("%d,%d ", at.X, at.Y)
		}
		out.printf(`"/>` + "\n")
	}
	out.printf(`<g %s fill="%s">`+"\n", svgFont, out.hex(lettering))
	for _, l := range d.labels {
		out.printf(`<text x="%d" y="%d">`, l.start.X, l.start.Y)
		out.text(l.text)
		out.printf("</text>\n")
	}
	out.printf("</g>\n</svg>\n")
	return out.Flush()
}
