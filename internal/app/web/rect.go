package web

import (
	"math/big"

	"github.com/vida-life/vida/life"
)

// This file has the arithmetic of rectangles, whose numbers may be of any size.

func plus(a, b *big.Int) *big.Int  { return new(big.Int).Add(a, b) }
func minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// half rounds toward zero, so that a move by it is undone by the opposite one.
func half(n *big.Int) *big.Int { return new(big.Int).Quo(n, big.NewInt(2)) }

func least(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greatest(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

// right and bottom return the first column and the first row that lie beyond a rectangle.
func right(r life.Rect) *big.Int  { return plus(r.X, r.Width) }
func bottom(r life.Rect) *big.Int { return plus(r.Y, r.Height) }

// between returns the rectangle from (x, y) up to (endX, endY). A side that would be negative is 0.
func between(x, y, endX, endY *big.Int) life.Rect {
	return life.Rect{X: x, Y: y, Width: minus(greatest(x, endX), x), Height: minus(greatest(y, endY), y)}
}

func isEmpty(r life.Rect) bool { return r.Width.Sign() <= 0 || r.Height.Sign() <= 0 }

func overlap(a, b life.Rect) life.Rect {
	return between(greatest(a.X, b.X), greatest(a.Y, b.Y), least(right(a), right(b)), least(bottom(a), bottom(b)))
}

// holds reports whether each cell of inner is in outer.
func holds(outer, inner life.Rect) bool {
	shared := overlap(outer, inner)
	return isEmpty(inner) || shared.Width.Cmp(inner.Width) == 0 && shared.Height.Cmp(inner.Height) == 0
}

// inset returns a rectangle without some rings of cells along its edges.
func inset(r life.Rect, rings *big.Int) life.Rect {
	return between(plus(r.X, rings), plus(r.Y, rings), minus(right(r), rings), minus(bottom(r), rings))
}

// toCentre returns the move that puts the middle of a rectangle on that of another.
func toCentre(r, other life.Rect) (dx, dy *big.Int) {
	dx = plus(minus(other.X, r.X), half(minus(other.Width, r.Width)))
	dy = plus(minus(other.Y, r.Y), half(minus(other.Height, r.Height)))
	return dx, dy
}

// used returns a rectangle that holds each cell of a pattern that is not dead.
func used(p *life.Pattern) life.Rect {
	live, unknown := p.Bounds(), p.Unknowns().Bounds()
	switch {
	case isEmpty(unknown):
		return live
	case isEmpty(live):
		return unknown
	}
	x, y := least(live.X, unknown.X), least(live.Y, unknown.Y)
	return between(x, y, greatest(right(live), right(unknown)), greatest(bottom(live), bottom(unknown)))
}
