// Package picture turns patterns into pixels, and pixels into PNG, SVG and GIF.
//
// A [View] is a part of the plane, and [Sample] gives a [Shade] for each of its pixels. A [Picture] is such samples
// side by side, which are scaled up and written as a file. A [Sheet] is many patterns in rows, with captions.
// A [Plot] is the figures of a run. A [Style] is the look of any of those. A [Reel] writes many pictures as one GIF.
package picture

import (
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// A View is W x H pixels from the cell (X, Y) on. Each is a square of 2^Shift cells a side.
type View struct {
	X, Y        *big.Int
	Shift, W, H int
}

// The most pixels along a side of a view that is fitted to a pattern. With more, a picture would outgrow a screen.
// With fewer, cells would sooner have to share a pixel.
const (
	StillSide = 1600
	// FilmSide is for the frames of a film, and for two panels side by side.
	FilmSide = StillSide / 2
)

// Fit returns the finest view of r that has at most maxSide pixels along each side.
func Fit(r quadtree.Rect, maxSide int) View {
	v := View{X: r.X, Y: r.Y}
	v.Shift = max(0, max(r.W.BitLen(), r.H.BitLen())-bits.Len(uint(maxSide))) // no lower shift can do
	pixels := func(cells *big.Int) int {
		last := pattern.Plus(cells, -1)
		return max(1, 1+int(last.Rsh(last, uint(v.Shift)).Int64()))
	}
	for max(pixels(r.W), pixels(r.H)) > maxSide {
		v.Shift++
	}
	v.W, v.H = pixels(r.W), pixels(r.H)
	return v
}

// IsFinite reports whether a pattern's frame is all of its world. Such a frame is shown whole, and without a margin.
func IsFinite(d pattern.Data, world pattern.World) bool {
	return world == pattern.Box || world == pattern.Torus || d.Topology.Finite()
}

// pixel returns the index of the pixel that holds a cell, if the view has it.
func (v View) pixel(x, y *big.Int) (int, bool) {
	i, j, ok := v.offset(x, y, v.Shift)
	return j*v.W + i, ok && i >= 0 && j >= 0 && i < v.W && j < v.H
}

// offsetBits is the most bits of an offset. A side can then be added to it without overflow.
const offsetBits = 59

// offset returns how far a cell is from the view's corner, in units of 2^shift cells, unless that is over offsetBits.
func (v View) offset(x, y *big.Int, shift int) (right, down int, ok bool) {
	dx, dy := new(big.Int).Sub(x, v.X), new(big.Int).Sub(y, v.Y)
	dx.Rsh(dx, uint(shift))
	dy.Rsh(dy, uint(shift))
	return int(dx.Int64()), int(dy.Int64()), max(dx.BitLen(), dy.BitLen()) <= offsetBits
}
