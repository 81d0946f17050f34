package ash

import (
	"image"
	"math"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// Step returns the next generation, in the storage of out if that is enough. Out must be empty.
// It goes cell by cell, which for a small object is quicker than loading tiles.
func (r *Recogniser) Step(c, out Cells) Cells {
	if invariant.Checked {
		invariant.Assert(len(out) == 0, "the storage for a step is not empty")
		invariant.Assert(c.inOrder(), "cells to be stepped are not in reading order")
	}
	if len(c) > CopiedAtOnce && cap(out) < len(c) {
		out = make(Cells, 0, len(c)+len(c)/8)
	}
	var above, middle, below Cells // rows y-1, y and y+1
	for y := 0; len(c)+len(middle)+len(below) > 0; y++ {
		if len(middle)+len(below) == 0 { // skip the empty rows
			y = c[0].Y - 1
		}
		// Move the three rows down by one.
		n := 0
		for n < len(c) && c[n].Y == y+1 {
			n++
		}
		above, middle, below = middle, below, c[:n]
		c = c[n:]

		out = r.stepRow(out, y, above, middle, below)
	}
	return out
}

// StepAndWatch is Step into new storage. It tells watch of each cell that is alive or has a live neighbour,
// and of some others.
func (r *Recogniser) StepAndWatch(c Cells, watch func(p image.Point, neighbourhood int)) Cells {
	r.watch = watch
	defer func() { r.watch = nil }()
	return r.Step(c, nil)
}

// stepRow slides a neighbourhood along three rows, and appends the next generation of the middle one.
func (r *Recogniser) stepRow(out Cells, y int, above, middle, below Cells) Cells {
	const end = math.MaxInt
	firstColumn := func(row Cells) int {
		if len(row) == 0 {
			return end
		}
		return row[0].X
	}
	m := r.Meter
	// The neighbourhood has three bits for each row, and x is its right column.
	for x, neighbourhood := 0, 0; ; x++ {
		// Drop the left column.
		neighbourhood = neighbourhood >> 1 & 0b011_011_011
		if neighbourhood == 0 { // skip the gap, up to the next live cell
			x = min(firstColumn(above), firstColumn(middle), firstColumn(below))
			if x == end {
				return out
			}
		}
		m.Spend(6)

		// Take the right column in.
		if firstColumn(above) == x {
			neighbourhood |= 0b000_000_100
			above = above[1:]
		}
		if firstColumn(middle) == x {
			neighbourhood |= 0b000_100_000
			middle = middle[1:]
		}
		if firstColumn(below) == x {
			neighbourhood |= 0b100_000_000
			below = below[1:]
		}
		if r.watch != nil {
			r.watch(image.Pt(x-1, y), neighbourhood)
		}
		if r.Rule.Next(neighbourhood) {
			out = append(out, image.Pt(x-1, y))
		}
	}
}
