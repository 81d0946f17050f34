package render_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// patternOf returns the pattern that a text names or spells.
func patternOf(t rapid.TB, text string) *life.Pattern {
	if p, ok := life.Named(text); ok {
		return p
	}
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rectOf(r image.Rectangle) *life.Rect {
	number := func(n int) *big.Int { return big.NewInt(int64(n)) }
	return &life.Rect{X: number(r.Min.X), Y: number(r.Min.Y), Width: number(r.Dx()), Height: number(r.Dy())}
}

// filmOf decodes the GIF of a pattern over n generations. Unless opts has a scale, a pixel is a cell.
func filmOf(t rapid.TB, p *life.Pattern, n int64, opts render.Options) *gif.GIF {
	opts.Generations = big.NewInt(n)
	opts.Scale = max(1, opts.Scale)
	var file bytes.Buffer
	if err := render.Write(context.Background(), &file, p, render.GIF, &opts); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil || film.LoopCount != 0 {
		t.Fatalf("the film does not play for ever: %v", err)
	}
	return film
}

// cellsIn returns the cells of a picture, going by the last pixel of each.
func cellsIn(img *image.Paletted, scale int) *grid.Grid {
	return grid.FromFunc(img.Rect.Dx()/scale, img.Rect.Dy()/scale, func(x, y int) bool {
		return img.ColorIndexAt((x+1)*scale-1, (y+1)*scale-1) == render.Alive
	})
}

// padded returns a pattern's frame with dead cells on each side, for the oracle to run.
func padded(p *life.Pattern, margin int) *grid.Grid {
	w, h := int(p.Frame().Width.Int64()), int(p.Frame().Height.Int64())
	return grid.FromFunc(w+2*margin, h+2*margin, func(x, y int) bool {
		return p.Cell(x-margin, y-margin) == life.Alive
	})
}

func trimmed(g *grid.Grid) *grid.Grid { return g.Crop(g.Bounds()) }

func isEven(film *gif.GIF) bool { return slices.Min(film.Delay) == slices.Max(film.Delay) }

func TestAViewportShowsWhatTheOracleHasThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const margin = 12
		soup := oracle.DrawGrid(t, 8, 8)
		p, _ := life.New(soup.W, soup.H, func(x, y int) life.State {
			return map[bool]life.State{true: life.Alive, false: life.Dead}[soup.Get(x, y)]
		})
		world := rapid.SampledFrom([]life.World{life.Plane, life.Box, life.Torus}).Draw(t, "world")
		n := rapid.IntRange(1, margin).Draw(t, "generations")
		corner := image.Pt(rapid.IntRange(-4, 4).Draw(t, "x"), rapid.IntRange(-4, 4).Draw(t, "y"))
		view := image.Rect(0, 0, oracle.DrawSide(t, 12), oracle.DrawSide(t, 12)).Add(corner)
		scale := rapid.IntRange(1, 7).Draw(t, "scale")
		film := filmOf(t, p, int64(n), render.Options{World: world, Viewport: rectOf(view), Scale: scale})

		if world == life.Plane {
			soup, view = padded(p, margin), view.Add(image.Pt(margin, margin))
		}
		want := func(generation int) *grid.Grid {
			return oracle.Run(soup, rule.Life(), world == life.Torus, generation).Crop(view)
		}
		frames := n + 1
		switch {
		case oracle.Step(soup, rule.Life(), world == life.Torus).Equal(soup):
			frames = 1
		case want(n).Equal(want(0)):
			frames = n
		}
		if len(film.Image) != frames || isEven(film) != (frames <= n) {
			t.Fatalf("the delays are %v, and there should be %d", film.Delay, frames)
		}
		for i, img := range film.Image {
			if got := cellsIn(img, scale); !got.Equal(want(i)) {
				t.Fatalf("frame %d is\n%vand not\n%v", i, got, want(i))
			}
		}
	})
}

