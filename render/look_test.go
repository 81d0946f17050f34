package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

type writer func(io.Writer, render.Format, *render.Options) error

// writers returns a call of each function that takes the look of a picture.
func writers(t *testing.T) map[string]writer {
	ctx, p := t.Context(), patternOf(t, "glider")
	var plot render.Plot
	for n := range int64(3) {
		plot.Add(life.Sample{Generation: big.NewInt(n), Population: big.NewInt(n)})
	}
	return map[string]writer{
		"Write": func(w io.Writer, f render.Format, o *render.Options) error { return render.Write(ctx, w, p, f, o) },
		"WriteParent": func(w io.Writer, f render.Format, o *render.Options) error {
			return render.WriteParent(ctx, w, p, p, f, o)
		},
		"WriteOrphan": func(w io.Writer, f render.Format, o *render.Options) error {
			return render.WriteOrphan(ctx, w, p, p, f, o)
		},
		"WriteFlight": func(w io.Writer, f render.Format, o *render.Options) error {
			return render.WriteFlight(ctx, w, p, nil, f, o)
		},
		"WriteSheet": func(w io.Writer, f render.Format, o *render.Options) error {
			return render.WriteSheet(ctx, w, []render.SheetItem{{Pattern: p}}, f, o)
		},
		"WritePlot": func(w io.Writer, f render.Format, o *render.Options) error {
			return render.WritePlot(ctx, w, &plot, f, o)
		},
	}
}

// usesOf returns how much a picture uses a colour: its pixels, or in SVG the bytes of the lines that name it.
func usesOf(t *testing.T, write writer, f render.Format, opts render.Options) func(hex uint32) int {
	var file bytes.Buffer
	if err := write(&file, f, &opts); err != nil {
		t.Fatal(err)
	}
	if f == render.SVG {
		return func(hex uint32) (uses int) {
			for line := range strings.Lines(file.String()) {
				uses += len(line) * strings.Count(line, fmt.Sprintf("#%06x", hex))
			}
			return uses
		}
	}
	decoded, _, err := image.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	img := decoded.(*image.Paletted)
	return func(hex uint32) (uses int) {
		for i, c := range img.Palette {
			if color.RGBAModel.Convert(c) == (color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}) {
				uses += bytes.Count(img.Pix, []byte{byte(i)})
			}
		}
		return uses
	}
}

func TestTheLookHoldsInEveryPicture(t *testing.T) {
	const paper, ink, line, darkPaper, darkInk = 0xfbfaf6, 0x1d2b36, 0xe6e3da, 0x14191e, 0xe4e9e6
	for name, write := range writers(t) {
		for _, f := range []render.Format{render.PNG, render.SVG, render.GIF} {
			uses := usesOf(t, write, f, render.Options{Theme: render.Dark, Scale: 6})
			if uses(darkPaper) == 0 || uses(darkInk) == 0 || uses(paper)+uses(ink)+uses(line) > 0 {
				t.Errorf("%s as %s is not dark", name, f)
			}
			uses = usesOf(t, write, f, render.Options{LiveColour: color.White, DeadColour: color.Gray{Y: 1}, Scale: 6})
			if uses(0xffffff) == 0 || uses(0x010101) == 0 || uses(paper)+uses(ink)+uses(line) > 0 {
				t.Errorf("%s as %s does not have its colours", name, f)
			}
			lines := func(grid render.Grid, scale int) int {
				return usesOf(t, write, f, render.Options{Grid: grid, Scale: scale})(line)
			}
			if lines(render.GridOn, 3) <= lines(render.GridOff, 3) || lines("", 16) <= lines(render.GridOff, 16) {
				t.Errorf("%s as %s does not have its grid", name, f)
			}
		}
	}
}
