package collide_test

import (
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/life"
)

// A plane is 64 x 64 cells around the origin, for brute force. It is run by looking each cell up.
type plane [64]uint64

const middle = 32

func planeOf(cells []image.Point, at image.Point) (p plane) {
	for _, c := range cells {
		p[c.Y+at.Y+middle] |= 1 << (c.X + at.X + middle)
	}
	return p
}

func cellsOf(p *life.Pattern) (cells []image.Point) {
	for c := range p.LiveCells() {
		cells = append(cells, image.Pt(int(c.X.Int64()), int(c.Y.Int64())))
	}
	return cells
}

func tableOf(p *life.Pattern) rule.Rule { return pattern.Open((*pattern.Opaque)(p)).Rule }

func (p plane) cells() (cells []image.Point) {
	for y, row := range p {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, image.Pt(bits.TrailingZeros64(row)-middle, y-middle))
		}
	}
	return cells
}

func (p plane) step(r *rule.Rule) (next plane) {
	for y := 1; y < len(p)-1; y++ {
		near := p[y-1] | p[y] | p[y+1]
		for near = (near | near<<1 | near>>1) &^ (1 | 1<<63); near != 0; near &= near - 1 {
			x := bits.TrailingZeros64(near)
			if r.Next(int(p[y-1]>>(x-1)&7 | p[y]>>(x-1)&7<<3 | p[y+1]>>(x-1)&7<<6)) {
				next[y] |= 1 << x
			}
		}
	}
	return next
}

func union(planes ...plane) (all plane) {
	for i := range planes {
		for y, row := range &planes[i] {
			all[y] |= row
		}
	}
	return all
}

// around returns the cells that are alive or have a live neighbour.
func (p plane) around() (halo plane) {
	for y := 1; y < len(p)-1; y++ {
		near := p[y-1] | p[y] | p[y+1]
		halo[y] = near | near<<1 | near>>1
	}
	return halo
}

func (p plane) and(q plane) plane {
	for y := range p {
		p[y] &= q[y]
	}
	return p
}

func (p *plane) overlaps(q *plane) bool {
	for y := range p {
		if p[y]&q[y] != 0 {
			return true
		}
	}
	return false
}

// areAdjacent reports whether a cell of one is on or next to one of the other.
func areAdjacent(a, b plane) bool { return b.overlaps(new(a.around())) }

// shapeOf returns some cells after a transform, with the top-left cell of their bounds at (-20, -20).
func shapeOf(cells []image.Point, t geom.Transform) plane {
	turned := make([]image.Point, len(cells))
	corner := t.Apply(cells[0])
	for i, c := range cells {
		turned[i] = t.Apply(c)
		corner = image.Pt(min(corner.X, turned[i].X), min(corner.Y, turned[i].Y))
	}
	return planeOf(turned, image.Pt(-20, -20).Sub(corner))
}

// canonical is the same for the same cells in any place and orientation.
func canonical(p plane) plane {
	cells := p.cells()
	least := shapeOf(cells, geom.Identity)
	for t := range geom.Transforms {
		if shape := shapeOf(cells, t); slices.Compare(shape[:], least[:]) < 0 {
			least = shape
		}
	}
	return least
}

// variantsOf returns each phase and orientation of an object, with the top-left cell of its bounds at the origin.
func variantsOf(p *life.Pattern, r *rule.Rule) (variants [][]image.Point) {
	const longestPeriod = 4
	seen := map[plane]bool{}
	now := planeOf(cellsOf(p), image.Point{})
	for range longestPeriod {
		for t := range geom.Transforms {
			if shape := shapeOf(now.cells(), t); !seen[shape] {
				seen[shape] = true
				variants = append(variants, planeOf(shape.cells(), image.Pt(20, 20)).cells())
			}
		}
		now = now.step(r)
	}
	return variants
}

// placementsOf returns some variants with their top-left cells in each place of a rectangle.
func placementsOf(variants [][]image.Point, r image.Rectangle) (all []plane) {
	for _, cells := range variants {
		for i := range r.Dx() * r.Dy() {
			all = append(all, planeOf(cells, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))))
		}
	}
	return all
}
