package format

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"unicode/utf8"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"github.com/vida-life/vida/internal/cells/geom"
)

// An imageKind decodes one kind of image file.
type imageKind struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// survey is given the start of the file, which goes on past its size.
	survey func(config image.Config, start []byte) imageFacts
}

// imageFacts is what is known of an image before it is decoded.
type imageFacts struct {
	// bytes is the most memory that decoding takes.
	bytes float64
	// upright is the transform that sets the image upright.
	upright geom.Transform
}

// sniffImage returns the kind of image that starts so, or nil. Text can start with the letters that some kinds start
// with, so those need a byte that text does not have.
func sniffImage(head []byte) *imageKind {
	has := func(at int, mark string) bool { return len(head) > at && bytes.HasPrefix(head[at:], []byte(mark)) }
	notText := bytes.IndexByte(head, 0) >= 0
	switch {
	case has(0, "\x89PNG"):
		return &imageKind{png.DecodeConfig, png.Decode, surveyPNG}
	case has(0, "\xff\xd8\xff"):
		return &imageKind{jpeg.DecodeConfig, jpeg.Decode, surveyJPEG}
	case has(0, "GIF8") && (notText || !utf8.Valid(bytes.TrimRightFunc(head, isCutOff))):
		return &imageKind{gif.DecodeConfig, gif.Decode, surveyGIF}
	case has(0, "BM") && notText:
		return &imageKind{bmp.DecodeConfig, decodeBMP, surveyBMP}
	case has(0, "RIFF") && has(8, "WEBP") && notText:
		return &imageKind{webp.DecodeConfig, decodeWebP, surveyWebP}
	}
	return nil
}

func isCutOff(r rune) bool { return r == utf8.RuneError }

func pixelCount(config image.Config) float64 { return float64(config.Width) * float64(config.Height) }

// bytesPerPixel is for an image that is decoded into the colours that its model names.
func bytesPerPixel(model color.Model) float64 {
	if _, ok := model.(color.Palette); ok {
		return 1
	}
	switch model {
	case color.GrayModel:
		return 1
	case color.Gray16Model:
		return 2
	case color.RGBA64Model, color.NRGBA64Model:
		return 8
	}
	return 4
}

func surveyPNG(config image.Config, start []byte) imageFacts {
	each := bytesPerPixel(config.ColorModel)
	rows := 2 * each * float64(config.Width)
	chunks, _, whole := bytes.Cut(start, []byte("IDAT"))
	_, paletted := config.ColorModel.(color.Palette)
	if each <= 2 && !paletted && (!whole || bytes.Contains(chunks, []byte("tRNS"))) {
		each *= 4 // one clear shade turns grey into four channels
	}
	const interlaceAt = 28
	if start[interlaceAt] != 0 {
		each *= 1.75 // the two largest passes are images of their own
	}
	return imageFacts{bytes: each*pixelCount(config) + rows}
}

// surveyGIF allows for the copy that undoes interlacing.
func surveyGIF(config image.Config, _ []byte) imageFacts {
	return imageFacts{bytes: 2 * pixelCount(config)}
}

// decodeBMP takes an image whose every pixel is clear for an opaque one: many programs leave the fourth byte 0.
func decodeBMP(r io.Reader) (image.Image, error) {
	img, err := bmp.Decode(r)
	pixels, hasAlpha := img.(*image.NRGBA)
	if err != nil || !hasAlpha {
		return img, err
	}
	const alpha, channels = 3, 4
	for i := alpha; i < len(pixels.Pix); i += channels {
		if pixels.Pix[i] != 0 {
			return img, nil
		}
	}
	for i := alpha; i < len(pixels.Pix); i += channels {
		pixels.Pix[i] = 0xff
	}
	return img, nil
}

func surveyBMP(config image.Config, _ []byte) imageFacts {
	return imageFacts{bytes: bytesPerPixel(config.ColorModel) * (pixelCount(config) + float64(config.Width))}
}

func surveyWebP(config image.Config, start []byte) imageFacts {
	file := float64(binary.LittleEndian.Uint32(start[4:]))
	if config.ColorModel == color.YCbCrModel && !bytes.Contains(start, []byte("VP8L")) &&
		bytes.Contains(start, []byte("VP8 ")) {
		return imageFacts{bytes: 1.5*pixelCount(config) + file} // lossy and opaque; its decoder holds the file
	}
	// A lossless image, or a plane of alpha, takes four bytes a pixel, and up to as many again while it is unpacked.
	return imageFacts{bytes: 7.5*pixelCount(config) + file}
}

// decodeWebP stretches the brightness of a lossy image, which the decoder leaves from 16 to 235.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	var brightness []uint8
	switch img := img.(type) {
	case *image.YCbCr:
		brightness = img.Y
	case *image.NYCbCrA:
		brightness = img.Y
	}
	const black, span = 16, 219
	for i, y := range brightness {
		brightness[i] = uint8(min(white, (max(int(y)-black, 0)*white+span/2)/span))
	}
	return img, err
}
