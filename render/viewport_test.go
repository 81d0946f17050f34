package render_test

import (
	"bytes"
	"image"
	"image/png"
	"math/big"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

func TestTheActionLeavesOutOnlyShipsThatHaveEscaped(t *testing.T) {
	const (
		leaving   = "2o$2o300$300bo$301bo$299b3o!"
		coming    = "bo$2bo$3o300$300b2o$300b2o!"
		colliding = "2o$2o300$300bo$301bo$299b3o100$401b3o$401bo$402bo!"
		parting   = "3o$o$bo300$300bo$301bo$299b3o!"
	)
	for _, c := range []struct {
		text        string
		generations *big.Int
		hidden      int64
	}{
		{"acorn", big.NewInt(5206), 13 * 5},
		{"acorn", new(big.Int).Lsh(big.NewInt(1), 100), 13 * 5},
		{"r-pentomino", big.NewInt(1103), 6 * 5},
		{"gosper-gun", big.NewInt(90), 0},
		{leaving, big.NewInt(0), 0},
		{leaving, big.NewInt(4), 5},
		{coming, big.NewInt(4), 0},
		{colliding, big.NewInt(4), 0},
		{parting, big.NewInt(4), 0},
	} {
		p, err := life.Advance(t.Context(), patternOf(t, c.text), c.generations, nil)
		if err != nil {
			t.Fatal(err)
		}
		view, err := render.Action(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		shown, err := p.Crop(view)
		if err != nil || p.Population().Int64()-shown.Population().Int64() != c.hidden {
			t.Errorf("%s after %v generations: %v does not leave out %d cells", c.text, c.generations, view, c.hidden)
		}
	}
}

func TestAStillShowsItsViewportOrElseEveryCell(t *testing.T) {
	const generations, margin = 200, 70
	p := patternOf(t, "r-pentomino")
	want := oracle.Run(padded(p, margin), rule.Life(), false, generations)
	still := func(view *life.Rect) *image.Paletted {
		var file bytes.Buffer
		opts := &render.Options{Generations: big.NewInt(generations), Viewport: view, Scale: 1}
		if err := render.Write(t.Context(), &file, p, render.PNG, opts); err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		return img.(*image.Paletted)
	}
	if got := cellsIn(still(nil), 1); !trimmed(got).Equal(trimmed(want)) {
		t.Errorf("by default it shows\n%v", got)
	}
	view := image.Rect(-10, -7, 2000, 9) // wider than a view that is fitted
	if got := cellsIn(still(rectOf(view)), 1); !got.Equal(want.Crop(view.Add(image.Pt(margin, margin)))) {
		t.Errorf("a viewport shows %d cells in %d x %d", got.Population(), got.W, got.H)
	}
}
