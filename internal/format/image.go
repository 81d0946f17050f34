package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/draw"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
)

// A Scan says how an image becomes cells. Dark pixels are alive, and clear ones dead.
type Scan struct {
	// Width is that of the pattern. The default is a cell for each pixel.
	Width int
	// Threshold is the brightness, from 0 to 1, below which a cell is alive. The default is a half.
	Threshold float64
	// Dither gives each region a share of live cells that matches its darkness.
	Dither bool
}

// An imageKind decodes one kind of image file.
type imageKind struct {
	mark   string
	size   func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// sniffImage returns the kind of image that starts with four bytes, or nil.
func sniffImage(head []byte) *imageKind {
	for _, kind := range [...]imageKind{
		{"\x89PNG", png.DecodeConfig, png.Decode}, {"\xff\xd8\xff", jpeg.DecodeConfig, jpeg.Decode}, {"GIF8", gif.DecodeConfig, gif.Decode},
	} {
		if bytes.HasPrefix(head, []byte(kind.mark)) {
			return &kind
		}
	}
	return nil
}

// readIfImage reads the input if it is an image, and else leaves it unread.
func readIfImage(raw *decoder, opts Options) (d pattern.Data, isImage bool, err error) {
	if kind := sniffImage(raw.peek()); kind != nil {
		d, err = readImage(raw.in, kind, opts)
		return d, true, err
	}
	if opts.Scan != (Scan{}) {
		err = errors.New("a width, a threshold and dithering are for images, and this is no PNG, JPEG or GIF")
	}
	return d, false, err
}

func readImage(r io.Reader, kind *imageKind, opts Options) (d pattern.Data, err error) {
	var start bytes.Buffer
	size, err := kind.size(io.TeeReader(io.LimitReader(r, maxNotes), &start))
	if err != nil {
		return d, fmt.Errorf("the image cannot be read: %w", err)
	}
	w := cmp.Or(opts.Width, size.Width)
	h := max(1, int(float64(size.Height)*float64(w)/float64(max(1, size.Width))+0.5))
	switch pixels := float64(size.Width) * float64(size.Height); {
	case pixels == 0 || pixels > maxPixels:
		return d, fmt.Errorf("the image has %d x %d pixels, and must have from 1 to %d", size.Width, size.Height, maxPixels)
	case w < 1 || float64(w)*float64(h) > maxPixels || !(opts.Threshold >= 0 && opts.Threshold <= 1):
		return d, fmt.Errorf("an image cannot be read at a width of %d and a threshold of %v", w, opts.Threshold)
	default:
		// A progressive JPEG takes the most to decode, and scaling keeps four floats for each pixel of an intermediate image.
		if err := opts.Memory.Check(20*pixels+float64(w)*float64(32*size.Height+h), "an image of %d x %d pixels", size.Width, size.Height); err != nil {
			return d, err
		}
	}
	img, err := kind.decode(io.MultiReader(&start, r))
	if err != nil {
		return d, fmt.Errorf("the image cannot be read: %w", err)
	}
	grey := image.NewGray(image.Rect(0, 0, size.Width, size.Height))
	draw.Draw(grey, grey.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(grey, grey.Rect, img, image.Point{}, draw.Over)
	if full := grey; w != size.Width {
		grey = image.NewGray(image.Rect(0, 0, w, h))
		draw.BiLinear.Scale(grey, grey.Rect, full, full.Rect, draw.Src, nil)
	}
	if level := 255 * cmp.Or(opts.Threshold, 0.5); opts.Dither {
		d = pattern.New(dither(grey))
	} else {
		d = pattern.New(grid.FromFunc(w, h, func(x, y int) bool { return float64(grey.Pix[y*w+x]) < level }))
	}
	d.Format = RLE
	return d, nil
}

// clustering is how strongly a dithered cell takes after the two before it. Lone dots and lone holes seldom
// have a parent, so with this, a near parent of a photograph has about half as many wrong cells.
const clustering = 0.9

// dither is Floyd and Steinberg's error diffusion, along rows that run right and left by turns.
func dither(grey *image.Gray) *grid.Grid {
	w, h := grey.Rect.Dx(), grey.Rect.Dy()
	cells, owed, below := grid.New(w, h), make([]float32, w+2), make([]float32, w+2)
	lean := func(x, y int) float32 {
		switch {
		case x < 0 || x >= w || y < 0:
			return 0
		case cells.Get(x, y):
			return clustering / 4
		}
		return -clustering / 4
	}
	for y := range h {
		way := 1 - y%2*2
		for x := y % 2 * (w - 1); x >= 0 && x < w; x += way {
			rest := 1 - float32(grey.Pix[y*w+x])/255 + owed[x+1]
			if rest+lean(x-way, y)+lean(x, y-1) > 0.5 {
				cells.Set(x, y, true)
				rest--
			}
			owed[x+1+way] += rest * 7 / 16
			below[x+1-way] += rest * 3 / 16
			below[x+1] += rest * 5 / 16
			below[x+1+way] += rest / 16
		}
		owed, below = below, owed
		clear(below)
	}
	return cells
}
