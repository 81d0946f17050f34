package picture

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/vida-life/vida/internal/format"
)

// A Picture is panels side by side, all of one view.
type Picture struct {
	View
	Title  string
	Panels []Panel
	// Scale is the side of a view's pixel in the picture. If it is 0, one is chosen.
	Scale int
}

// A Panel is the shades of a view, with a caption in ASCII.
type Panel struct {
	Caption string
	Shades  []Shade
}

const (
	// Usual is the most pixels a side of a view for a still picture, and half of it that for a film.
	Usual = 1600
	// MaxPixels bounds a picture, and all the frames of a film together.
	MaxPixels = 1 << 28

	usualSide, largestScale = 800, 24
	leastGridScale          = 6
	gap, captionHeight      = 16, 24
	letterWidth             = 7
)

func palette() color.Palette {
	paper, ink := color.RGBA{0xfb, 0xfa, 0xf6, 0xff}, color.RGBA{0x1d, 0x2b, 0x36, 0xff}
	p := make(color.Palette, 256)
	for i := range p {
		share := 0.25 + 0.75*float64(max(0, i-int(Faintest)))/float64(Alive-Faintest)
		mix := func(from, to uint8) uint8 { return uint8(float64(from) + share*(float64(to)-float64(from))) }
		p[i] = color.RGBA{mix(paper.R, ink.R), mix(paper.G, ink.G), mix(paper.B, ink.B), 0xff}
	}
	copy(p, color.Palette{
		Dead: paper, Unknown: color.RGBA{0xd9, 0xd6, 0xcd, 0xff}, MarkedDead: color.RGBA{0xfb, 0xdc, 0xb4, 0xff},
		MarkedAlive: color.RGBA{0xb8, 0x4a, 0x0c, 0xff}, Trail: color.RGBA{0xc4, 0xdd, 0xe8, 0xff}, Contact: color.RGBA{0xe0, 0x24, 0x2e, 0xff},
		gridLine: color.RGBA{0xe6, 0xe3, 0xda, 0xff}, lettering: ink,
	})
	return p
}

func (p *Picture) scale() int {
	if p.Scale > 0 {
		return p.Scale
	}
	return max(1, min(largestScale, usualSide/p.H, usualSide*(len(p.Panels)+1)/2/len(p.Panels)/p.W))
}

// layout returns the size of the picture, and where each panel lies.
func (p *Picture) layout() (size image.Point, panels []image.Rectangle, err error) {
	if float64(p.W)*float64(p.H)*float64(len(p.Panels))*float64(p.scale())*float64(p.scale()) > MaxPixels || max(p.W, p.H) >= 1<<15/p.scale() {
		return size, nil, fmt.Errorf("a picture of %d x %d cells is too large at a scale of %d", p.W, p.H, p.scale())
	}
	each := image.Pt(p.W, p.H).Mul(p.scale())
	if len(p.Panels) == 1 && p.Panels[0].Caption == "" {
		return each, []image.Rectangle{{Max: each}}, nil
	}
	size = image.Pt(gap, each.Y+captionHeight+gap*3/2)
	for _, panel := range p.Panels {
		panels = append(panels, image.Rectangle{Max: each}.Add(image.Pt(size.X, captionHeight+gap/2)))
		size.X += max(each.X, letterWidth*len(panel.Caption)) + gap
	}
	return size, panels, nil
}

// Image draws the picture.
func (p *Picture) Image() (*image.Paletted, error) {
	size, places, err := p.layout()
	if err != nil {
		return nil, err
	}
	img, scale := image.NewPaletted(image.Rectangle{Max: size}, palette()), p.scale()
	for n, panel := range p.Panels {
		r := places[n]
		for y := range r.Dy() {
			row := img.Pix[img.PixOffset(r.Min.X, r.Min.Y+y):][:r.Dx()]
			for x := range row {
				if row[x] = panel.Shades[y/scale*p.W+x/scale]; scale >= leastGridScale && (x%scale == 0 || y%scale == 0) {
					row[x] = gridLine
				}
			}
		}
		pen := font.Drawer{Dst: draw.Image(img), Src: image.NewUniform(img.Palette[lettering]), Face: basicfont.Face7x13, Dot: fixed.P(r.Min.X, captionHeight)}
		pen.DrawString(panel.Caption)
	}
	return img, nil
}

// WritePNG writes the picture as PNG.
func (p *Picture) WritePNG(w io.Writer) error {
	img, err := p.Image()
	if err != nil {
		return err
	}
	return png.Encode(w, img)
}

// WriteGIF writes frames as a film that loops. It rests on the first and the last. Delay is in hundredths of a second.
func WriteGIF(w io.Writer, frames []*image.Paletted, delay int) error {
	film := gif.GIF{Image: frames, Delay: make([]int, len(frames))}
	film.Config = image.Config{ColorModel: frames[0].Palette, Width: frames[0].Rect.Dx(), Height: frames[0].Rect.Dy()}
	for i := range film.Delay {
		film.Delay[i] = delay
	}
	film.Delay[0], film.Delay[len(frames)-1] = 2*delay, 4*delay
	return gif.EncodeAll(w, &film)
}

// WriteSVG writes the picture as SVG, with a path for each shade.
func (p *Picture) WriteSVG(w io.Writer) error {
	size, places, err := p.layout()
	if err != nil {
		return err
	}
	out, colours := bufio.NewWriter(w), palette()
	hex := func(s Shade) string {
		r, g, b, _ := colours[s].RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	printf := func(text string, args ...any) { _, _ = fmt.Fprintf(out, text, args...) } // Flush reports a failure
	text := func(s string) { _ = xml.EscapeText(out, []byte(format.Printable(s))) }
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
		for shade, path := range p.paths(panel) {
			if len(path) > 0 {
				printf("<path fill=\"%s\" d=\"%s\"/>\n", hex(Shade(shade)), path)
			}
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

// paths returns, for each shade, the runs of pixels that have it. Densities are rounded to 15 shades.
func (p *Picture) paths(panel Panel) (paths [256][]byte) {
	rounded := func(s Shade) Shade {
		if s >= Faintest {
			return s | 15
		}
		return s
	}
	for y := range p.H {
		row := panel.Shades[y*p.W:][:p.W]
		for x, end := 0, 0; x < len(row); x = end {
			shade := rounded(row[x])
			for end < len(row) && rounded(row[end]) == shade {
				end++
			}
			if shade != Dead {
				paths[shade] = fmt.Appendf(paths[shade], "M%d %dh%dv1h-%[3]dz", x, y, end-x)
			}
		}
	}
	return paths
}
