// Package rect has the operations on rectangles of cells that package image lacks.
package rect

import (
	"context"
	"image"
	"iter"
)

// Of returns the rectangle that holds only p.
func Of(p image.Point) image.Rectangle {
	return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}
}

// Area returns the number of points in r.
func Area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Grow returns r with n more cells on each side. Unlike Inset, it does not treat an empty rectangle specially.
func Grow(r image.Rectangle, n int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Sub(image.Pt(n, n)), Max: r.Max.Add(image.Pt(n, n))}
}

// Points yields the points of r in reading order.
func Points(r image.Rectangle) iter.Seq[image.Point] {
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

// pointsPerPoll is how many points are yielded between two looks at the context. With fewer, the looks cost as much
// as the work. With many more, a cancellation waits, since each point may have a cell in thousands of layers.
const pointsPerPoll = 64

// PointsUntil is Points, but stops once ctx has ended. So its caller must look at ctx afterward.
func PointsUntil(ctx context.Context, r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		count := 0
		for p := range Points(r) {
			count++
			if count%pointsPerPoll == 0 && ctx.Err() != nil {
				return
			}
			if !yield(p) {
				return
			}
		}
	}
}
