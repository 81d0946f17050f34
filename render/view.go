package render

import (
	"cmp"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A View is a part of the plane as Width x Height pixels. Each pixel is a square of 2^Shift cells a side.
type View struct {
	// X and Y are the top-left cell. Nil stands for 0.
	X, Y  *big.Int
	Shift int
	// Width and Height are at most 16384.
	Width, Height int
}

// maxViewSide is the most pixels along a side of a view. That is wider than a screen, and a square of it takes 268 MB.
const maxViewSide = 1 << 14

// Fit returns the finest view that holds r, and has at most maxSide pixels along each side.
func Fit(r life.Rect, maxSide int) View {
	v := picture.Fit(rectOf(r), max(1, min(maxSide, maxViewSide)))
	return View{X: v.X, Y: v.Y, Shift: v.Shift, Width: v.W, Height: v.H}
}

// copyOf returns a new number, which is 0 for nil.
func copyOf(n *big.Int) *big.Int { return new(big.Int).Set(cmp.Or(n, new(big.Int))) }

// The shades of a sampled image. Each is an index into its palette, and so a value of its Pix.
const (
	Dead    = picture.Dead
	Unknown = picture.Unknown
	// OrphanDead and OrphanAlive are the pixels that hold a cell of an orphan.
	OrphanDead  = picture.MarkedDead
	OrphanAlive = picture.MarkedAlive
	// The shades from Faintest up to Alive hold ever more live cells. The densest pixel of a view is Alive.
	Faintest = picture.Faintest
	Alive    = picture.Alive
)

// Sample returns an image of what a view shows of a pattern, as the page draws it.
//
// Its time follows the pixels and the distinct squares in view, and not the area or the population, so it serves to
// pan and zoom over a pattern of any size. A pixel is lit exactly if it holds a live cell.
func Sample(p *life.Pattern, v View) (*image.Paletted, error) { return SampleOrphan(p, nil, v) }

// SampleOrphan is [Sample], with the cells of an orphan marked: those in its frame that are not unknown.
// A nil orphan marks none.
func SampleOrphan(p, orphan *life.Pattern, v View) (*image.Paletted, error) {
	if v.Shift < 0 || min(v.Width, v.Height) < 0 || max(v.Width, v.Height) > maxViewSide {
		return nil, fmt.Errorf("a view cannot be %d x %d pixels of 2^%d cells a side; its sides are from 0 to %d",
			v.Width, v.Height, v.Shift, maxViewSide)
	}
	view := picture.View{X: copyOf(v.X), Y: copyOf(v.Y), Shift: v.Shift, W: v.Width, H: v.Height}
	err := budget.Memory(0).Check(view.SampleBytes(), "a view of %d x %d pixels", v.Width, v.Height)
	if err != nil {
		return nil, err
	}
	shades := picture.Sample(contents(p), view)
	if orphan != nil {
		cells, err := contents(orphan).Dense(0)
		if err != nil {
			return nil, err
		}
		picture.MarkOrphan(shades, cells, view)
	}
	return &image.Paletted{
		Pix: shades, Stride: v.Width, Rect: image.Rect(0, 0, v.Width, v.Height), Palette: picture.Light().Palette(),
	}, nil
}
