package geom

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// This file reads and writes a topology in Golly's notation, which follows the colon of a rule.

// gridLetters has the letter of each shape that a bounded grid can have.
const gridLetters = "PTKCS"

// String returns the suffix, colon included, or nothing for the zero value.
func (t Topology) String() string {
	switch t.Shape {
	case Plane, Free:
		return ""
	case Sphere:
		return ":S" + strconv.Itoa(t.Width)
	}
	width := side{size: t.Width, shift: t.ShiftX, twisted: t.TwistX}
	height := side{size: t.Height, shift: t.ShiftY, twisted: t.Shape == Klein && !t.TwistX}
	return ":" + string(t.Shape) + width.String() + "," + height.String()
}

// ParseTopology reads what follows the colon. As in Golly, a suffix that stops before its sizes names no grid.
func ParseTopology(s string) (Topology, error) {
	if s == "" {
		return Topology{}, nil
	}
	if strings.IndexByte(gridLetters, s[0]) < 0 {
		return Topology{}, errors.New("a bounded grid is :Pw,h (box), :Tw,h (torus), :Kw*,h (Klein bottle), " +
			":Cw,h (cross-surface) or :Sn (sphere)")
	}
	if len(s) == 1 {
		return Topology{}, nil
	}
	widthText, heightText, _ := strings.Cut(s[1:], ",")
	width, okX := parseSide(widthText)
	height, okY := parseSide(heightText)
	if heightText == "" {
		height.size = width.size
	}
	shape := Shape(s[0])
	cause := "each side must be a number from 0 to " + strconv.Itoa(MaxSide)
	if okX && okY {
		cause = whyImpossible(shape, width, height)
	}
	switch {
	case cause != "":
		return Topology{}, errors.New("this bounded grid is impossible: " + cause)
	case width.size == 0 && height.size == 0:
		return Topology{}, nil
	case shape == Klein:
		width.shift = width.kleinShift()
		height.shift = height.kleinShift()
	}
	return Topology{
		Shape: shape, Width: width.size, Height: height.size,
		ShiftX: width.shift, ShiftY: height.shift, TwistX: width.twisted,
	}, nil
}

// whyImpossible returns why no grid has a shape and two sides, or "" if one does.
func whyImpossible(shape Shape, width, height side) string {
	shifted := width.shift != 0 || height.shift != 0
	endless := width.size == 0 || height.size == 0
	switch {
	case (width.twisted || height.twisted) && shape != Klein:
		return "only a Klein bottle has a twist (*)"
	case width.twisted && height.twisted:
		return "a Klein bottle has one twist; for two, use a cross-surface (:C)"
	case endless && (shifted || shape != Box && shape != Torus):
		return "only :P and :T, without a shift, can have a side with no end (0)"
	case shape == Sphere && width.size != height.size:
		return "a sphere's sides are equal; give one, as in :S30"
	case shifted && shape != Torus && shape != Klein:
		return "only a torus or a Klein bottle has a shift"
	case width.shift != 0 && height.shift != 0:
		return "only one side can have a shift"
	case shape == Klein && (width.shift != 0 && !width.twisted || height.shift != 0 && width.twisted):
		return "a Klein bottle can have a shift only on its twisted side" // with no star, that is the height
	}
	return ""
}

// A side is the width or the height of a suffix: a size, with an optional twist and shift, such as 30*+1.
type side struct {
	size, shift int
	twisted     bool
}

func (s side) String() string {
	text := strconv.Itoa(s.size)
	if s.twisted {
		text += "*"
	}
	if s.shift != 0 {
		text += fmt.Sprintf("%+d", s.shift)
	}
	return text
}

// kleinShift returns the shift that Golly gives a twisted side: any shift is 1 on an even side, and 0 on an odd one.
func (s side) kleinShift() int {
	if s.shift == 0 || s.size%2 != 0 {
		return 0
	}
	return 1
}

// parseSide reads a side. A missing number is 0.
func parseSide(text string) (s side, ok bool) {
	if sign := strings.IndexAny(text, "+-"); sign >= 0 {
		shift, err := strconv.ParseInt(text[sign:sign+1]+"0"+text[sign+1:], 10, 32)
		if err != nil {
			return side{}, false
		}
		s.shift = int(shift)
		text = text[:sign]
	}
	text, s.twisted = strings.CutSuffix(text, "*")
	size, err := strconv.ParseUint("0"+text, 10, 31)
	if err != nil || size > MaxSide {
		return side{}, false
	}
	s.size = int(size)
	if s.size > 0 {
		s.shift %= s.size
	}
	return s, true
}
