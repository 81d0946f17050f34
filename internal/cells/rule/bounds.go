package rule

import (
	"errors"
	"image"
	"strconv"
	"strings"
)

// A Shape says how the edges of a bounded grid are joined. It is the letter that names it.
type Shape byte

// The shapes.
const (
	Box    Shape = 'P'
	Torus  Shape = 'T'
	Klein  Shape = 'K'
	Cross  Shape = 'C'
	Sphere Shape = 'S'
)

// MaxSide is the longest side of a bounded grid, as in Golly.
const MaxSide = 2_000_000_000

// Bounds is the bounded grid named after a rule's colon. The zero value names none, and so is the plane.
type Bounds struct {
	Shape Shape
	// A side of 0 has no end.
	Width, Height int
	// ShiftX is how far a cell moves along x as it crosses the bottom edge, and ShiftY along y at the right edge.
	ShiftX, ShiftY int
	// TwistX says that a Klein bottle reverses x at the top and bottom edges. If not, it reverses y at the other two.
	TwistX bool
}

// Finite reports whether both sides have an end.
func (b Bounds) Finite() bool { return b.Width > 0 && b.Height > 0 }

// Straight reports whether a cell that crosses an edge comes back, if at all, exactly opposite.
func (b Bounds) Straight() bool {
	return b.Shape == 0 || b.Shape == Box || b.Shape == Torus && b.ShiftX == 0 && b.ShiftY == 0
}

// Wrap returns the cell that lies at p once the edges are joined, with the
// grid's top-left cell at (0, 0). It returns false for a place beyond the edge of a box.
func (b Bounds) Wrap(p image.Point) (image.Point, bool) {
	w, h := b.Width, b.Height
	x, acrossX := reduce(p.X, w)
	y, acrossY := reduce(p.Y, h)
	switch {
	case acrossX == 0 && acrossY == 0:
	case b.Shape == Box:
		return p, false
	case b.Shape == Torus:
		x, _ = reduce(x+acrossY*b.ShiftX, w)
		y, _ = reduce(y+acrossX*b.ShiftY, h)
	case b.Shape == Sphere: // the grid tiles the plane by quarter turns about its top-left and bottom-right corners
		switch [2]int{acrossX & 1, acrossY & 1} {
		case [2]int{1, 0}:
			x, y = y, w-1-x
		case [2]int{0, 1}:
			x, y = w-1-y, x
		case [2]int{1, 1}:
			x, y = w-1-x, w-1-y
		}
	default: // a Klein bottle's shift goes the way that Golly runs it, which is not the way that its manual draws it
		if acrossY&1 != 0 && (b.Shape == Cross || b.TwistX) {
			x, _ = reduce(w-1-x-b.ShiftX, w)
		}
		if acrossX&1 != 0 && !b.TwistX {
			y, _ = reduce(h-1-y-b.ShiftY, h)
		}
	}
	return image.Pt(x, y), true
}

// reduce divides n by a side, rounding down. A side of 0 leaves n whole.
func reduce(n, side int) (rest, times int) {
	if side == 0 || uint(n) < uint(side) {
		return n, 0
	}
	if rest, times = n%side, n/side; rest < 0 {
		return rest + side, times - 1
	}
	return rest, times
}

// String returns the suffix, colon included, or nothing for the zero value.
func (b Bounds) String() string {
	side := func(size, shift int, twisted bool) string {
		s := strconv.Itoa(size)
		if twisted {
			s += "*"
		}
		if shift > 0 {
			s += "+"
		}
		if shift != 0 {
			s += strconv.Itoa(shift)
		}
		return s
	}
	switch b.Shape {
	case 0:
		return ""
	case Sphere:
		return ":S" + strconv.Itoa(b.Width)
	}
	return ":" + string(b.Shape) + side(b.Width, b.ShiftX, b.TwistX) + "," + side(b.Height, b.ShiftY, b.Shape == Klein && !b.TwistX)
}

// parseBounds reads what follows the colon. As in Golly, a suffix that stops before its sizes names no grid.
func parseBounds(s string) (Bounds, error) {
	if s == "" || len(s) == 1 && strings.ContainsAny(s, "PTKCS") {
		return Bounds{}, nil
	}
	if strings.IndexByte("PTKCS", s[0]) < 0 {
		return Bounds{}, errors.New("a bounded grid is :Pw,h (box), :Tw,h (torus), :Kw*,h (Klein bottle), :Cw,h (cross-surface) or :Sn (sphere)")
	}
	b := Bounds{Shape: Shape(s[0])}
	width, height, _ := strings.Cut(s[1:], ",")
	var twistY, okX, okY bool
	b.Width, b.ShiftX, b.TwistX, okX = parseSide(width)
	b.Height, b.ShiftY, twistY, okY = parseSide(height)
	if height == "" {
		b.Height = b.Width
	}
	shifted := b.ShiftX != 0 || b.ShiftY != 0
	cause := ""
	switch {
	case !okX || !okY:
		cause = "each side must be a number from 0 to 2000000000"
	case (b.TwistX || twistY) && b.Shape != Klein:
		cause = "only a Klein bottle has a twist (*)"
	case b.TwistX && twistY:
		cause = "a Klein bottle has one twist; for two, use a cross-surface (:C)"
	case !b.Finite() && (shifted || b.Shape != Box && b.Shape != Torus):
		cause = "only :P and :T, without a shift, can have a side with no end (0)"
	case b.Shape == Sphere && b.Width != b.Height:
		cause = "a sphere's sides are equal; give one, as in :S30"
	case shifted && b.Shape != Torus && b.Shape != Klein:
		cause = "only a torus or a Klein bottle has a shift"
	case b.ShiftX != 0 && b.ShiftY != 0:
		cause = "only one side can have a shift"
	case b.Shape == Klein && (b.ShiftX != 0 && !b.TwistX || b.ShiftY != 0 && b.TwistX):
		cause = "a Klein bottle can have a shift only on its twisted side"
	}
	switch {
	case cause != "":
		return Bounds{}, errors.New("this bounded grid is impossible: " + cause)
	case b.Width == 0 && b.Height == 0:
		return Bounds{}, nil
	case b.Shape == Klein:
		b.ShiftX, b.ShiftY = kleinShift(b.ShiftX, b.Width), kleinShift(b.ShiftY, b.Height)
	}
	return b, nil
}

// kleinShift returns the shift that Golly gives a twisted side: any shift is 1 if the side is even, and 0 if it is odd.
func kleinShift(shift, side int) int {
	if shift == 0 || side%2 != 0 {
		return 0
	}
	return 1
}

// parseSide reads a size, with an optional twist and shift, such as 30*+1. A missing number is 0.
func parseSide(s string) (size, shift int, twisted, ok bool) {
	if i := strings.IndexAny(s, "+-"); i >= 0 {
		n, err := strconv.ParseInt(s[i:i+1]+"0"+s[i+1:], 10, 32)
		if err != nil {
			return 0, 0, false, false
		}
		s, shift = s[:i], int(n)
	}
	s, twisted = strings.CutSuffix(s, "*")
	n, err := strconv.ParseUint("0"+s, 10, 31)
	if n > 0 {
		shift %= int(n)
	}
	return int(n), shift, twisted, err == nil && n <= MaxSide
}
