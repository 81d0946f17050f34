package picture

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/vida-life/vida/internal/sys/budget"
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
	// MaxPixels bounds a picture, or a frame of a film.
	MaxPixels = 1 << 28

	usualSide, largestScale = 800, 24
	leastGridScale          = 6
	gap, captionHeight      = 16, 24
	letterWidth             = 7
)

// Palette returns the colour of each shade.
func Palette() color.Palette {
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

// bytesPerPixel is the memory for a pixel of an image, with room for what it is encoded as.
const bytesPerPixel = 1.25

// image draws the picture.
func (p *Picture) image(ctx context.Context, memory budget.Memory) (*image.Paletted, error) {
	size, places, err := p.layout()
	if err != nil {
		return nil, err
	}
	needed := bytesPerPixel * float64(size.X) * float64(size.Y)
	if err := memory.Check(needed, "a picture of %d x %d pixels", size.X, size.Y); err != nil {
		return nil, err
	}
	img := image.NewPaletted(image.Rectangle{Max: size}, Palette())
	pen := font.Drawer{Dst: img, Src: image.NewUniform(img.Palette[lettering]), Face: basicfont.Face7x13}
	for n, panel := range p.Panels {
		for y := range p.H {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p.drawRow(img, places[n].Min.Add(image.Pt(0, y*p.scale())), panel.Shades[y*p.W:][:p.W])
		}
		pen.Dot = fixed.P(places[n].Min.X, captionHeight)
		pen.DrawString(panel.Caption)
	}
	return img, nil
}

// drawRow draws one row of a view, from a corner on. Its last line of pixels is drawn, and the others are copies.
func (p *Picture) drawRow(img *image.Paletted, corner image.Point, shades []Shade) {
	scale := p.scale()
	line := func(y int) []uint8 { return img.Pix[img.PixOffset(corner.X, corner.Y+y):][:p.W*scale] }
	last, hasGrid := line(scale-1), scale >= leastGridScale
	for x, shade := range shades {
		for i := range scale {
			last[x*scale+i] = shade
		}
		if hasGrid {
			last[x*scale] = gridLine
		}
	}
	for y := range scale - 1 {
		copy(line(y), last)
	}
	if hasGrid {
		top := line(0)
		for x := range top {
			top[x] = gridLine
		}
	}
}
