package geom

import (
	"errors"
	"strconv"
	"strings"
)

// This file reads and writes a topology in Golly's notation, which follows the colon of a rule.

// String returns the suffix, colon included, or nothing for the zero value.
func (t Topology) String() string {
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
	switch t.Shape {
	case Plane, Free:
		return ""
	case Sphere:
		return ":S" + strconv.Itoa(t.Width)
	}
	return ":" + string(t.Shape) + side(t.Width, t.ShiftX, t.TwistX) + "," + side(t.Height, t.ShiftY, t.Shape == Klein && !t.TwistX)
}

// ParseTopology reads what follows the colon. As in Golly, a suffix that stops before its sizes names no grid.
func ParseTopology(s string) (Topology, error) {
	if s == "" || len(s) == 1 && strings.ContainsAny(s, "PTKCS") {
		return Topology{}, nil
	}
	if strings.IndexByte("PTKCS", s[0]) < 0 {
		return Topology{}, errors.New("a bounded grid is :Pw,h (box), :Tw,h (torus), :Kw*,h (Klein bottle), :Cw,h (cross-surface) or :Sn (sphere)")
	}
	t := Topology{Shape: Shape(s[0])}
	width, height, _ := strings.Cut(s[1:], ",")
	var twistY, okX, okY bool
	t.Width, t.ShiftX, t.TwistX, okX = parseSide(width)
	t.Height, t.ShiftY, twistY, okY = parseSide(height)
	if height == "" {
		t.Height = t.Width
	}
	shifted := t.ShiftX != 0 || t.ShiftY != 0
	cause := ""
	switch {
	case !okX || !okY:
		cause = "each side must be a number from 0 to 2000000000"
	case (t.TwistX || twistY) && t.Shape != Klein:
		cause = "only a Klein bottle has a twist (*)"
	case t.TwistX && twistY:
		cause = "a Klein bottle has one twist; for two, use a cross-surface (:C)"
	case !t.Finite() && (shifted || t.Shape != Box && t.Shape != Torus):
		cause = "only :P and :T, without a shift, can have a side with no end (0)"
	case t.Shape == Sphere && t.Width != t.Height:
		cause = "a sphere's sides are equal; give one, as in :S30"
	case shifted && t.Shape != Torus && t.Shape != Klein:
		cause = "only a torus or a Klein bottle has a shift"
	case t.ShiftX != 0 && t.ShiftY != 0:
		cause = "only one side can have a shift"
	case t.Shape == Klein && (t.ShiftX != 0 && !t.TwistX || t.ShiftY != 0 && t.TwistX):
		cause = "a Klein bottle can have a shift only on its twisted side"
	}
	switch {
	case cause != "":
		return Topology{}, errors.New("this bounded grid is impossible: " + cause)
	case t.Width == 0 && t.Height == 0:
		return Topology{}, nil
	case t.Shape == Klein:
		t.ShiftX, t.ShiftY = kleinShift(t.ShiftX, t.Width), kleinShift(t.ShiftY, t.Height)
	}
	return t, nil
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
