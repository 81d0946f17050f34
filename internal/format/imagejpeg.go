package format

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/kovidgoyal/imaging/prism/meta/jpegmeta"

	"github.com/vida-life/vida/internal/cells/geom"
)

// The markers of the segments that tell how a JPEG image is stored.
const (
	baselineFrame    = 0xc0
	progressiveFrame = 0xc2
	startOfScan      = 0xda
	exifSegment      = 0xe1
)

func surveyJPEG(config image.Config, start []byte) imageFacts {
	// Until the frame's header says otherwise, the image has four whole channels and is progressive.
	samples := 4.0
	progressive := true
	var facts imageFacts
	segments := jpegmeta.NewSegmentReader(bytes.NewReader(start))
	for {
		segment, err := segments.ReadSegment()
		if err != nil || segment.Marker.Type == startOfScan {
			break // an error that matters is the decoder's to report
		}
		switch segment.Marker.Type {
		case baselineFrame, progressiveFrame:
			samples = samplesPerPixel(segment.Data)
			progressive = segment.Marker.Type == progressiveFrame
		case exifSegment:
			if tags, ok := bytes.CutPrefix(segment.Data, []byte("Exif\x00\x00")); ok {
				facts.upright = upright(orientation(tags))
			}
		}
	}
	each := samples
	if progressive {
		each += 4 * samples // every coefficient is kept until the last scan
	}
	if config.ColorModel == color.RGBAModel || config.ColorModel == color.CMYKModel {
		each += 4 // for the converted copy
	}
	const largestBlock = 32 // pixels, to which the sides are rounded up
	facts.bytes = each * float64(config.Width+largestBlock) * float64(config.Height+largestBlock)
	return facts
}

// samplesPerPixel reads a frame's header, in which each channel says how finely it is sampled along x and y.
func samplesPerPixel(frame []byte) float64 {
	const firstSampling, bytesPerChannel = 7, 3
	sum := 0
	widest, tallest := 1, 1
	for at := firstSampling; at < len(frame); at += bytesPerChannel {
		x, y := int(frame[at]>>4), int(frame[at]&15)
		sum += x * y
		widest, tallest = max(widest, x), max(tallest, y)
	}
	return float64(sum) / float64(widest*tallest)
}

// orientation returns that tag of the first directory in Exif data, or 0.
//
// It does not use the library's own reader of tags, which damaged data can send round a loop of directories for ever,
// or make allocate gigabytes.
func orientation(exif []byte) int {
	const headerBytes, entryBytes, valueAt, orientationTag = 8, 12, 8, 0x112
	if len(exif) < headerBytes {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entryBytes) {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[valueAt:]))
		}
		entries = entries[entryBytes:]
	}
	return 0
}

// upright returns the transform that undoes an orientation, which is from 1 to 8.
func upright(orientation int) geom.Transform {
	transforms := [...]geom.Transform{
		2: geom.FlipX, 3: geom.Rotate180, 4: geom.FlipY,
		5: geom.FlipDiagonal, 6: geom.RotateRight, 7: geom.FlipAntidiagonal, 8: geom.RotateLeft,
	}
	if orientation >= len(transforms) {
		return geom.Identity
	}
	return transforms[orientation]
}
