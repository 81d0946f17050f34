package render_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"io"
	"log"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

func draw(t *testing.T, text string, f render.Format, opts *render.Options) (*life.Pattern, *bytes.Buffer) {
	p, err := life.Read(strings.NewReader(text))
	file := new(bytes.Buffer)
	if err == nil {
		err = render.Write(t.Context(), file, p, f, opts)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p, file
}

func TestAPictureReadsBackAsItsPattern(t *testing.T) {
	for _, f := range []render.Format{render.PNG, render.GIF} {
		for scale, opts := range map[int]life.ReadOptions{1: {}, 4: {Width: 4}} {
			p, file := draw(t, "0110\n1000\n0011", f, &render.Options{World: life.Box, Scale: scale})
			if got, err := life.ReadWith(file, &opts); err != nil || !got.Equal(p) {
				t.Errorf("%s at a scale of %d gave %v%v", f, scale, got, err)
			}
		}
	}
}

func TestAFilmOfAnOscillatorMoves(t *testing.T) {
	const (
		pentadecathlon = "2bo4bo$2ob4ob2o$2bo4bo!"
		octagon        = "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!" // its period is 5
	)
	for _, text := range []string{"3o!", pentadecathlon, octagon} {
		for _, generations := range []int64{201, 400, 600, 1000, 3000, 6000, 1e12} {
			_, file := draw(t, text, render.GIF, &render.Options{Generations: big.NewInt(generations), Scale: 1})
			film, err := gif.DecodeAll(file)
			if err != nil {
				t.Fatal(err)
			}
			for i := range len(film.Image) - 2 { // the last step may be a shorter one
				if bytes.Equal(film.Image[i].Pix, film.Image[i+1].Pix) {
					t.Fatalf("%s over %d generations stands still at frame %d", text, generations, i)
				}
			}
		}
	}
}

func TestAPictureKeepsItsBudgets(t *testing.T) {
	p, _ := draw(t, "o999$999bo!", render.SVG, nil)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, f := range []render.Format{render.PNG, render.GIF} {
		err := render.Write(t.Context(), io.Discard, p, f, &render.Options{Scale: 10, MaxMemory: 10e6})
		if !errors.Is(err, life.ErrMemory) {
			t.Errorf("%s in 10 MB: got %v", f, err)
		}
	}
	for _, f := range []render.Format{render.PNG, render.GIF, render.SVG} {
		if err := render.Write(ended, io.Discard, p, f, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s after its context: got %v", f, err)
		}
	}
}

func TestAHugePatternIsShaded(t *testing.T) {
	_, file := draw(t, "3o999999999999$2o!", render.PNG, nil)
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	light := func(y int) uint32 { r, _, _, _ := img.At(0, y).RGBA(); return r }
	if bottom := img.Bounds().Dy() - 1; bottom > 1600 || light(0) >= light(bottom) || light(bottom) >= light(bottom/2) {
		t.Errorf("%v pixels, lit %d, %d and %d", img.Bounds(), light(0), light(bottom/2), light(bottom))
	}
}

func TestANameStaysTextInSVG(t *testing.T) {
	const name = `</title><script>&"`
	_, file := draw(t, "#N "+name+"\nx = 1, y = 1\no!", render.SVG, nil)
	var svg struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil || svg.Title != name {
		t.Errorf("the title is %q, %v", svg.Title, err)
	}
}

func ExampleWrite() {
	glider, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	err = render.Write(context.Background(), &file, glider, render.GIF, &render.Options{Generations: big.NewInt(40)})
	fmt.Println(file.String()[:6], err)
	// Output: GIF89a <nil>
}
