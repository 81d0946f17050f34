package picture

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"image/png"
	"io"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A Still is what one frame shows: a [Picture], a [Sheet] or a [Plot].
type Still interface {
	WriteSVG(ctx context.Context, w io.Writer) error
	image(ctx context.Context, memory budget.Memory) (*image.Paletted, error)
}

// WritePNG writes a still as PNG.
func WritePNG(ctx context.Context, w io.Writer, still Still, memory budget.Memory) error {
	img, err := still.image(ctx, memory)
	if err != nil {
		return err
	}
	return encodeWithin(ctx, w, func(w io.Writer) error { return png.Encode(w, img) })
}

// WriteGIF writes a still as a GIF of one frame.
func WriteGIF(ctx context.Context, w io.Writer, still Still, memory budget.Memory) error {
	const second = 100
	film := Reel{Out: w, Delays: []int{second}, Memory: memory}
	return film.Add(ctx, still)
}

// encodeWithin calls encode, and returns as soon as ctx ends. The standard encoders take no context, and
// may go through many pixels between writes. So this one runs on by itself, until its next write fails.
func encodeWithin(ctx context.Context, w io.Writer, encode func(io.Writer) error) error {
	encoded, encoder := io.Pipe()
	defer encoded.CloseWithError(io.ErrClosedPipe)
	defer context.AfterFunc(ctx, func() { encoder.CloseWithError(ctx.Err()) })()
	go func() { encoder.CloseWithError(encode(encoder)) }()
	_, err := io.Copy(w, encoded)
	return err
}

// A Reel writes a GIF that plays again and again. It holds one frame at a time.
type Reel struct {
	Out io.Writer
	// Delays has the time for each frame, in hundredths of a second.
	Delays []int
	Memory budget.Memory

	added int
}

// A GIF is a header with the palette, extensions, frames and a closing byte.
const (
	gifHeaderBytes = 13 + 3*256
	gifLoopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
)

// Add writes the next frame. The last one ends the file. All must have the same size.
//
// The standard encoder wants all frames at once. So each is encoded as a GIF of its own, and those are spliced.
func (r *Reel) Add(ctx context.Context, still Still) error {
	img, err := still.image(ctx, r.Memory)
	if err != nil {
		return err
	}
	isFirst, isLast := r.added == 0, r.added == len(r.Delays)-1
	delay := r.Delays[r.added]
	r.added++
	var file bytes.Buffer
	size := image.Config{ColorModel: img.Palette, Width: img.Rect.Dx(), Height: img.Rect.Dy()}
	frame := &gif.GIF{Image: []*image.Paletted{img}, Delay: []int{delay}, Config: size}
	if err := encodeWithin(ctx, &file, func(w io.Writer) error { return gif.EncodeAll(w, frame) }); err != nil {
		return err
	}
	header := file.Next(gifHeaderBytes)
	if !isLast {
		file.Truncate(file.Len() - 1)
	}
	if isFirst {
		if _, err := io.WriteString(r.Out, string(header)+gifLoopForEver); err != nil {
			return err
		}
	}
	_, err = file.WriteTo(r.Out)
	return err
}
