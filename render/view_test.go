package render_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestAFittedViewLightsThePixelOfEachCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		soup := oracle.DrawGrid(t, 200, 200)
		p, err := life.New(soup.W, soup.H, func(x, y int) life.State {
			if soup.Get(x, y) {
				return life.Alive
			}
			return life.Dead
		})
		if err != nil {
			t.Fatal(err)
		}
		far := new(big.Int).Lsh(big.NewInt(-5), rapid.UintRange(0, 130).Draw(t, "bits"))
		p = p.Translate(far, big.NewInt(3))
		maxSide := oracle.DrawSide(t, 250)
		v := render.Fit(p.Frame(), maxSide)
		if max(v.Width, v.Height) > maxSide || v.Shift > 0 && max(soup.W, soup.H) <= maxSide<<(v.Shift-1) {
			t.Fatalf("%+v is not the finest view of %v in %d pixels", v, p.Frame(), maxSide)
		}
		img, err := render.Sample(p, v)
		if err != nil {
			t.Fatal(err)
		}
		lit := map[image.Point]bool{}
		for cell := range soup.Live() {
			pixel := cell.Div(1 << v.Shift)
			lit[pixel] = true
			if img.ColorIndexAt(pixel.X, pixel.Y) < render.Faintest {
				t.Fatalf("the pixel of cell %v is not lit", cell)
			}
		}
		if dead := bytes.Count(img.Pix, []byte{render.Dead}); dead != len(img.Pix)-len(lit) {
			t.Fatalf("%d pixels are lit, and not %d", len(img.Pix)-dead, len(lit))
		}
	})
}

func TestABadViewIsRefused(t *testing.T) {
	for _, v := range []render.View{{Shift: -1}, {Width: -1}, {Width: 1, Height: 1 << 40}} {
		if _, err := render.Sample(new(life.Pattern), v); err == nil {
			t.Errorf("%+v is taken", v)
		}
	}
	if img, err := render.Sample(new(life.Pattern), render.View{}); err != nil || len(img.Pix) != 0 {
		t.Errorf("the zero view gave %v, %v", img, err)
	}
}

func TestAFlightMarksItsContactInBothPanels(t *testing.T) {
	glider, _ := life.Named("glider")
	for contact, want := range map[*life.Point]int{nil: 0, {}: 2} {
		var file bytes.Buffer
		err := render.WriteFlight(t.Context(), &file, glider, contact, render.PNG, &render.Options{Scale: 1})
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		if got := bytes.Count(img.(*image.Paletted).Pix, []byte{picture.Contact}); got != want {
			t.Errorf("%d pixels mark the contact %v", got, contact)
		}
	}
}

func TestPicturesOfAnswersRefuseAnUnknownFormat(t *testing.T) {
	p, _ := life.Named("glider")
	for i, err := range []error{
		render.WriteParent(t.Context(), io.Discard, p, p, "bmp", nil),
		render.WriteOrphan(t.Context(), io.Discard, p, p, "bmp", nil),
		render.WriteFlight(t.Context(), io.Discard, p, nil, "bmp", nil),
	} {
		if err == nil || !strings.Contains(err.Error(), `"bmp" is not known`) {
			t.Errorf("picture %d gave %v", i, err)
		}
	}
}
