package picture

import (
	"bufio"
	"context"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/sys/text"
)

// WriteSVG writes the picture as SVG, with a path for each shade.
func (p *Picture) WriteSVG(ctx context.Context, w io.Writer) error {
	size, places, err := p.layout()
	if err != nil {
		return err
	}
	out, colours := bufio.NewWriter(w), Palette()
	hex := func(s Shade) string {
		r, g, b, _ := colours[s].RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	printf := func(text string, args ...any) { _, _ = fmt.Fprintf(out, text, args...) } // Flush reports a failure
	text := func(s string) { _ = xml.EscapeText(out, []byte(text.Printable(s))) }
	printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" shape-rendering="crispEdges">`+"\n<title>", size.X, size.Y)
	text(p.Title)
	printf("</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n", hex(Dead))
	for n, panel := range p.Panels {
		if panel.Caption != "" {
			printf(`<text x="%d" y="%d" font-family="monospace" font-size="11.5" fill="%s">`, places[n].Min.X, captionHeight, hex(lettering))
			text(panel.Caption)
			printf("</text>\n")
		}
		printf("<g transform=\"translate(%d %d) scale(%d)\">\n", places[n].Min.X, places[n].Min.Y, p.scale())
		for _, shade := range shadesIn(panel) {
			if err := ctx.Err(); err != nil {
				return err
			}
			printf(`<path fill="%s" d="`, hex(shade))
			p.writeRuns(out, panel, shade)
			printf("\"/>\n")
		}
		if p.scale() >= leastGridScale {
			printf(`<path stroke="%s" stroke-width="%.3f" d="`, hex(gridLine), 1/float64(p.scale()))
			for x := range p.W + 1 {
				printf("M%d 0v%d", x, p.H)
			}
			for y := range p.H + 1 {
				printf("M0 %dh%d", y, p.W)
			}
			printf("\"/>\n")
		}
		printf("</g>\n")
	}
	printf("</svg>\n")
	return out.Flush()
}

// rounded rounds densities to 15 shades.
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
