package format

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestImages(t *testing.T) {
	grey := image.NewGray(image.Rect(0, 0, 80, 40))
	draw.Draw(grey, grey.Rect, image.NewUniform(color.Gray{Y: 191}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, grey, nil); err != nil {
		t.Fatal(err)
	}
	for scan, want := range map[ImageOptions][2]int{
		{}: {0, 0}, {Threshold: 0.9, Width: 20}: {200, 200}, {Dither: true}: {750, 850},
	} {
		d, err := Read(bytes.NewReader(file.Bytes()), Options{ImageOptions: scan})
		if err != nil || d.Cells.W != 2*d.Cells.H || d.Cells.Population() < want[0] || d.Cells.Population() > want[1] {
			t.Errorf("%+v: want %v live cells, got %v", scan, want, err)
		}
	}
	for text, want := range map[string]string{
		file.String()[:file.Len()-30]: "cannot be read", "GIF89a\xff\xff\xff\xff\x00\x00\x00": "65535 x 65535 pixels",
		"0110": "are for images",
	} {
		_, err := Read(strings.NewReader(text), Options{ImageOptions: ImageOptions{Width: 9}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// painted returns an image in which each cell of the rows is a square of one of two colours.
func painted(rows string, side int, dead, alive color.Color) image.Image {
	lines := strings.Split(rows, ",")
	img := image.NewNRGBA(image.Rect(0, 0, side*len(lines[0]), side*len(lines)))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.Set(x, y, []color.Color{dead, alive}[lines[y/side][x/side]-'0'])
		}
	}
	return img
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, img image.Image) string {
	var file strings.Builder
	if err := encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func encodeJPEG(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }

// These are 16 x 16 pixels, black at the top right and the bottom left.
const (
	losslessWebP = "UklGRigAAABXRUJQVlA4TBsAAAAvD8ADAA8w//M///MfeBALJvOX7kwhov+R0wEA"
	lossyWebP    = "UklGRioAAABXRUJQVlA4IB4AAABQAQCdASoQABAAAAAAJaQABHQAAP7X0v///vm3wAA="
)

func unpacked(t testing.TB, text string) string {
	file, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestKindsOfImage(t *testing.T) {
	const rows = "010,001"
	for _, file := range []string{
		encoded(t, bmp.Encode, painted(rows, 1, color.White, color.Black)),
		"P1\n# a comment\n3 2\n0 1 0\n0 0 1\n", "P1 3 2 010001", "P4\n3 2\n\x40\x20", "P4 3 2\n\x5f\x3f\n",
		"P2 3 2 9\n9 0 5\n9 9 4", "P5 3 2 255\n\xff\x0a\xff\xff\xff\x0d",
		"P5 3 2 1000\n\x03\x00\x00\xff\x03\x00\x03\x00\x03\x00\x01\x00",
		"P3 3 2 1\n1 1 1 0 0 1 0 1 0\n1 1 0 1 1 1 1 0 0", "P6 3 2 99\nccc   ccccccccc   ",
	} {
		for _, text := range []string{file, gzipped(file)} {
			if d, warnings, err := readWarned(text, Options{}); err != nil || warnings != "" || show(d) != rows {
				t.Errorf("%q: wrong cells, or %v %s", file, err, warnings)
			}
		}
	}
	for _, text := range habits("P1\n3 2\n0 1 0\n0 0 1") {
		if d, err := Read(strings.NewReader(text), Options{}); err != nil || show(d) != rows {
			t.Errorf("%q: wrong cells, or %v", text, err)
		}
	}
	for _, file := range []string{unpacked(t, losslessWebP), unpacked(t, lossyWebP), "P1 4 4 0011 0011 1100 1100"} {
		d, _, err := readWarned(file, Options{ImageOptions: ImageOptions{Width: 2}})
		if err != nil || show(d) != "01,10" {
			t.Errorf("%q: wrong cells, or %v", file, err)
		}
	}
	d, _, err := readWarned(unpacked(t, lossyWebP), Options{ImageOptions: ImageOptions{Threshold: 0.95}})
	if err != nil || d.Cells.Population() != 128 {
		t.Errorf("a lossy WebP image's white is not white, or %v", err)
	}
}

func TestTextThatStartsLikeAnImage(t *testing.T) {
	for _, c := range []struct {
		text, want string
		alive      rune
	}{
		{"BMB\nMMB", "101,001", 'B'}, {"P1\n11\n11\n1P", "10,00,00,01", 'P'}, {"P4\n44\n44\n", "10,00,00", 'P'},
		{"P1P\n111", "101,000", 'P'}, {"BMX bike\n01\n10", "01,10", 0}, {"GIF89a of a blinker\n111", "111", 0},
		{"RIFF of WEBP\n111", "111", 0}, {"P2 oscillator\n111", "111", 0},
	} {
		if d, _, err := readWarned(c.text, Options{Alive: c.alive}); err != nil || show(d) != c.want {
			t.Errorf("%q: wrong cells, or %v", c.text, err)
		}
	}
}

func TestBadImagesNameTheCause(t *testing.T) {
	bitmap := encoded(t, bmp.Encode, painted("01", 4, color.White, color.Black))
	for text, want := range map[string]string{
		"P1 2 2\n01\n1": "line 3: the image is cut short", "P1 2 1\n02": "line 2: '2'", "P1 2 1\n010": "more follows",
		"P4 9 9\n\x00": "cut short", "P4 99999 99999\n": "99999 x 99999 pixels", "P2 1 1 3 4": "white is only 3",
		"P5 1 1 0\n\x00": "white is 0", bitmap[:len(bitmap)-9]: "cut short",
		unpacked(t, losslessWebP)[:30]:                                 "cannot be read",
		bitmap[:18] + "\x00\x00\x01\x00\x00\x00\x01\x00" + bitmap[26:]: "65536 x 65536 pixels",
	} {
		if _, _, err := readWarned(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// oriented puts Exif data in a JPEG file. Its one directory names itself as the next.
func oriented(file string, order binary.AppendByteOrder, orientation uint16) string {
	exif := []byte("Exif\x00\x00MM")
	if order == binary.LittleEndian {
		exif = []byte("Exif\x00\x00II")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(exif, 2)
	for _, tag := range [][2]uint16{{0x100, 9}, {0x112, orientation}} {
		exif = order.AppendUint32(order.AppendUint16(order.AppendUint16(exif, tag[0]), 3), 1)
		exif = order.AppendUint16(order.AppendUint16(exif, tag[1]), 0)
	}
	exif = order.AppendUint32(exif, 8)
	return file[:2] + "\xff\xe1\x00" + string(rune(len(exif)+2)) + string(exif) + file[2:]
}

func TestJPEGOrientation(t *testing.T) {
	file := encoded(t, encodeJPEG, painted("110,000", 16, color.White, color.Black))
	for orientation, want := range []string{
		"110,000", "110,000", "011,000", "000,011", "000,110",
		"10,10,00", "01,01,00", "00,01,01", "00,10,10", "110,000",
	} {
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			scan := ImageOptions{Width: strings.IndexByte(want, ',')}
			d, _, err := readWarned(oriented(file, order, uint16(orientation)), Options{ImageOptions: scan})
			if err != nil || show(d) != want {
				t.Errorf("orientation %d: wrong cells, or %v", orientation, err)
			}
		}
	}
}

func TestImagesThatComeOutInOneState(t *testing.T) {
	grey := func(y uint8) color.Color { return color.Gray{Y: y} }
	red, green := color.RGBA{R: 255, A: 255}, color.RGBA{G: 130, A: 255}
	for i, c := range []struct {
		dead, alive   color.Color
		scan          ImageOptions
		want, warning string
	}{
		{color.Transparent, color.Black, ImageOptions{}, "01,10", ""},
		{color.Transparent, color.White, ImageOptions{}, "01,10", "light figure"},
		{color.Transparent, color.White, ImageOptions{Dither: true}, "01,10", "light figure"},
		{color.Transparent, grey(200), ImageOptions{Threshold: 0.5}, "00,00", "try ReadOptions.Threshold 0.892"},
		{grey(250), grey(200), ImageOptions{}, "00,00", "every cell is dead"},
		{grey(250), grey(200), ImageOptions{Threshold: 0.882}, "01,10", ""},
		{grey(60), grey(0), ImageOptions{}, "11,11", "every cell is alive"},
		{grey(255), grey(250), ImageOptions{Dither: true}, "00,00", "in place of ReadOptions.Dither"},
		{color.White, color.Black, ImageOptions{ThresholdSet: true}, "00,00", "the threshold is 0;"},
		{color.White, grey(99), ImageOptions{Width: 1}, "0", "a larger ReadOptions.Width"},
		{red, green, ImageOptions{}, "11,11", "equally bright"},
		{color.White, color.White, ImageOptions{}, "00,00", ""},
		{color.Transparent, color.Transparent, ImageOptions{}, "00,00", ""},
	} {
		file := encoded(t, png.Encode, painted("01,10", 1, c.dead, c.alive))
		d, warnings, err := readWarned(file, Options{ImageOptions: c.scan})
		warned := strings.Contains(warnings, c.warning) && (c.warning == "") == (warnings == "")
		if err != nil || show(d) != c.want || !warned {
			t.Errorf("case %d: wrong cells, or warned %q, or %v", i, warnings, err)
		}
	}
}

// An image is read under the least limit that it is allowed, and that is near what it takes.
func TestImageMemoryIsReckoned(t *testing.T) {
	colours := painted("01,10", 512, color.White, color.Black)
	grey := image.NewGray(colours.Bounds())
	draw.Draw(grey, grey.Rect, colours, image.Point{}, draw.Src)
	for name, file := range map[string]string{
		"grey PNG": encoded(t, png.Encode, grey), "PNG": encoded(t, png.Encode, colours),
		"JPEG": encoded(t, encodeJPEG, colours), "BMP": encoded(t, bmp.Encode, grey),
	} {
		read := func(memory uint64) error {
			_, err := Read(strings.NewReader(file), Options{Memory: budget.Memory(memory)})
			return err
		}
		took := allocated(func() { _ = read(0) })
		if err := read(took / 2); !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s takes %d bytes, but under half of that: %v", name, took, err)
		}
		if err := read(took * 5 / 4); err != nil {
			t.Errorf("%s takes %d bytes, but: %v", name, took, err)
		}
	}
}

func TestScalingInOnePass(t *testing.T) {
	file := encoded(t, png.Encode, painted("011,100", 128, color.White, color.Black))
	var cells []*grid.Grid
	for _, memory := range []budget.Memory{0, 1e6} {
		d, _, err := readWarned(file, Options{ImageOptions: ImageOptions{Width: 192}, Memory: memory})
		if err != nil {
			t.Fatal(err)
		}
		cells = append(cells, d.Cells)
	}
	if !cells[0].Equal(cells[1]) || cells[0].Population() != 3*64*64 {
		t.Error("the cells depend on the memory limit")
	}
}

func FuzzImages(f *testing.F) {
	img := painted("01,10", 2, color.Transparent, color.White)
	for _, seed := range []string{
		"P1 2 1\n01", "P4 2 1\n\x40", "P3 1 1 9 1 2 3", "P6 1 1 999\nabcdef",
		unpacked(f, losslessWebP), unpacked(f, lossyWebP),
		encoded(f, bmp.Encode, img), encoded(f, png.Encode, img),
		oriented(encoded(f, encodeJPEG, img), binary.BigEndian, 6),
	} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(func(t *testing.T, file []byte, width uint8) {
		scan := ImageOptions{Width: int(width / 2), Dither: width%2 == 1, ThresholdSet: true, Threshold: 0.5}
		d, err := Read(bytes.NewReader(file), Options{Memory: 1 << 20, ImageOptions: scan})
		if err == nil && d.Cells != nil && scan.Width > 0 && d.Cells.W != scan.Width {
			t.Fatalf("the width is %d, not %d", d.Cells.W, scan.Width)
		}
	})
}
