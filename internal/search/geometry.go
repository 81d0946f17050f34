package search

import (
	"image"
	"iter"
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
