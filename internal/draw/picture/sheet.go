package picture

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Sheet is items in rows. All columns are equally wide, and each row is as tall as its items need.
// A pattern is sampled only as it is drawn, so there is one sample in memory at a time.
type Sheet struct {
	Items []Item
	// The Scale and the grid of Style hold for the patterns that have room for them.
	Style
}

// An Item is a pattern, which may be nil, above its captions.
type Item struct {
	Pattern  *pattern.Data
	Captions []string
}

// The measures of a sheet.
const (
	// usualColumnWidth, in pixels, holds 20 letters. With fewer, most apgcodes would be wrapped.
	usualColumnWidth = 20 * letterWidth
	// sheetScale is the default side of a cell. With more, a block would look larger than most rare objects.
	sheetScale = 16
	// roomyCells is the cells that a column has room for at a given Scale: a pulsar's 15, and the margins.
	roomyCells = 17

	// usualColumns fit the width of a screen.
	usualColumns = 8
	// maxRows of the usual height make some 16,000 pixels, beyond which many viewers fail. More items widen the sheet.
	maxRows = 80

	lineHeight = 15 // in pixels, from one baseline to the next
	captionGap = 3  // in pixels, between a row's patterns and its captions
)

// A place is where an item lies on its sheet.
type place struct {
	Item
	// picture has the pattern's view and scale, but no panel.
	picture Picture
	// box is the pattern's pixels. It is empty if there is no pattern.
	box   image.Rectangle
	lines []string
	// anchor is the middle of the top of the captions.
	anchor image.Point
}

// layout returns the size of the sheet, and the place of each item.
func (s *Sheet) layout(ctx context.Context) (size image.Point, places []place, err error) {
	columns := max(usualColumns, (len(s.Items)+maxRows-1)/maxRows)
	columns = max(1, min(columns, len(s.Items)))
	width := max(usualColumnWidth, roomyCells*min(s.Scale, sideLimit))
	size = image.Pt(gap+columns*(width+gap), gap)
	for items := range slices.Chunk(s.Items, columns) {
		if err := ctx.Err(); err != nil {
			return size, nil, err
		}
		if isTooLarge(size) {
			break
		}
		row, height := s.layoutRow(items, width, size.Y)
		places = append(places, row...)
		size.Y += height + gap
	}
	if isTooLarge(size) {
		return size, nil, s.errTooLarge()
	}
	return size, places, ctx.Err()
}

func isTooLarge(size image.Point) bool {
	return max(size.X, size.Y) >= sideLimit || size.X*size.Y > maxPixels
}

func (s *Sheet) errTooLarge() error {
	if s.Scale > 0 {
		return fmt.Errorf("a sheet of %d items is too large at a scale of %d", len(s.Items), s.Scale)
	}
	return fmt.Errorf("a sheet of %d items is too large for one picture", len(s.Items))
}

// layoutRow places items in columns of a width, from top down. Their patterns stand on one line, above the captions.
func (s *Sheet) layoutRow(items []Item, width, top int) (row []place, height int) {
	tallest, mostLines := 0, 0
	for _, item := range items {
		p := place{Item: item}
		if item.Pattern != nil {
			v := Fit(item.Pattern.Frame().Grown(1), width)
			scale := min(cmp.Or(s.Scale, sheetScale), width/max(v.W, v.H))
			p.picture = Picture{View: v, Style: s.Style}
			p.picture.Scale = scale
			p.box.Max = image.Pt(v.W, v.H).Mul(scale)
		}
		for _, caption := range item.Captions {
			p.lines = append(p.lines, wrap(caption, width/letterWidth)...)
		}
		tallest = max(tallest, p.box.Dy())
		mostLines = max(mostLines, len(p.lines))
		row = append(row, p)
	}
	for column := range row {
		p := &row[column]
		foot := image.Pt(gap+column*(width+gap)+width/2, top+tallest)
		p.box = p.box.Add(foot.Sub(image.Pt(p.box.Dx()/2, p.box.Dy())))
		p.anchor = foot.Add(image.Pt(0, captionGap))
	}
	return row, tallest + captionGap + mostLines*lineHeight
}

func (p *place) panel() Panel { return Panel{Shades: Sample(*p.Pattern, p.picture.View)} }

// baseline returns the y of a line of the captions.
func (p *place) baseline(line int) int { return p.anchor.Y + (line+1)*lineHeight }

// border returns the rectangle whose outermost pixels go round the pattern.
// It shows the extent of a pattern that has no grid, and closes the grid of one that has.
func (p *place) border() image.Rectangle {
	border := p.box.Inset(-1)
	if p.picture.hasGrid() {
		border.Min = p.box.Min // the grid has its own lines at the top and left
	}
	return border
}

// image draws the sheet.
func (s *Sheet) image(ctx context.Context, memory budget.Memory) (*image.Paletted, error) {
	size, places, err := s.layout(ctx)
	if err != nil {
		return nil, err
	}
	img, err := newImage(size, s.Theme, memory)
	if err != nil {
		return nil, err
	}
	for _, p := range places {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if p.Pattern != nil {
			if err := p.picture.drawPanel(ctx, img, p.panel(), p.box.Min); err != nil {
				return nil, err
			}
			drawBorder(img, p.border())
		}
		for n, line := range p.lines {
			drawText(img, image.Pt(p.anchor.X-lettersIn(line)*letterWidth/2, p.baseline(n)), line)
		}
	}
	return img, nil
}

func drawBorder(img *image.Paletted, r image.Rectangle) {
	for x := r.Min.X; x < r.Max.X; x++ {
		img.SetColorIndex(x, r.Min.Y, gridLine)
		img.SetColorIndex(x, r.Max.Y-1, gridLine)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		img.SetColorIndex(r.Min.X, y, gridLine)
		img.SetColorIndex(r.Max.X-1, y, gridLine)
	}
}

// WriteSVG writes the sheet as SVG, with a group for each item. A group's title has its captions in full.
func (s *Sheet) WriteSVG(ctx context.Context, w io.Writer) error {
	size, places, err := s.layout(ctx)
	if err != nil {
		return err
	}
	out := startSVG(w, size, s.Theme, "A sheet of patterns")
	out.printf(`<g %s fill="%s" text-anchor="middle">`+"\n", svgFont, out.hex(lettering))
	for _, p := range places {
		if err := cmp.Or(ctx.Err(), p.writeSVG(ctx, out)); err != nil {
			return err
		}
	}
	out.printf("</g>\n</svg>\n")
	return out.Flush()
}

func (p *place) writeSVG(ctx context.Context, out svgWriter) error {
	out.printf("<g><title>")
	for n, caption := range p.Captions {
		if n > 0 {
			out.printf("\n")
		}
		out.text(caption)
	}
	out.printf("</title>\n")
	if p.Pattern != nil {
		if err := p.picture.writePanel(ctx, out, p.panel(), p.box.Min); err != nil {
			return err
		}
		if !p.picture.hasGrid() { // in SVG a grid is closed already
			r := p.border()
			out.printf(`<rect x="%d" y="%d" width="%d" height="%d" `, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
			out.printf(`fill="none" stroke="%s"/>`+"\n", out.hex(gridLine))
		}
	}
	for n, line := range p.lines {
		// The length is stated, since the viewer's letters may be wider than letterWidth.
		out.printf(`<text x="%d" y="%d" `, p.anchor.X, p.baseline(n))
		out.printf(`textLength="%d" lengthAdjust="spacingAndGlyphs">`, lettersIn(line)*letterWidth)
		out.text(line)
		out.printf("</text>\n")
	}
	out.printf("</g>\n")
	return nil
}
