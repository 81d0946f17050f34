package geom

import "image"

// A Shape says what lies beyond the edges of a frame. That of a bounded grid is the letter that names it in a rule.
type Shape byte

// The shapes.
const (
	// Plane has no edges. The cells beyond the frame are dead at first, and follow the rule.
	Plane Shape = 0
	// Free has anything at all beyond the frame, so it has a past but no future. No rule can name it.
	Free Shape = '?'
	// Box has cells beyond the frame that stay dead.
	Box Shape = 'P'

	// These four join the edges to one another.
	Torus  Shape = 'T'
	Klein  Shape = 'K'
	Cross  Shape = 'C'
	Sphere Shape = 'S'
)

// Wraps reports whether the edges are joined.
func (s Shape) Wraps() bool { return s != Plane && s != Free && s != Box }

// MaxSide is the longest side of a bounded grid, as in Golly.
const MaxSide = 2_000_000_000

// A Topology is a shape, with the sizes that a bounded grid has. The zero value is the plane.
type Topology struct {
	Shape Shape
	// A side of 0 has no end.
	Width, Height int
	// ShiftX is how far a cell moves along x as it crosses the bottom edge, and ShiftY along y at the right edge.
	ShiftX, ShiftY int
	// TwistX says that a Klein bottle reverses x at the top and bottom edges. If not, it reverses y at the other two.
	TwistX bool
}

// Finite reports whether both sides have an end.
func (t Topology) Finite() bool { return t.Width > 0 && t.Height > 0 }

// Straight reports whether a cell that crosses an edge comes back, if at all, exactly opposite.
func (t Topology) Straight() bool {
	return !t.Shape.Wraps() || t.Shape == Torus && t.ShiftX == 0 && t.ShiftY == 0
}

// Wrap returns the cell that lies at p once the edges are joined, with the grid's top-left cell at (0, 0).
// It returns false for a place beyond an edge that is not joined.
func (t Topology) Wrap(p image.Point) (image.Point, bool) {
	w, h := t.Width, t.Height
	x, acrossX := reduce(p.X, w)
	y, acrossY := reduce(p.Y, h)
	switch {
	case acrossX == 0 && acrossY == 0:
	case !t.Shape.Wraps():
		return p, false
	case t.Shape == Torus:
		x, _ = reduce(x+acrossY*t.ShiftX, w)
		y, _ = reduce(y+acrossX*t.ShiftY, h)
	case t.Shape == Sphere: // the grid tiles the plane by quarter turns about its top-left and bottom-right corners
		switch [2]int{acrossX & 1, acrossY & 1} {
		case [2]int{1, 0}:
			x, y = y, w-1-x
		case [2]int{0, 1}:
			x, y = w-1-y, x
		case [2]int{1, 1}:
			x, y = w-1-x, w-1-y
		}
	default: // a Klein bottle's shift goes the way that Golly runs it, which is not the way that its manual draws it
		if acrossY&1 != 0 && (t.Shape == Cross || t.TwistX) {
			x, _ = reduce(w-1-x-t.ShiftX, w)
		}
		if acrossX&1 != 0 && !t.TwistX {
			y, _ = reduce(h-1-y-t.ShiftY, h)
		}
	}
	return image.Pt(x, y), true
}

// reduce divides n by a side, rounding down. A side of 0 leaves n whole.
func reduce(n, side int) (rest, times int) {
	if side == 0 || uint(n) < uint(side) {
		return n, 0
	}
	rest, times = n%side, n/side
	if rest < 0 {
		return rest + side, times - 1
	}
	return rest, times
}
