package problem

import "image"

// A Symmetry is a set of motions of the frame about its centre. Motion m swaps
// the axes if bit 2 of m is set, then mirrors x for bit 0 and y for bit 1. The
// set has bit m for each of its motions, and leaves out motion 0.
type Symmetry uint8

// The motions.
const (
	MirrorX      Symmetry = 1 << 1
	MirrorY      Symmetry = 1 << 2
	HalfTurn     Symmetry = 1 << 3
	Diagonal     Symmetry = 1 << 4
	QuarterTurns Symmetry = 1<<5 | 1<<6
	Antidiagonal Symmetry = 1 << 7
)

// NeedsSquare reports whether some motion swaps the axes.
func (s Symmetry) NeedsSquare() bool { return s >= Diagonal }

// Images appends to list where each motion takes p, in a frame of the given size.
func (s Symmetry) Images(list []image.Point, p, size image.Point) []image.Point {
	for m := 1; s>>m != 0; m++ {
		if s>>m&1 == 0 {
			continue
		}
		q := p
		if m&4 != 0 {
			q.X, q.Y = q.Y, q.X
		}
		if m&1 != 0 {
			q.X = size.X - 1 - q.X
		}
		if m&2 != 0 {
			q.Y = size.Y - 1 - q.Y
		}
		list = append(list, q)
	}
	return list
}
