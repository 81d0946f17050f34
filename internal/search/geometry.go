package search

import (
	"context"
	"image"
	"iter"

	"github.com/vida-life/vida/internal/cells/grid"
)

// grow returns r with n more cells on each side. Unlike Inset, it does not treat an empty rectangle specially.
func grow(r image.Rectangle, n int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Sub(image.Pt(n, n)), Max: r.Max.Add(image.Pt(n, n))}
}

// points yields the points of r in reading order.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// pollPoints is how many points are yielded between two looks at the context. Each may have a cell in every layer.
const pollPoints = 64

// pointsUntil is points, but stops once ctx has ended. So its caller must look at ctx afterward.
func pointsUntil(ctx context.Context, r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		n := 0
		for p := range points(r) {
			n++
			if n%pollPoints == 0 && ctx.Err() != nil || !yield(p) {
				return
			}
		}
	}
}

func transposed(p image.Point) image.Point { return image.Pt(p.Y, p.X) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func (sp *space) wraps() bool { return sp.Topology.Shape.Wraps() }

// overlap reports whether two rectangles have a position in common.
func (sp *space) overlap(a, b image.Rectangle) bool {
	switch {
	case sp.Folded():
		return true // their images might
	case !sp.wraps():
		return a.Overlaps(b)
	}
	ahead := b.Min.Sub(a.Min).Mod(sp.area) // how far b starts past a
	return (ahead.X < a.Dx() || ahead.X+b.Dx() > sp.area.Dx()) && (ahead.Y < a.Dy() || ahead.Y+b.Dy() > sp.area.Dy())
}

// trim drops the dead rings from a grid that has the same centre as frame, but never cuts into the frame.
func trim(g *grid.Grid, frame image.Rectangle) *grid.Grid {
	spare := (g.W - frame.Dx()) / 2
	if b := g.Bounds(); !b.Empty() {
		spare = min(spare, b.Min.X, b.Min.Y, g.W-b.Max.X, g.H-b.Max.Y)
	}
	return g.Crop(grow(g.Rect(), -spare))
}
