package quadtree

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
)

// A Rect is W x H cells whose top-left cell is (X, Y). Its numbers never change.
type Rect struct{ X, Y, W, H *big.Int }

// RectOf returns a small rectangle as a Rect.
func RectOf(r image.Rectangle) Rect {
	return Rect{times(r.Min.X, 0), times(r.Min.Y, 0), times(r.Dx(), 0), times(r.Dy(), 0)}
}

// EndX returns the first column past r.
func (r Rect) EndX() *big.Int { return new(big.Int).Add(r.X, r.W) }

// EndY returns the first row past r.
func (r Rect) EndY() *big.Int { return new(big.Int).Add(r.Y, r.H) }

// Empty reports whether r has no cell.
func (r Rect) Empty() bool { return r.W.Sign() == 0 || r.H.Sign() == 0 }

// Area returns the number of cells, roughly. It may be infinite.
func (r Rect) Area() float64 {
	area, _ := new(big.Int).Mul(r.W, r.H).Float64()
	return area
}

// Moved returns r in another place.
func (r Rect) Moved(dx, dy *big.Int) Rect {
	return Rect{sum(r.X, dx), sum(r.Y, dy), r.W, r.H}
}

// Grown returns r with margin more cells on each of its four sides.
func (r Rect) Grown(margin int) Rect {
	out, both := big.NewInt(int64(-margin)), big.NewInt(2*int64(margin))
	return Rect{sum(r.X, out), sum(r.Y, out), sum(r.W, both), sum(r.H, both)}
}

// Equal reports whether the rectangles have the same place and size.
func (r Rect) Equal(o Rect) bool {
	return r.X.Cmp(o.X) == 0 && r.Y.Cmp(o.Y) == 0 && r.W.Cmp(o.W) == 0 && r.H.Cmp(o.H) == 0
}

// Union returns the least rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	switch {
	case o.Empty():
		return r
	case r.Empty():
		return o
	}
	x, y := lesser(r.X, o.X), lesser(r.Y, o.Y)
	endX, endY := greater(r.EndX(), o.EndX()), greater(r.EndY(), o.EndY())
	return Rect{x, y, endX.Sub(endX, x), endY.Sub(endY, y)}
}

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greater(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

// In reports whether o has every cell of r.
func (r Rect) In(o Rect) bool { return o.Union(r).Equal(o) }

// Turned returns where Store.Turn takes r.
func (r Rect) Turned(t geom.Transform) Rect {
	if t.SwapsAxes() {
		r = Rect{r.Y, r.X, r.H, r.W}
	}
	if t.NegatesX() {
		r.X = new(big.Int).Neg(r.EndX())
	}
	if t.NegatesY() {
		r.Y = new(big.Int).Neg(r.EndY())
	}
	return r
}
