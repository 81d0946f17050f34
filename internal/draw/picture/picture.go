package picture

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Picture is panels side by side, all of one view.
type Picture struct {
	View
	Style
	Title  string
	Panels []Panel
	// Window, if not empty, is the only pixels that a PNG or a GIF shows.
	Window image.Rectangle
}

// A Panel is the shades of a view, with a caption in ASCII.
type Panel struct {
	Caption string
	Shades  []Shade
}

// The measures of a picture, in its pixels.
const (
	// maxPixels bounds a picture or a frame of a film. A viewer takes a gigabyte to show that many.
	maxPixels = 1 << 28
	// sideLimit keeps the side of a panel well within the 16 bits that GIF has for it.
	sideLimit = 1 << 15

	// usualSide is the side that a panel is scaled up toward, so that it fits a small screen.
	usualSide = 800
	// largestScale keeps the cells of a small pattern from filling that.
	largestScale = 24

	gap           = 16 // around panels that have captions
	captionHeight = 24
	letterWidth   = 7
)

// Of returns the picture of what a view shows of a pattern.
func Of(d pattern.Data, v View, style Style, memory budget.Memory) (*Picture, error) {
	if max(v.W, v.H) > StillSide { // a smaller sample is too small to count
		needed := v.SampleBytes() + bytesPerPixel*float64(v.W)*float64(v.H)
		if err := memory.Check(needed, "a view of %d x %d pixels", v.W, v.H); err != nil {
			return nil, err
		}
	}
	title := cmp.Or(d.Name, "A Life pattern")
	return &Picture{View: v, Style: style, Title: title, Panels: []Panel{{Shades: Sample(d, v)}}}, nil
}

// scale returns the side of a view's pixel in the picture.
func (p *Picture) scale() int { return p.ScaleFor(p.View, len(p.Panels)) }

// layout returns the size of the picture, and where each panel lies.
func (p *Picture) layout() (size image.Point, panels []image.Rectangle, err error) {
	scale := p.scale()
	pixels := float64(p.W) * float64(p.H) * float64(len(p.Panels)) * float64(scale) * float64(scale)
	if pixels > maxPixels || max(p.W, p.H) >= sideLimit/scale {
		return size, nil, fmt.Errorf("a picture of %d x %d cells is too large at a scale of %d", p.W, p.H, scale)
	}
	if p.GridOn && !p.hasGrid() {
		return size, nil, p.errNoRoomForGrid()
	}
	each := image.Pt(p.W, p.H).Mul(scale)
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

// newImage returns a blank image, if the memory has room for it.
func newImage(size image.Point, theme Theme, memory budget.Memory) (*image.Paletted, error) {
	needed := bytesPerPixel * float64(size.X) * float64(size.Y)
	if err := memory.Check(needed, "a picture of %d x %d pixels", size.X, size.Y); err != nil {
		return nil, err
	}
	return image.NewPaletted(image.Rectangle{Max: size}, theme.Palette()), nil
}

// drawText draws a line of text, from the left end of its baseline. What is not ASCII comes out as U+FFFD.
func drawText(img *image.Paletted, start image.Point, line string) {
	pen := font.Drawer{Dst: img, Src: image.NewUniform(img.Palette[lettering]), Face: basicfont.Face7x13}
	pen.Dot = fixed.P(start.X, start.Y)
	pen.DrawString(line)
}

// image draws the picture.
func (p *Picture) image(ctx context.Context, memory budget.Memory) (*image.Paletted, error) {
	size, places, err := p.layout()
	if err != nil {
		return nil, err
	}
	img, err := newImage(size, p.Theme, memory)
	if err != nil {
		return nil, err
	}
	for n, panel := range p.Panels {
		if err := p.drawPanel(ctx, img, panel, places[n].Min); err != nil {
			return nil, err
		}
		drawText(img, image.Pt(places[n].Min.X, captionHeight), panel.Caption)
	}
	if !p.Window.Empty() {
		img = img.SubImage(p.Window).(*image.Paletted)
		img.Rect = img.Rect.Sub(img.Rect.Min)
	}
	return img, nil
}

// drawPanel draws the shades of a panel, from a corner on.
func (p *Picture) drawPanel(ctx context.Context, img *image.Paletted, panel Panel, corner image.Point) error {
	for y := range p.H {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.drawRow(img, corner.Add(image.Pt(0, y*p.scale())), panel.Shades[y*p.W:][:p.W])
	}
	return nil
}

// drawRow draws one row of a view, from a corner on. Its last line of pixels is drawn, and the others are copies.
func (p *Picture) drawRow(img *image.Paletted, corner image.Point, shades []Shade) {
	scale := p.scale()
	line := func(y int) []uint8 { return img.Pix[img.PixOffset(corner.X, corner.Y+y):][:p.W*scale] }
	last := line(scale - 1)
	hasGrid := p.hasGrid()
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
