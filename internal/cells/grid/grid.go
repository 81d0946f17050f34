// Package grid holds a rectangle of cells, one bit each: a [Grid], which is made of a [Row] for each y.
// For what is spread thinly over the plane, an [Index] finds a piece by its place.
package grid

import (
	"image"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Grid is W x H cells, row after row. Each row starts a new word, cell x is
// bit x%64 of word x/64, and the bits past W are zero.
type Grid struct {
	W, H   int
	stride int
	words  []uint64
}

// Stride returns the number of words in a row of w cells.
func Stride(w int) int { return (w + 63) / 64 }

// Bytes returns the memory that a w x h grid takes. It is a float so that no size overflows.
func Bytes(w, h int) float64 { return 8 * float64(Stride(w)) * float64(h) }

// New returns a grid of dead cells.
func New(w, h int) *Grid { return Over(make([]uint64, Stride(w)*h), w, h) }

// Over returns a grid that is stored in words.
func Over(words []uint64, w, h int) *Grid {
	return &Grid{W: w, H: h, stride: Stride(w), words: words[:Stride(w)*h]}
}

// FromFunc returns the grid whose cell (x, y) is alive(x, y).
func FromFunc(w, h int, alive func(x, y int) bool) *Grid {
	g := New(w, h)
	for y := range h {
		for x := range w {
			if alive(x, y) {
				g.Set(x, y, true)
			}
		}
	}
	return g
}

// Rect returns the grid's extent.
func (g *Grid) Rect() image.Rectangle { return image.Rect(0, 0, g.W, g.H) }

// Row returns the words of row y.
func (g *Grid) Row(y int) Row { return g.words[y*g.stride : (y+1)*g.stride] }

// Get reports whether a cell is alive. Cells outside the grid are dead, and so is all of a nil grid.
func (g *Grid) Get(x, y int) bool {
	return g != nil && uint(x) < uint(g.W) && uint(y) < uint(g.H) && g.words[y*g.stride+x>>6]>>(x&63)&1 != 0
}

// Set changes a cell inside the grid.
func (g *Grid) Set(x, y int, alive bool) {
	if invariant.Checked {
		invariant.Assert(image.Pt(x, y).In(g.Rect()), "a cell outside a grid is set")
	}
	if alive {
		g.words[y*g.stride+x>>6] |= 1 << (x & 63)
	} else {
		g.words[y*g.stride+x>>6] &^= 1 << (x & 63)
	}
}

// Clone returns a copy.
func (g *Grid) Clone() *Grid { return Over(slices.Clone(g.words), g.W, g.H) }

// Equal reports whether the grids have the same size and cells.
func (g *Grid) Equal(o *Grid) bool { return g.W == o.W && g.H == o.H && slices.Equal(g.words, o.words) }

// Population returns the number of live cells.
func (g *Grid) Population() int {
	n := 0
	for _, w := range g.words {
		n += bits.OnesCount64(w)
	}
	return n
}

// Live yields the live cells in reading order.
func (g *Grid) Live() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i, w := range g.words {
			for ; w != 0; w &= w - 1 {
				if !yield(image.Pt(i%g.stride*64+bits.TrailingZeros64(w), i/g.stride)) {
					return
				}
			}
		}
	}
}

// Bounds returns the least rectangle that holds the live cells: the zero rectangle if there are none.
func (g *Grid) Bounds() image.Rectangle {
	var b image.Rectangle
	for y := range g.H {
		row := g.Row(y)
		if end := row.End(); end > 0 {
			b = b.Union(image.Rect(row.Next(0, true), y, end, y+1))
		}
	}
	return b
}

// Crop returns a copy of the cells in r, which may reach outside the grid.
func (g *Grid) Crop(r image.Rectangle) *Grid {
	out := New(r.Dx(), r.Dy())
	common := r.Intersect(g.Rect())
	for y := common.Min.Y; y < common.Max.Y; y++ {
		src, dst := g.Row(y), out.Row(y-r.Min.Y)
		for x := common.Min.X; x < common.Max.X; x += 64 {
			dst.Or(x-r.Min.X, src.Bits(x, min(64, common.Max.X-x)))
		}
	}
	return out
}

// Turned returns a copy after a transform.
func (g *Grid) Turned(t geom.Transform) *Grid {
	size := image.Pt(g.W, g.H)
	turned := t.Size(size)
	out := New(turned.X, turned.Y)
	for p := range g.Live() {
		p = t.InFrame(p, size)
		out.Set(p.X, p.Y, true)
	}
	return out
}

// Shrink returns the top-left w x h cells in g's own storage, which uses g up. The other cells must be dead.
func (g *Grid) Shrink(w, h int) *Grid {
	out := Over(g.words, w, h)
	if out.stride != g.stride {
		for y := range h {
			copy(out.Row(y), g.Row(y))
		}
	}
	return out
}

// Invert flips every cell.
func (g *Grid) Invert() {
	for y := range g.H {
		row := g.Row(y)
		for i := range row {
			row[i] ^= ones(min(64, g.W-64*i))
		}
	}
}

// Remove kills every cell that is alive in o, a grid of the same size.
func (g *Grid) Remove(o *Grid) {
	if invariant.Checked {
		invariant.Assert(g.Rect() == o.Rect(), "a grid of another size is removed")
	}
	for i, w := range o.words {
		g.words[i] &^= w
	}
}

// IsPadded reports whether the bits past W are zero, as they must be. It serves to assert that.
func (g *Grid) IsPadded() bool {
	for y := range g.H {
		if g.Row(y).End() > g.W {
			return false
		}
	}
	return true
}

// String returns rows of 0 and 1.
func (g *Grid) String() string {
	var b strings.Builder
	for y := range g.H {
		for x := range g.W {
			b.WriteByte('0' + byte(g.Row(y).Bits(x, 1)))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Bytes returns the memory that the cells take. A nil grid takes none.
func (g *Grid) Bytes() float64 {
	if g == nil {
		return 0
	}
	return Bytes(g.W, g.H)
}
