package format

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	"golang.org/x/image/draw"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// sniffedBytes is enough to tell any image, with a few lines of comments in a Netpbm file's header.
const sniffedBytes = 512

// imageHead returns enough of the start to tell a binary image. For other input it waits for only four bytes, so that
// a short first case in a pipe is not held up.
func (in *input) imageHead() []byte {
	head := in.peek(len("RIFF"))
	for _, mark := range [...]string{"GIF8", "BM", "RIFF", "P4", "P5", "P6"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return in.peek(sniffedBytes)
		}
	}
	return head
}

// readIfImage reads the input if it is an image, and else leaves it unread.
// A plain Netpbm image is text, and is left to be read as that.
func readIfImage(in *input, opts Options) (d pattern.Data, isImage bool, err error) {
	head := in.imageHead()
	switch kind := sniffImage(head); {
	case kind != nil:
		d, err = readImage(in, kind, opts)
	case isRawNetpbm(head):
		d, err = readRawNetpbm(in, opts)
	case opts.ImageOptions != ImageOptions{} && !isPlainNetpbm(in.peek(sniffedBytes)):
		return d, false, errors.New("a width, a threshold and dithering are for images, " +
			"and this is no PNG, JPEG, GIF, BMP, WebP or Netpbm file")
	default:
		return d, false, nil
	}
	if err == nil && in.gzipped { // the checksum stands at the end
		_, err = io.Copy(io.Discard, in)
	}
	return d, true, err
}

func unreadable(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the image cannot be read: the file is cut short")
	}
	return fmt.Errorf("the image cannot be read: %w", err)
}

// surveyedBytes is how far past its size a file is looked through, to tell what decoding it takes.
const surveyedBytes = 256 << 10

func readImage(r io.Reader, kind *imageKind, opts Options) (d pattern.Data, err error) {
	var start bytes.Buffer
	header := io.TeeReader(io.LimitReader(r, maxNoteBytes), &start)
	config, err := kind.config(header)
	if err != nil {
		return d, unreadable(err)
	}
	if _, err := io.CopyN(io.Discard, header, surveyedBytes); err != nil && !errors.Is(err, io.EOF) {
		return d, unreadable(err)
	}
	facts := kind.survey(config, start.Bytes())
	s, err := newBinariser(image.Pt(config.Width, config.Height), facts.upright, facts.bytes+float64(start.Cap()), opts)
	if err != nil {
		return d, err
	}
	img, err := kind.decode(io.MultiReader(&start, r))
	if err != nil {
		return d, unreadable(err)
	}
	if err := s.binarise(onWhite(img)); err != nil {
		return d, err
	}
	if s.cells.Population() == 0 && !opts.thresholdGiven() && hasFigure(img) {
		opts.warn("the image has no dark pixels, so its light figure is read as alive, and its clear "+
			"background as dead; with %v, only pixels that are darker than that are alive", advice.Threshold)
		if err := s.binarise(silhouette(img)); err != nil {
			return d, err
		}
	}
	s.warnIfUniform(func() bool { return hasColours(img) })
	return s.pattern(), nil
}

// whiteRow returns a white image of one row, at y, that is stored in shades.
func whiteRow(y int, shades []uint8) *image.Gray {
	for x := range shades {
		shades[x] = white
	}
	return &image.Gray{Pix: shades, Stride: len(shades), Rect: image.Rect(0, y, len(shades), y+1)}
}

// onWhite gives an image as it looks on white paper.
func onWhite(img image.Image) shadeReader {
	return func(y int, shades []uint8) error {
		row := whiteRow(y, shades)
		draw.Draw(row, row.Rect, img, row.Rect.Min, draw.Over)
		return nil
	}
}

// silhouette gives an image as if all its colours were black.
func silhouette(img image.Image) shadeReader {
	return func(y int, shades []uint8) error {
		row := whiteRow(y, shades)
		draw.DrawMask(row, row.Rect, image.Black, image.Point{}, img, row.Rect.Min, draw.Over)
		return nil
	}
}

// differs reports whether some pixel has another key than the first.
func differs[Key comparable](img image.Image, key func(color.RGBA64) Key) bool {
	pixels, ok := img.(image.RGBA64Image) // as all that the decoders make are
	bounds := img.Bounds()
	if !ok || bounds.Empty() {
		return false
	}
	first := key(pixels.RGBA64At(bounds.Min.X, bounds.Min.Y))
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if key(pixels.RGBA64At(x, y)) != first {
				return true
			}
		}
	}
	return false
}

// hasFigure reports whether some pixels are more clear than not, and others are not.
func hasFigure(img image.Image) bool {
	return differs(img, func(c color.RGBA64) bool { return c.A > 1<<15 })
}

func hasColours(img image.Image) bool {
	return differs(img, func(c color.RGBA64) color.RGBA64 { return c })
}
