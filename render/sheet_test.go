package render_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	_ "image/gif"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// The measures of a sheet at the default scale, in pixels.
const sheetGap, sheetColumn = 16, 140

func item(t *testing.T, rle string, captions ...string) render.SheetItem {
	t.Helper()
	p, err := life.Read(strings.NewReader(rle))
	if err != nil {
		t.Fatal(err)
	}
	return render.SheetItem{Pattern: p, Captions: captions}
}

func sheetFile(t *testing.T, items []render.SheetItem, f render.Format, opts *render.Options) *bytes.Buffer {
	t.Helper()
	file := new(bytes.Buffer)
	if err := render.WriteSheet(t.Context(), file, items, f, opts); err != nil {
		t.Fatal(err)
	}
	return file
}

func sheetImage(t *testing.T, items []render.SheetItem, f render.Format, opts *render.Options) *image.Paletted {
	t.Helper()
	img, _, err := image.Decode(sheetFile(t, items, f, opts))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}

type svgSheet struct {
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	Items  []struct {
		Title string   `xml:"title"`
		Lines []string `xml:"text"`
		Paths []struct {
			D string `xml:"d,attr"`
		} `xml:"g>path"`
	} `xml:"g>g"`
}

func sheetSVG(t *testing.T, items []render.SheetItem) (svg svgSheet) {
	t.Helper()
	if err := xml.Unmarshal(sheetFile(t, items, render.SVG, nil).Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg
}

// extent returns the least rectangle that holds the pixels of at least a shade.
func extent(img *image.Paletted, least uint8) (r image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.ColorIndexAt(x, y) >= least {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func TestASheetShowsEachCellInItsPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const side, scale, columns = 5, 16, 8
	items := make([]render.SheetItem, 30)
	for i := range items {
		p, err := life.New(side, side, func(int, int) life.State {
			return []life.State{life.Dead, life.Alive}[random.IntN(2)]
		})
		if err != nil {
			t.Fatal(err)
		}
		items[i] = render.SheetItem{Pattern: p, Captions: []string{fmt.Sprint(i)}}
	}
	for _, f := range []render.Format{render.PNG, render.GIF} {
		img := sheetImage(t, items, f, nil)
		rowHeight := (img.Rect.Dy() - sheetGap) / 4
		for i, item := range items {
			left := sheetGap + i%columns*(sheetColumn+sheetGap) + (sheetColumn-side*scale)/2
			top := sheetGap + i/columns*rowHeight + scale
			for cell := range side * side {
				x, y := cell%side, cell/side
				shade := img.ColorIndexAt(left+x*scale+scale/2, top+y*scale+scale/2)
				if (shade == render.Alive) != (item.Pattern.Cell(x, y) == life.Alive) {
					t.Fatalf("%s: cell (%d, %d) of item %d has shade %d", f, x, y, i, shade)
				}
			}
		}
	}
}

func TestASheetScalesAPatternToItsPlace(t *testing.T) {
	// A cell loses a pixel to the grid, if there is one.
	for _, c := range []struct{ cells, scale, want int }{
		{2, 0, 2*16 - 1}, {15, 0, 15*8 - 1}, {100, 0, 100}, {4000, 0, 126}, {1e9, 0, 120},
		{2, 3, 2 * 3}, {15, 30, 15*30 - 1}, {100, 30, 100 * 5},
	} {
		corners := item(t, fmt.Sprintf("o%d$%[1]dbo!", c.cells-1))
		img := sheetImage(t, []render.SheetItem{corners}, render.PNG, &render.Options{Scale: c.scale})
		live := extent(img, render.Faintest)
		if live.Size() != image.Pt(c.want, c.want) || !live.In(img.Rect.Inset(sheetGap)) {
			t.Errorf("%d cells at a scale of %d are at %v of %v", c.cells, c.scale, live, img.Rect)
		}
	}
}

func TestACaptionStaysInItsColumn(t *testing.T) {
	for _, caption := range []string{"_", "7%", strings.Repeat("W", 500), strings.Repeat("生命 é", 50)} {
		img := sheetImage(t, []render.SheetItem{{}, {Captions: []string{caption}}, {}}, render.PNG, nil)
		column := image.Rect(0, 0, sheetColumn, img.Rect.Dy()).Add(image.Pt(sheetColumn+2*sheetGap, 0))
		if ink := extent(img, render.Dead+1); ink.Empty() || !ink.In(column) {
			t.Errorf("%.10q is at %v, and its column at %v", caption, ink, column)
		}
	}
}

func TestCaptionsStayTextInSVG(t *testing.T) {
	const markup, code = `</text><script>&"`, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	long := strings.Repeat("x", 61)
	for caption, want := range map[string][]string{
		"":                         {""},
		markup:                     {markup},
		code:                       {code[:20], code[20:40], code[40:]},
		long[:60]:                  {long[:20], long[:20], long[:20]},
		long:                       {long[:20], long[:20], long[:17] + "..."},
		"Middleweight spaceship":   {"Middleweight", "spaceship"},
		"Beehive with long 12 end": {"Beehive with long 12", "end"},
		"a\x00b\n\tc\xff":          {"a b c\ufffd"},
		strings.Repeat("生", 11):    {strings.Repeat("生", 10), "生"},
	} {
		got := sheetSVG(t, []render.SheetItem{{Captions: []string{caption}}}).Items[0]
		if !slices.Equal(got.Lines, want) || len(got.Paths) > 0 {
			t.Errorf("%q gave %q and %d paths", caption, got.Lines, len(got.Paths))
		}
	}
	got := sheetSVG(t, []render.SheetItem{item(t, "3o!", markup, long)}).Items[0]
	if got.Title != markup+"\n"+long || got.Paths[0].D != "M1 1h3v1h-3z" {
		t.Errorf("a blinker gave %+v", got)
	}
}

func TestASheetSuitsItsNumberOfItems(t *testing.T) {
	pulsarSized := item(t, "o12$12bo!", "1", "Pulsar")
	for count, columns := range map[int]int{0: 1, 1: 1, 30: 8, 640: 8, 2000: 25, 8000: 100} {
		svg := sheetSVG(t, slices.Repeat([]render.SheetItem{pulsarSized}, count))
		if len(svg.Items) != count || svg.Width != sheetGap+columns*(sheetColumn+sheetGap) || svg.Height > 1<<14 {
			t.Errorf("%d items gave %d, in %d x %d pixels", count, len(svg.Items), svg.Width, svg.Height)
		}
	}
	if img := sheetImage(t, nil, render.PNG, nil); img.Rect.Empty() || !extent(img, render.Dead+1).Empty() {
		t.Errorf("a sheet of no items, at %v, is not blank", img.Rect)
	}
}

func TestASheetKeepsItsBudgets(t *testing.T) {
	items := slices.Repeat([]render.SheetItem{item(t, "o12$12bo!", "1")}, 20000)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, f := range []render.Format{render.PNG, render.GIF, render.SVG} {
		var file bytes.Buffer
		for _, c := range []struct{ items, scale int }{{len(items), 0}, {8, 1000}, {1, math.MaxInt}} {
			err := render.WriteSheet(t.Context(), &file, items[:c.items], f, &render.Options{Scale: c.scale})
			if err == nil || !strings.Contains(err.Error(), "too large") || file.Len() > 0 {
				t.Errorf("%s of %+v: got %d bytes and %v", f, c, file.Len(), err)
			}
		}
		err := render.WriteSheet(t.Context(), io.Discard, items[:100], f, &render.Options{MaxMemory: 1e6})
		if errors.Is(err, life.ErrMemory) != (f != render.SVG) {
			t.Errorf("%s in 1 MB: got %v", f, err)
		}
		if err := render.WriteSheet(ended, io.Discard, items[:1], f, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s after its context: got %v", f, err)
		}
	}
}
