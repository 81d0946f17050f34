package picture

import (
	"bufio"
	"context"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/vida-life/vida/internal/sys/text"
)

// An svgWriter writes markup. Flush reports a failure of any write.
type svgWriter struct {
	*bufio.Writer
	colours color.Palette
}

func (out svgWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) }

func (out svgWriter) text(s string) { _ = xml.EscapeText(out, []byte(text.Printable(s))) }

func (out svgWriter) hex(s Shade) string {
	r, g, b, _ := out.colours[s].RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// svgFont has letters of about letterWidth.
const svgFont = `font-family="monospace" font-size="11.5"`

// startSVG opens the root element, and writes the title and the background.
func startSVG(w io.Writer, size image.Point, theme Theme, title string) svgWriter {
	out := svgWriter{Writer: bufio.NewWriter(w), colours: theme.Palette()}
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" `, size.X, size.Y)
	out.printf(`viewBox="0 0 %d %d" shape-rendering="crispEdges">`+"\n<title>", size.X, size.Y)
	out.text(title)
	out.printf("</title>\n")
	out.printf(`<rect width="100%%" height="100%%" fill="%s"/>`+"\n", out.hex(Dead))
	return out
}

// WriteSVG writes the picture as SVG, with a path for each shade.
func (p *Picture) WriteSVG(ctx context.Context, w io.Writer) error {
	size, places, err := p.layout()
	if err != nil {
		return err
	}
	out := startSVG(w, size, p.Theme, p.Title)
	for n, panel := range p.Panels {
		if err := p.writePanel(ctx, out, panel, places[n].Min); err != nil {
			return err
		}
	}
	out.printf("</svg>\n")
	return out.Flush()
}

func (p *Picture) writePanel(ctx context.Context, out svgWriter, panel Panel, corner image.Point) error {
	if panel.Caption != "" {
		out.printf(`<text x="%d" y="%d" `, corner.X, captionHeight)
		out.printf(`%s fill="%s">`, svgFont, out.hex(lettering))
		out.text(panel.Caption)
		out.printf("</text>\n")
	}
	out.printf(`<g transform="translate(%d %d) scale(%d)">`+"\n", corner.X, corner.Y, p.scale())
	for _, shade := range shadesIn(panel) {
		if err := ctx.Err(); err != nil {
			return err
		}
		out.printf(`<path fill="%s" d="`, out.hex(shade))
		p.writeRuns(out.Writer, panel, shade)
		out.printf(`"/>` + "\n")
	}
	if p.hasGrid() {
		p.writeGridLines(out)
	}
	out.printf("</g>\n")
	return nil
}

func (p *Picture) writeGridLines(out svgWriter) {
	// The width is rounded down, since a browser draws a line of just over one pixel as two.
	thousandths := max(1, 1000/p.scale())
	out.printf(`<path stroke="%s" stroke-width="0.%03d" d="`, out.hex(gridLine), thousandths)
	for x := range p.W + 1 {
		out.printf("M%d 0v%d", x, p.H)
	}
	for y := range p.H + 1 {
		out.printf("M0 %dh%d", y, p.W)
	}
	out.printf(`"/>` + "\n")
}

// rounded rounds densities to 15 shades, so that runs are longer and paths fewer.
func rounded(s Shade) Shade {
	if s >= Faintest {
		return s | 15
	}
	return s
}

// shadesIn returns a panel's rounded shades in order, but for that of the background.
func shadesIn(panel Panel) (shades []Shade) {
	var seen [256]bool
	for _, s := range panel.Shades {
		seen[rounded(s)] = true
	}
	for s, isSeen := range seen {
		if isSeen && Shade(s) != Dead {
			shades = append(shades, Shade(s))
		}
	}
	return shades
}

// writeRuns writes a rectangle for each run of pixels in a shade. It stops if a write fails.
func (p *Picture) writeRuns(out *bufio.Writer, panel Panel, shade Shade) {
	for y := range p.H {
		row := panel.Shades[y*p.W:][:p.W]
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && rounded(row[x]) == shade {
				x++
			}
			if x == start {
				continue
			}
			if _, err := fmt.Fprintf(out, "M%d %dh%dv1h-%[3]dz", start, y, x-start); err != nil {
				return
			}
		}
	}
}
