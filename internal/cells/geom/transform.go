// Package geom holds the geometry of the square lattice: the order of its cells, the eight transforms of a square, the
// symmetries that are made of them, and the topologies, which say what lies beyond the edges of a frame.
//
// As on a screen, x grows to the right and y downward.
package geom

import "image"

// A Transform is one of the eight ways to turn or mirror a square. Its values are those of life.Transform.
//
// It is three steps, each made if its bit is set: FlipDiagonal first, and then FlipX and FlipY.
type Transform int

// The transforms.
const (
	Identity Transform = iota
	// FlipX swaps left and right.
	FlipX
	// FlipY swaps top and bottom.
	FlipY
	Rotate180
	// FlipDiagonal swaps x and y.
	FlipDiagonal
	// RotateRight is a quarter turn clockwise.
	RotateRight
	RotateLeft
	FlipAntidiagonal

	// Transforms is their number. To visit each, range over it.
	Transforms
)

// SwapsAxes reports whether t takes rows to columns.
func (t Transform) SwapsAxes() bool { return t&FlipDiagonal != 0 }

// NegatesX reports whether t negates x, after any swap of the axes.
func (t Transform) NegatesX() bool { return t&FlipX != 0 }

// NegatesY reports whether t negates y, after any swap of the axes.
func (t Transform) NegatesY() bool { return t&FlipY != 0 }

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	switch t {
	case RotateRight:
		return RotateLeft
	case RotateLeft:
		return RotateRight
	}
	return t
}

// Then returns the transform that makes t and then u.
func (t Transform) Then(u Transform) Transform {
	if u.SwapsAxes() && t.NegatesX() != t.NegatesY() {
		t ^= Rotate180 // the axis that t negated becomes the other
	}
	return t ^ u
}

// Size returns the size that a rectangle has after t.
func (t Transform) Size(size image.Point) image.Point {
	if t.SwapsAxes() {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Apply returns where t takes the cell or the vector p. Cell (0, 0) stays where it is.
func (t Transform) Apply(p image.Point) image.Point {
	return t.InFrame(p, image.Pt(1, 1))
}

// InFrame returns where t takes the cell p of a frame of the given size.
// The frame's top-left cell is (0, 0), both before and after.
func (t Transform) InFrame(p, size image.Point) image.Point {
	if t.SwapsAxes() {
		p.X, p.Y = p.Y, p.X
		size.X, size.Y = size.Y, size.X
	}
	if t.NegatesX() {
		p.X = size.X - 1 - p.X
	}
	if t.NegatesY() {
		p.Y = size.Y - 1 - p.Y
	}
	return p
}