func TestWhatRecursLoopsInWholePeriods(t *testing.T) {
	const fleet = "bo$2bo$3o5$8bo$9bo$7b3o!"
	for _, c := range []struct {
		text   string
		n      int64
		loop   bool
		frames int
	}{
		{"block", 60, false, 1},
		{"pulsar", 60, true, 3},
		{"pulsar", 60, false, 60},
		{"pulsar", 3e12, false, 3},
		{"figure-eight", 60, true, 8},
		{"60P312", 60, true, 312},
		{"glider", 60, true, 4},
		{"glider", 4000, false, 4},
		{"lwss", 12, false, 12},
		{"copperhead", 0, true, 10},
		{fleet, 60, true, 4},
	} {
		p := patternOf(t, c.text)
		film := filmOf(t, p, c.n, render.Options{Loop: c.loop})
		if len(film.Image) != c.frames || !isEven(film) {
			t.Errorf("%s over %d generations has the delays %v; want %d alike", c.text, c.n, film.Delay, c.frames)
		}
		want := padded(p, 10)
		for i, img := range film.Image {
			if got := trimmed(cellsIn(img, 1)); !got.Equal(trimmed(want)) {
				t.Fatalf("frame %d of %s is\n%v", i, c.text, got)
			}
			want = oracle.Step(want, rule.Life(), false)
		}
	}
}

func TestALoopOnATorusGoesAllTheWayRound(t *testing.T) {
	// In the larger one the period is 3720, and a step is 11 generations.
	for torus, frames := range map[string]int{"T8,6": 96, "T30,31": 339} {
		p := patternOf(t, "glider").WithRule(life.MustParseRule("B3/S23:" + torus))
		if film := filmOf(t, p, 60, render.Options{Loop: true}); len(film.Image) != frames || !isEven(film) {
			t.Errorf("on %s there are %d frames; want %d with one delay", torus, len(film.Image), frames)
		}
	}
}

func TestAFollowedShipGlidesByPixels(t *testing.T) {
	const scale, pixelsPerGeneration, margin = 8, 2, 10
	p := patternOf(t, "glider")
	want := padded(p, margin)
	var first image.Point
	for i, img := range filmOf(t, p, 12, render.Options{Scale: scale, Grid: render.GridOff}).Image {
		camera := want.Bounds().Min.Mul(scale).Sub(cellsIn(img, 1).Bounds().Min)
		if i == 0 {
			first = camera
		}
		if moved := camera.Sub(first); moved != image.Pt(i, i).Mul(pixelsPerGeneration) {
			t.Errorf("by frame %d the view has moved %v pixels", i, moved)
		}
		want = oracle.Step(want, rule.Life(), false)
	}
}

func TestFollowKeepsWhatMovesInTheMiddle(t *testing.T) {
	const gliderAndBlock = "2o9bo$2o10bo$10b3o!"
	film := filmOf(t, patternOf(t, gliderAndBlock), 150, render.Options{Follow: true})
	for i, img := range film.Image[100:] {
		cells := cellsIn(img, 1)
		off := cells.Bounds().Min.Add(cells.Bounds().Max).Sub(img.Rect.Max).Div(2)
		if cells.Population() != 5 || !off.In(image.Rect(-1, -1, 2, 2)) {
			t.Fatalf("frame %d is\n%v", 100+i, cells)
		}
	}

	view := image.Rect(-2, -2, 6, 6)
	film = filmOf(t, patternOf(t, "glider"), 40, render.Options{Follow: true, Viewport: rectOf(view)})
	first, later := cellsIn(film.Image[0], 1), cellsIn(film.Image[36], 1)
	if first.W != view.Dx() || first.Bounds().Min != image.Pt(2, 2) || !later.Equal(first) || !isEven(film) {
		t.Errorf("a viewport that follows shows\n%vand then\n%v", first, later)
	}
}

