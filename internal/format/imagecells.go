package format

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// ImageOptions says how an image becomes cells. Dark pixels are alive, and clear ones dead.
type ImageOptions struct {
	// Width is that of the pattern. The default is a cell for each pixel.
	Width int
	// Threshold is the brightness, from 0 to 1, below which a cell is alive. The default is a half.
	Threshold float64
	// ThresholdSet says that a Threshold of 0 is meant, and is not the default.
	ThresholdSet bool
	// Dither gives each region a share of live cells that matches its darkness.
	Dither bool
}

func (s ImageOptions) thresholdGiven() bool { return s.ThresholdSet || s.Threshold != 0 }

// white is the brightest shade. Black is 0.
const white = 255

// A shadeReader gives the shades of a row of pixels. It is asked for the rows in order.
type shadeReader func(y int, shades []uint8) error

// A shadeRange is the darkest and the brightest of some shades.
type shadeRange struct{ dark, bright uint8 }

func (r *shadeRange) add(shades []uint8) {
	r.dark, r.bright = min(r.dark, slices.Min(shades)), max(r.bright, slices.Max(shades))
}

// A binariser turns an image into cells, a row at a time.
type binariser struct {
	opts Options
	// Pixels is the image's size, and size the pattern's. Both are as the image is stored, before it is turned.
	pixels, size image.Point
	turn         geom.Transform
	// twoPasses says that there is room to scale along x and then along y, which is several times as quick.
	twoPasses bool

	cells             *grid.Grid
	inPixels, inCells shadeRange
}

// newBinariser checks an image's size against the limits. Decoding is the bytes that its decoder takes.
// The transform sets the image upright.
func newBinariser(pixels image.Point, turn geom.Transform, decoding float64, opts Options) (*binariser, error) {
	area := float64(pixels.X) * float64(pixels.Y)
	if area < 1 || area > maxPixels {
		return nil, fmt.Errorf("the image has %d x %d pixels, and must have from 1 to %d",
			pixels.X, pixels.Y, maxPixels)
	}
	upright := turn.Size(pixels)
	w := cmp.Or(opts.Width, upright.X)
	h := max(1, float64(upright.Y)*float64(w)/float64(upright.X)+0.5)
	if w < 1 || float64(w)*(h-0.5) > maxPixels || !(opts.Threshold >= 0 && opts.Threshold <= 1) {
		return nil, fmt.Errorf("an image cannot be read at a width of %d and a threshold of %v", w, opts.Threshold)
	}
	s := &binariser{opts: opts, pixels: pixels, size: turn.Size(image.Pt(w, int(h))), turn: turn}

	needed := decoding + float64(pixels.X) + grid.Bytes(s.size.X, s.size.Y)
	if turn != geom.Identity {
		needed += grid.Bytes(w, int(h))
	}
	if opts.Dither {
		needed += 8 * float64(s.size.X)
	}
	if s.size != pixels {
		// Scaling takes both images in grey. Between two passes it keeps four floats for each pixel of a third,
		// and the weights of up to four pixels for each along a side.
		needed += area + float64(s.size.X)*float64(s.size.Y)
		sides := float64(max(pixels.X, s.size.X) + max(pixels.Y, s.size.Y))
		s.twoPasses = opts.Memory.Fits(needed + 32*float64(s.size.X)*float64(pixels.Y) + 96*sides)
		needed += 16 * float64(pixels.X/s.size.X+pixels.Y/s.size.Y) // the weights of one pass
	}
	return s, opts.Memory.Check(needed, "an image of %d x %d pixels", pixels.X, pixels.Y)
}

// binarise sets the cells.
func (s *binariser) binarise(shade shadeReader) error {
	s.inPixels, s.inCells = shadeRange{dark: white}, shadeRange{dark: white}
	s.cells = grid.New(s.size.X, s.size.Y)
	if s.size != s.pixels {
		var err error
		shade, err = s.scaled(shade)
		if err != nil {
			return err
		}
	}
	take := s.threshold
	if s.opts.Dither {
		take = newDitherer(s.cells).row
	}
	shades := make([]uint8, s.size.X)
	for y := range s.size.Y {
		if err := shade(y, shades); err != nil {
			return err
		}
		s.inCells.add(shades)
		take(y, shades)
	}
	return nil
}

func (s *binariser) scaled(shade shadeReader) (shadeReader, error) {
	full := image.NewGray(image.Rectangle{Max: s.pixels})
	for y := range s.pixels.Y {
		shades := full.Pix[y*s.pixels.X:][:s.pixels.X]
		if err := shade(y, shades); err != nil {
			return nil, err
		}
		s.inPixels.add(shades)
	}
	small := image.NewGray(image.Rectangle{Max: s.size})
	if s.twoPasses {
		draw.BiLinear.Scale(small, small.Rect, full, full.Rect, draw.Src, nil)
	} else {
		stretch := f64.Aff3{
			float64(s.size.X) / float64(s.pixels.X), 0, 0,
			0, float64(s.size.Y) / float64(s.pixels.Y), 0,
		}
		draw.BiLinear.Transform(small, stretch, full, full.Rect, draw.Src, nil)
	}
	return func(y int, shades []uint8) error {
		copy(shades, small.Pix[y*s.size.X:])
		return nil
	}, nil
}

// level returns the brightness below which a cell is alive.
func (s *binariser) level() float64 {
	if s.opts.thresholdGiven() {
		return s.opts.Threshold
	}
	return 0.5
}

func (s *binariser) threshold(y int, shades []uint8) {
	level := white * s.level()
	for x, shade := range shades {
		if float64(shade) < level {
			s.cells.Set(x, y, true)
		}
	}
}

// warnIfUniform warns if all cells are in one state, though the image is not of one colour.
// Coloured, which may be nil, reports whether pixels that are equally bright differ.
func (s *binariser) warnIfUniform(coloured func() bool) {
	state := "dead"
	if population := s.cells.Population(); population == s.size.X*s.size.Y {
		state = "alive"
	} else if population > 0 {
		return
	}
	dark, bright := float64(s.inCells.dark)/white, float64(s.inCells.bright)/white
	way := advice.ThresholdOf.With((dark + bright) / 2)
	switch {
	case dark < bright && s.opts.Dither:
		s.opts.warn("every cell is %s, since the image's brightness is only from %.3f to %.3f; "+
			"try %v in place of %v", state, dark, bright, way, advice.Dither)
	case dark < bright:
		s.opts.warn("every cell is %s, since the image's brightness is from %.3f to %.3f, "+
			"and the threshold is %v; try %s", state, dark, bright, s.level(), way)
	case s.inPixels.dark < s.inPixels.bright:
		s.opts.warn("every cell is %s, since the image is of one shade at this width; try a larger %v",
			state, advice.Width)
	case coloured != nil && coloured():
		s.opts.warn("every cell is %s, since the image's colours are equally bright on white; "+
			"make the figure darker than its background", state)
	}
}

func (s *binariser) pattern() pattern.Data {
	d := pattern.New(s.cells)
	if s.turn != geom.Identity {
		d.Cells = s.cells.Turned(s.turn)
	}
	d.Format = RLE
	return d
}
