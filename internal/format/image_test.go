package format

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"strings"
	"testing"
)

func TestImages(t *testing.T) {
	grey := image.NewGray(image.Rect(0, 0, 80, 40))
	draw.Draw(grey, grey.Rect, image.NewUniform(color.Gray{Y: 191}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, grey, nil); err != nil {
		t.Fatal(err)
	}
	for scan, want := range map[Scan][2]int{{}: {0, 0}, {Threshold: 0.9, Width: 20}: {200, 200}, {Dither: true}: {750, 850}} {
		d, err := Read(bytes.NewReader(file.Bytes()), Options{Scan: scan})
		if err != nil || d.Cells.W != 2*d.Cells.H || d.Cells.Population() < want[0] || d.Cells.Population() > want[1] {
			t.Errorf("%+v: want %v live cells, got %v", scan, want, err)
		}
	}
	for text, want := range map[string]string{
		file.String()[:file.Len()-30]: "cannot be read", "GIF89a\xff\xff\xff\xff\x00\x00\x00": "65535 x 65535 pixels", "0110": "are for images",
	} {
		if _, err := Read(strings.NewReader(text), Options{Scan: Scan{Width: 9}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