// Each frame of a gun's loop must come from the one before it, and the first from the last.
func TestAGunLoopsWithItsStream(t *testing.T) {
	film := filmOf(t, patternOf(t, "gosper-gun"), 60, render.Options{Loop: true})
	if len(film.Image) != 30 || !isEven(film) || film.Config.Width > 64 {
		t.Fatalf("it is %d cells wide, with the delays %v", film.Config.Width, film.Delay)
	}
	for i, img := range film.Image {
		inside := img.Rect.Inset(1) // the edge has neighbours that are out of view
		want := oracle.Step(cellsIn(img, 1), rule.Life(), false).Crop(inside)
		if got := cellsIn(film.Image[(i+1)%30], 1).Crop(inside); !got.Equal(want) || got.Population() < 36+2*5 {
			t.Fatalf("after frame %d comes\n%vand not\n%v", i, got, want)
		}
	}
}

func TestAPufferLoopsWithItsTrail(t *testing.T) {
	p := patternOf(t, "blinker-puffer-1")
	film := filmOf(t, p, 60, render.Options{Loop: true})
	population := cellsIn(film.Image[0], 1).Population()
	if len(film.Image) != 8 || !isEven(film) || population < int(p.Population().Int64())+20 {
		t.Errorf("it starts with %d cells, and has the delays %v", population, film.Delay)
	}
}

func TestWhatEscapesDoesNotShrinkAFilm(t *testing.T) {
	for _, c := range []struct {
		name           string
		n              int64
		widest, atLast int
	}{
		{"acorn", 5206, 260, 633 - 13*5},
		{"r-pentomino", 1103, 140, 116 - 6*5},
		{"gosper-gun", 3000, 64, 36},
		{"blinker-puffer-1", 5000, 80, 37},
	} {
		film := filmOf(t, patternOf(t, c.name), c.n, render.Options{})
		last := cellsIn(film.Image[len(film.Image)-1], 1)
		if max(last.W, last.H) > c.widest || last.Population() < c.atLast {
			t.Errorf("%s ends with %d cells in %d x %d", c.name, last.Population(), last.W, last.H)
		}
	}
}

func TestAFilmThatDoesNotLoopRestsOnItsEnd(t *testing.T) {
	for _, name := range []string{"r-pentomino", "pulsar", "glider"} {
		for fps, delay := range map[float64]int{0: 36, 1: 100, 12.5: 8, 30: 3, 50: 2} {
			delays := filmOf(t, patternOf(t, name), 10, render.Options{FPS: fps}).Delay
			if len(delays) != 11 || delays[5] != delay || delays[10] < max(100, 2*delay) {
				t.Errorf("%s at %v frames a second has the delays %v", name, fps, delays)
			}
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, opts := range map[string]render.Options{
		"not 51":        {FPS: 51},
		"not -1":        {FPS: -1},
		"not NaN":       {FPS: math.NaN()},
		"0 x 0 cells":   {Viewport: &life.Rect{}},
		"bounded grid":  {Follow: true, World: life.Torus},
		"theme":         {Theme: "sepia"},
		"use on or off": {Grid: "yes"},
		"Options.Scale": {Grid: render.GridOn, Scale: 1},
		"opaque":        {DeadColour: image.Transparent},
		"same colour":   {LiveColour: image.Black, DeadColour: image.Black},
	} {
		var file bytes.Buffer
		err := render.Write(t.Context(), &file, patternOf(t, "glider"), render.GIF, &opts)
		if err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v after %d bytes; want %q", err, file.Len(), want)
		}
	}
}

func TestEachStageOfAFilmEndsWithItsContext(t *testing.T) {
	p := patternOf(t, "gosper-gun")
	for looks := 0; ; looks += 1 + looks/2 {
		fuse := oracle.NewFuse(looks)
		err := render.Write(fuse, io.Discard, p, render.GIF, &render.Options{Loop: true, Scale: 1})
		if err == nil && !fuse.Blown() {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks: got %v", looks, err)
		}
	}
}
